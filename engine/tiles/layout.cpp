#include "tiles/layout.hpp"

#include <string>

namespace isohull::detail {

Status check_tile_count(std::int64_t count) {
  if (count <= most_tiles_a_call) return {};
  return {ErrorCode::too_large, "that covers " + std::to_string(count) + " tiles, and one call may cover " +
                                    std::to_string(most_tiles_a_call)};
}

Status check_size(Rect area) {
  return area.width < 0 || area.height < 0
             ? Status(ErrorCode::invalid_argument, "the area has a negative size")
             : Status();
}

Rgba Layout::plain_colour(std::uint8_t material) const {
  if (palette_) return (*palette_)[material];
  constexpr std::uint8_t opaque = UINT8_MAX;
  // Earth, stone, sand, grass, slate, clay, ice and chalk. Saved worlds hold these, so they never change.
  static constexpr std::array<Rgba, 8> palette{{{139, 101, 66, opaque},
                                                {128, 130, 136, opaque},
                                                {214, 189, 128, opaque},
                                                {96, 146, 72, opaque},
                                                {74, 82, 100, opaque},
                                                {176, 94, 68, opaque},
                                                {166, 208, 226, opaque},
                                                {224, 220, 208, opaque}}};
  return palette[material % palette.size()];
}

Result<Layout> Layout::make(const WorldOptions& options, std::span<const NamedMaterial> materials) {
  Layout layout;
  layout.options_ = options;
  Options& shapes = layout.options_.shapes;
  shapes.per_tile = true;
  if (Status status = validate(shapes); !status) return status;
  if (shapes.grow != 0) {
    return Status(ErrorCode::invalid_argument,
                  "grow must be 0 in a world that is not made from a picture or a field");
  }
  if (shapes.tile <= layout.halo())
    return Status(ErrorCode::invalid_argument, "tile must be at least 2 in a world with sharp outlines");
  if (shapes.emit == Emit::automatic) shapes.emit = Emit::chains | Emit::polygons;
  layout.level_ = shapes.level.value_or(default_level(SampleType::uint8));
  shapes.level = layout.level_;
  if (layout.is_solid(layout.emptiest()) || !layout.is_solid(255 - layout.emptiest())) {
    return Status(ErrorCode::invalid_argument, "level must lie between 0 and 255 in a world");
  }
  layout.last_below_ =
      static_cast<std::uint8_t>(shapes.invert ? std::ceil(layout.level_) - 1 : layout.level_);

  const Rect bounds = options.bounds;
  if (bounds.width < 0 || bounds.height < 0)
    return Status(ErrorCode::invalid_argument, "the bounds have a negative size");
  if (bounds.x % shapes.tile != 0 || bounds.y % shapes.tile != 0) {
    return Status(ErrorCode::invalid_argument, "the bounds must start at a multiple of the tile size");
  }
  const Range limits{-max_field_side, -max_field_side, max_field_side, max_field_side};
  if (std::max(bounds.width, bounds.height) > max_field_side || !limits.contains(layout.samples())) {
    return Status(ErrorCode::too_large,
                  "a world's sides and coordinates may be at most " + std::to_string(max_field_side));
  }
  layout.tiles_ = layout.tiles_of(layout.samples());
  if (materials.empty()) return layout;
  auto palette = std::make_shared<Palette>();
  for (std::size_t id = 0; id < palette->size(); ++id)
    (*palette)[id] = layout.plain_colour(static_cast<std::uint8_t>(id));
  for (const auto& [id, name, colour] : materials)
    (*palette)[id] = {colour.red, colour.green, colour.blue, UINT8_MAX};
  layout.palette_ = std::move(palette);
  return layout;
}

}  // namespace isohull::detail
