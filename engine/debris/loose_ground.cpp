#include "debris/loose_ground.hpp"

#include "debris/marks.hpp"
#include "tiles/equal_bytes.hpp"
#include "tiles/sample_reader.hpp"

namespace isohull::detail {
namespace {

/// Makes one tile of a piece from the ground that it is taken out of.
class TileLifter {
 public:
  /// `square` is where the tile lies in that ground.
  TileLifter(const Layout& layout, const TileLookup& tiles, Range square, Range needed)
      : is_solid_(layout.solid_bytes()),
        square_(square),
        window_(needed.grown(1, 1)),
        samples_(gather_samples(layout, tiles, window_)),
        materials_(gather_materials(layout, tiles, window_)),
        is_own_(samples_.size()),
        planes_(TileData::unpack(Tile(layout.emptiest()), static_cast<int>(square.width()))) {
    planes_.every_material();
    unsigned present = layers_in(layout, tiles, needed);
    // A piece knows no named materials, so it takes their colours along as its own.
    if (layout.has_own_colours()) present |= bit_of(Layer::colours);
    for (const Layer layer : {Layer::colours, Layer::damage}) {
      if ((present & bit_of(layer)) == 0) continue;
      std::ranges::copy(gather_layer(layout, tiles, window_, layer),
                        layers_.add(layer, samples_.size()).begin());
      planes_.layers.add(layer, planes_.samples.size());
    }
  }

  Tile lift(std::span<const Range> runs) && {
    for (const Range& run : runs) {
      const Range part = run & window_;
      if (!part.is_empty()) std::fill_n(&is_own_[index_of(part.left, part.top)], part.width(), 1);
    }
    for (const Range& run : runs) {
      copy(run & square_);
      visit_others(run.grown(1, 1) & square_, [this](std::int64_t x, std::int64_t y) {
        if (!is_solid_(samples_[index_of(x, y)])) copy(Range::at(x, y));
      });
    }
    for (const Range& run : runs) draw_back_from_others(run & square_);
    return TileData::pack(std::move(planes_));
  }

 private:
  std::size_t index_of(std::int64_t x, std::int64_t y) const {
    return static_cast<std::size_t>((y - window_.top) * window_.width() + x - window_.left);
  }

  void copy(Range run) {
    if (run.is_empty()) return;
    const std::size_t from = index_of(run.left, run.top);
    const std::size_t to = planes_.index(run.left - square_.left, run.top - square_.top);
    const auto count = static_cast<std::size_t>(run.width());
    std::copy_n(&samples_[from], count, &planes_.samples[to]);
    std::copy_n(&materials_[from], count, &planes_.materials[to]);
    if (!layers_.is_empty()) planes_.layers.copy(to, layers_, from, count);
  }

  /// Calls `visit(x, y)` on the samples of the area that are not of the island.
  template <class Visit>
  void visit_others(Range area, const Visit& visit) const {
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
      for (std::int64_t x = area.left; x < area.right; ++x) {
        x += static_cast<std::int64_t>(
            repeat_length(&is_own_[index_of(x, y)], 1, static_cast<std::size_t>(area.right - x)));
        if (x < area.right) visit(x, y);
      }
    }
  }

  /// The outline of a sample that is barely solid passes through its centre.
  void draw_back_from_others(Range run) {
    if (run.is_empty()) return;
    const auto barely_solid = static_cast<std::uint8_t>((is_solid_.last_empty + 1) ^ is_solid_.flip);
    visit_others(run.grown(1, 1), [&](std::int64_t x, std::int64_t y) {
      const std::int64_t nearest = std::clamp(x, run.left, run.right - 1);
      const bool shares_a_side = nearest == x || y == run.top;
      if (shares_a_side && is_solid_(samples_[index_of(x, y)]))
        planes_.samples[planes_.index(nearest - square_.left, run.top - square_.top)] = barely_solid;
    });
  }

  SolidBytes is_solid_;
  Range square_;
  Range window_;
  // These four cover the window.
  std::vector<std::uint8_t> samples_;
  std::vector<std::uint8_t> materials_;
  Layers layers_;
  std::vector<std::uint8_t> is_own_;
  TilePlanes planes_;
};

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
    contents[tile] = {TileLifter(layout, tiles, square, square & frame).lift(runs),
                      piece.layout().square_of(tile)};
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
