// The C structs that start with their size. The caller's may be of an older or a newer header than ours, so
// nothing reads or writes one in place: it is copied in or out by these.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>

#include "geometry/failure.hpp"
#include "isohull/isohull.h"

namespace isohull::detail::capi {

template <class T>
T& given(T* pointer, const char* name) {
  if (pointer == nullptr) fail(ErrorCode::invalid_argument, std::string(name) + " is null");
  return *pointer;
}

/// The struct's size in the first release that had it. These never change.
template <class Struct>
inline constexpr std::size_t first_size = 0;

// Given by the member that was last then, because the number differs between platforms.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name.
#define ISOHULL_FIRST_ENDED_WITH(Struct, member)                                            \
  template <>                                                                               \
  inline constexpr std::size_t first_size<Struct> =                                         \
      (offsetof(Struct, member) + sizeof(decltype(Struct::member)) + alignof(Struct) - 1) / \
      alignof(Struct) * alignof(Struct)
// NOLINTEND(bugprone-macro-parentheses)

ISOHULL_FIRST_ENDED_WITH(IsohullField, sample_stride);
ISOHULL_FIRST_ENDED_WITH(IsohullOptions, reserved);
ISOHULL_FIRST_ENDED_WITH(IsohullImageOptions, max_pixels);
ISOHULL_FIRST_ENDED_WITH(IsohullView, dropped_area);
ISOHULL_FIRST_ENDED_WITH(IsohullEdit, spared_count);
ISOHULL_FIRST_ENDED_WITH(IsohullEditReport, removed);
ISOHULL_FIRST_ENDED_WITH(IsohullGenerator, user);
ISOHULL_FIRST_ENDED_WITH(IsohullPlan, shard_count);
ISOHULL_FIRST_ENDED_WITH(IsohullSummary, saves);
ISOHULL_FIRST_ENDED_WITH(IsohullOptionRow, reserved);
ISOHULL_FIRST_ENDED_WITH(IsohullEngineOptions, user);
ISOHULL_FIRST_ENDED_WITH(IsohullMonitor, user);
ISOHULL_FIRST_ENDED_WITH(IsohullEngineReport, other);
ISOHULL_FIRST_ENDED_WITH(IsohullPlacement, origin);
ISOHULL_FIRST_ENDED_WITH(IsohullTileCallbacks, user);
ISOHULL_FIRST_ENDED_WITH(IsohullNoise, island_size);
ISOHULL_FIRST_ENDED_WITH(IsohullHit, reserved);
ISOHULL_FIRST_ENDED_WITH(IsohullAnchors, material_count);
ISOHULL_FIRST_ENDED_WITH(IsohullDebrisState, tag);
ISOHULL_FIRST_ENDED_WITH(IsohullDebrisInfo, inertia);
ISOHULL_FIRST_ENDED_WITH(IsohullSheetOptions, atlas);
ISOHULL_FIRST_ENDED_WITH(IsohullTileMapOptions, image);
ISOHULL_FIRST_ENDED_WITH(IsohullJoinOptions, game_data_length);
#undef ISOHULL_FIRST_ENDED_WITH

// An older program may leave anything in its padding, so on every platform new members must start beyond
// that.
static_assert(offsetof(IsohullOptions, outline) >= first_size<IsohullOptions>);
static_assert(offsetof(IsohullImageOptions, level) >= first_size<IsohullImageOptions>);
static_assert(offsetof(IsohullView, from_version) >= first_size<IsohullView>);
static_assert(offsetof(IsohullGenerator, isa) >= first_size<IsohullGenerator>);
static_assert(offsetof(IsohullSummary, plain_tiles) >= first_size<IsohullSummary>);

/// The caller's size, if some release's struct could have it.
template <class Struct>
std::uint32_t checked_size(const Struct* pointer, const char* name) {
  static_assert(first_size<Struct> > 0, "list the struct's first size above");
  constexpr std::size_t beyond_any_struct = 1 << 16;
  const std::uint32_t size = given(pointer, name).size;
  const bool may_split_a_member = size < sizeof(Struct) && size % alignof(Struct) != 0;
  if (size < first_size<Struct> || size >= beyond_any_struct || may_split_a_member) {
    fail(ErrorCode::invalid_argument, std::string(name) + "->size is " + std::to_string(size) +
                                          "; set it to the struct's size, " + std::to_string(sizeof(Struct)));
  }
  return size;
}

/// Members that an older caller lacks keep their `defaults`. A newer caller's struct is taken as long as the
/// members that we do not know are 0.
template <class Struct>
Struct read_struct(const Struct* pointer, const char* name, const Struct& defaults = {}) {
  const std::size_t size = checked_size(pointer, name);
  const std::string_view bytes(reinterpret_cast<const char*>(pointer), size);
  Struct copy = defaults;
  std::memcpy(&copy, bytes.data(), std::min(size, sizeof(Struct)));
  bool uses_unknown = bytes.find_first_not_of('\0', sizeof(Struct)) != std::string_view::npos;
  if constexpr (requires { copy.reserved; }) uses_unknown |= copy.reserved != 0;
  if constexpr (requires { copy.reserved_2; }) uses_unknown |= copy.reserved_2 != 0;
  if (uses_unknown)
    fail(ErrorCode::unsupported,
         std::string(name) + " uses members that are reserved, or of a newer isohull");
  return copy;
}

/// Writes exactly `size` bytes: that size, as much of `value` as fits, and 0 for members that we do not know.
template <class Struct>
void fill_struct(Struct* pointer, std::size_t size, Struct value) {
  value.size = static_cast<std::uint32_t>(size);
  std::memset(pointer, 0, size);
  std::memcpy(pointer, &value, std::min(size, sizeof(Struct)));
}

/// `fill_struct`, with the size that the caller has set.
template <class Struct>
void write_struct(Struct* pointer, const char* name, const Struct& value) {
  fill_struct(pointer, checked_size(pointer, name), value);
}

/// For the init functions, which cannot fail.
template <class Struct>
void init_struct(Struct* pointer, std::size_t size, const Struct& defaults) {
  if (pointer != nullptr && size >= sizeof(pointer->size)) fill_struct(pointer, size, defaults);
}

}  // namespace isohull::detail::capi
