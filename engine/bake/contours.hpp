// The list of contours of a whole bake: to and from outlines, and in order.
#pragma once

#include "bake/request.hpp"
#include "convex/ring_hull.hpp"

namespace isohull::detail {

/// The memory that finished contours point into. The hulls have a block of their own, so that the points
/// need not be copied to make room.
struct ContourBlocks {
  Buffer<Vertex>& points;
  Buffer<Vertex>& hulls;
  Buffer<std::uint8_t>& materials;
};

/// Points a contour at a ring, and gives it a hull if it needs one. `hulls` must have room for as many points
/// as the ring has edges.
inline void show_ring(const Request& request, const Outlines& outlines, Span ring, RingHull& scratch,
                      Buffer<Vertex>& hulls, Contour& contour) {
  contour.points = outlines.points.view(ring.first, ring.edges());
  contour.materials = outlines.materials_along(ring);
  if (contour.hole || contour.points.empty() || !request.emits(Emit::hulls)) return;
  const Vertex* const hull = hulls.end();
  if (request.options.outline == OutlineStyle::blocky) {
    scratch.append_by_scans(request.kernels, contour.points, hulls);
  } else {
    scratch.append(request.kernels, contour.points, hulls);
  }
  contour.hull = {hull, hulls.end()};
}

/// Replaces `out` with a ring for each contour.
void copy_rings(std::span<const Contour> contours, Outlines& out);

/// Removes those without points. None that stays may have such a parent.
void remove_empty_contours(Buffer<Contour>& contours);

/// By first vertex, for when a stage has moved those since the rings were nested.
void sort_contours(Buffer<Contour>& contours);

}  // namespace isohull::detail
