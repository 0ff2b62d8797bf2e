#include "simplify/draft.hpp"

namespace isohull::detail {

void Draft::prepare(const Kernels& kernels, Loop& loop) {
  fates.assign(traced.points.size(), left_out);
  build_boxes(kernels, loop);
}

void Draft::build_boxes(const Kernels& kernels, Loop& loop) {
  if (traced.points.size() <= long_span) return;
  if (std::ranges::none_of(traced.paths, [](Span path) { return path.edges() > long_span; })) return;

  constexpr std::size_t leaves_per_job = 256;
  const auto bounds = [&](auto first, auto count) { return kernels.bounds(&traced.points[first], count); };
  boxes.reset(traced.points.size());
  loop.for_ranges(boxes.leaf_count(), leaves_per_job, [&](std::size_t begin, std::size_t end) {
    for (std::size_t leaf = begin; leaf < end; ++leaf) boxes.set_leaf(leaf, bounds);
  });
  boxes.finish();
}

/// Copies the kept points that are corners to `out`, and returns how many there are. It overwrites the start
/// of `indices` with the index in `out` at which each path ends. One loop runs over all paths, because the
/// processor would mispredict the end of a loop for each.
template <bool HasMaterials>
std::uint32_t Draft::copy_corners(std::span<std::uint32_t> indices, LastPoints last_points,
                                  Outlines& out) const {
  const std::uint32_t* const indices_end = indices.data() + indices.size();
  const Vertex* const points = traced.points.data();
  const std::uint8_t* const fate_of = fates.data();
  Vertex* const corners = out.points.data();
  std::uint32_t corner_count = 0;
  // It stays behind `index`, so it overwrites only indices that have been read.
  std::uint32_t* path_end = indices.data();
  const std::uint32_t stores_last = last_points == LastPoints::stored ? 1 : 0;
  Vertex before{};
  for (const std::uint32_t* index = indices.data(); index != indices_end; ++index) {
    const Vertex here = points[index[0]];
    const std::uint8_t fate = fate_of[index[0]];
    const bool is_corner = (fate != kept) | (turn(before, here, points[index[1]]) != 0);
    corners[corner_count] = here;
    if constexpr (HasMaterials) out.materials[corner_count] = traced.materials[index[0]];
    *path_end = corner_count;
    const std::uint32_t is_last = fate == ends_path ? 1 : 0;
    path_end += is_last;
    corner_count += (is_corner ? 1 : 0) - (is_last & ~stores_last);
    before = here;
  }
  return corner_count;
}

void Draft::collect_corners(const Kernels& kernels, LastPoints last_points, Buffer<std::uint32_t>& indices,
                            Outlines& out) const {
  indices.resize(fates.size() + list_slack);
  std::uint32_t* const indices_end = kernels.list_nonzero(fates.data(), fates.size(), indices.data());
  *indices_end = 0;  // The last point needs something to follow it.
  const std::span listed(indices.data(), indices_end);
  const auto resize = [&](std::size_t count) {
    out.points.resize(count);
    out.materials.resize(traced.has_materials() ? count : 0);
  };
  resize(listed.size());
  const std::uint32_t corner_count = traced.has_materials() ? copy_corners<true>(listed, last_points, out)
                                                            : copy_corners<false>(listed, last_points, out);
  resize(corner_count);

  out.paths.resize(traced.paths.size());
  std::uint32_t first = 0;
  const std::uint32_t* path_end = indices.data();
  for (std::size_t path = 0; path < traced.paths.size(); ++path) {
    if (fates[traced.paths[path].first] == left_out) {
      out.paths[path] = {first, first};
    } else {
      out.paths[path] = {first, *path_end};
      first = *path_end++ + (last_points == LastPoints::stored ? 1 : 0);
    }
  }
  assert(first == corner_count);
}

}  // namespace isohull::detail
