#include "memory/failing_allocator.hpp"

#include <cstdlib>
#include <new>

namespace {

constexpr long unlimited = -1;
long allocations_left = unlimited;

std::size_t bytes_so_far = 0;

bool may_allocate(std::size_t size) {
  bytes_so_far += size;
  if (allocations_left == 0) return false;
  if (allocations_left != unlimited) --allocations_left;
  return true;
}

}  // namespace

std::size_t isohull::test::bytes_allocated() { return bytes_so_far; }
isohull::test::MemoryLimit::MemoryLimit(long allowed) { allocations_left = allowed; }
isohull::test::MemoryLimit::~MemoryLimit() { allocations_left = unlimited; }

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return may_allocate(size) ? std::malloc(size == 0 ? 1 : size) : nullptr;
}
void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

// The linker's --wrap option chooses these names.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __real_realloc(void* memory, std::size_t size);
extern "C" void* __wrap_realloc(void* memory, std::size_t size) {
  return may_allocate(size) ? __real_realloc(memory, size) : nullptr;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
