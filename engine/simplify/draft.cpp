#include "simplify/draft.hpp"

namespace isohull {

void Draft::prepare(const Kernels& kernels, std::size_t first_path, Loop& loop) {
  kept.assign(traced.points.size(), 0);
  is_hard_edged =
      std::ranges::all_of(traced.points, [](Vertex v) { return (v.x | v.y) % (units_per_pixel / 2) == 0; });
  const auto is_long = [](Span path) { return path.edges() > long_span; };
  if (std::none_of(traced.paths.begin() + first_path, traced.paths.end(), is_long)) return;

  constexpr std::size_t leaves_per_job = 256;
  const auto bounds = [&](auto first, auto count) { return kernels.bounds(&traced.points[first], count); };
  boxes.reset(traced.points.size());
  loop.for_ranges(boxes.leaf_count(), leaves_per_job, [&](std::size_t begin, std::size_t end) {
    for (std::size_t leaf = begin; leaf < end; ++leaf) boxes.set_leaf(leaf, bounds);
  });
  boxes.finish();
}

std::size_t Draft::append_corners(const Kernels& kernels, Span path, Buffer<Vertex>& out) const {
  if (kept[path.first] == 0) return 0;
  const std::size_t first = out.size();
  constexpr std::uint32_t block = 512;
  for (std::uint32_t start = path.first; start < path.last; start += block) {
    const std::uint32_t count = std::min(block, path.last - start);
    out.end_at(kernels.copy_flagged(&traced.points[start], &kept[start], count, out.room(count)));
  }
  out.push_back(traced.points[path.last]);

  Vertex* corner = &out[first + 1];
  Vertex previous = out[first];
  for (const Vertex* point = corner; point + 1 < out.end(); ++point) {
    const Vertex here = *point;
    *corner = here;
    corner += turn(previous, here, point[1]) != 0 ? 1 : 0;
    previous = here;
  }
  if (!traced.is_ring(path)) *corner++ = out.back();
  out.end_at(corner);
  return out.size() - first;
}

}  // namespace isohull
