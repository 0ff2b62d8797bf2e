#include "bake/solid_groups.hpp"

#include "geometry/sorting.hpp"

namespace isohull::detail {

void SolidGroups::make(std::span<const Contour> contours, const Outlines& outlines,
                       const std::function<bool(std::size_t)>& is_present) {
  outlines_ = &outlines;
  members_.clear();
  groups_.clear();
  for (std::uint32_t index = 0; index < contours.size(); ++index) {
    if (!is_present(index)) continue;
    const Contour& contour = contours[index];
    members_.push_back({contour.hole ? static_cast<std::uint32_t>(contour.parent) : index,
                        static_cast<std::uint32_t>(members_.size())});
  }
  assert(members_.size() == outlines.paths.size());
  sort_items(members_);

  constexpr std::size_t vertices_per_job = 256;
  std::size_t begin = 0;
  std::size_t vertices = 0;
  for (std::size_t end = 1; end <= members_.size(); ++end) {
    vertices += outlines.paths[members_[end - 1].path].edges();
    const bool is_full = end == members_.size() ||
                         (vertices >= vertices_per_job && members_[end].outer != members_[end - 1].outer);
    if (!is_full) continue;
    groups_.push_back({begin, end, vertices});
    begin = end;
    vertices = 0;
  }
}

}  // namespace isohull::detail
