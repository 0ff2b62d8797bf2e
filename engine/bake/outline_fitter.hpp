// Fits outlines to Box2D in the way that their style needs.
#pragma once

#include "bake/request.hpp"
#include "fit/fitter.hpp"
#include "style/blocky.hpp"

namespace isohull::detail {

class OutlineFitter {
 public:
  void fit(const Request& request, const Box& area, Outlines& outlines, DropCount& dropped, Loop& loop) {
    has_run_ = request.limits && !request.has_whole_pixels();
    if (!has_run_) return;
    const OutlineStyle style = request.options.outline;
    if (style == OutlineStyle::blocky) part_touching_corners(outlines, order_);
    fitter_.fit(*request.limits, area, outlines, dropped, loop,
                style == OutlineStyle::smooth ? SquareCorners::may_be_cut : SquareCorners::stay);
  }

  /// Whether the latest `fit` removed the path that had this index.
  bool has_removed(std::size_t path) const { return has_run_ && fitter_.has_removed(path); }

 private:
  Fitter fitter_;
  Buffer<std::uint32_t> order_;
  bool has_run_ = false;
};

}  // namespace isohull::detail
