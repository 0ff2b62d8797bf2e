// Results. src/types.ts declares them, and they are spelt as in the JSON of docs/formats.md.
#pragma once

#include <optional>

#include "isohull/isohull.hpp"
#include "value.hpp"

namespace isohull::js {

inline Value to_js(bool flag) { return flag; }
inline Value to_js(double number) { return number; }
Value to_js(Point point);
Value to_js(Rect area);
Value to_js(TileCoord tile);
Value to_js(Dropped dropped);
Value to_js(Ground ground);
Value to_js(const Hit& hit);
Value to_js(const Options& options);
Value to_js(const Geometry& geometry);
Value to_js(const Changes& changes, const Options& options);
Value to_js(const Edit& edit);
Value to_js(const EditReport& report);
Value to_js(const Debris& debris);
Value to_js(const LargePiece& piece);
Value to_js(std::span<const NamedMaterial> materials);
/// A field without gaps between its rows.
Value to_js(const Field& bytes);
/// An image of the area's size.
Value to_image(Rect area, std::span<const std::uint8_t> bytes);
/// Its centroid, its pose and its motion.
Value place_of(const Debris& debris);

template <class T>
Value to_js(const std::optional<T>& value) {
  return value ? to_js(*value) : Value::null();
}

template <class Items, class Convert>
Value list_of(const Items& items, const Convert& convert) {
  const Value list = Value::list();
  for (const auto& item : items) list.push(convert(item));
  return list;
}

template <class T>
Value to_js(const std::vector<T>& items) {
  return list_of(items, [](const T& item) { return to_js(item); });
}

/// Gives an edit the members of its brush.
void add_brush(Value edit, const Brush& brush);

/// Gives an object the members of a bake from its size on, which are those that a sprite's frame has too.
void add_geometry(Value object, const Geometry& geometry);

}  // namespace isohull::js
