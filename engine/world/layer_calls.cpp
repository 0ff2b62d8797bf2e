// The calls of a World that read its colours and its damage.
#include "edit/colouring.hpp"
#include "edit/hardness.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;

namespace {

/// Calls `copy(tile, x, y, part)` for each part of a row that lies in one tile. The rest of `out` becomes 0.
template <class Copy>
Status read_rows(const WorldState& world, Rect rect, std::size_t bytes_each, std::span<std::uint8_t> out,
                 const Copy& copy) {
  if (Status status = check_size(rect); !status) return status;
  const Layout& layout = world.layout;
  const Range area = Range::of(rect);
  if (out.size() % bytes_each != 0 || out.size() / bytes_each != static_cast<std::uint64_t>(area.count())) {
    return {ErrorCode::invalid_argument,
            "the span must have room for exactly width * height * " + std::to_string(bytes_each) + " bytes"};
  }
  if (!world.samples.are_loaded(layout.tiles_of(area)))
    return {ErrorCode::invalid_argument, "part of the area is not loaded"};
  if (!layout.samples().contains(area)) std::ranges::fill(out, 0);
  layout.tiles_of(area).for_each_tile([&](TileCoord tile) {
    const Tile& content = *world.samples.find(tile);
    const Range square = layout.square_of(tile);
    const Range part = square & area & layout.samples();
    for (std::int64_t y = part.top; y < part.bottom; ++y) {
      const auto start = static_cast<std::size_t>((y - area.top) * area.width() + part.left - area.left);
      copy(content, part.left - square.left, y - square.top,
           out.subspan(start * bytes_each, static_cast<std::size_t>(part.width()) * bytes_each));
    }
  });
  return {};
}

}  // namespace

bool World::has_colours() const { return state_->samples.has_colours(); }

Status World::read_colours(Rect area, std::span<std::uint8_t> rgba) const {
  return read_rows(*state_, area, sizeof(Rgba), rgba,
                   [&](const Tile& tile, std::int64_t x, std::int64_t y, std::span<std::uint8_t> part) {
                     copy_colours(state_->layout, tile, x, y, part);
                   });
}

Status World::read_damage(Rect area, std::span<std::uint8_t> damage) const {
  return read_rows(*state_, area, 1, damage,
                   [](const Tile& tile, std::int64_t x, std::int64_t y, std::span<std::uint8_t> part) {
                     const Layers& layers = TileData::layers_of(tile);
                     auto index = static_cast<std::size_t>(y * tile.size() + x);
                     for (std::uint8_t& value : part)
                       value = layers.get<Damage>(Layer::damage, index++).direct.power;
                   });
}

}  // namespace isohull
