// Finds the tiles in which two peers differ. A message cuts each doubtful range of tiles into a grid, with a
// hash for each cell. Its receiver replies with grids of the cells whose hashes are not its own, so every
// message narrows the search. docs/formats.md has the format.
#include "isohull/net.hpp"
#include "net/tile_list.hpp"
#include "world/world_state.hpp"

namespace isohull::detail::wire {
namespace {

constexpr std::int64_t cells_across_a_grid = 8;

/// Row by row.
std::vector<Range> cells_of(Range grid) {
  const std::int64_t columns = std::min(grid.width(), cells_across_a_grid);
  const std::int64_t rows = std::min(grid.height(), cells_across_a_grid);
  const auto x_at = [&](std::int64_t column) { return grid.left + grid.width() * column / columns; };
  const auto y_at = [&](std::int64_t row) { return grid.top + grid.height() * row / rows; };
  std::vector<Range> cells;
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column)
      cells.push_back({x_at(column), y_at(row), x_at(column + 1), y_at(row + 1)});
  }
  return cells;
}

/// One peer's side of one step.
class Comparison {
 public:
  Comparison(World& world, const MessageLimits& limits)
      : world_(world), layout_(require(Layout::make(world.options()))), reading_(limits.max_bytes) {}

  const Layout& layout() const { return layout_; }

  void put_grids(std::string& out, std::span<const Range> grids) {
    put(out, fingerprint());
    put_varint(out, grids.size());
    for (const Range grid : grids) {
      put_tile_range(out, layout_, grid);
      for (const Range cell : cells_of(grid)) put(out, hash_of_cell(cell));
    }
  }

  /// Reads the other peer's grids, and gives the cells that differ.
  std::vector<Range> take_differences(Reader& reader) {
    std::uint32_t theirs = 0;
    reader.get(theirs);
    if (theirs != fingerprint())
      fail(ErrorCode::invalid_argument, "the other peer's world has other bounds, tiles or level");
    std::vector<Range> differing;
    std::int64_t covered = 0;
    for (std::uint64_t grids = reader.varint(); grids > 0; --grids) {
      const Range grid = take_tile_range(reader, layout_);
      reader.expect(!grid.is_empty());
      covered += grid.count();
      require(check_tile_count(covered));
      for (const Range cell : cells_of(grid)) {
        reader.get(theirs);
        if (theirs != hash_of_cell(cell)) differing.push_back(cell);
      }
    }
    return differing;
  }

 private:
  /// Of all that decides what a tile's samples mean.
  std::uint32_t fingerprint() const {
    const auto& [bounds, shapes] = layout_.options();
    std::string bytes;
    put(bytes, bounds, shapes.tile, layout_.level(), shapes.invert);
    return static_cast<std::uint32_t>(checksum(0, bytes));
  }

  std::uint32_t hash_of_cell(Range cell) {
    constexpr int dropped_bits = 32;
    const std::optional<std::uint64_t> loaded = world_.state_hash(layout_.area_of(cell));
    return static_cast<std::uint32_t>((loaded ? *loaded : hash_by_reading(cell)) >> dropped_bits);
  }

  std::uint64_t hash_by_reading(Range cell) {
    const auto side = static_cast<std::uint64_t>(layout_.tile_size());
    const std::uint64_t tile_bytes = side * side;
    cell.for_each_tile([&](TileCoord tile) { reading_.spend(world_.tile(tile) ? 0 : tile_bytes); });
    return WorldState::of(world_).samples.hash_by_reading(cell);
  }

  World& world_;
  Layout layout_;
  Allowance reading_;
};

std::vector<std::byte> request_about(World& world, std::span<const Range> grids,
                                     const MessageLimits& limits) {
  std::string body;
  Comparison(world, limits).put_grids(body, grids);
  return seal(repair_request, body);
}

}  // namespace
}  // namespace isohull::detail::wire

namespace isohull {

using namespace detail;
using namespace detail::wire;

Result<std::vector<std::byte>> start_repair(World& world, Rect area, const MessageLimits& limits) {
  return guarded([&] {
    const WorldState& state = WorldState::of(world);
    Range tiles = state.layout.tiles_of(Range::of(area));
    if (const Range needed = state.layout.needed_for(tiles); !state.samples.knows(needed)) tiles = needed;
    require(check_size(area));
    require(check_tile_count(tiles));
    return request_about(world, std::span(&tiles, tiles.is_empty() ? 0 : 1), limits);
  });
}

Result<std::vector<std::byte>> answer_repair(World& world, std::span<const std::byte> request,
                                             const MessageLimits& limits) {
  return guarded([&] {
    Reader reader = unseal(repair_request, request);
    Comparison comparison(world, limits);
    std::vector<Range> grids;
    std::vector<TileCoord> tiles;
    for (const Range cell : comparison.take_differences(reader)) {
      if (cell.count() > 1) {
        grids.push_back(cell);
      } else {
        cell.for_each_tile([&](TileCoord tile) { tiles.push_back(tile); });
      }
    }
    reader.expect(reader.left() == 0);
    put_in_order(tiles);

    std::string body;
    Comparison(world, limits).put_grids(body, grids);
    Allowance allowance(limits.max_bytes);
    TileListWriter list(comparison.layout(), allowance);
    for (const TileCoord tile : tiles) list.add(tile, require(world.peek(tile)));
    list.append_to(body);
    return seal(list.has_layers() ? repair_answer : repair_answer.in_version(1), body);
  });
}

Result<RepairStep> continue_repair(World& world, std::span<const std::byte> answer,
                                   const MessageLimits& limits) {
  return guarded([&] {
    Reader reader = unseal(repair_answer, answer);
    Comparison comparison(world, limits);
    const std::vector<Range> differing = comparison.take_differences(reader);
    Allowance allowance(limits.max_bytes);
    const std::vector<PlacedTile> tiles =
        take_tile_list(reader, comparison.layout(), allowance, [](TileCoord) { return Tile(); });
    reader.expect(reader.left() == 0);

    RepairStep step;
    if (!differing.empty()) step.reply = request_about(world, differing, limits);
    for (const PlacedTile& placed : tiles) step.repaired.push_back(placed.tile);
    require(world.set_tiles(tiles));
    return step;
  });
}

}  // namespace isohull
