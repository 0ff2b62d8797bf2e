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

Result<Layout> Layout::make(const WorldOptions& options) {
  Layout layout;
  layout.options_ = options;
  Options& shapes = layout.options_.shapes;
  shapes.per_tile = true;
  if (Status status = validate(shapes); !status) return status;
  if (shapes.grow != 0) {
    return Status(
        ErrorCode::invalid_argument,
        "grow must be 0 in a world, where shapes must follow the samples that edits and queries use");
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
  return layout;
}

}  // namespace isohull::detail
