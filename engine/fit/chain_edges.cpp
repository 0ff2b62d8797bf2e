#include "fit/chain_edges.hpp"

#include <cassert>
#include <utility>

#include "fit/corner_ramps.hpp"
#include "fit/patches.hpp"
#include "fit/splices.hpp"
#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {
namespace {

/// Makes the edges of one chain from start to end.
class EdgeCutter {
 public:
  EdgeCutter(const Chain& chain, const Options& options) : chain_(chain) {
    constexpr double spacing_meters = 0.5;
    const double pixels = std::max(spacing_meters * options.pixels_per_meter, 1.0);
    spacing_ = static_cast<std::int64_t>(pixels * units_per_pixel);
    constexpr std::size_t cuts_of_a_usual_chain = 16;
    edges_.reserve(edge_count(chain) + cuts_of_a_usual_chain);
  }

  std::vector<ChainEdge> cut(std::span<const Splice> splices) && {
    const auto length = static_cast<double>(edge_count(chain_));
    const bool starts_at_splice = chain_.loop && !splices.empty();
    Joint start{0, chain_.points.front(), chain_.prev};
    Joint end{length, vertex_at(chain_, edge_count(chain_)), chain_.loop ? chain_.points[1] : chain_.next};
    if (starts_at_splice) {
      start = start_of(splices[0]);
      end = {start.along + length, start.point, start.ghost};
    }
    for (const Splice& splice : splices) {
      add_stretch(start, start_of(splice));
      edges_.insert(edges_.end(), splice.edges.begin(), splice.edges.end());
      start = {splice.end, splice.edges.back().to, splice.edges.back().from};
    }
    add_stretch(start, end);
    return std::move(edges_);
  }

 private:
  /// One end of a stretch of new edges: its place along the chain, its vertex, and the vertex beyond it.
  struct Joint {
    double along;
    Vertex point;
    Vertex ghost;
  };

  static Joint start_of(const Splice& splice) {
    return {splice.start, splice.edges[0].from, splice.edges[0].to};
  }

  void add_stretch(const Joint& start, const Joint& end) {
    if (start.along == end.along) return;
    assert(start.along < end.along);
    const std::size_t first = edges_.size();
    Vertex from = start.point;
    for (auto edge = static_cast<std::size_t>(start.along); static_cast<double>(edge) < end.along; ++edge) {
      const Vertex to = static_cast<double>(edge + 1) < end.along ? vertex_at(chain_, edge + 1) : end.point;
      add_line(from, to, material_at(chain_, edge));
      from = to;
    }
    for (std::size_t index = first; index < edges_.size(); ++index) {
      edges_[index].prev = index > first ? edges_[index - 1].from : start.ghost;
      edges_[index].next = index + 1 < edges_.size() ? edges_[index + 1].to : end.ghost;
    }
  }

  /// Adds the line as several edges, cut where it crosses a fixed grid. The grid does not move with an edit,
  /// so when a crater shortens a floor, the floor's other edges come out as they were.
  void add_line(Vertex from, Vertex to, std::uint8_t material) {
    const Vertex way = to - from;
    const bool is_wide = std::abs(way.x) >= std::abs(way.y);
    const std::int64_t run = is_wide ? way.x : way.y;
    const std::int64_t sign = run > 0 ? 1 : -1;
    const std::int64_t start = sign * (is_wide ? from.x : from.y);
    const std::int64_t shortest = spacing_ / 2;
    const bool is_short = sign * run < spacing_;
    const std::int64_t to_grid = is_short ? spacing_ : ((-start - shortest) % spacing_ + spacing_) % spacing_;
    Vertex last = from;
    for (std::int64_t done = shortest + to_grid; done + shortest <= sign * run; done += spacing_) {
      const auto part_of = [&](std::int32_t whole) {
        return static_cast<std::int32_t>(whole * done / (sign * run));
      };
      const Vertex cut = from + Vertex{part_of(way.x), part_of(way.y)};
      edges_.push_back({{}, last, cut, {}, material});
      last = cut;
    }
    edges_.push_back({{}, last, to, {}, material});
  }

  const Chain& chain_;
  std::int64_t spacing_;
  std::vector<ChainEdge> edges_;
};

}  // namespace

std::vector<CutChain> cut_chains(std::span<const Chain> chains, std::span<const CutChain> replaced,
                                 std::span<const Extent> bodies, const Options& options) {
  std::vector<CutChain> old;
  std::vector<std::vector<Splice>> splices;
  if (!bodies.empty()) {
    old.assign(replaced.begin(), replaced.end());
    for (CutChain& chain : old) chain.edges.resize(chain.edges.size() - std::exchange(chain.patches, 0));
    splices = find_splices(chains, old, bodies, options);
  }
  std::vector<CutChain> cut;
  cut.reserve(chains.size());
  for (std::size_t index = 0; index < chains.size(); ++index) {
    const Chain& chain = chains[index];
    if (const std::optional<Ramp> ramp = ramp_over_corner(chain, options)) {
      cut.push_back({{{chain.prev, ramp->front(), ramp->back(), chain.next, material_at(chain, 0)}}});
      continue;
    }
    const std::span<const Splice> kept = bodies.empty() ? std::span<const Splice>() : splices[index];
    cut.push_back({EdgeCutter(chain, options).cut(kept), chain.loop});
    if (!kept.empty()) add_patches(chain, cut.back());
  }
  return cut;
}

}  // namespace isohull::detail
