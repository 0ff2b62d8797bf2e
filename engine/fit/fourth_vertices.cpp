#include "fit/fourth_vertices.hpp"

#include "fit/linked_outlines.hpp"

namespace isohull::detail {

void FourthVertices::add(const Box2dLimits& limits, Outlines& outlines, Loop& loop) {
  limits_ = &limits;
  has_grid_ = false;
  additions_.clear();
  for (const Span path : outlines.paths) {
    if (path.edges() != 3 || !outlines.is_ring(path)) continue;
    const std::span<const Vertex> ring = outlines.view(path);
    const auto length_of = [&](std::uint32_t edge) { return squared_distance(ring[edge], ring[edge + 1]); };
    const std::uint32_t longest =
        std::max({0U, 1U, 2U}, [&](std::uint32_t a, std::uint32_t b) { return length_of(a) < length_of(b); });
    const Triangle triangle{ring[longest], ring[longest + 1], ring[(longest + 2) % 3]};
    if (const std::optional<Vertex> place = place_in(triangle, outlines, loop))
      additions_.push_back({path.first + longest, *place});
  }
  if (additions_.empty()) return;

  std::uint32_t added = 0;
  for (Span& path : outlines.paths) {
    const bool grows = added < additions_.size() && additions_[added].edge < path.last;
    path.first += added;
    if (grows) outlines.chain_only_points.push_back(additions_[added].edge + added + 1);
    added += grows ? 1 : 0;
    path.last += added;
  }
  insert_into(outlines.points, [](const Addition& addition) { return addition.place; });
  if (!outlines.has_materials()) return;
  insert_into(outlines.materials,
              [&](const Addition& addition) { return outlines.materials[addition.edge]; });
}

/// If rounding puts the vertex off the edge, it must lie inside the triangle, and no other ring may be in
/// there.
std::optional<Vertex> FourthVertices::place_in(const Triangle& triangle, const Outlines& outlines,
                                               Loop& loop) {
  const auto [from, to, apex] = triangle;
  for (const Vertex middle : points_near(from, to, 0.5)) {
    if (!limits_->is_chain_edge(from, middle) || !limits_->is_chain_edge(middle, to)) continue;
    if (turn(from, to, middle) == 0) return middle;
    if (!is_in_triangle(from, to, apex, middle) || turn(apex, from, middle) == 0 ||
        turn(to, apex, middle) == 0)
      continue;
    if (!holds_a_vertex(triangle, outlines, loop)) return middle;
  }
  return std::nullopt;
}

bool FourthVertices::holds_a_vertex(const Triangle& triangle, const Outlines& outlines, Loop& loop) {
  const Vertex from = triangle[0];
  const Vertex to = triangle[1];
  const Vertex apex = triangle[2];
  if (!has_grid_) {
    const std::span<const Vertex> points = outlines.points;
    const Box box = bounding_box(points);
    const double area = static_cast<double>(box.high.x - box.low.x) * (box.high.y - box.low.y);
    const auto spacing = static_cast<std::int64_t>(std::sqrt(area / static_cast<double>(points.size())) / 2);
    grid_.build(box, std::array{points}, spacing, loop);
    has_grid_ = true;
  }
  const auto is_inside = [&](Vertex other) {
    return other != from && other != to && other != apex && is_in_triangle(from, to, apex, other);
  };
  const auto reach = static_cast<std::int64_t>(distance_to_segment(from, to, apex)) + 1;
  bool is_found = false;
  grid_.visit_near(
      from, to, reach, grid_.cells_near(from, to, reach), [&](std::uint32_t begin, std::uint32_t end) {
        is_found = is_found || std::any_of(grid_.vertices() + begin, grid_.vertices() + end, is_inside);
      });
  return is_found;
}

/// From the last addition to the first, so that each value moves once.
template <class T, class ValueOf>
void FourthVertices::insert_into(Buffer<T>& values, const ValueOf& value_of) const {
  std::size_t end = values.size();
  values.resize(end + additions_.size());
  T* const all = values.data();
  for (std::size_t shift = additions_.size(); shift > 0; --shift) {
    const Addition& addition = additions_[shift - 1];
    std::copy_backward(all + addition.edge + 1, all + end, all + end + shift);
    all[addition.edge + shift] = value_of(addition);
    end = addition.edge + 1;
  }
}

}  // namespace isohull::detail
