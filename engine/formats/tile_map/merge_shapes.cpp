#include "formats/tile_map/merge_shapes.hpp"

#include "formats/tile_map/shape_heap.hpp"
#include "geometry/failure.hpp"
#include "points/crossings.hpp"

namespace isohull::detail {
namespace {

/// How far a grown corner may stick out, in multiples of the distance. A sharper one is cut square.
constexpr double longest_mitre = 2;
/// In place of a mitre, for corners that become arcs.
constexpr double no_mitre = 0;
/// Closing gaps must give sharp corners back as they were.
constexpr double longest_mitre_in_closing = 8;

Point unit_direction(Vertex from, Vertex to) {
  const double length = distance(from, to);
  return {(to.x - from.x) / length, (to.y - from.y) / length};
}

/// Calls `add` with directions after `from` and up to `to`, so that chords of that radius follow their arc.
template <class Add>
void sweep_directions(Point from, Point to, double radius, const Add& add) {
  const Point sum{from.x + to.x, from.y + to.y};
  const double length = std::sqrt(sum.x * sum.x + sum.y * sum.y);
  if (length == 0 || radius * (1 - length / 2) <= deepest_chord * units_per_pixel) return add(to);
  const Point middle{sum.x / length, sum.y / length};
  sweep_directions(from, middle, radius, add);
  sweep_directions(middle, to, radius, add);
}

/// Adds the points that take the place of one corner. `reach` is in units, and negative for inwards.
void add_moved_corner(Vertex before, Vertex corner, Vertex after, double reach, double mitre,
                      VertexRing& out) {
  const Point arriving = unit_direction(before, corner);
  const Point leaving = unit_direction(corner, after);
  const auto add = [&](Point direction, double along) {
    const Point step{direction.y * reach + direction.x * along, direction.y * along - direction.x * reach};
    out.push_back(
        nearest_map_vertex({(corner.x + step.x) / units_per_pixel, (corner.y + step.y) / units_per_pixel}));
  };
  const double cosine = std::clamp(arriving.x * leaving.x + arriving.y * leaving.y, -1.0, 1.0);
  const double half_cosine = std::sqrt((1 + cosine) / 2);
  const double half_sine = std::sqrt((1 - cosine) / 2);
  const double width = std::abs(reach);
  if ((turn(before, corner, after) > 0) != (reach > 0)) {
    // The two moved edges cross. The way through the corner keeps the winding right however short they are.
    add(arriving, 0);
    out.push_back(corner);
    add(leaving, 0);
  } else if (mitre == no_mitre) {
    add(arriving, 0);
    sweep_directions(arriving, leaving, width, [&](Point direction) { add(direction, 0); });
  } else if (half_cosine * mitre >= 1) {
    add(arriving, width * half_sine / half_cosine);
  } else {
    const double along = width * (1 - half_cosine) / half_sine;
    add(arriving, along);
    add(leaving, -along);
  }
}

class ShapeMerger {
 public:
  explicit ShapeMerger(std::uint64_t allowance) : allowance_(allowance) {}

  SolidEdges merged(const SolidEdges& edges) const {
    if (edges.empty()) return {};
    const auto [low, high] = box_round_edges(edges);
    checked_map_area(0, 0, high.pixels().x - low.pixels().x, high.pixels().y - low.pixels().y);
    return limited_union(edges, allowance_);
  }

  SolidEdges grown(const SolidEdges& outline, double reach, double mitre) const {
    SolidEdges edges;
    VertexRing moved;
    for (const VertexRing& ring : rings_along(outline)) {
      moved.clear();
      for (std::size_t index = 0; index < ring.size(); ++index) {
        add_moved_corner(ring[(index + ring.size() - 1) % ring.size()], ring[index],
                         ring[(index + 1) % ring.size()], reach, mitre, moved);
      }
      add_ring_edges(moved, edges);
    }
    return merged(edges);
  }

  /// The filling is shrunk a little more than it was grown, so that it moves no vertex of the outline.
  SolidEdges without_gaps(SolidEdges outline, std::int32_t width) const {
    const std::int32_t reach = std::max(width / 2 - 1, merging_error);
    const SolidEdges filling = grown(grown(outline, reach, longest_mitre_in_closing),
                                     1 - reach - merging_error, longest_mitre_in_closing);
    outline.insert(outline.end(), filling.begin(), filling.end());
    return merged(outline);
  }

  /// What is left of a box where the outline is cut out of it.
  SolidEdges rest_of(const Box& box, const SolidEdges& outline) const {
    SolidEdges edges = turned_round(outline);
    add_ring_edges(corners_of_box(box), edges);
    return merged(edges);
  }

 private:
  std::uint64_t allowance_;
};

bool follows_pixel_edges(const SolidEdge& edge) {
  return (edge.from.x == edge.to.x || edge.from.y == edge.to.y) && edge.from.x % units_per_pixel == 0 &&
         edge.from.y % units_per_pixel == 0;
}

}  // namespace

SolidEdges merge_map_shapes(SolidEdges shapes, Rect area, bool is_cropped, const Options& options,
                            std::uint64_t allowance) {
  const ShapeMerger merger(allowance);
  const Box box{{area.x * units_per_pixel, area.y * units_per_pixel},
                {(area.x + area.width) * units_per_pixel, (area.y + area.height) * units_per_pixel}};
  shapes = merger.merged(shapes);
  if (!std::ranges::all_of(shapes, follows_pixel_edges))
    shapes = merger.without_gaps(std::move(shapes), largest_slip(options));
  if (is_cropped || options.invert) shapes = merger.rest_of(box, shapes);
  if (is_cropped && !options.invert) shapes = merger.rest_of(box, shapes);
  const double reach = std::round(options.grow * units_per_pixel);
  if (reach == 0) return shapes;
  return merger.grown(shapes, reach, options.outline == OutlineStyle::smooth ? no_mitre : longest_mitre);
}

VertexRings rings_apart(SolidEdges edges, std::uint64_t allowance) {
  for (std::int32_t speck = 1; true; speck *= 2) {
    std::vector<Vertex> places = touching_places(edges);
    if (places.empty()) {
      const std::optional<Vertex> flaw = flaw_in(edges);
      if (!flaw) return rings_along(std::move(edges));
      places.push_back(*flaw);
    }
    if (speck > units_per_pixel)
      fail(ErrorCode::degenerate, "its shapes cannot be merged near " + to_text(places[0].pixels()));
    for (const Vertex place : places) {
      std::array corners = corners_of_box({place - Vertex{speck, speck}, place + Vertex{speck, speck}});
      std::ranges::reverse(corners);
      add_ring_edges(corners, edges);
    }
    edges = limited_union(edges, allowance);
  }
}

}  // namespace isohull::detail
