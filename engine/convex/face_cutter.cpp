#include "convex/face_cutter.hpp"

#include "geometry/cancellation_scope.hpp"

namespace isohull::detail {

class FaceCutter::Run {
 public:
  Run(FaceCutter& scratch, StackedRing face, const CutRules& rules, const Mesh& solid, CutResult out)
      : scratch_(scratch),
        stack_(scratch.stack_),
        rules_(rules),
        has_materials_(solid.has_materials()),
        solid_size_(solid.boundary_end() / 2),
        out_(out),
        finder_(stack_, face, rules) {}

  bool cut_face(StackedRing face) {
    Buffer<StackedRing>& pending = scratch_.pending_;
    pending.clear();
    pending.push_back(face);
    while (!pending.empty()) {
      const StackedRing ring = pending.back();
      pending.pop_back();
      stack_.keep_up_to(ring);
      finder_.turn_to(ring);
      if (!(ring.size <= huge_ring ? finish(ring) : split_huge(ring))) return false;
    }
    return true;
  }

 private:
  /// Thin triangles can be absorbed only within the ring that is merged, so where a small ring would lose
  /// any, all of this one is merged.
  bool finish(StackedRing ring) {
    const CutResult::Mark before = out_.mark();
    if (ring.size <= small_ring ? cut_small(ring) : cut_without_loss(ring)) return true;
    out_.go_back_to(before);
    return merge_triangles(ring);
  }

  bool cut_without_loss(StackedRing ring) {
    if (ring.size > small_ring) return cut_both_parts(cut_of_large(ring), &Run::cut_without_loss);
    const CutResult::Mark before = out_.mark();
    if (cut_small(ring)) return true;
    out_.go_back_to(before);
    return merge_triangles(ring) && out_.dropped == before.dropped;
  }

  bool cut_small(StackedRing ring) {
    const std::optional<std::uint32_t> corner = corner_to_cut(ring, ring.size / 2);
    const std::optional<Cut> cut = corner ? finder_.find(ring, *corner, 0) : cut_of_convex(ring);
    if (!corner && !cut) return add_piece(ring);
    return cut_both_parts(cut, &Run::cut_small);
  }

  bool cut_both_parts(const std::optional<Cut>& cut, bool (Run::*cut_part)(StackedRing)) {
    if (!cut) return false;
    out_.dropped.twice_area += cut->twice_loss;
    return (this->*cut_part)(stack_.add_part(cut->ring, cut->from, cut->to, cut->hub, rules_)) &&
           (this->*cut_part)(stack_.add_part(cut->ring, cut->to, cut->from, cut->hub, rules_));
  }

  /// Puts its two parts in its place, with the smaller on top. Without a good cut, it goes by way of
  /// triangles, unless it is most of the solid, which then had better go that way as a whole.
  bool split_huge(StackedRing ring) {
    CancellationScope::check();
    std::optional<Cut> cut = cut_of_large(ring);
    if (!cut) return ring.size <= solid_size_ / 2 && merge_triangles(ring);
    out_.dropped.twice_area += cut->twice_loss;
    if (2 * cut->ring.steps(cut->from, cut->to) < cut->ring.size) std::swap(cut->from, cut->to);
    const StackedRing larger = stack_.add_part(cut->ring, cut->from, cut->to, cut->hub, rules_);
    const StackedRing smaller = stack_.add_part(cut->ring, cut->to, cut->from, cut->hub, rules_);
    scratch_.pending_.push_back(stack_.move_to(larger, ring.first));
    scratch_.pending_.push_back(stack_.move_to(smaller, ring.first + (smaller.first - larger.first)));
    return true;
  }

  std::optional<Cut> cut_of_large(StackedRing ring) {
    constexpr std::uint32_t most_lopsided = 16;
    constexpr std::uint32_t largest_cut_lopsidedly = 4096;
    constexpr std::array eighths_to_try{4U, 2U, 6U, 1U, 5U, 3U, 7U};
    const bool is_huge = ring.size > huge_ring;
    if (!corner_to_cut(ring, ring.size / 2)) return cut_of_convex(ring);
    const auto try_corners = [&](const auto& find) -> std::optional<Cut> {
      // The small offset keeps a pattern that repeats from offering the same corner each time.
      for (const std::uint32_t eighths : eighths_to_try) {
        if (is_huge && finder_.is_exhausted()) break;
        const std::optional<std::uint32_t> corner = corner_to_cut(ring, ring.size / 8 * eighths + eighths);
        if (const std::optional<Cut> cut = corner ? find(*corner) : std::nullopt) return cut;
      }
      return std::nullopt;
    };
    const auto try_apart = [&](std::uint32_t least_apart) {
      return try_corners([&](std::uint32_t corner) { return finder_.find(ring, corner, least_apart); });
    };
    if (!is_huge) return try_apart(0);
    if (const std::optional<Cut> cut = try_apart(ring.size / most_lopsided)) return cut;
    if (ring.size > largest_cut_lopsidedly) return std::nullopt;
    if (const std::optional<Cut> cut = try_apart(0)) return cut;
    return try_corners([&](std::uint32_t corner) { return finder_.find_any(ring, corner); });
  }

  /// The first from `start` on that needs a cut.
  std::optional<std::uint32_t> corner_to_cut(StackedRing ring, std::uint32_t start) const {
    const RingSide* const sides = stack_.sides(ring);
    for (std::uint32_t step = 0; step < ring.size; ++step) {
      const std::uint32_t index = ring.wrapped(start + step);
      if (sides[index].needs_cut) return index;
    }
    return std::nullopt;
  }

  /// Nothing if the ring can be one piece.
  std::optional<Cut> cut_of_convex(StackedRing ring) const {
    if (has_materials_ && ring.size > 3) {
      if (const std::optional<Cut> cut = cut_between_materials(ring)) return cut;
    }
    if (ring.size <= rules_.max_vertices) return std::nullopt;
    // Each piece uses up this many corners, and the first part is to make only full ones.
    const std::uint32_t per_piece = rules_.max_vertices - 2;
    const std::uint32_t pieces = (ring.size - 2 + per_piece - 1) / per_piece;
    return Cut{ring, 0, pieces == 2 ? ring.size / 2 : pieces / 2 * per_piece + 1};
  }

  /// Parts the first run of surface that has one material from the rest.
  std::optional<Cut> cut_between_materials(StackedRing ring) const {
    const RingSide* const sides = stack_.sides(ring);
    std::optional<std::uint32_t> start;
    std::optional<std::uint8_t> material;
    for (std::uint32_t step = 0; step < 2 * ring.size; ++step) {
      const std::uint32_t index = ring.wrapped(step);
      if (sides[index].kind != EdgeKind::surface) continue;
      const bool has_changed = material && *material != sides[index].material;
      material = sides[index].material;
      if (!has_changed) continue;
      if (start)
        return Cut{ring, *start,
                   ring.wrapped(*start + std::clamp(ring.steps(*start, index), 2U, ring.size - 2))};
      start = index;
    }
    return std::nullopt;
  }

  /// Returns false if an edge is too short for Box2D.
  bool add_piece(StackedRing ring) {
    const Vertex* const points = stack_.points(ring);
    std::int64_t shortest = INT64_MAX;
    std::uint64_t lowest_key = UINT64_MAX;
    std::uint32_t lowest = 0;
    for (std::uint32_t index = 0; index < ring.size; ++index) {
      shortest = std::min(shortest, squared_distance(points[index], points[index + 1]));
      lowest = scan_key(points[index]) < lowest_key ? index : lowest;
      lowest_key = std::min(lowest_key, scan_key(points[index]));
    }
    if (static_cast<double>(shortest) <= rules_.shortest() * rules_.shortest()) return false;
    assert(!rules_.limits || rules_.limits->accepts({points, ring.size}));

    Pieces::Piece& piece =
        out_.pieces.add(rules_.tile, ring.size, has_materials_ ? material_of(ring) : std::uint8_t{0});
    Vertex* const first = out_.pieces.points.end() - ring.size;
    const RingSide* const sides = stack_.sides(ring);
    for (std::uint32_t step = 0; step < ring.size; ++step) {
      const std::uint32_t index = ring.wrapped(lowest + step);
      first[step] = points[index];
      piece.edges[step] = sides[index].kind;
    }
    return true;
  }

  std::uint8_t material_of(StackedRing ring) const {
    LongestEdge surface;
    for (std::uint32_t index = 0; index < ring.size; ++index) {
      const RingSide side = stack_.sides(ring)[index];
      const Corner corner = stack_.corner(ring, index);
      if (side.kind == EdgeKind::surface)
        surface.consider(squared_distance(corner.at, corner.after), side.material);
    }
    return surface.material();
  }

  bool merge_triangles(StackedRing ring) {
    Mesh& mesh = scratch_.triangles_;
    mesh.clear();
    for (std::uint32_t index = 0; index < ring.size; ++index) {
      const RingSide side = stack_.sides(ring)[index];
      mesh.add_vertex(stack_.points(ring)[index], side.kind, side.material);
    }
    mesh.close_ring();
    const bool is_swept = ring.size > huge_ring && scratch_.sweep_.triangulate_if_apart(mesh);
    if (!is_swept && !clip_ears(ring, mesh)) return false;
    scratch_.merger_.merge(mesh, rules_, out_);
    return true;
  }

  /// Triangulates the mesh of the ring. Unlike the sweep, it takes a ring that touches itself. It is
  /// quadratic, and so gives up on a ring of many thousands.
  bool clip_ears(StackedRing ring, Mesh& mesh) {
    constexpr std::uint32_t most_edges_looked_at = 1 << 27;
    std::uint32_t looks_left = most_edges_looked_at / ring.size;
    if (looks_left < ring.size) return false;
    HalfEdge ear = 0;
    for (std::uint32_t left = ring.size, tried = 0; left > 3;) {
      const Corner from = mesh.corner(mesh.prev(ear));
      const Corner to = mesh.corner(mesh.next(ear));
      const bool may_be_ear =
          mesh.corner(ear).is_convex() && from.opens_towards(to.at) && to.opens_towards(from.at);
      if (may_be_ear && looks_left-- == 0) return false;
      if (may_be_ear && finder_.is_clear(ring, from.at, to.at, 0)) {
        ear = mesh.next(mesh.next(mesh.connect(mesh.prev(ear), mesh.next(ear))));
        --left;
        tried = 0;
      } else {
        if (++tried == left) return false;
        ear = mesh.next(ear);
      }
    }
    return true;
  }

  FaceCutter& scratch_;
  RingStack& stack_;
  const CutRules& rules_;
  bool has_materials_;
  std::uint32_t solid_size_;
  CutResult out_;
  CutFinder finder_;
};

bool FaceCutter::cut(const Mesh& mesh, HalfEdge face, const CutRules& rules, CutResult out) {
  const StackedRing ring = stack_.start_with(mesh, face, rules);
  return Run(*this, ring, rules, mesh, out).cut_face(ring);
}

}  // namespace isohull::detail
