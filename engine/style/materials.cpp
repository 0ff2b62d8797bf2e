#include "style/materials.hpp"

#include <array>

#include "geometry/predicates.hpp"
#include "geometry/prefetch.hpp"

namespace isohull::detail {
namespace {

constexpr double shortest_run = 2 * units_per_pixel;
constexpr double shortest_dithered_stretch = 8 * units_per_pixel;

/// A step of about half a pixel in the given direction. From a point between two samples it reaches the pixel
/// of one of them, and from a sample's centre it stays in that sample's pixel.
std::int32_t nudge_along(std::int32_t direction) { return direction < 0 ? -half_pixel : half_pixel - 1; }

/// The material of the solid sample beside a traced point. `step` is the direction of the outline there,
/// which has the solid on its left.
inline const std::uint8_t& material_behind(const MaterialView& materials, Vertex point, Vertex step) {
  return materials.at(pixel_holding(point.x + nudge_along(-step.y)),
                      pixel_holding(point.y + nudge_along(step.x)));
}

/// Wraps an index that has gone past the end of a ring.
std::uint32_t wrapped(Span ring, std::uint32_t index) {
  return index > ring.last ? index - ring.edges() : index;
}

}  // namespace

void MaterialLabeller::label(const MaterialView& materials, Outlines& traced) {
  assert(!traced.has_long_edges);
  traced_ = &traced;
  traced.materials.resize(traced.points.size());
  for (const Span path : traced.paths) {
    if (!read_materials(materials, path)) continue;
    list_runs(path);
    absorb_short_runs(path);
  }
}

/// Labels the points of a path, and returns whether they have more than one material. Each read is likely to
/// miss the cache, so it reads every second point, and the one between only where two differ. That can miss a
/// run of one point, which would be removed as a speck anyway.
bool MaterialLabeller::read_materials(const MaterialView& view, Span path) {
  // The compiler knows that writing labels cannot change a local copy, and so keeps it in registers.
  const MaterialView materials = view;
  const Vertex* const points = traced_->points.data();
  std::uint8_t* const labels = traced_->materials.data();
  const auto behind = [&](std::uint32_t index) -> const std::uint8_t& {
    return material_behind(materials, points[index], points[index + 1] - points[index]);
  };
  // All materials are prefetched before any is read, so that the cache misses overlap.
  sources_.resize((path.edges() + 1) / 2);
  const std::uint8_t** source = sources_.data();
  for (std::uint32_t index = path.first; index < path.last; index += 2) {
    *source = &behind(index);
    prefetch(*source++);
  }
  const std::uint8_t last =
      material_behind(materials, points[path.last], points[path.last] - points[path.last - 1]);
  std::uint8_t differences = 0;
  std::uint8_t* label = labels + path.first;
  for (const std::uint8_t* each : sources_) {
    const std::uint8_t material = *each;
    label = std::fill_n(label, 2, material);
    differences |= material ^ last;
  }
  labels[path.last] = last;
  if (differences == 0) return false;
  traced_->for_each_change(path, [&](std::uint32_t index) { labels[index - 1] = behind(index - 1); });
  return true;
}

void MaterialLabeller::list_runs(Span path) {
  const bool is_ring = traced_->is_ring(path);
  const std::uint32_t end = is_ring ? path.last : path.last + 1;
  runs_.clear();
  std::uint32_t first = path.first;
  const auto end_run_at = [&](std::uint32_t index) {
    if (index > first) runs_.push_back({first, index - first, traced_->materials[first], false});
    first = index;
  };
  traced_->for_each_change(path, end_run_at);
  end_run_at(end);
  if (is_ring && runs_[0].material == runs_.back().material) {
    runs_.back().count += runs_[0].count;
    runs_.end_at(std::copy(runs_.begin() + 1, runs_.end(), runs_.begin()));
  }
  for (Run& run : runs_) {
    // A run at a seam may go on in the next tile, so its length is unknown. It counts as short only if it is
    // just the point on the seam, and the change of material then moves to the seam.
    const bool is_at_seam = !is_ring && (run.first == path.first || run.first + run.count == end);
    run.is_short =
        is_at_seam ? run.count == 1 : length_of(path, run.first, run.count, shortest_run) < shortest_run;
  }
}

/// The length of outline that `count` points from `first` stand for: half of the edge before each, and half
/// of the edge after. It may stop measuring once it has reached `enough`.
double MaterialLabeller::length_of(Span path, std::uint32_t first, std::uint32_t count, double enough) const {
  const Buffer<Vertex>& points = traced_->points;
  const bool is_ring = traced_->is_ring(path);
  const auto edge_after = [&](std::uint32_t index) {
    if (index == path.last && !is_ring) return 0.0;
    const std::uint32_t end = wrapped(path, index + 1);
    return distance(points[end - 1], points[end]);
  };
  double before = 0;
  if (first > path.first || is_ring) before = edge_after((first > path.first ? first : path.last) - 1);
  double length = 0;
  for (std::uint32_t index = first; index < first + count && length < enough; ++index) {
    const double after = edge_after(index);
    length += (std::exchange(before, after) + after) / 2;
  }
  return length;
}

void MaterialLabeller::absorb_short_runs(Span path) {
  const bool is_ring = traced_->is_ring(path);
  if (is_ring) {  // So that no stretch of short runs is cut in two by the end of the list.
    std::rotate(runs_.begin(), std::ranges::find(runs_, false, &Run::is_short), runs_.end());
  }
  std::uint8_t* const labels = traced_->materials.data();
  for (std::size_t first = 0, end = 0; first < runs_.size(); first = end + 1) {
    for (end = first; end < runs_.size() && runs_[end].is_short;) ++end;
    if (end == first) continue;
    const std::uint8_t material = material_for(path, first, end);
    for (const Run& run : runs_.view(first, end - first)) {
      for (std::uint32_t index = run.first; index < run.first + run.count; ++index)
        labels[is_ring && index >= path.last ? index - path.edges() : index] = material;
    }
  }
  if (is_ring) labels[path.last] = labels[path.first];
}

/// Chooses one material for the short runs from `first_run` up to `end_run`. On each side of them is a long
/// run, or an end of the path.
std::uint8_t MaterialLabeller::material_for(Span path, std::size_t first_run, std::size_t end_run) const {
  const std::span<const Run> stretch = runs_.view(first_run, end_run - first_run);
  const Run* before = first_run > 0 ? &runs_[first_run - 1] : nullptr;
  const Run* after = end_run < runs_.size() ? &runs_[end_run] : nullptr;
  if (after == nullptr && before != nullptr && traced_->is_ring(path)) after = runs_.begin();

  std::uint32_t points = 0;
  for (const Run& run : stretch) points += run.count;
  const Run* longer =
      before == nullptr || (after != nullptr && after->count > before->count) ? after : before;
  if (longer != nullptr &&
      length_of(path, stretch[0].first, points, 2 * shortest_dithered_stretch) <= shortest_dithered_stretch)
    return longer->material;

  std::array<std::uint32_t, UINT8_MAX + 1> counts{};
  std::uint8_t commonest = stretch[0].material;
  for (const Run& run : stretch) {
    counts[run.material] += run.count;
    if (counts[run.material] > counts[commonest]) commonest = run.material;
  }
  return commonest;
}

}  // namespace isohull::detail
