/// @file
/// Everything that decides a bake's geometry. Threads and instruction sets belong to the Engine.
#pragma once

#include <optional>

namespace isohull {

/// Lists of shapes that a bake can give. Combine them with `|`.
enum class Emit : unsigned {
  automatic = 0,   ///< Contours and hulls, or with `per_tile`, chains and polygons.
  contours = 1,    ///< Closed outlines.
  hulls = 2,       ///< Hulls are part of their contours, so this implies those.
  polygons = 4,    ///< Convex parts of the solid.
  chains = 8,      ///< Outlines with ghost vertices.
  triangles = 16,  ///< For drawing.
};

/// The lists of both.
constexpr Emit operator|(Emit a, Emit b) {
  return static_cast<Emit>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

/// Whether `set` holds any of `lists`.
constexpr bool has(Emit set, Emit lists) {
  return (static_cast<unsigned>(set) & static_cast<unsigned>(lists)) != 0;
}

/// How the outline runs between solid and empty samples.
enum class OutlineStyle {
  smooth,  ///< For density fields and soft edges: it cuts every corner by half a pixel.
  sharp,   ///< For drawn art: square corners stay square, and a staircase of single pixels is a slope.
  blocky,  ///< For tile worlds: it follows the edges of the solid pixels, whatever `epsilon` is.
};

/// What a bake makes, and how closely it follows the samples. `validate` checks them.
///
/// Every language's options are made from these members and their comments. See CONTRIBUTING.md.
struct Options {
  /// A sample greater than this is solid. Unset, an image's or an array's values tell it, as docs/formats.md
  /// describes. A plain `Field` has half the maximum of uint8 or uint16, or 0 for floats.
  std::optional<double> level = std::nullopt;
  /// Makes samples less than the level solid instead. NaN and the outside of the field stay empty.
  bool invert = false;
  /// How far the outline may move when it is simplified, in px. At least 0; rounded down to 1/256 px.
  double epsilon = 1;
  /// Rings that enclose less than this many px² are removed and counted as dropped. At least 0.
  double min_area = 0;
  /// The lists of shapes to make. The default is contours and hulls, or per tile, chains and polygons.
  Emit emit = Emit::automatic;
  /// Cuts shapes at tile seams, so that each depends on one tile's samples. Gives no contours or hulls.
  bool per_tile = false;
  /// The side of a tile in px, 1 to 4096. It changes the result only with `per_tile`.
  int tile = 128;
  /// The most vertices of a convex polygon, 3 to 8.
  int max_vertices = 8;
  /// Fits polygons and chains to Box2D's tolerances at this scale, 0.001 to 100,000. 0 leaves them exact.
  double pixels_per_meter = 0;
  /// Splits chains that have more points than this, at least 2. 0 never splits.
  int max_chain_vertices = 0;
  /// How the outline runs round corners.
  OutlineStyle outline = OutlineStyle::smooth;
  /// Gives each edge and polygon the material behind it, and keeps a vertex wherever that changes. A world
  /// uses its own materials. A bake that is given materials sets this; in any other, all is material 0.
  bool with_materials = false;
  /// Brings each ring to at most this many vertices, at least 3, where topology allows. 0 sets no limit. It
  /// does not go with `per_tile`.
  int max_points = 0;
  /// Moves the outline out by this many px, or in if it is negative, up to 1024. Shapes may then reach past
  /// the field's edge. A blocky outline needs a whole number, and a world needs 0.
  double grow = 0;
};

}  // namespace isohull
