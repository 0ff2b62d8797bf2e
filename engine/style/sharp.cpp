#include "style/sharp.hpp"

#include <array>

#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

/// A ring needs two rows and two columns of samples to have a corner.
constexpr std::uint32_t shortest_ring_with_corner = 8;

/// Whether the edge from `from` to `to` has a level edge on one side and an upright one on the other.
bool joins_two_runs(Vertex before, Vertex from, Vertex to, Vertex after) {
  const bool level_first = ((before.y ^ from.y) | (to.x ^ after.x)) == 0;
  const bool upright_first = ((before.x ^ from.x) | (to.y ^ after.y)) == 0;
  return level_first | upright_first;
}

/// A piece of outline that cuts across one corner of its cell, and so turns round the sample there.
struct Turn {
  Vertex sample;
  /// From that sample to its two neighbours in the cell.
  Vertex sideways;
  Vertex upright;

  static bool is_between(Vertex from, Vertex to) {
    return is_sample_centre(from.x) != is_sample_centre(to.x);
  }
  static Turn between(Vertex from, Vertex to) {
    assert(is_between(from, to));
    if (!is_sample_centre(from.x)) std::swap(from, to);
    return {{from.x, to.y},
            {to.x > from.x ? units_per_pixel : -units_per_pixel, 0},
            {0, from.y > to.y ? units_per_pixel : -units_per_pixel}};
  }

  /// The turn round the diagonally opposite sample. The outline takes that too if the cell is a saddle.
  Turn opposite() const { return {sample + sideways + upright, Vertex{} - sideways, Vertex{} - upright}; }
};

/// Whether the outline runs straight for one more pixel. It passes between `sample` and `sample + across`,
/// and must pass at the same offset between the two samples that are one step `back` from those.
bool runs_on(const Surroundings& field, Vertex sample, Vertex across, Vertex back) {
  const Vertex earlier = sample - back;
  return field.is_solid(earlier) == field.is_solid(sample) &&
         field.is_solid(earlier + across) == field.is_solid(sample + across) &&
         field.crossing(earlier, earlier + across) + back == field.crossing(sample, sample + across);
}

/// The same test as the other `joins_two_runs`, but from the samples. It is for where the neighbouring points
/// are not at hand: beyond a seam, or on the other passage of a saddle.
bool joins_two_runs(const Surroundings& field, const Turn& turn) {
  return runs_on(field, turn.sample, turn.upright, turn.sideways) &&
         runs_on(field, turn.sample, turn.sideways, turn.upright);
}

/// Whether the corner can be added without meeting the other passage of a saddle. If that passage has a
/// corner too, the two would meet, so neither gets one.
bool has_room(const Surroundings& field, const Turn& own, bool is_round_solid, Vertex corner) {
  const Turn other = own.opposite();
  if (field.is_solid(other.sample) != is_round_solid) return true;
  if (joins_two_runs(field, other)) return false;
  const Vertex from = field.crossing(other.sample, other.sample + other.sideways);
  const Vertex to = field.crossing(other.sample, other.sample + other.upright);
  const std::int64_t side = turn(from, to, corner);
  return side != 0 && (side > 0) == (turn(from, to, own.sample) > 0);
}

}  // namespace

/// Lists the edges that lie between a level and an upright edge. For speed, one loop runs over the points of
/// all paths, so its answer is meaningless for the first and last edge of each. `find_corners` tests those
/// itself.
void Sharpener::list_candidates(const Kernels& kernels, const Outlines& traced) {
  const std::size_t count = traced.points.size();
  is_candidate_.assign(count, 0);
  const Vertex* const points = traced.points.data();
  std::uint8_t* const is_candidate = is_candidate_.data();
  for (std::size_t edge = 1; edge + 2 < count; ++edge)
    is_candidate[edge] =
        joins_two_runs(points[edge - 1], points[edge], points[edge + 1], points[edge + 2]) ? 1 : 0;
  candidates_.resize(count + list_slack);
  *kernels.list_nonzero(is_candidate, count, candidates_.data()) = UINT32_MAX;  // It is beyond every path.
  next_candidate_ = candidates_.data();
}

void Sharpener::sharpen(const Kernels& kernels, const Surroundings& surroundings, std::int64_t reach,
                        Outlines& traced) {
  surroundings_ = &surroundings;
  reach_ = reach;
  additions_.clear();
  corners_.clear();
  list_candidates(kernels, traced);
  for (const Span path : traced.paths) {
    const std::size_t first = additions_.size();
    find_corners(traced, path);
    const std::size_t first_change = additions_.size();
    if (traced.has_materials()) find_changes(traced, path);
    if (first < first_change && first_change < additions_.size())
      sort_items(std::span(additions_.begin() + first, additions_.end()), {}, &Addition::edge);
  }
  if (additions_.empty()) return;

  insert_points(traced, renumber(traced.paths));
  start_rings_at_smallest(traced);
}

void Sharpener::find_corners(const Outlines& traced, Span path) {
  const Vertex* const points = traced.points.data();
  const bool is_ring = traced.is_ring(path);
  // In a field that is one sample wide or high, every solid is a rectangle, so every turn is a corner.
  if (std::min(surroundings_->samples.width(), surroundings_->samples.height()) == 1) {
    for (std::uint32_t edge = path.first; edge < path.last; ++edge) {
      if (Turn::is_between(points[edge], points[edge + 1])) add_corner(traced, edge);
    }
    return;
  }
  if (is_ring && path.edges() < shortest_ring_with_corner) return;

  const auto consider_end = [&](std::uint32_t edge) {
    const Vertex from = points[edge];
    const Vertex to = points[edge + 1];
    const bool is_corner =
        is_ring ? joins_two_runs(points[(edge == path.first ? path.last : edge) - 1], from, to,
                                 points[(edge + 1 == path.last ? path.first : edge + 1) + 1])
                : Turn::is_between(from, to) && joins_two_runs(*surroundings_, Turn::between(from, to));
    if (is_corner) add_corner(traced, edge);
  };
  consider_end(path.first);
  for (; *next_candidate_ < path.last - 1; ++next_candidate_) {
    if (*next_candidate_ > path.first) add_corner(traced, *next_candidate_);
  }
  if (path.edges() > 1) consider_end(path.last - 1);
}

void Sharpener::add_corner(const Outlines& traced, std::uint32_t edge) {
  const Vertex from = traced.points[edge];
  const Vertex to = traced.points[edge + 1];
  const Turn own = Turn::between(from, to);
  const Vertex corner = from + to - own.sample;
  const std::int64_t reach = std::min<std::int64_t>(reach_, units_per_pixel);
  const std::int64_t area = turn(from, to, corner);
  const bool is_near = area * area <= reach * reach * squared_distance(from, to);
  const bool is_placed = is_near && has_room(*surroundings_, own, area < 0, corner);
  additions_.push_back({edge, is_placed ? Kind::corner : Kind::cut_corner, corner});
}

void Sharpener::find_changes(const Outlines& traced, Span path) {
  traced.for_each_change(path, [&](std::uint32_t index) {
    const Vertex from = traced.points[index - 1];
    const Vertex to = traced.points[index];
    if (from.x != to.x && from.y != to.y) return;
    const Vertex middle = from + Vertex{(to.x - from.x) / 2, (to.y - from.y) / 2};
    additions_.push_back({index - 1, Kind::change_of_material, middle});
  });
}

/// Gives paths and corners the indices that they will have, and returns how many points are new.
std::uint32_t Sharpener::renumber(std::span<Span> paths) {
  std::uint32_t added = 0;
  const Addition* next = additions_.begin();
  for (Span& path : paths) {
    path.first += added;
    for (; next != additions_.end() && next->edge < path.last; ++next) {
      const std::uint32_t from = next->edge + added;
      if (next->kind != Kind::change_of_material) corners_.push_back(from + 1);
      if (next->kind == Kind::cut_corner) {
        corners_.push_back(from);
      } else {
        ++added;
      }
    }
    path.last += added;
  }
  return added;
}

/// Inserts the new points in place. It works from the end backwards, so that each old point moves only once.
void Sharpener::insert_points(Outlines& traced, std::uint32_t count) const {
  const auto insert = [&](auto& values, const auto& value_for) {
    std::size_t end = values.size();
    values.resize(end + count);
    auto* moved = values.end();
    for (const Addition* addition = additions_.end(); addition != additions_.begin();) {
      if ((--addition)->kind == Kind::cut_corner) continue;
      moved = std::copy_backward(values.data() + addition->edge + 1, values.data() + end, moved);
      end = addition->edge + 1;
      --moved;
      *moved = value_for(*addition, moved[1]);
    }
  };
  insert(traced.points, [](const Addition& addition, Vertex) { return addition.point; });
  if (traced.has_materials())
    insert(traced.materials, [](const Addition&, std::uint8_t following) { return following; });
}

/// A new corner may be smaller than its ring's first point, but only if it is next to that point. Such a ring
/// is rotated to start at the corner, and the indices of its corners are changed to match.
void Sharpener::start_rings_at_smallest(Outlines& traced) {
  const auto key_of = [&](std::uint32_t index) { return scan_key(traced.points[index]); };
  std::uint32_t* end = corners_.begin();
  for (const Span path : traced.paths) {
    std::uint32_t* const first = end;
    while (end != corners_.end() && *end <= path.last) ++end;
    if (first == end || !traced.is_ring(path)) continue;
    const std::array candidates{path.first, path.first + 1, path.last - 1};
    const std::uint32_t start = *std::ranges::min_element(candidates, {}, key_of);
    if (start == path.first) continue;
    traced.start_ring_at(path, start);
    for (std::uint32_t& corner : std::span(first, end))
      corner = corner >= start ? corner - (start - path.first) : corner + (path.last - start);
  }
}

}  // namespace isohull::detail
