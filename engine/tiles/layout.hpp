// Where a world's samples and tiles are, and what its sample values mean.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "geometry/solid_rule.hpp"
#include "geometry/sorting.hpp"
#include "isohull/world.hpp"

namespace isohull::detail {

/// A rectangle of samples or of tiles, `right` and `bottom` excluded. It is wide enough for any Rect.
struct Range {
  std::int64_t left = 0;
  std::int64_t top = 0;
  std::int64_t right = 0;
  std::int64_t bottom = 0;

  static Range of(Rect rect) {
    return {rect.x, rect.y, std::int64_t{rect.x} + rect.width, std::int64_t{rect.y} + rect.height};
  }
  static Range at(std::int64_t x, std::int64_t y) { return {x, y, x + 1, y + 1}; }
  static Range of(TileCoord tile) { return at(tile.column, tile.row); }

  std::int64_t width() const { return right - left; }
  std::int64_t height() const { return bottom - top; }
  bool is_empty() const { return right <= left || bottom <= top; }
  std::int64_t count() const { return is_empty() ? 0 : width() * height(); }
  bool contains(const Range& other) const { return (other & *this) == other; }
  Rect to_rect() const {
    return {static_cast<int>(left), static_cast<int>(top), static_cast<int>(width()),
            static_cast<int>(height())};
  }
  Range grown(std::int64_t before, std::int64_t after) const {
    return is_empty() ? *this : Range{left - before, top - before, right + after, bottom + after};
  }

  Range operator&(const Range& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  /// The smallest range that holds both.
  Range operator|(const Range& other) const {
    if (is_empty() || other.is_empty()) return is_empty() ? other : *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  bool operator==(const Range&) const = default;

  /// For a range of tiles, row by row.
  template <class Visit>
  void for_each_tile(const Visit& visit) const {
    for (std::int64_t row = top; row < bottom; ++row) {
      for (std::int64_t column = left; column < right; ++column) {
        visit(TileCoord{static_cast<std::int32_t>(column), static_cast<std::int32_t>(row)});
      }
    }
  }
};

inline Point centre_of(std::int64_t x, std::int64_t y) {
  return {static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5};
}

/// A square of 131,072 px at the usual tile size.
inline constexpr std::int64_t most_tiles_a_call = 1 << 20;

Status check_tile_count(std::int64_t count);
inline Status check_tile_count(Range tiles) { return check_tile_count(tiles.count()); }
Status check_size(Rect area);

/// The canonical order of tiles.
struct RowByRow {
  bool operator()(TileCoord a, TileCoord b) const {
    return a.row != b.row ? a.row < b.row : a.column < b.column;
  }
};

/// Sorts them row by row, and leaves each once.
inline void put_in_order(std::vector<TileCoord>& tiles) {
  sort_items(tiles, RowByRow());
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
}

/// A generator's materials are on the shapes, whether or not the options ask for that.
inline WorldOptions showing_materials(WorldOptions options, bool has_materials) {
  options.shapes.with_materials |= has_materials;
  return options;
}

/// `Layout::is_solid` in a form that loops over bytes can vectorise.
struct SolidBytes {
  bool operator()(std::uint8_t sample) const { return static_cast<std::uint8_t>(sample ^ flip) > last_empty; }

  /// It makes the emptiest sample 0.
  std::uint8_t flip;
  /// Of the flipped samples.
  std::uint8_t last_empty;
};

class Layout {
 public:
  static Result<Layout> make(const WorldOptions& options, std::span<const NamedMaterial> materials = {});

  const WorldOptions& options() const { return options_; }
  int tile_size() const { return options_.shapes.tile; }
  Range samples() const { return Range::of(options_.bounds); }
  Range tiles() const { return tiles_; }

  std::int64_t tile_of(std::int64_t sample) const {
    return sample / tile_size() - (sample % tile_size() < 0 ? 1 : 0);
  }
  TileCoord tile_at(std::int64_t x, std::int64_t y) const {
    return {static_cast<std::int32_t>(tile_of(x)), static_cast<std::int32_t>(tile_of(y))};
  }
  /// The tiles that hold the part of `area` inside the bounds.
  Range tiles_of(Range area) const {
    area = area & samples();
    if (area.is_empty()) return {};
    return {tile_of(area.left), tile_of(area.top), tile_of(area.right - 1) + 1, tile_of(area.bottom - 1) + 1};
  }
  /// The tile's whole square, which may reach past the bounds.
  Range square_of(TileCoord tile) const {
    return Range::at(std::int64_t{tile.column} * tile_size(), std::int64_t{tile.row} * tile_size())
        .grown(0, tile_size() - 1);
  }
  /// The samples of tiles that are in the world, as far as they lie inside the bounds.
  Rect area_of(Range tiles) const {
    const int size = tile_size();
    return (Range{tiles.left * size, tiles.top * size, tiles.right * size, tiles.bottom * size} & samples())
        .to_rect();
  }
  /// How many samples beyond its seams a tile reads. A sharp corner at a seam depends on how its runs go on.
  int halo() const { return options_.shapes.outline == OutlineStyle::sharp ? 1 : 0; }
  /// The samples that decide a tile's outline: its own, the next row and column, and the halo.
  Range read_by(TileCoord tile) const { return square_of(tile).grown(halo(), 1 + halo()) & samples(); }
  /// The tiles that `read_by` gives any of these samples for.
  Range tiles_reading(Range area) const { return tiles_of(area.grown(1 + halo(), halo())); }
  /// The tiles whose samples the shapes of `shaped` depend on: those that it reads, and those that its
  /// neighbours read, whose outlines give it its ghosts.
  Range needed_for(Range shaped) const { return shaped.grown(1 + halo(), 2) & tiles(); }
  /// The tiles that `needed_for` gives any of these for.
  Range needing(Range sampled) const { return sampled.grown(2, 1 + halo()) & tiles(); }

  /// Whether the tile has all its eight neighbours.
  bool is_inner(TileCoord tile) const { return tiles_.contains(Range::of(tile).grown(1, 1)); }

  SolidRule rule() const { return {level_, options_.shapes.invert}; }
  double level() const { return level_; }
  bool is_solid(double sample) const { return rule().is_solid(sample); }
  std::uint8_t emptiest() const { return options_.shapes.invert ? 255 : 0; }
  /// The highest sample on the low side of the level.
  std::uint8_t last_below() const { return last_below_; }
  SolidBytes solid_bytes() const {
    const int last_empty = options_.shapes.invert ? UINT8_MAX - (last_below_ + 1) : last_below_;
    return {emptiest(), static_cast<std::uint8_t>(last_empty)};
  }
  /// The opaque colour of ground that was given none.
  Rgba plain_colour(std::uint8_t material) const;
  /// Whether named materials gave it those colours.
  bool has_own_colours() const { return palette_ != nullptr; }

 private:
  using Palette = std::array<Rgba, UINT8_MAX + 1>;

  WorldOptions options_;
  /// Null unless some materials have colours of their own.
  std::shared_ptr<const Palette> palette_;
  Range tiles_;
  double level_ = 0;
  std::uint8_t last_below_ = 0;
};

}  // namespace isohull::detail
