#include "debris/weld.hpp"

#include <cmath>
#include <numbers>

#include "tiles/sample_reader.hpp"
#include "tiles/tolerances.hpp"

namespace isohull::detail {
namespace {

/// Spreads out from the debris through empty samples. Where that meets another piece, the way back is a
/// bridge.
class BridgeFinder {
 public:
  /// A sample of a bridge, and the sample of the debris that it starts from, as indices into the patch.
  struct Plank {
    std::size_t place;
    std::size_t start;
  };

  BridgeFinder(const Layout& layout, const Patch& patch)
      : layout_(layout),
        patch_(patch),
        width_(static_cast<std::size_t>(patch.area.width())),
        cells_(patch.samples.size()) {
    for (std::size_t seed = 0; seed < cells_.size(); ++seed) {
      if (cells_[seed].piece == none && is_solid(seed)) flood(seed);
    }
  }

  /// Given the debris's samples, bridges from those that are not joined to the ground.
  std::vector<Plank> bridge_from(std::vector<std::size_t> queue, int longest) {
    std::erase_if(queue, [this](std::size_t place) { return root(cells_[place].piece) == root(ground); });
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::size_t place = queue[next];
      const Cell here = cells_[place];
      for_each_neighbour(place, [&](std::size_t near) {
        Cell& there = cells_[near];
        if (there.piece == none) {
          if (here.depth == longest) return;
          there = {here.piece, static_cast<std::uint32_t>(place), here.depth + 1};
          queue.push_back(near);
        } else if (root(here.piece) != root(there.piece) && here.depth + there.depth <= longest) {
          joined_to_[root(there.piece)] = root(here.piece);
          lay_planks_from(place);
          lay_planks_from(near);
        }
      });
    }
    return std::move(planks_);
  }

 private:
  static constexpr std::uint32_t none = ~0U;
  /// All pieces that reach the patch's border count as this one.
  static constexpr std::uint32_t ground = 0;

  struct Cell {
    std::uint32_t piece = none;
    std::uint32_t came_from = none;
    int depth = 0;  ///< 0 for a solid sample.
  };

  template <class Visit>
  void for_each_neighbour(std::size_t place, const Visit& visit) const {
    if (place + width_ < cells_.size()) visit(place + width_);
    if (place % width_ > 0) visit(place - 1);
    if (place % width_ + 1 < width_) visit(place + 1);
    if (place >= width_) visit(place - width_);
  }

  bool is_solid(std::size_t place) const { return layout_.is_solid(patch_.samples[place]); }
  bool is_on_border(std::size_t place) const {
    return place < width_ || place + width_ >= cells_.size() || place % width_ == 0 ||
           place % width_ + 1 == width_;
  }

  void flood(std::size_t seed) {
    const auto piece = static_cast<std::uint32_t>(joined_to_.size());
    joined_to_.push_back(piece);
    std::vector<std::size_t> stack;
    const auto enter = [&](std::size_t place) {
      if (cells_[place].piece != none || !is_solid(place)) return;
      cells_[place].piece = piece;
      stack.push_back(place);
    };
    enter(seed);
    while (!stack.empty()) {
      const std::size_t place = stack.back();
      stack.pop_back();
      for_each_neighbour(place, enter);
      if (is_on_border(place)) {
        joined_to_[piece] = ground;
        continue;
      }
      for (const std::size_t beside : {place - 1, place + 1}) {
        for (const std::size_t upright : {place - width_, place + width_}) {
          const std::size_t diagonal = beside + upright - place;
          const std::vector<std::uint8_t>& samples = patch_.samples;
          if (layout_.rule().joins_saddle(samples[place] + samples[beside] + samples[upright] +
                                          samples[diagonal]))
            enter(diagonal);
        }
      }
    }
  }

  std::uint32_t root(std::uint32_t piece) {
    while (joined_to_[piece] != piece) {
      joined_to_[piece] = joined_to_[joined_to_[piece]];
      piece = joined_to_[piece];
    }
    return piece;
  }

  void lay_planks_from(std::size_t end) {
    std::size_t start = end;
    while (cells_[start].depth > 0) start = cells_[start].came_from;
    for (std::size_t place = end; place != start; place = cells_[place].came_from)
      planks_.push_back({place, start});
  }

  const Layout& layout_;
  const Patch& patch_;
  std::size_t width_;
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> joined_to_{ground};  ///< By piece, as a union-find forest.
  std::vector<Plank> planks_;
};

}  // namespace

int longest_weld(const Layout& layout) {
  constexpr double sampling_pixels = 1.5;
  constexpr double limit = 32;
  const double gap = 2 * outline_tolerance(layout) + fitting_and_skin(layout) + sampling_pixels;
  // Bridges run along rows and columns, which is a longer way across a diagonal gap.
  return static_cast<int>(std::min(std::numbers::sqrt2 * gap, limit));
}

void weld(const Layout& layout, const Debris& debris, Range window, SampleStore& samples,
          EditReport& report) {
  if (window.is_empty()) return;
  Patch patch(window, layout.emptiest());
  std::vector<std::size_t> of_debris;
  SampleReader reader(layout, samples);
  const DebrisFrame frame(debris);
  for (std::int64_t y = window.top; y < window.bottom; ++y) {
    for (std::int64_t x = window.left; x < window.right; ++x) {
      const std::size_t index = patch.index(x, y);
      const auto found = reader.at(x, y);
      if (!found) return;  // A joiner has not received that ground.
      std::tie(patch.samples[index], patch.materials[index]) = *found;
      if (!layout.is_solid(patch.samples[index])) continue;
      const Point local = frame.to_local({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5});
      if (layout.is_solid(Blend(debris.samples(), local, layout.emptiest()).value()))
        of_debris.push_back(index);
    }
  }

  for (const auto [place, start] :
       BridgeFinder(layout, patch).bridge_from(std::move(of_debris), longest_weld(layout))) {
    const std::int64_t x = window.left + static_cast<std::int64_t>(place) % window.width();
    const std::int64_t y = window.top + static_cast<std::int64_t>(place) / window.width();
    const std::uint8_t material = patch.materials[start];
    const Range changed = samples.change_tile(layout.tile_at(x, y), [&](Range square, TilePlanes& planes) {
      const std::size_t index = planes.index(x - square.left, y - square.top);
      if (layout.is_solid(planes.samples[index])) return Range();
      planes.samples[index] = UINT8_MAX - layout.emptiest();
      planes.set_material(index, material);
      ++report.added;
      return Range::at(x, y);
    });
    report.changed = (Range::of(report.changed) | changed).to_rect();
  }
}

}  // namespace isohull::detail
