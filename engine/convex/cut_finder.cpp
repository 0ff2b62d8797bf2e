#include "convex/cut_finder.hpp"

#include <bit>

namespace isohull::detail {
namespace {

std::int64_t steps_allowed(std::uint32_t size) {
  constexpr std::int64_t steps_per_level = 16;
  // One face that gives up sends its whole solid the slow way, so a modest one may take quadratic time.
  constexpr std::int64_t for_any_face = 1 << 20;
  return for_any_face + steps_per_level * size * static_cast<std::int64_t>(std::bit_width(size));
}

/// Where a ray meets an edge of a ring.
struct RayHit {
  std::uint32_t edge;
  /// How far along that edge.
  double share;
};

std::optional<RayHit> first_hit(const Vertex* ring, std::uint32_t size, Vertex start, Vertex direction) {
  std::optional<RayHit> hit;
  double nearest = HUGE_VAL;
  for (std::uint32_t edge = 0; edge < size; ++edge) {
    const std::int64_t right = cross(ring[edge] - start, direction);
    const std::int64_t left = cross(direction, ring[edge + 1] - start);
    if (right < 0 || left <= 0) continue;
    const auto width = static_cast<double>(left + right);
    const double way = static_cast<double>(turn(ring[edge], ring[edge + 1], start)) / width;
    if (way <= 0 || way >= nearest) continue;
    nearest = way;
    hit = RayHit{edge, static_cast<double>(right) / width};
  }
  return hit;
}

}  // namespace

CutFinder::CutFinder(RingStack& stack, StackedRing face, const CutRules& rules)
    : stack_(stack),
      rules_(rules),
      kernels_(&rules.kernels_within(stack.box())),
      steps_left_(steps_allowed(face.size)),
      new_vertices_left_(2 * face.size) {}

void CutFinder::turn_to(StackedRing ring) {
  if (&rules_.kernels_within(stack_.box()) == &rules_.kernels) return;
  kernels_ = &rules_.kernels_within(bounding_box<Vertex>({stack_.points(ring), ring.size}));
}

std::optional<Cut> CutFinder::find(StackedRing ring, std::uint32_t corner, std::uint32_t least_apart) {
  DiagonalSearch search{.from = corner,
                        .least_apart = least_apart,
                        .clearance = rules_.clearance(),
                        .shortest = rules_.shortest()};
  std::optional<Cut> cut = find_steep_diagonal(search, ring);
  if (!cut) cut = find_diagonal(search, ring);
  if (new_vertices_left_ == 0) return cut;
  const bool is_fan = cut && starts_fan(*cut);
  // In a small ring, merging triangles does as well as a foot, unless there is a fan.
  const bool is_poor = is_fan || (ring.size > small_ring && (!cut || has_needle(*cut)));
  if (rules_.limits && is_poor) {
    const Vertex* const points = stack_.points(ring);
    const double longest =
        cut ? distance(points[corner], points[cut->to]) / needle_length_per_width : HUGE_VAL;
    if (std::optional<Cut> foot = find_foot(search, ring, longest)) {
      if (new_vertices_left_ > 0 && starts_fan(*foot)) foot->hub = find_hub(*foot);
      return foot;
    }
  }
  if (is_fan) cut->hub = find_hub(*cut);
  return cut;
}

bool CutFinder::has_needle(const Cut& cut) const {
  const Corner from = stack_.corner(cut.ring, cut.from);
  const Corner to = stack_.corner(cut.ring, cut.to);
  return makes_needle(from, to.at) || makes_needle(to, from.at);
}

std::optional<Cut> CutFinder::find_any(StackedRing ring, std::uint32_t corner) {
  DiagonalSearch search{.from = corner};
  return find_diagonal(search, ring);
}

bool CutFinder::is_clear(StackedRing ring, Vertex from, Vertex to, double clearance) {
  return kernels_->is_clear({stack_.points(ring), stack_.points(ring) + 1, ring.size}, from, to, clearance);
}

std::optional<Cut> CutFinder::find_diagonal(DiagonalSearch& search, StackedRing ring) {
  constexpr int most_tries = 4;
  search.ring = stack_.points(ring);
  search.size = ring.size;
  for (int tries = 0; tries < most_tries; ++tries) {
    steps_left_ -= ring.size;
    search.above = kernels_->cheapest_diagonal(search);
    if (search.above == no_diagonal) break;
    const auto to = static_cast<std::uint32_t>(search.above & diagonal_end_mask);
    if (is_clear(ring, search.ring[search.from], search.ring[to], search.clearance))
      return Cut{ring, search.from, to};
  }
  return std::nullopt;
}

/// From a flat corner of a round outline, the shortest diagonal is a shallow chord, and the corners under
/// that would have no room for cuts of their own. So there a diagonal must leave at over 45 degrees.
std::optional<Cut> CutFinder::find_steep_diagonal(const DiagonalSearch& search, StackedRing ring) {
  constexpr double sine_of_least_angle = 0.7;
  const Corner corner = stack_.corner(ring, search.from);
  if (ring.size <= small_ring || !corner.is_convex()) return std::nullopt;
  const double edge = std::min(distance(corner.before, corner.at), distance(corner.at, corner.after));
  DiagonalSearch steep = search;
  steep.clearance = std::max(search.clearance, sine_of_least_angle * edge);
  return find_diagonal(steep, ring);
}

/// The new vertex is rounded into the solid, so that pieces do not overlap.
std::optional<Cut> CutFinder::find_foot(const DiagonalSearch& search, StackedRing ring, double longest) {
  steps_left_ -= ring.size;
  const Corner corner = stack_.corner(ring, search.from);
  const std::optional<RayHit> hit = first_hit(stack_.points(ring), ring.size, corner.at, corner.inward());
  if (!hit) return std::nullopt;
  // A foot in a diagonal may leave a crack of one unit beside the piece on its other side.
  const bool is_last_resort = std::isinf(longest);
  if (stack_.sides(ring)[hit->edge].kind == EdgeKind::internal && !is_last_resort) return std::nullopt;
  const std::uint32_t steps = ring.steps(search.from, hit->edge) + 1;
  if (std::min(steps, ring.size + 1 - steps) < search.least_apart) return std::nullopt;

  const Vertex start = stack_.points(ring)[hit->edge];
  const Vertex end = stack_.points(ring)[hit->edge + 1];
  const Vertex foot = point_on_the_left(start, end, hit->share);
  const std::int64_t twice_loss = turn(start, end, foot);
  const auto is_long = [&](Vertex other) { return distance(foot, other) > search.shortest; };
  const bool is_good = twice_loss >= 0 && distance(foot, corner.at) < longest && is_long(start) &&
                       is_long(end) && is_long(corner.at) &&
                       cost_of_diagonal(corner, {start, foot, end}, search.clearance) &&
                       is_clear(ring, corner.at, foot, search.clearance) && is_clear(ring, start, foot, 0) &&
                       is_clear(ring, foot, end, 0);
  if (!is_good) return std::nullopt;
  --new_vertices_left_;
  const std::uint32_t from = ring.steps(ring.wrapped(hit->edge + 1), search.from);
  return Cut{stack_.add_with_vertex(ring, hit->edge, foot, rules_), from, ring.size, std::nullopt,
             twice_loss};
}

/// Whether the cut is long, and the corners next to its start would each need one much like it.
bool CutFinder::starts_fan(const Cut& cut) const {
  constexpr std::int64_t length_per_width = needle_length_per_width;
  constexpr std::int64_t shortest = 8 * std::int64_t{units_per_pixel};
  constexpr std::uint32_t least_followers = 3;
  const StackedRing ring = cut.ring;
  const Vertex* const points = stack_.points(ring);
  const Vertex apex = points[cut.to];
  const std::int64_t squared_length = squared_distance(points[cut.from], apex);
  if (squared_length <= shortest * shortest) return false;

  // A sliver that is this much thinner than a needle counts twice.
  constexpr std::int64_t much_thinner = 3;
  // In a staircase, every second corner needs no cut.
  constexpr std::uint32_t most_steps = 2 * least_followers;
  const std::int64_t squared_width = squared_length / (length_per_width * length_per_width);
  std::uint32_t followers = 0;
  for (const std::uint32_t step : {1U, ring.size - 1}) {
    std::uint32_t last = cut.from;
    for (std::uint32_t steps = 0; steps < most_steps && followers < least_followers; ++steps) {
      const std::uint32_t next = ring.wrapped(last + step);
      const RingSide* const sides = stack_.sides(ring);
      const std::int64_t squared_step = squared_distance(points[last], points[next]);
      if (squared_step >= squared_width) break;
      if (!sides[next].needs_cut && !sides[last].needs_cut) break;
      const std::uint32_t weight = squared_step < squared_width / (much_thinner * much_thinner) ? 2 : 1;
      followers += sides[next].needs_cut ? weight : 0;
      last = next;
    }
  }
  return followers >= least_followers;
}

/// A third as far as the apex, so that the pieces which meet there are three times as fat.
std::optional<Vertex> CutFinder::find_hub(const Cut& cut) {
  constexpr double share = 1.0 / 3;
  const Corner from = stack_.corner(cut.ring, cut.from);
  const Corner to = stack_.corner(cut.ring, cut.to);
  const Vertex hub = from.at + scaled(to.at - from.at, share);
  const double clearance = rules_.clearance();
  const bool is_good = distance(from.at, hub) > 2 * rules_.shortest() && from.opens_towards(hub) &&
                       to.opens_towards(hub) && after_cut(from, hub, clearance) == NewCorner::fat &&
                       is_clear(cut.ring, from.at, hub, clearance) &&
                       is_clear(cut.ring, hub, to.at, clearance);
  if (!is_good) return std::nullopt;
  --new_vertices_left_;
  return hub;
}

}  // namespace isohull::detail
