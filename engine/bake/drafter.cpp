#include "bake/drafter.hpp"

#include "simplify/pins.hpp"
#include "style/blocky.hpp"

namespace isohull::detail {
namespace {

/// Any rule here must also drop all the rings inside one that it drops.
void find_small_rings(const Outlines& outlines, double min_area, Buffer<std::int64_t>& twice_areas) {
  twice_areas.clear();
  if (min_area == 0) return;
  for (const Span path : outlines.paths) {
    const std::int64_t area = outlines.is_ring(path) ? std::abs(twice_area(outlines.view(path))) : 0;
    twice_areas.push_back(static_cast<double>(area) < min_area * twice_pixel_area ? area : 0);
  }
}

}  // namespace

void Drafter::prepare(const Request& request, Draft& draft, Buffer<std::int64_t>& small_areas, Loop& loop) {
  const Options& options = request.options;
  if (options.with_materials) labeller_.label(request.materials, draft.traced);
  if (options.outline == OutlineStyle::blocky) {
    follow_pixel_edges(draft.traced, blocky_);
    std::swap(draft.traced, blocky_);
  }
  // Before sharpening, so that sharp keeps the rings that smooth does.
  find_small_rings(draft.traced, options.min_area, small_areas);
  if (options.outline == OutlineStyle::sharp)
    sharpener_.sharpen(request.kernels, request.surroundings, request.corner_reach(), draft.traced);

  draft.prepare(request.kernels, loop);
  has_pins_ = request.has_pins();
  if (has_pins_) pin(request, draft, small_areas);
}

void Drafter::pin(const Request& request, Draft& draft, std::span<const std::int64_t> small_areas) {
  const OutlineStyle style = request.options.outline;
  std::span<const std::uint32_t> corners;
  if (style == OutlineStyle::sharp) corners = sharpener_.corners();
  for (std::size_t number = 0; number < draft.traced.paths.size(); ++number) {
    const Span path = draft.traced.paths[number];
    const bool stays = !is_dropped(small_areas, number);
    for (; !corners.empty() && corners[0] <= path.last; corners = corners.subspan(1)) {
      if (stays) pin_corner(draft, path, corners[0]);
    }
    if (!stays) continue;
    if (style == OutlineStyle::blocky) {
      std::fill_n(&draft.fates[path.first], path.edges(), kept_anyway);
    } else {
      pin_floors(draft, path, style == OutlineStyle::sharp, runs_);
      if (draft.traced.has_materials()) pin_changes_of_material(draft, path);
    }
    draft.fates[path.first] = draft.fates[path.last] = left_out;  // Planning keeps these by itself.
  }
  pins_.resize(draft.fates.size() + list_slack);
  std::uint32_t* const end =
      request.kernels.list_nonzero(draft.fates.data(), draft.fates.size(), pins_.data());
  *end = UINT32_MAX;  // It is beyond every path.
  next_pin_ = pins_.data();
}

std::span<const std::uint32_t> Drafter::take_pins(Span path) {
  const std::uint32_t* const first = next_pin_;
  assert(*first > path.first);
  while (*next_pin_ < path.last) ++next_pin_;
  return {first, next_pin_};
}

}  // namespace isohull::detail
