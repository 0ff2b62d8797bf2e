#include "convex/triangle_merger.hpp"

#include "geometry/cancellation_scope.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

/// The vertices of one face, or of two that may be merged.
class Face {
 public:
  /// Adds the origins of the half-edges from `first` up to, but not including, `end`.
  void add(const Mesh& mesh, HalfEdge first, HalfEdge end) {
    HalfEdge edge = first;
    do {
      points_[size_++] = mesh.origin(edge);
      edge = mesh.next(edge);
    } while (edge != end);
  }
  std::span<const Vertex> points() const { return {points_.data(), size_}; }

 private:
  std::array<Vertex, 2 * max_polygon_vertices> points_;
  std::size_t size_ = 0;
};

/// Whether Box2D refuses the edge's triangle.
inline bool is_thin(const Mesh& mesh, HalfEdge edge, const Box2dLimits& limits) {
  assert(mesh.is_in_triangle(edge));
  return !limits.accepts_triangle(mesh.origin(edge), mesh.target(edge), mesh.apex(edge));
}

/// True for one half-edge of each convex face: the one that leaves its smallest (y, x) vertex.
bool starts_face(const Mesh& mesh, HalfEdge edge) {
  if (!mesh.has_face(edge)) return false;
  return scan_key(mesh.origin(edge)) <
         std::min(scan_key(mesh.target(edge)), scan_key(mesh.origin(mesh.prev(edge))));
}

/// Whether the corner at the diagonal's origin stays strictly convex without it.
bool can_open_corner(const Mesh& mesh, HalfEdge diagonal) {
  return turn(mesh.origin(mesh.prev(diagonal)), mesh.origin(diagonal),
              mesh.target(mesh.next(twin(diagonal)))) > 0;
}

bool stays_convex(const Mesh& mesh, HalfEdge diagonal) {
  const bool at_origin = can_open_corner(mesh, diagonal);
  const bool at_target = can_open_corner(mesh, twin(diagonal));
  return at_origin && at_target;
}

/// Passes each surface edge of a face to `longest`.
void show_surface(const Mesh& mesh, HalfEdge first, LongestEdge& longest) {
  HalfEdge edge = first;
  do {
    if (mesh.kind(edge) == EdgeKind::surface)
      longest.consider(squared_distance(mesh.origin(edge), mesh.target(edge)), mesh.material(edge));
    edge = mesh.next(edge);
  } while (edge != first);
}

/// Whether the diagonal must stay, because the faces on its two sides have different materials. It need not
/// if one is a triangle that Box2D refuses, which would be lost unless it is merged.
bool parts_materials(const Mesh& mesh, HalfEdge diagonal, const Box2dLimits* limits) {
  LongestEdge longest;
  for (const HalfEdge side : {diagonal, twin(diagonal)}) show_surface(mesh, side, longest);
  const auto is_refused = [&](HalfEdge side) {
    return limits != nullptr && mesh.is_in_triangle(side) && is_thin(mesh, side, *limits);
  };
  return longest.is_mixed() && !is_refused(diagonal) && !is_refused(twin(diagonal));
}

}  // namespace

LongestEdge surface_of(const Mesh& mesh, HalfEdge face) {
  LongestEdge longest;
  if (mesh.has_materials()) show_surface(mesh, face, longest);
  return longest;
}

bool is_too_fine(const Mesh& mesh, const CutRules& rules) {
  constexpr std::size_t edges_per_short_one = 6;
  if (!rules.limits) return false;
  std::size_t short_edges = 0;
  for (HalfEdge edge = 0; edge < mesh.boundary_end(); edge += 2)
    short_edges += rules.limits->are_apart(mesh.origin(edge), mesh.target(edge)) ? 0U : 1U;
  return short_edges * edges_per_short_one > mesh.boundary_end() / 2;
}

void TriangleMerger::merge(Mesh& mesh, const CutRules& rules, CutResult out) {
  std::int64_t uncovered = mesh.twice_area_inside(0, mesh.boundary_end());
  delaunay_.flip_all(mesh);
  thin_.clear();
  urgent_.clear();
  if (rules.limits) find_thin_triangles(mesh, rules.kernels, *rules.limits);
  const HalfEdge edges_without_hubs = mesh.half_edge_count();
  // Among other thin triangles a hub would make thinner ones, and absorbing those breaks fans up anyway.
  if (thin_.empty()) {
    delaunay_.break_up_fans(mesh);
  } else if (is_too_fine(mesh, rules)) {
    delaunay_.break_up_fans_on_steps(mesh);
  }
  if (rules.limits && mesh.half_edge_count() != edges_without_hubs)
    follow_changes(mesh, rules.kernels, *rules.limits);
  if (rules.limits) absorb_thin_triangles(mesh, rules, *rules.limits);
  merge_the_rest(mesh, rules.max_vertices, rules.limits);

  const HalfEdge* next_thin = thin_.begin();
  for (HalfEdge first = 0; first < mesh.half_edge_count(); ++first) {
    if (!starts_face(mesh, first)) continue;
    if (next_thin != thin_.end() && *next_thin == first) {
      ++next_thin;
      ++out.dropped.shapes;
      continue;
    }
    Face face;
    face.add(mesh, first, first);
    const auto size = static_cast<std::uint32_t>(face.points().size());
    Pieces::Piece& piece = out.pieces.add(rules.tile, size, surface_of(mesh, first).material());
    Vertex* const points = out.pieces.points.end() - size;
    for (std::uint32_t index = 0, edge = first; index < size; ++index, edge = mesh.next(edge)) {
      points[index] = mesh.origin(edge);
      piece.edges[index] = mesh.kind(edge);
    }
    uncovered -= twice_area(face.points());
  }
  assert(rules.limits ? uncovered >= 0 : uncovered == 0);
  out.dropped.twice_area += uncovered;
}

/// Gets rid of the triangles that are too thin for Box2D. They come in fans, along a long edge that faces
/// many vertices, and dropping a whole fan would open a wide gap. So they are merged with their neighbours
/// before any other triangles are, while those still have room for more vertices. Any that cannot be merged
/// is broken up and tried again, until what must be dropped is only a few centimetres across.
void TriangleMerger::absorb_thin_triangles(Mesh& mesh, const CutRules& rules, const Box2dLimits& limits) {
  constexpr int most_rounds = 32;  // Each can halve an edge.
  for (int round = 1; !thin_.empty(); ++round) {
    if (round > 1) CancellationScope::check();
    trial_.copy_from(mesh);
    candidates_.clear();
    for (const HalfEdge diagonal : urgent_) offer(trial_, diagonal);
    merge_candidates(trial_, rules.max_vertices, &limits);
    unabsorbed_.clear();
    for (const HalfEdge edge : thin_) {
      if (trial_.has_face(edge) && trial_.is_in_triangle(edge)) unabsorbed_.push_back(edge);
    }

    bool has_changed = false;
    for (const HalfEdge edge : unabsorbed_) {
      if (round < most_rounds && is_thin(mesh, edge, limits))
        has_changed |= delaunay_.break_up(mesh, edge, limits.shortest_gap() + 2);
    }
    if (!has_changed) {
      thin_.swap(unabsorbed_);
      return std::swap(mesh, trial_);
    }
    follow_changes(mesh, rules.kernels, limits);
  }
}

void TriangleMerger::find_thin_triangles(const Mesh& mesh, const Kernels& kernels,
                                         const Box2dLimits& limits) {
  thin_.resize(mesh.half_edge_count());
  HalfEdge* end = thin_.data();
  for (HalfEdge edge = 0; edge < mesh.half_edge_count(); ++edge) {
    *end = edge;
    const int is_first_of_three = edge < std::min(mesh.next(edge), mesh.prev(edge)) ? 1 : 0;
    end += is_first_of_three & (mesh.has_face(edge) ? 1 : 0);
  }
  thin_.end_at(end);
  keep_only_thin(mesh, kernels, limits);
}

void TriangleMerger::follow_changes(const Mesh& mesh, const Kernels& kernels, const Box2dLimits& limits) {
  delaunay_.take_changes(mesh, thin_);
  keep_only_thin(mesh, kernels, limits);
}

/// `thin_` must have some half-edge of every thin triangle, among any others.
void TriangleMerger::keep_only_thin(const Mesh& mesh, const Kernels& kernels, const Box2dLimits& limits) {
  HalfEdge* end = thin_.data();
  for (const HalfEdge edge : thin_) {
    *end = edge;
    end += is_thin(mesh, edge, limits) ? 1 : 0;
  }
  thin_.end_at(end);
  for (HalfEdge& edge : thin_) {
    while (!starts_face(mesh, edge)) edge = mesh.next(edge);
  }
  put_in_order(thin_, mesh, kernels);

  urgent_.clear();
  for (const HalfEdge edge : thin_) {
    for (const HalfEdge side : {edge, mesh.next(edge), mesh.prev(edge)}) {
      if (mesh.is_diagonal(side)) urgent_.push_back(std::min(side, twin(side)));
    }
  }
  put_in_order(urgent_, mesh, kernels);
}

/// Also removes repeats. Marking them is quicker than sorting, for lists of any length.
void TriangleMerger::put_in_order(Buffer<HalfEdge>& edges, const Mesh& mesh, const Kernels& kernels) {
  if (edges.size() < 2) return;
  is_listed_.assign(mesh.half_edge_count(), 0);
  for (const HalfEdge edge : edges) is_listed_[edge] = 1;
  edges.resize(edges.size() + list_slack);
  edges.end_at(kernels.list_nonzero(is_listed_.data(), is_listed_.size(), edges.data()));
}

/// Merges across all diagonals except those of thin triangles, which `absorb_thin_triangles` has tried
/// already.
void TriangleMerger::merge_the_rest(Mesh& mesh, std::size_t max_vertices,
                                    const std::optional<Box2dLimits>& limits) {
  candidates_.clear();
  const HalfEdge* next_urgent = urgent_.begin();
  for (HalfEdge edge = 0; edge < mesh.half_edge_count(); edge += 2) {
    if (next_urgent != urgent_.end() && *next_urgent == edge) {
      ++next_urgent;
    } else if (mesh.is_diagonal(edge)) {
      offer(mesh, edge);
    }
  }
  merge_candidates(mesh, max_vertices, limits ? &*limits : nullptr);
}

void TriangleMerger::offer(const Mesh& mesh, HalfEdge diagonal) {
  Candidate* end = candidates_.room(1);
  *end = {squared_distance(mesh.origin(diagonal), mesh.origin(twin(diagonal))), diagonal};
  candidates_.end_at(end + (stays_convex(mesh, diagonal) ? 1 : 0));
}

void TriangleMerger::merge_candidates(Mesh& mesh, std::size_t max_vertices, const Box2dLimits* limits) {
  sort_items(candidates_, [](const Candidate& a, const Candidate& b) {
    return a.squared_length != b.squared_length ? a.squared_length > b.squared_length
                                                : a.diagonal < b.diagonal;
  });
  CancellationCountdown countdown;
  for (const Candidate& candidate : candidates_) {
    countdown.step();
    const HalfEdge edge = candidate.diagonal;
    if (!stays_convex(mesh, edge)) continue;
    Face both;
    both.add(mesh, mesh.next(edge), edge);
    both.add(mesh, mesh.next(twin(edge)), twin(edge));
    if (both.points().size() > max_vertices) continue;
    if (mesh.has_materials() && parts_materials(mesh, edge, limits)) continue;
    if (limits == nullptr || limits->accepts(both.points())) mesh.remove(edge);
  }
}

}  // namespace isohull::detail
