#include "debris/loose_ground.hpp"

#include <cstddef>
#include <cstring>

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

/// Erases a piece from one tile, and its fringe up to `reach` away.
class Eraser {
 public:
  Eraser(const Layout& layout, const SampleStore& samples, const PieceTiles& piece, int reach, Range square)
      : layout_(layout),
        reader_(layout, samples),
        square_(square),
        area_(piece.frame().grown(reach, reach) & square),
        window_(area_.grown(reach + 1, reach + 1)),
        own_(gather_samples(piece.layout(), piece.lookup(),
                            moved(window_, -piece.frame().left, -piece.frame().top))) {}

  Range erase(TilePlanes& planes) {
    const std::span colours = planes.layers.bytes(Layer::colours);
    Range changed;
    for (std::int64_t y = area_.top; y < area_.bottom; ++y) {
      for (std::int64_t x = area_.left, end = 0; x < area_.right; x = end) {
        const std::uint8_t* taken = &own_[index_of(x, y)];
        const std::size_t index = planes.index(x - square_.left, y - square_.top);
        const bool is_taken = *taken != layout_.emptiest();
        const bool is_alone = is_taken ? !is_solid_(*taken) : !colours.empty();
        const std::size_t count =
            is_alone ? 1 : repeat_length(taken, *taken, static_cast<std::size_t>(area_.right - x));
        end = x + static_cast<std::int64_t>(count);
        const bool is_fringe = !colours.empty() &&
                               colours[index * sizeof(Rgba) + offsetof(Rgba, alpha)] != 0 &&
                               !is_solid_(planes.samples[index]);
        if ((!is_taken && !is_fringe) || (is_alone && borders_other_ground(x, y))) continue;
        if (is_taken) {
          blank_out(layout_, planes, index, count);
        } else {
          if (nearest_.empty()) find_nearest();
          if (nearest_[index_of(x, y)] % 2 == 0) continue;
          // The sample stays, so that colours change no shape.
          std::memset(&colours[index * sizeof(Rgba)], 0, sizeof(Rgba));
        }
        changed = changed | Range{x, y, end, y + 1};
      }
    }
    return changed;
  }

 private:
  std::size_t index_of(std::int64_t x, std::int64_t y) const {
    return static_cast<std::size_t>((y - window_.top) * window_.width() + x - window_.left);
  }

  /// What is not loaded counts as ground.
  bool is_other_ground(std::int64_t x, std::int64_t y) {
    if (is_solid_(own_[index_of(x, y)])) return false;
    const auto found = reader_.at(x, y);
    return !found || is_solid_(found->first);
  }

  bool borders_other_ground(std::int64_t x, std::int64_t y) {
    return is_other_ground(x - 1, y) || is_other_ground(x + 1, y) || is_other_ground(x, y - 1) ||
           is_other_ground(x, y + 1);
  }

  /// One pass spreads right and down, and the other left and up.
  void find_nearest() {
    constexpr int step = 2;
    constexpr int too_far = step * (widest_fringe + 1);
    nearest_.resize(own_.size());
    const auto width = static_cast<std::size_t>(window_.width());
    for (const bool is_first : {true, false}) {
      std::size_t count = 0;
      for (std::int64_t y = window_.top; y < window_.bottom; ++y) {
        int value = too_far;
        for (std::int64_t x = window_.left; x < window_.right; ++x, ++count) {
          const std::size_t i = is_first ? count : own_.size() - 1 - count;
          int here = nearest_[i];
          if (is_first) here = is_other_ground(x, y) ? 0 : is_solid_(own_[i]) ? 1 : too_far;
          if (count >= width) value = std::min<int>(value, nearest_[is_first ? i - width : i + width]);
          value = std::min(value + step, here);
          nearest_[i] = static_cast<std::uint8_t>(value);
        }
      }
    }
  }

  const Layout& layout_;
  SolidBytes is_solid_ = layout_.solid_bytes();
  SampleReader reader_;
  Range square_;
  Range area_;
  Range window_;
  /// The piece's samples in the window.
  std::vector<std::uint8_t> own_;
  /// Twice the steps to the nearest ground, plus one if only the piece is that near and is within
  /// `widest_fringe`. It is empty until it is needed.
  std::vector<std::uint8_t> nearest_;
};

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
  const int reach = samples.has_colours() ? widest_fringe : 0;
  // Players must get the same colours, whatever they have loaded.
  if (reach > 0) {
    layout.tiles_of(piece.frame().grown(2 * reach, 2 * reach)).for_each_tile([&](TileCoord tile) {
      require(samples.load(tile));
    });
  }
  const auto erase = [&](Range square, TilePlanes& planes) {
    return Eraser(layout, samples, piece, reach, square).erase(planes);
  };
  layout.tiles_of(piece.frame().grown(reach, reach)).for_each_tile([&](TileCoord tile) {
    if (samples.find(tile) != nullptr) samples.change_tile(tile, erase);
  });
}

}  // namespace isohull::detail
