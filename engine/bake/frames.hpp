// Frames of sprite sheets: where they are, and baking many of them. All of this throws a Failure.
#pragma once

#include <algorithm>

#include "isohull/frames.hpp"

namespace isohull::detail {

inline std::uint64_t pixels_in(Rect area) {
  return static_cast<std::uint64_t>(std::int64_t{area.width} * area.height);
}

/// `FramePlace::untrimmed`, filled in if nothing was trimmed.
inline Rect untrimmed_of(const FramePlace& frame) {
  if (frame.untrimmed.width != 0 || frame.untrimmed.height != 0) return frame.untrimmed;
  return {0, 0, frame.rect.width, frame.rect.height};
}

/// How many whole frames of that side fit along the picture's.
inline int frames_along(int picture_side, int frame_side, const SpriteGrid& grid) {
  return std::max(0, (picture_side - grid.margin + grid.spacing) / (frame_side + grid.spacing));
}

inline Rect frame_at(int column, int row, const SpriteGrid& grid) {
  return {grid.margin + column * (grid.width + grid.spacing),
          grid.margin + row * (grid.height + grid.spacing), grid.width, grid.height};
}

void check_grid(const SpriteGrid& grid);
void check_frame_count(std::uint64_t count);
bool is_within_sheet(const FramePlace& frame, const Field& sheet);

/// How to walk an upright frame in the samples of its sheet.
struct FrameWalk {
  FrameWalk(const FramePlace& frame, std::ptrdiff_t row_stride, std::ptrdiff_t sample_stride = 1)
      : start(frame.rect.y * row_stride +
              (frame.rect.x + (frame.is_rotated ? frame.rect.height - 1 : 0)) * sample_stride),
        right(frame.is_rotated ? row_stride : sample_stride),
        down(frame.is_rotated ? -sample_stride : row_stride) {
    if (!frame.is_half_turned) return;
    start = at(frame.rect.width - 1, frame.rect.height - 1);
    right = -right;
    down = -down;
  }

  std::ptrdiff_t at(int x, int y) const { return start + x * right + y * down; }

  std::ptrdiff_t start;
  std::ptrdiff_t right;
  std::ptrdiff_t down;
};

/// Which pixels of a frame's rectangle are its own.
class FrameMask {
 public:
  explicit FrameMask(const FramePlace& frame);

  /// From the top left of the upright rectangle.
  bool holds(int x, int y) const {
    return windings_.empty() || windings_[static_cast<std::size_t>(walk_.at(x, y))] != 0;
  }

 private:
  void add_edge(Point from, Point to, int weight);

  /// As it lies in the sheet.
  Rect area_;
  FrameWalk walk_;
  std::vector<int> windings_;
};

struct Sheet {
  Field samples;
  /// Null samples if it has none.
  Field materials;
  /// Used unless the options set one.
  std::optional<double> level;
  /// The sample that stands for what a packer trimmed away.
  double empty = 0;
};

struct FrameOfSheet {
  const Sheet* sheet;
  /// It lies within the sheet.
  FramePlace place;
};

/// The frames of each sheet must follow one another.
std::vector<Geometry> bake_each(Engine& engine, std::span<const FrameOfSheet> frames, const Options& options,
                                const Cancellation* cancellation);

}  // namespace isohull::detail
