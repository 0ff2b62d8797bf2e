// A seam runs through the middle of a row of pixels, so the rectangles of a blocky tile can include strips
// half a pixel high. From 25 px a metre Box2D refuses those, and leaving them out would open a slit along the
// seam. So the rectangles beside them are cut where the strips end, and grow over them.
//
//     ───────┬─────────┬──── seam          ───────┬───┬─────┬────
//        ┌───┴───┬─────┘                      ┌───┤   │─────┘ is left out
//        │       │                  →         │   │   │
#pragma once

#include "geometry/buffer.hpp"
#include "geometry/predicates.hpp"
#include "geometry/storage.hpp"

namespace isohull::detail {

/// Scratch memory for one tile at a time.
class SeamStrips {
 public:
  /// Takes the strips out of `boxes`, and counts in `dropped` what no other box could grow over.
  void absorb(Buffer<Box>& boxes, DropCount& dropped);

 private:
  struct Strip {
    Box box;
    std::int32_t width_left;
  };

  void grow_over_strips(const Box& box, Buffer<Box>& out);

  Buffer<Strip> strips_;
  Buffer<Box> others_;
};

}  // namespace isohull::detail
