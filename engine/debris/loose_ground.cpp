#include "debris/loose_ground.hpp"

#include "debris/lifted_tile.hpp"
#include "debris/marks.hpp"
#include "tiles/equal_bytes.hpp"
#include "tiles/sample_reader.hpp"

namespace isohull::detail {
namespace {

/// How far from its ground a fringe may reach, in steps along rows and columns.
constexpr int widest_fringe = 32;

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

/// For each sample of `window`, twice the steps to the nearest ground, plus one if only the piece is that
/// near and is within `widest_fringe`. What is not loaded counts as ground.
std::vector<std::uint8_t> nearest_ground(const Layout& layout, const SampleStore& samples,
                                         const PieceTiles& piece, Range window) {
  constexpr int step = 2;
  constexpr std::uint8_t too_far = step * (widest_fringe + 1);
  const SolidBytes is_solid = layout.solid_bytes();
  std::vector<std::uint8_t> nearest =
      gather_samples(piece.layout(), piece.lookup(), moved(window, -piece.frame().left, -piece.frame().top));
  std::vector<std::uint8_t> others(nearest.size(), static_cast<std::uint8_t>(~layout.emptiest()));
  copy_ground(layout, samples, window, others, {});
  const std::span all(nearest);
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = is_solid(others[i]) ? 0 : is_solid(all[i]) ? 1 : too_far;
  // Each pass spreads right and down, and then turns the window round.
  const auto width = static_cast<std::size_t>(window.width());
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t row = 0; row < all.size(); row += width) {
      int value = too_far;
      for (std::size_t i = row; i < row + width; ++i) {
        value = std::min<int>(value + step, row == 0 ? all[i] : std::min<int>(all[i], all[i - width] + step));
        all[i] = static_cast<std::uint8_t>(value);
      }
    }
    std::ranges::reverse(all);
  }
  return nearest;
}

/// Leaves the samples alone, so that colours change no shape. The piece must have been erased.
Range erase_fringe(const Layout& layout, const SampleStore& samples, const PieceTiles& piece, Range square,
                   TilePlanes& planes) {
  const SolidBytes is_solid = layout.solid_bytes();
  const auto bounds_of_fringe = [&](Range area, const auto& counts) {
    Range bounds;
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
      for (std::int64_t x = area.left; x < area.right; ++x) {
        const std::size_t index = planes.index(x - square.left, y - square.top);
        if (!is_solid(planes.samples[index]) && planes.layers.get<Rgba>(Layer::colours, index).alpha != 0 &&
            counts(x, y, index))
          bounds = bounds | Range::at(x, y);
      }
    }
    return bounds;
  };
  const Range fringe = bounds_of_fringe(piece.frame().grown(widest_fringe, widest_fringe) & square,
                                        [](std::int64_t, std::int64_t, std::size_t) { return true; });
  if (fringe.is_empty()) return {};
  const Range window = fringe.grown(widest_fringe, widest_fringe) & layout.samples();
  const std::vector<std::uint8_t> nearest = nearest_ground(layout, samples, piece, window);
  return bounds_of_fringe(fringe, [&](std::int64_t x, std::int64_t y, std::size_t index) {
    const bool goes =
        nearest[static_cast<std::size_t>((y - window.top) * window.width() + x - window.left)] % 2 != 0;
    if (goes) planes.layers.clear(Layer::colours, index, 1);
    return goes;
  });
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
  if (!samples.has_colours()) return;
  layout.tiles_of(piece.frame().grown(widest_fringe, widest_fringe)).for_each_tile([&](TileCoord tile) {
    const Tile* content = samples.find(tile);
    if (content == nullptr || !content->has_colours()) return;
    samples.change_tile(tile, [&](Range square, TilePlanes& planes) {
      return erase_fringe(layout, samples, piece, square, planes);
    });
  });
}

}  // namespace isohull::detail
