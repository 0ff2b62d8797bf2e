#include "convex/decompose.hpp"

#include "geometry/cancellation_scope.hpp"

namespace isohull::detail {

void Decomposer::decompose(const CutRules& rules, CutResult out, Loop& loop) {
  if (mesh_.half_edge_count() == 0) return;
  if (rules.limits && take_whole(rules, *rules.limits, out)) return;
  const CutResult::Mark before = out.mark();
  if (!is_too_fine(mesh_, rules) && cut_faces(rules, out, loop)) {
    // Where so many triangles are dropped, the cuts have left them no room. The whole solid has more.
    constexpr std::uint64_t vertices_per_drop = 16;
    const auto drops = static_cast<std::uint64_t>(out.dropped.shapes - before.dropped.shapes);
    if (drops * vertices_per_drop <= mesh_.boundary_end() / 2) return;
  }
  out.go_back_to(before);
  mesh_.remove_all_diagonals();
  sweep_.triangulate(mesh_);
  merger_.merge(mesh_, rules, out);
}

bool Decomposer::cut_faces(const CutRules& rules, CutResult out, Loop& loop) {
  constexpr std::size_t most_vertices_unparted = 192;
  constexpr std::size_t most_holes_unparted = 6;
  rings_.find(mesh_);
  const bool is_large = std::ranges::any_of(
      rings_.all(), [](const SolidRings::Ring& ring) { return ring.size() > most_vertices_unparted; });
  if (is_large || rings_.loose_groups() > most_holes_unparted)
    partition_.add_diagonals(mesh_, rings_, rules, loop);
  if (!bridges_.add(mesh_, rings_, rules)) return false;
  if (mesh_.half_edge_count() == mesh_.boundary_end()) {
    return std::ranges::all_of(rings_.all(), [&](const SolidRings::Ring& ring) {
      return cutter_.cut(mesh_, ring.first, rules, out);
    });
  }

  if (loop.is_concurrent() && mesh_.boundary_end() / 2 > 2 * vertices_per_share)
    return share_faces(rules, out, loop);
  return all_faces([&](HalfEdge face, std::size_t) { return cutter_.cut(mesh_, face, rules, out); });
}

/// Calls `visit` with a half-edge and the size of each face, until it returns false.
template <class Visit>
bool Decomposer::all_faces(const Visit& visit) {
  is_visited_.assign(mesh_.half_edge_count(), 0);
  CancellationCountdown countdown;
  for (HalfEdge first = 0; first < mesh_.half_edge_count(); first = mesh_.following(first)) {
    countdown.step();
    std::size_t size = 0;
    for (HalfEdge edge = first; is_visited_[edge] == 0; edge = mesh_.next(edge), ++size)
      is_visited_[edge] = 1;
    if (size > 0 && !visit(first, size)) return false;
  }
  return true;
}

bool Decomposer::share_faces(const CutRules& rules, CutResult out, Loop& loop) {
  std::span<Share> shares;
  std::size_t vertices = vertices_per_share;
  all_faces([&](HalfEdge face, std::size_t size) {
    if (vertices >= vertices_per_share) {
      shares = first_of(shares_, shares.size() + 1);
      shares.back().faces.clear();
      vertices = 0;
    }
    shares.back().faces.push_back(face);
    vertices += size;
    return true;
  });
  loop.for_each(shares.size(), [&](std::size_t job) {
    Share& share = shares[job];
    share.pieces.clear();
    share.dropped = {};
    const auto cutter = shared_cutters_.lease();
    share.is_cut = std::ranges::all_of(share.faces, [&](HalfEdge face) {
      return cutter->cut(mesh_, face, rules, {share.pieces, share.dropped});
    });
  });
  for (const Share& share : shares) {
    out.pieces.points.append(share.pieces.points);
    out.pieces.pieces.append(share.pieces.pieces);
    out.dropped += share.dropped;
  }
  return std::ranges::all_of(shares, &Share::is_cut);
}

/// A short cut for a solid that is one small convex ring, which becomes a single piece. Corners of the
/// surface that are too flat for Box2D are left out, because keeping them would mean cutting the ring in
/// pieces.
bool Decomposer::take_whole(const CutRules& rules, const Box2dLimits& limits, CutResult out) const {
  const HalfEdge count = mesh_.half_edge_count();
  if (count / 2 > rules.max_vertices || mesh_.next(count - 2) != 0) return false;
  const LongestEdge surface = surface_of(mesh_, 0);
  if (surface.is_mixed()) return false;
  std::array<Vertex, max_polygon_vertices> points{};
  Pieces::Piece piece{{}, rules.tile, 0, surface.material()};
  bool was_left_out = false;
  for (HalfEdge edge = 0; edge < count; edge += 2) {
    const auto [before, corner, after] = mesh_.corner(edge);
    if (turn(before, corner, after) < 0) return false;
    const bool is_on_surface =
        mesh_.kind(edge) == EdgeKind::surface && mesh_.kind(mesh_.prev(edge)) == EdgeKind::surface;
    // Leaving out two in a row could lose more than the width that is allowed.
    const bool follows_gap = was_left_out || (edge == count - 2 && points[0] != mesh_.origin(0));
    was_left_out = !follows_gap && is_on_surface && !limits.is_sharp(before, corner, after);
    if (was_left_out) continue;
    points[piece.size] = corner;
    piece.edges[piece.size++] = mesh_.kind(edge);
  }
  const std::span ring = std::span(points).first(piece.size);
  if (ring.size() < 3 || !limits.accepts(ring)) return false;

  const std::ptrdiff_t lowest = std::ranges::min_element(ring, {}, scan_key) - ring.begin();
  std::rotate(ring.begin(), ring.begin() + lowest, ring.end());
  std::rotate(piece.edges.begin(), piece.edges.begin() + lowest, piece.edges.begin() + std::ssize(ring));
  out.pieces.pieces.push_back(piece);
  out.pieces.points.append(ring);
  if (ring.size() < count / 2) out.dropped.twice_area += mesh_.twice_area_inside(0, count) - twice_area(ring);
  return true;
}

}  // namespace isohull::detail
