#include "convex/partition.hpp"

#include <bit>

#include "geometry/cancellation_scope.hpp"
#include "geometry/pool.hpp"

namespace isohull::detail {
namespace {

/// A search that would look at more points gives up. It leaves a larger face.
constexpr std::uint32_t most_points_seen = 768;

constexpr Vertex out_of_reach{INT32_MAX, INT32_MAX};

/// Straight ahead, a disc in pixel art would often touch two points at once.
constexpr double slight_slant = 1.0 / 37;
/// Nearly straight ahead, and about 35 and 72 degrees to either side.
constexpr std::array slants_all_round{slight_slant, 0.7, -0.7, 3.1, -3.1};

}  // namespace

void Partition::add_diagonals(Mesh& mesh, SolidRings& rings, const CutRules& rules, Loop& loop) {
  constexpr std::size_t half_edges_per_job = 2048;
  index_outline(mesh, rules, loop);
  ring_numbers_.resize(vertex_count_);
  for (std::uint32_t number = 0; number < rings.all().size(); ++number)
    std::fill_n(&ring_numbers_[rings.all()[number].first / 2], rings.all()[number].size(), number);

  const std::size_t end = mesh.boundary_end();
  const auto lists = first_of(found_, (end + half_edges_per_job - 1) / half_edges_per_job);
  loop.for_ranges(end, half_edges_per_job, [&](std::size_t from, std::size_t to) {
    CancellationScope::check();
    find_some(mesh, rings, static_cast<HalfEdge>(from), static_cast<HalfEdge>(to), rules,
              lists[from / half_edges_per_job]);
  });
  for (const Buffer<Diagonal>& list : lists) {
    for (const Diagonal diagonal : list) {
      const std::uint32_t ring = ring_numbers_[diagonal.from / 2];
      const std::uint32_t other = ring_numbers_[diagonal.to / 2];
      const bool was_cut = mesh.is_diagonal(mesh.prev(diagonal.from));
      if (was_cut && rings.group_of(ring) == rings.group_of(other)) continue;
      if (insert(mesh, diagonal, rules.clearance())) rings.join(ring, other);
    }
  }
  // Where so many holes found no diagonal, the solid is too thin all over, and more searching is wasted.
  constexpr std::size_t rings_per_loose_one = 2;
  constexpr std::size_t few_rings = 64;
  if (rings.loose_groups() > few_rings + rings.all().size() / rings_per_loose_one) return;
  join_loose_rings(mesh, rings, rules.clearance());
  join_loose_rings(mesh, rings, 0);
}

void Partition::index_outline(const Mesh& mesh, const CutRules& rules, Loop& loop) {
  vertex_count_ = mesh.boundary_end() / 2;
  points_.resize(vertex_count_);
  double length = 0;
  for (HalfEdge edge = 0; edge < mesh.boundary_end(); edge += 2) {
    points_[edge / 2] = mesh.origin(edge);
    length += distance(mesh.origin(edge), mesh.target(edge));
  }
  constexpr double mean_edges_per_step = 1.25;
  constexpr double longest_step = 1 << 28;
  const double step = std::min(mean_edges_per_step * length / vertex_count_, longest_step);
  spacing_ = static_cast<std::int64_t>(step) + 1;

  long_edges_.clear();
  for (HalfEdge edge = 0; edge < mesh.boundary_end(); edge += 2) {
    const Vertex from = mesh.origin(edge);
    const Vertex to = mesh.target(edge);
    if (squared_distance(from, to) <= spacing_ * spacing_) continue;
    const int parts = static_cast<int>(distance(from, to) / step) + 1;
    for (int part = 1; part < parts; ++part) {
      points_.push_back(from + scaled(to - from, 1.0 * part / parts));
      long_edges_.push_back(edge);
    }
  }
  const Box area = bounding_box<Vertex>(points_);
  widest_disc_ = static_cast<std::int64_t>(2 * std::min(distance(area.low, area.high), longest_step));
  grid_.build_with_indices(area, points_, spacing_ / 2, loop);
  kernels_ = &rules.kernels_within(area);
  nearby_kernels_ = &rules.kernels;
  starts_.resize(points_.size());
  ends_.resize(points_.size());
  vertices_.resize(points_.size());
  constexpr std::size_t slots_per_job = 8192;
  loop.for_ranges(points_.size(), slots_per_job, [&](std::size_t begin, std::size_t end) {
    for (std::size_t slot = begin; slot < end; ++slot) {
      const HalfEdge edge = edge_in(static_cast<std::uint32_t>(slot));
      starts_[slot] = mesh.origin(edge);
      ends_[slot] = mesh.target(edge);
      const bool is_vertex = grid_.index_in(static_cast<std::uint32_t>(slot)) < vertex_count_;
      vertices_[slot] = is_vertex ? starts_[slot] : out_of_reach;
    }
  });
}

Span Partition::slots_in(CellLayout::Cells cells, std::uint32_t row) const {
  return {grid_.start_of(grid_.cell_at(cells.left, row)),
          grid_.start_of(grid_.cell_at(cells.right, row) + 1)};
}

HalfEdge Partition::edge_in(std::uint32_t slot) const {
  const std::uint32_t point = grid_.index_in(slot);
  return point < vertex_count_ ? 2 * point : long_edges_[point - vertex_count_];
}

/// A hole needs two diagonals, or it parts nothing. Along a long ring, they are about as far apart as the
/// solid is wide.
void Partition::find_some(const Mesh& mesh, const SolidRings& rings, HalfEdge begin, HalfEdge end,
                          const CutRules& rules, Buffer<Diagonal>& found) const {
  constexpr double least_gap = 3;
  constexpr std::uint32_t widest_gap = 16;
  constexpr std::uint32_t tries_per_gap = 3;
  constexpr double gap_per_width = 2;
  found.clear();
  std::uint32_t usual_gap = 1;
  for (HalfEdge edge = begin; edge < end;) {
    const Corner corner = mesh.corner(edge);
    const std::uint32_t number = ring_numbers_[edge / 2];
    const SolidRings::Ring& ring = rings.all()[number];
    // If equal holes all started alike, their diagonals would be parallel, and leave long faces.
    const bool starts_late = edge == ring.first && ring.size() % 2 == 0 && std::popcount(number) % 2 != 0;
    if (starts_late || !rules.needs_cut(corner)) {
      edge += 2;
      continue;
    }
    const std::optional<Touched> to = vertex_across(corner, slight_slant);
    const double length = to ? distance(corner.at, to->at) : 0;
    // No one diagonal mends a sharp spike, and the corners of a small hole are all spikes.
    const bool is_spike = dot(corner.before - corner.at, corner.after - corner.at) >= 0;
    const NewCorner worst = is_spike ? NewCorner::blunt : NewCorner::fat;
    const bool is_good = to && after_cut(corner, to->at, rules.clearance()) <= worst &&
                         length > rules.shortest() && is_clear(corner.at, to->at, rules.clearance());
    if (is_good) found.push_back({edge, to->corner});
    const double width = to ? length / static_cast<double>(spacing_) : usual_gap;
    usual_gap = static_cast<std::uint32_t>(std::min<double>(gap_per_width * width + least_gap, widest_gap));
    const std::uint32_t gap = std::min((ring.size() + 1) / 2, usual_gap);
    edge = std::min(edge + 2 * std::max(is_good ? gap : gap / tries_per_gap, 1U), ring.end);
  }
}

void Partition::join_loose_rings(Mesh& mesh, SolidRings& rings, double clearance) const {
  for (std::uint32_t number = 0; number < rings.all().size() && rings.loose_groups() > 0; ++number) {
    const SolidRings::Ring ring = rings.all()[number];
    for (HalfEdge edge = ring.first; edge < ring.end && rings.is_loose(number); edge += 2) {
      const Corner corner{mesh.origin(edge == ring.first ? ring.end - 2 : edge - 2), mesh.origin(edge),
                          mesh.target(edge)};
      for (const double slant : slants_all_round) {
        const std::optional<Touched> to =
            rings.is_loose(number) ? vertex_across(corner, slant) : std::nullopt;
        if (!to) continue;
        const std::uint32_t other = ring_numbers_[to->corner / 2];
        if (rings.group_of(other) != rings.group_of(number) && is_clear(corner.at, to->at, clearance) &&
            insert(mesh, {edge, to->corner}, clearance))
          rings.join(number, other);
      }
    }
  }
}

/// `slant` is the tangent of the angle by which the disc leaves the middle of the corner.
std::optional<Partition::Touched> Partition::vertex_across(const Corner& corner, double slant) const {
  constexpr std::int64_t rounding = 4;
  constexpr double tie = 1e-9;
  const Vertex inward = corner.inward();
  const Vertex direction = inward + scaled({-inward.y, inward.x}, slant);
  const double length = distance({}, direction);
  std::array<Span, most_points_seen> rows;  // NOLINT(*-member-init): only those that are filled are read.
  std::uint32_t seen = 0;
  for (std::int64_t diameter = spacing_; diameter <= widest_disc_; diameter *= 2) {
    const double radius = static_cast<double>(diameter) / 2;
    const Vertex centre = corner.at + scaled(direction, radius / length);
    const CellLayout::Cells cells =
        grid_.cells_near(centre, centre, static_cast<std::int64_t>(radius) + rounding);
    for (std::uint32_t row = cells.top; row <= cells.bottom; ++row) {
      const Span slots = slots_in(cells, row);
      seen += slots.edges() + 1;
      if (seen > most_points_seen) return std::nullopt;
      rows[row - cells.top] = slots;
    }
    // Points outside the disc cannot be touched, so their sizes need not be exact.
    const Kernels& kernels = diameter <= widest_for_diagonals ? *nearby_kernels_ : *kernels_;
    const DiscTouches touches = kernels.grow_disc({corner.at, direction}, vertices_.data(), rows.data(),
                                                  cells.bottom - cells.top + 1);
    const double size = 2 * radius / length;
    if (touches.first >= size) continue;
    // If two points are touched at once, diagonals within their circle might cross.
    if (std::min(touches.second, size) <= touches.first * (1 + tie)) return std::nullopt;
    return Touched{vertices_[touches.point], edge_in(touches.point)};
  }
  return std::nullopt;
}

/// An edge that crosses the diagonal has a point at most `spacing_` before the crossing.
bool Partition::is_clear(Vertex from, Vertex to, double clearance) const {
  constexpr std::int64_t rounding = 2;
  const std::int64_t reach = std::max(spacing_, static_cast<std::int64_t>(clearance)) + rounding;
  const CellLayout::Cells cells = grid_.cells_near(from, to, reach);
  std::uint32_t seen = 0;
  for (std::uint32_t row = cells.top; row <= cells.bottom; ++row) {
    const Span slots = slots_in(cells, row);
    const EdgeList edges{starts_.data() + slots.first, ends_.data() + slots.first, slots.edges()};
    seen += edges.count + 1;
    if (seen > most_points_seen || !kernels_->is_clear(edges, from, to, clearance)) return false;
  }
  return true;
}

/// Returns false for a diagonal that is there already, or that would make a thin corner with an earlier one.
bool Partition::insert(Mesh& mesh, Diagonal diagonal, double clearance) const {
  const Vertex start = mesh.origin(diagonal.from);
  const Vertex end = mesh.origin(diagonal.to);
  const std::optional<HalfEdge> from = mesh.corner_towards(diagonal.from, end);
  const std::optional<HalfEdge> to = mesh.corner_towards(diagonal.to, start);
  if (!from || !to || after_cut(mesh.corner(*from), end, clearance) == NewCorner::thin ||
      after_cut(mesh.corner(*to), start, clearance) == NewCorner::thin)
    return false;
  mesh.connect(*from, *to);
  return true;
}

}  // namespace isohull::detail
