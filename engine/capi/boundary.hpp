// What the functions of the C API share: checked ways in and out.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <vector>

#include "capi/sized_structs.hpp"
#include "geometry/failure.hpp"
#include "isohull/isohull.h"
#include "isohull/isohull.hpp"

namespace isohull::detail::capi {

/// Turns the exception that is being handled into a status and this thread's message.
IsohullStatus record_failure() noexcept;
IsohullStatus refuse_without_io(const char* function) noexcept;

template <class Work>
IsohullStatus call(const Work& work) noexcept {
  try {
    work();
    return ISOHULL_OK;
  } catch (...) {
    return record_failure();
  }
}

template <class T>
std::span<T> given(T* values, std::size_t count, const char* name) {
  return count == 0 ? std::span<T>() : std::span(&given(values, name), count);
}

inline std::span<const std::byte> given_bytes(const void* bytes, std::size_t length, const char* name) {
  return given(static_cast<const std::byte*>(bytes), length, name);
}

/// Gives the caller the handle that `make` returns, which is never moved.
template <class Handle, class Make>
IsohullStatus create(Handle** handle, const Make& make) noexcept {
  try {
    Handle*& out = given(handle, "the place for the handle");
    out = new Handle(make());
    return ISOHULL_OK;
  } catch (...) {
    return record_failure();
  }
}

template <class List, class Convert>
auto converted(const List& list, const Convert& convert) {
  std::vector<decltype(convert(*std::begin(list)))> out;
  out.reserve(std::size(list));
  for (const auto& element : list) out.push_back(convert(element));
  return out;
}

template <class List>
std::uint32_t count_of(const List& list) {
  if (std::uint64_t{list.size()} >> 32 != 0) fail(ErrorCode::too_large, "a list has 2^32 elements or more");
  return static_cast<std::uint32_t>(list.size());
}

/// For an enum whose values run from 0 to `last`.
template <class Enum>
Enum to_enum(std::int64_t value, Enum last, const char* complaint) {
  if (value < 0 || value > static_cast<std::int64_t>(last)) fail(ErrorCode::invalid_argument, complaint);
  return static_cast<Enum>(value);
}

inline Isa to_isa(std::int64_t isa) { return to_enum(isa, Isa::neon, "isa is not an instruction set"); }
std::uint8_t to_material(std::uint32_t material, const char* name);

Field to_field(const IsohullField* field, const char* name);
/// An empty field if it has none.
Field materials_of(const IsohullField* field);
/// No pixels if it has none.
Colours colours_in(const IsohullField* field);
IsohullField from_field(const Field& field);

/// How many samples the area has. It fails unless that many fit in `room`.
std::size_t samples_in(Rect area, std::size_t room);
void require_room(std::size_t room, std::uint64_t needed, const char* unit);
void copy_out(std::span<const std::byte> content, void* bytes, std::size_t room, std::size_t* length);

inline std::int32_t from_bool(bool value) { return value ? 1 : 0; }
inline Rect to_rect(const IsohullRect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline Rect given_rect(const IsohullRect* rect, const char* name) { return to_rect(given(rect, name)); }
inline IsohullRect from_rect(Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline Point to_point(const IsohullPoint& point) { return {point.x, point.y}; }
inline Point given_point(const IsohullPoint* point, const char* name) { return to_point(given(point, name)); }
inline IsohullPoint from_point(Point point) { return {point.x, point.y}; }
inline IsohullPoint from_vertex(Vertex vertex) { return from_point(vertex.pixels()); }
inline TileCoord to_coord(IsohullTileCoord tile) { return {tile.column, tile.row}; }
inline IsohullTileCoord from_coord(TileCoord tile) { return {tile.column, tile.row}; }

/// Null gives the defaults.
Options to_options(const IsohullOptions* options);
IsohullOptions from_options(const Options& options);

inline WorldOptions to_world_options(const IsohullRect* bounds, const IsohullOptions* options) {
  return {given_rect(bounds, "bounds"), to_options(options)};
}

}  // namespace isohull::detail::capi
