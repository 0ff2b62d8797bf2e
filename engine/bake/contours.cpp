#include "bake/contours.hpp"

#include <numeric>
#include <vector>

#include "geometry/predicates.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

void renumber_parents(Buffer<Contour>& contours, std::span<const std::int32_t> new_index) {
  for (Contour& contour : contours) {
    if (contour.parent != Contour::no_parent)
      contour.parent = new_index[static_cast<std::size_t>(contour.parent)];
  }
}

}  // namespace

void copy_rings(std::span<const Contour> contours, Outlines& out) {
  out.clear();
  for (const Contour& contour : contours) {
    out.points.append(contour.points);
    out.points.push_back(contour.points[0]);
    out.end_path();
    if (contour.materials.empty()) continue;
    out.materials.append(contour.materials);
    out.materials.push_back(contour.materials[0]);
  }
}

void remove_empty_contours(Buffer<Contour>& contours) {
  std::vector<std::int32_t> new_index(contours.size());
  std::size_t count = 0;
  for (std::size_t index = 0; index < contours.size(); ++index) {
    new_index[index] = static_cast<std::int32_t>(count);
    if (!contours[index].points.empty()) contours[count++] = contours[index];
  }
  contours.resize(count);
  renumber_parents(contours, new_index);
}

void sort_contours(Buffer<Contour>& contours) {
  const auto key_of = [](const Contour& contour) { return scan_key(contour.points[0]); };
  if (std::ranges::is_sorted(contours, {}, key_of)) return;
  std::vector<std::size_t> order(contours.size());
  std::iota(order.begin(), order.end(), 0);
  // No two rings start at the same vertex, so there are no ties.
  sort_items(order, {}, [&](std::size_t index) { return key_of(contours[index]); });
  Buffer<Contour> sorted;
  std::vector<std::int32_t> new_index(contours.size());
  for (const std::size_t index : order) {
    new_index[index] = static_cast<std::int32_t>(sorted.size());
    sorted.push_back(contours[index]);
  }
  renumber_parents(sorted, new_index);
  contours.swap(sorted);
}

}  // namespace isohull::detail
