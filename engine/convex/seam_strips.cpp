#include "convex/seam_strips.hpp"

#include "geometry/outlines.hpp"

namespace isohull::detail {

void SeamStrips::absorb(Buffer<Box>& boxes, DropCount& dropped) {
  strips_.clear();
  others_.clear();
  for (const Box& box : boxes) {
    if (box.high.y - box.low.y == half_pixel) {
      strips_.push_back({box, box.high.x - box.low.x});
    } else {
      others_.push_back(box);
    }
  }
  boxes.clear();
  for (const Box& box : others_) grow_over_strips(box, boxes);
  for (const Strip& strip : strips_) {
    if (strip.width_left > 0) dropped += {1, 2 * std::int64_t{strip.width_left} * half_pixel};
  }
}

void SeamStrips::grow_over_strips(const Box& box, Buffer<Box>& out) {
  const auto [low, high] = box;
  for (Strip& strip : strips_) {
    if (strip.box.high.y != low.y && strip.box.low.y != high.y) continue;
    // No part of the box may end up half a pixel wide.
    const std::int32_t left =
        strip.box.low.x <= low.x ? low.x : std::max(strip.box.low.x, low.x + units_per_pixel);
    const std::int32_t right =
        strip.box.high.x >= high.x ? high.x : std::min(strip.box.high.x, high.x - units_per_pixel);
    if (right - left < units_per_pixel) continue;
    strip.width_left -= right - left;
    const Box grown{{left, std::min(low.y, strip.box.low.y)}, {right, std::max(high.y, strip.box.high.y)}};
    if (left > low.x) grow_over_strips({low, {left, high.y}}, out);
    grow_over_strips(grown, out);
    if (right < high.x) grow_over_strips({{right, low.y}, high}, out);
    return;
  }
  out.push_back(box);
}

}  // namespace isohull::detail
