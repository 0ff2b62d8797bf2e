#include "debris/weld.hpp"

#include <cmath>
#include <numbers>

#include "debris/marking.hpp"
#include "debris/tile_parts.hpp"
#include "edit/colouring.hpp"
#include "tiles/sample_reader.hpp"
#include "tiles/tolerances.hpp"

namespace isohull::detail {
namespace {

/// A sample, counted from the corner of the window.
struct Spot {
  int x;
  int y;
};

/// Spreads out from the debris through empty samples. Where that meets another piece, the way back is a
/// bridge.
class BridgeFinder {
 public:
  /// A sample of a bridge, and the sample of the debris that it starts from.
  struct Plank {
    Spot place;
    Spot start;
  };

  explicit BridgeFinder(const TileParts& found)
      : found_(found),
        pages_per_row_(static_cast<std::size_t>(found.width / page_side) + 1),
        pages_(pages_per_row_ * static_cast<std::size_t>(found.height / page_side + 1)) {
    const Range inner{1, 1, found.width - 1, found.height - 1};
    for (std::uint32_t piece = 0; piece < found.parts.size(); ++piece)
      joined_to_.push_back(inner.contains(found.parts[piece].bounds) ? piece : ground());
    joined_to_.push_back(ground());
  }

  /// Bridges from those samples of pieces that are not joined to the ground for which `is_debris(spot)`
  /// holds.
  template <class IsDebris>
  std::vector<Plank> bridge(const IsDebris& is_debris, int longest) {
    if (found_.parts.size() < 2) return {};
    std::vector<Spot> queue;
    for_each_loose_rim([&](Spot spot) {
      if (is_debris(spot)) queue.push_back(spot);
    });
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Spot place = queue[next];
      const Cell here = cell(place);
      for (std::size_t way = 0; way < ways.size(); ++way) {
        const Spot near{place.x + ways[way].x, place.y + ways[way].y};
        if (near.x < 0 || near.y < 0 || near.x == found_.width || near.y == found_.height) continue;
        Cell& there = cell(near);
        if (there.piece == none) {
          if (here.depth == longest) continue;
          there = {here.piece, static_cast<std::uint8_t>(way), static_cast<std::uint8_t>(here.depth + 1)};
          queue.push_back(near);
        } else if (here.piece != there.piece && root(here.piece) != root(there.piece) &&
                   here.depth + there.depth <= longest) {
          joined_to_[root(there.piece)] = root(here.piece);
          lay_planks_from(place);
          lay_planks_from(near);
        }
      }
    }
    return std::move(planks_);
  }

 private:
  static constexpr std::uint32_t none = ~0U;
  static constexpr std::array<Spot, 4> ways{{{0, 1}, {-1, 0}, {1, 0}, {0, -1}}};
  static constexpr int page_side = 16;

  struct Cell {
    std::uint32_t piece = none;
    std::uint8_t way_here = 0;
    std::uint8_t depth = 0;  ///< 0 for a solid sample.
  };
  /// Only the cells near a rim are ever looked at, so they are made a square at a time.
  using Page = std::array<std::array<Cell, page_side>, page_side>;

  /// All pieces that reach the window's border count as this one.
  std::uint32_t ground() const { return static_cast<std::uint32_t>(found_.parts.size()); }

  /// Row by row, the samples of loose pieces that have an empty neighbour.
  template <class Visit>
  void for_each_loose_rim(const Visit& visit) const {
    const TileParts::Run* above = found_.runs.begin();
    const TileParts::Run* below = above;
    // The end of the solid at a spot, or its x if that is empty. `run` only moves on.
    const auto solid_until = [this](const TileParts::Run*& run, Spot spot) {
      while (run != found_.runs.end() && std::pair(run->y, run->end) <= std::pair(spot.y, spot.x)) ++run;
      return run != found_.runs.end() && run->y == spot.y && run->begin <= spot.x ? run->end : spot.x;
    };
    for (const TileParts::Run& run : found_.runs) {
      if (joined_to_[run.part] == ground()) continue;
      for (int x = run.begin; x < run.end; ++x) {
        if (x > run.begin)
          x = std::min({solid_until(above, {x, run.y - 1}), solid_until(below, {x, run.y + 1}), run.end - 1});
        const bool is_covered = x > run.begin && x < run.end - 1 && solid_until(above, {x, run.y - 1}) > x &&
                                solid_until(below, {x, run.y + 1}) > x;
        if (!is_covered) visit(Spot{x, run.y});
      }
    }
  }

  Cell& cell(Spot spot) {
    const auto x = static_cast<std::size_t>(spot.x);
    const auto y = static_cast<std::size_t>(spot.y);
    std::unique_ptr<Page>& page = pages_[y / page_side * pages_per_row_ + x / page_side];
    if (!page) page = make_page({spot.x - spot.x % page_side, spot.y - spot.y % page_side});
    return (*page)[y % page_side][x % page_side];
  }

  std::unique_ptr<Page> make_page(Spot corner) const {
    auto page = std::make_unique<Page>();
    std::span<const TileParts::Run> runs = found_.runs_from(corner.y);
    for (int y = 0; y < page_side; ++y) {
      const auto ends_earlier = [&](const TileParts::Run& run) {
        return std::pair(run.y, run.end) <= std::pair(corner.y + y, corner.x);
      };
      runs = {std::partition_point(runs.begin(), runs.end(), ends_earlier), runs.end()};
      for (const TileParts::Run& run : runs) {
        if (run.y != corner.y + y || run.begin >= corner.x + page_side) break;
        for (int x = std::max(run.begin - corner.x, 0); x < std::min(run.end - corner.x, page_side); ++x)
          (*page)[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)].piece = run.part;
      }
    }
    return page;
  }

  std::uint32_t root(std::uint32_t piece) {
    while (joined_to_[piece] != piece) {
      joined_to_[piece] = joined_to_[joined_to_[piece]];
      piece = joined_to_[piece];
    }
    return piece;
  }

  void lay_planks_from(Spot end) {
    const std::size_t first = planks_.size();
    Spot place = end;
    while (cell(place).depth > 0) {
      planks_.push_back({place, {}});
      const Spot way = ways[cell(place).way_here];
      place = {place.x - way.x, place.y - way.y};
    }
    for (Plank& plank : std::span(planks_).subspan(first)) plank.start = place;
  }

  const TileParts& found_;
  std::size_t pages_per_row_;
  std::vector<std::unique_ptr<Page>> pages_;
  std::vector<std::uint32_t> joined_to_;  ///< By piece, as a union-find forest.
  std::vector<Plank> planks_;
};

/// Nothing if a joiner has not received all of that ground.
std::optional<TileParts> parts_in(const Layout& layout, const SampleStore& samples, Range window) {
  if (!samples.are_loaded(layout.tiles_of(window))) return std::nullopt;
  return parts_of_window(layout, window, gather_samples(layout, loaded_tiles(samples), window));
}

}  // namespace

int longest_weld(const Layout& layout) {
  constexpr double sampling_pixels = 1.5;
  constexpr double limit = 32;
  const double gap = 2 * outline_tolerance(layout) + fitting_and_skin(layout) + sampling_pixels;
  // Bridges run along rows and columns, which is a longer way across a diagonal gap.
  return static_cast<int>(std::min(std::numbers::sqrt2 * gap, limit));
}

void weld(const Layout& layout, const Pressing& debris, Range window, SampleStore& samples,
          EditReport& report) {
  if (window.is_empty()) return;
  const std::optional<TileParts> found = parts_in(layout, samples, window);
  if (!found) return;
  const auto is_debris = [&](Spot spot) { return debris.covers(window.left + spot.x, window.top + spot.y); };
  for (const auto [place, start] : BridgeFinder(*found).bridge(is_debris, longest_weld(layout))) {
    const std::int64_t x = window.left + place.x;
    const std::int64_t y = window.top + place.y;
    const std::uint8_t material =
        SampleReader(layout, samples).at(window.left + start.x, window.top + start.y).value().second;
    const Range source = Range::at(window.left + start.x, window.top + start.y);
    const bool has_colour = (layers_in(layout, loaded_tiles(samples), source) & bit_of(Layer::colours)) != 0;
    const std::vector<std::uint8_t> colour =
        gather_layer(layout, loaded_tiles(samples), source, Layer::colours);
    const Range changed = samples.change_tile(layout.tile_at(x, y), [&](Range square, TilePlanes& planes) {
      const std::size_t index = planes.index(x - square.left, y - square.top);
      if (layout.is_solid(planes.samples[index])) return Range();
      if (has_colour) give_colours(layout, planes);
      if (planes.layers.has(Layer::colours))
        planes.layers.set(Layer::colours, index, Rgba{colour[0], colour[1], colour[2], UINT8_MAX});
      planes.samples[index] = UINT8_MAX - layout.emptiest();
      planes.set_material(index, material);
      ++report.added;
      return Range::at(x, y);
    });
    report.changed = (Range::of(report.changed) | changed).to_rect();
  }
}

}  // namespace isohull::detail
