// Where the frames of a sheet are. All of this throws a Failure.
#pragma once

#include "bake/frames.hpp"
#include "isohull/sprites.hpp"
#include "pixels/sheets.hpp"

namespace isohull::detail {

/// Room for every frame, in rows, with a gap round each and a line for its name below.
struct FrameLayout {
  struct Cell {
    const SpriteSheet* sheet;
    const SpriteFrame* frame;
    Rect place;
    /// The top left of the untrimmed frame. It lies outside `place` if that shows only what the packer kept.
    Rect origin{};
  };

  explicit FrameLayout(const Sprites& sprites);

  std::vector<Cell> cells;
  int gap = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
};

}  // namespace isohull::detail
