#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace isohull::detail {

/// A growable array for hot loops. It differs from std::vector in what those loops need: new elements are
/// not initialised, a loop may write into reserved room and state the size afterwards, and a SIMD load that
/// starts at an element may run past the end.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// Bytes that can be read beyond the capacity: a vertex for each lane of the widest register.
  static constexpr std::size_t padding = 128;

  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(static_cast<void*>(data_)); }

  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  T& operator[](std::size_t index) {
    assert(index < size_);
    return data_[index];
  }
  const T& operator[](std::size_t index) const {
    assert(index < size_);
    return data_[index];
  }
  T& back() { return (*this)[size_ - 1]; }
  std::span<const T> view(std::size_t first, std::size_t count) const {
    assert(first + count <= size_);
    return {data_ + first, count};
  }

  void clear() { size_ = 0; }
  void pop_back() { --size_; }
  void push_back(T value) {
    *room(1) = value;
    ++size_;
  }
  void resize(std::size_t size) {
    if (size > capacity_) grow(size);
    size_ = size;
  }
  void assign(std::size_t size, T value) {
    resize(size);
    std::fill_n(data_, size, value);
  }
  void append(std::span<const T> values) {
    std::copy(values.begin(), values.end(), room(values.size()));
    size_ += values.size();
  }

  /// Makes room for `count` more elements and returns the first. `end_at` then says how many were written.
  T* room(std::size_t count) {
    if (size_ + count > capacity_) grow(size_ + count);
    return data_ + size_;
  }
  void end_at(const T* end) {
    size_ = static_cast<std::size_t>(end - data_);
    assert(size_ <= capacity_);
  }

  /// Frees the room if there is a great deal of it, and far more than is in use.
  void free_unused_room() {
    constexpr std::size_t least_worth_freeing = (512 << 10) / sizeof(T);
    if (capacity_ > least_worth_freeing && capacity_ / 8 > size_) set_capacity(size_);
  }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  void grow(std::size_t needed) {
    constexpr std::size_t least_bytes = 192;
    set_capacity(std::max({needed, capacity_ + capacity_ / 2, least_bytes / sizeof(T)}));
  }

  void set_capacity(std::size_t capacity) {
    if (capacity > (PTRDIFF_MAX - padding) / sizeof(T)) throw std::bad_alloc();
    void* moved = std::realloc(static_cast<void*>(data_), capacity * sizeof(T) + padding);
    if (moved == nullptr) throw std::bad_alloc();
    data_ = static_cast<T*>(moved);
    capacity_ = capacity;
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace isohull::detail
