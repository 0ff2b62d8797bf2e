/// @file
/// Baking the frames of a sprite sheet that is in memory. To read sheets and atlases from files, see
/// sprites.hpp.
#pragma once

#include <span>
#include <vector>

#include "isohull/engine.hpp"

namespace isohull {

/// The most frames that one call takes, of all its sheets together.
inline constexpr std::size_t max_frames = 250'000;
/// The most pixels that the frames of one call to `bake_frames` may have together. What a packer trimmed away
/// does not count.
inline constexpr std::uint64_t max_frame_pixels = std::uint64_t{1} << 32;
/// The most trimmed pixels of one frame that may have to be baked, as they must if the level or `invert`
/// makes them solid.
inline constexpr std::uint64_t max_added_pixels = std::uint64_t{1} << 26;
/// How many times over the different rectangles of frames may cover their sheet. They may always cover
/// `max_added_pixels`.
inline constexpr std::uint64_t max_frame_overlap = 16;
/// The most vertices that the frames of one call may have together which repeat an earlier frame's rectangle.
inline constexpr std::uint64_t max_repeated_vertices = std::uint64_t{1} << 24;

/// Frames of one size, in px. As in Tiled, the margin lies round them all and the spacing between them.
struct SpriteGrid {
  int width = 0;    ///< Of a frame.
  int height = 0;   ///< Of a frame.
  int margin = 0;   ///< Between the sheet's edges and the frames.
  int spacing = 0;  ///< Between two frames.
};

/// Where a frame is in its sheet, in px, and what a packer did to it.
struct FramePlace {
  /// As an atlas gives it: a rotated frame takes `height` columns and `width` rows.
  Rect rect;
  /// Whether the packer turned it clockwise.
  bool is_rotated = false;
  /// The frame before the packer trimmed it, from the top left corner of what was kept, so `x` and `y` are 0
  /// or less. With a size of 0 x 0, nothing was trimmed.
  Rect untrimmed{};
  /// Whether the packer also gave it half a turn. With `is_rotated`, it is then turned anticlockwise.
  bool is_half_turned = false;
  /// Polygons in the sheet, such as a packer's triangles. If there are any, the pixels of `rect` whose
  /// centres lie in none of them belong to other frames.
  std::vector<std::vector<Point>> mesh{};
};

/// The options that suit drawn sprites: square corners, with contours and polygons.
inline constexpr Options sprite_defaults{.emit = Emit::contours | Emit::polygons,
                                         .outline = OutlineStyle::sharp};

/// The whole frames of a grid on a sheet of that size in px, row by row. A grid that has none gives
/// `ErrorCode::invalid_argument`, and one with over `max_frames` gives `ErrorCode::too_large`.
Result<std::vector<FramePlace>> grid_frames(int width, int height, const SpriteGrid& grid);

/// Bakes each frame alone, many at once on the engine's threads. Points are in px from the top left corner of
/// the upright, untrimmed frame. What was trimmed has the lowest sample. `materials`, if given, is a uint8
/// field of the sheet's size. A frame that reaches outside the sheet gives `ErrorCode::invalid_argument`,
/// with its index, and frames past the limits above give `ErrorCode::too_large`.
Result<std::vector<Geometry>> bake_frames(Engine& engine, const Field& sheet,
                                          std::span<const FramePlace> frames,
                                          const Options& options = sprite_defaults,
                                          const Field& materials = {},
                                          const Cancellation* cancellation = nullptr);

}  // namespace isohull
