// The sorts of the code that is also built as WebAssembly. There, the standard library's would take up to 5
// KB for each type and order, and a twelfth of the download in all, so both are one small merge sort.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "geometry/buffer.hpp"

namespace isohull::detail {

template <class T, class Less>
void insertion_sort(T* first, T* last, const Less& less) {
  for (T* next = first; next != last; ++next) {
    T item = std::move(*next);
    T* place = next;
    for (; place != first && less(item, place[-1]); --place) *place = std::move(place[-1]);
    *place = std::move(item);
  }
}

/// It is stable. `room` is where half of the items wait while they are merged.
template <class T, class Less>
void merge_sort(T* first, T* last, const Less& less, Buffer<std::byte>& room) {
  static_assert(alignof(T) <= alignof(std::max_align_t));
  constexpr std::size_t most_to_insert = 12;
  const auto count = static_cast<std::size_t>(last - first);
  if (count <= most_to_insert) return insertion_sort(first, last, less);
  const std::size_t half = count / 2;
  T* const waiting = reinterpret_cast<T*>(room.room(half * sizeof(T)));
  T* right = first + half;
  merge_sort(first, right, less, room);
  merge_sort(right, last, less, room);
  if (!less(*right, right[-1])) return;
  for (std::size_t index = 0; index < half; ++index)
    std::construct_at(waiting + index, std::move(first[index]));
  for (T* left = waiting; left != waiting + half; ++first) {
    T*& from = right != last && less(*right, *left) ? right : left;
    *first = std::move(*from++);
  }
  std::destroy_n(waiting, half);
}

/// As `std::ranges::stable_sort`, for items that lie side by side.
template <class Items, class Less = std::ranges::less, class Key = std::identity>
void sort_stably(Items&& items, Less less = {}, Key key = {}) {
#ifdef __EMSCRIPTEN__
  const auto by_key = [&](auto& a, auto& b) { return less(std::invoke(key, a), std::invoke(key, b)); };
  Buffer<std::byte> room;
  merge_sort(std::data(items), std::data(items) + std::size(items), by_key, room);
#else
  std::ranges::stable_sort(items, less, key);
#endif
}

/// The same, where the order of ties does not matter.
template <class Items, class Less = std::ranges::less, class Key = std::identity>
void sort_items(Items&& items, Less less = {}, Key key = {}) {
#ifdef __EMSCRIPTEN__
  sort_stably(items, less, key);
#else
  std::ranges::sort(items, less, key);
#endif
}

/// For items that were in order before some were added at the end.
template <class Items>
void sort_after_additions(Items& items) {
#ifdef __EMSCRIPTEN__
  sort_stably(items);
#else
  const auto added = std::ranges::is_sorted_until(items);
  std::sort(added, items.end());
  std::inplace_merge(items.begin(), added, items.end());
#endif
}

}  // namespace isohull::detail
