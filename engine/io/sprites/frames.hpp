// Where the frames of a sheet are. All of this throws a Failure.
#pragma once

#include <algorithm>

#include "isohull/sprites.hpp"

namespace isohull::detail {

/// One picture of an atlas.
struct AtlasPage {
  /// Empty if the atlas does not name it.
  std::filesystem::path picture;
  std::vector<SpriteFrame> frames;
};

/// Its failures name the file.
std::vector<AtlasPage> read_atlas(const std::filesystem::path& path);

/// How many whole frames of that side fit along the picture's.
inline int frames_along(int picture_side, int frame_side, const SpriteGrid& grid) {
  return std::max(0, (picture_side - grid.margin + grid.spacing) / (frame_side + grid.spacing));
}

inline Rect frame_at(int column, int row, const SpriteGrid& grid) {
  return {grid.margin + column * (grid.width + grid.spacing),
          grid.margin + row * (grid.height + grid.spacing), grid.width, grid.height};
}

void check_frame_count(std::uint64_t count);

/// How to walk an upright frame in the pixels of its sheet, which lie row by row.
struct FrameWalk {
  FrameWalk(const SpriteFrame& frame, std::ptrdiff_t sheet_width)
      : start(frame.rect.y * sheet_width + frame.rect.x + (frame.is_rotated ? frame.rect.height - 1 : 0)),
        right(frame.is_rotated ? sheet_width : 1),
        down(frame.is_rotated ? -1 : sheet_width) {}

  std::size_t at(int x, int y) const { return static_cast<std::size_t>(start + x * right + y * down); }

  std::ptrdiff_t start;
  std::ptrdiff_t right;
  std::ptrdiff_t down;
};

/// Room for every frame, in rows, with a gap round each and a line for its name below.
struct FrameLayout {
  struct Cell {
    const SpriteSheet* sheet;
    const SpriteFrame* frame;
    Rect place;
  };

  explicit FrameLayout(const Sprites& sprites);

  std::vector<Cell> cells;
  int gap = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
};

}  // namespace isohull::detail
