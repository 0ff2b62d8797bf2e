// The C structs that start with their size, which tells a program that was built with another header.
#pragma once

#include <cstddef>
#include <cstdint>

#include "geometry/failure.hpp"

namespace isohull::detail::capi {

template <class T>
T& given(T* pointer, const char* name) {
  if (pointer == nullptr) fail(ErrorCode::invalid_argument, std::string(name) + " is null");
  return *pointer;
}

[[noreturn]] void refuse_size(const char* name, std::size_t size, std::size_t expected);

template <class Struct>
void check_size(const Struct* pointer, const char* name) {
  if (given(pointer, name).size != sizeof(Struct)) refuse_size(name, pointer->size, sizeof(Struct));
}

template <class Struct>
Struct read_struct(const Struct* pointer, const char* name) {
  check_size(pointer, name);
  return *pointer;
}

/// It ignores the `size` of `value`.
template <class Struct>
void write_struct(Struct* pointer, const char* name, const Struct& value) {
  check_size(pointer, name);
  *pointer = value;
  pointer->size = sizeof(Struct);
}

/// For the init functions, which cannot fail. A struct of another header gets only its size, which the first
/// call that takes it refuses.
template <class Struct>
void init_struct(Struct* pointer, std::size_t size, const Struct& defaults) {
  if (pointer == nullptr || size < sizeof(pointer->size)) return;
  if (size == sizeof(Struct)) *pointer = defaults;
  pointer->size = static_cast<std::uint32_t>(size);
}

}  // namespace isohull::detail::capi
