// Makes this program's allocations fail on demand: those of `new`, and the library's calls of `realloc`.
#pragma once

#include <cstddef>

namespace isohull::test {

/// All that this program has asked for so far, which counts the work of whatever copies or bakes.
std::size_t bytes_allocated();

/// While it lives, the first `allowed` allocations succeed and all later ones fail. It is for one thread.
class MemoryLimit {
 public:
  explicit MemoryLimit(long allowed);
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit();
};

}  // namespace isohull::test
