#include "debris/loose_ground.hpp"

#include "debris/lifted_tile.hpp"
#include "debris/marks.hpp"
#include "tiles/equal_bytes.hpp"
#include "tiles/sample_reader.hpp"

namespace isohull::detail {
namespace {

/// `origin` is where the first sample of the layout lay in the world.
PieceTiles lift_ground(Engine& engine, const PieceKind& kind, const Layout& layout, const TileLookup& tiles,
                       const Island& island, Range origin) {
  const Range frame = island.bounds.grown(1, 1);
  PieceTiles piece(kind, moved(frame, origin.left, origin.top));
  std::vector<Range> own_runs;
  own_runs.reserve(island.runs.size());
  for (const Range& run : island.runs) own_runs.push_back(moved(run, -frame.left, -frame.top));
  ChangedTiles contents;
  for (auto& [tile, runs] : runs_by_tile(piece.layout(), own_runs)) {
    for (Range& run : runs) run = moved(run, frame.left, frame.top);
    const Range square = moved(piece.layout().square_of(tile), frame.left, frame.top);
    contents[tile] = {lift_tile(layout, tiles, square, square & frame, runs), piece.layout().square_of(tile)};
  }
  piece.replace(engine, contents);
  if ((piece.sums().layers & bit_of(Layer::colours)) != 0) piece.give_colours();
  return piece;
}

Range erase_from_tile(const Layout& layout, const SampleStore& samples, const PieceTiles& piece, Range square,
                      TilePlanes& planes) {
  const Range area = piece.frame() & square;
  const Range window = area.grown(1, 1);
  const std::vector<std::uint8_t> own =
      gather_samples(piece.layout(), piece.lookup(), moved(window, -piece.frame().left, -piece.frame().top));
  const auto own_at = [&](std::int64_t x, std::int64_t y) {
    return own.data() + (y - window.top) * window.width() + (x - window.left);
  };
  SampleReader reader(layout, samples);
  const SolidBytes is_solid = layout.solid_bytes();
  const auto is_other_ground = [&](std::int64_t x, std::int64_t y) {
    if (is_solid(*own_at(x, y))) return false;
    const auto found = reader.at(x, y);
    return !found || is_solid(found->first);
  };
  const auto borders_other_ground = [&](std::int64_t x, std::int64_t y) {
    return is_other_ground(x - 1, y) || is_other_ground(x + 1, y) || is_other_ground(x, y - 1) ||
           is_other_ground(x, y + 1);
  };
  Range changed;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    for (std::int64_t x = area.left, end = 0; x < area.right; x = end) {
      const std::uint8_t* taken = own_at(x, y);
      const bool is_faint = *taken != layout.emptiest() && !is_solid(*taken);
      const std::size_t count =
          is_faint ? 1 : repeat_length(taken, *taken, static_cast<std::size_t>(area.right - x));
      end = x + static_cast<std::int64_t>(count);
      if (*taken == layout.emptiest() || (is_faint && borders_other_ground(x, y))) continue;
      blank_out(layout, planes, planes.index(x - square.left, y - square.top), count);
      changed = changed | Range{x, y, end, y + 1};
    }
  }
  return changed;
}

}  // namespace

PieceTiles lift_island(Engine& engine, const PieceKind& kind, const Layout& layout, const TileLookup& tiles,
                       const Island& island) {
  return lift_ground(engine, kind, layout, tiles, island, {});
}

PieceTiles lift_part(Engine& engine, const PieceTiles& whole, const TileLookup& tiles, const Island& island) {
  return lift_ground(engine, whole.kind(), whole.layout(), tiles, island, whole.frame());
}

std::pair<std::int64_t, std::int64_t> start_of_part(const PieceTiles& part) {
  const auto [y, x] = part.first_sample();
  return {part.frame().top + y, part.frame().left + x};
}

std::vector<Debris> put_in_place_of(Engine& engine, const Debris& whole, std::vector<PieceTiles> parts) {
  std::map<std::pair<std::int64_t, std::int64_t>, PieceTiles*> by_start;
  for (PieceTiles& part : parts) by_start.emplace(start_of_part(part), &part);
  assert(by_start.size() == parts.size());
  std::vector<std::shared_ptr<const DebrisData>> baked;
  baked.reserve(parts.size());
  for (const auto& [start, part] : by_start)
    baked.push_back(std::make_shared<const DebrisData>(engine, std::move(*part)));
  return DebrisData::succeed(whole, std::move(baked));
}

std::map<TileCoord, std::vector<Range>, RowByRow> runs_by_tile(const Layout& layout,
                                                               std::span<const Range> runs) {
  std::map<TileCoord, std::vector<Range>, RowByRow> found;
  for (const Range& run : runs)
    layout.tiles_of(run.grown(1, 1)).for_each_tile([&](TileCoord tile) { found[tile].push_back(run); });
  return found;
}

void blank_out(const Layout& layout, TilePlanes& planes, std::size_t first, std::size_t count) {
  std::fill_n(&planes.samples[first], count, layout.emptiest());
  if (!planes.materials.empty() || planes.material != 0)
    std::fill_n(&planes.every_material()[first], count, 0);
  for (const Layer layer : {Layer::colours, Layer::damage}) planes.layers.clear(layer, first, count);
  if (!planes.layers.has(Layer::marks)) return;
  for (std::uint8_t& mark : planes.layers.bytes(Layer::marks).subspan(first, count)) mark &= scar_marks;
}

void erase_piece(const Layout& layout, SampleStore& samples, const PieceTiles& piece) {
  const auto erase = [&](Range square, TilePlanes& planes) {
    return erase_from_tile(layout, samples, piece, square, planes);
  };
  layout.tiles_of(piece.frame()).for_each_tile([&](TileCoord tile) {
    if (samples.find(tile) != nullptr) samples.change_tile(tile, erase);
  });
}

}  // namespace isohull::detail
