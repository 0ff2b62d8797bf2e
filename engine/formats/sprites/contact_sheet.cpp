// All frames side by side. They become one picture and one geometry, which the usual previews then draw.
#include <fmt/format.h>

#include <cmath>

#include "formats/sprites/frames.hpp"
#include "formats/write/previews.hpp"
#include "formats/write/samples_out.hpp"
#include "geometry/areas.hpp"
#include "geometry/geometry_builder.hpp"
#include "text/quoting.hpp"
#include "text/text.hpp"

namespace isohull::detail {
namespace {

constexpr Colour between_frames{0xff, 0xff, 0xff};
constexpr Colour behind_frames{0xcb, 0xd5, 0xe1};
constexpr Colour without_colours{0x33, 0x41, 0x55};

/// The height of the line for a name, in gaps.
constexpr int gaps_in_a_label = 2;

Geometry all_shapes(const FrameLayout& layout) {
  if (std::max(layout.width, layout.height) > max_field_side)
    fail(ErrorCode::too_large, "the frames are too large for a contact sheet");
  Options options = layout.cells.empty() ? Options() : layout.cells[0].frame->geometry.options();
  options.per_tile = false;  // The frames' seams do not line up.
  options.grow = 0;          // The layout has left room for it.
  GeometryBuilder builder({0, 0, static_cast<int>(layout.width), static_cast<int>(layout.height)}, options);
  for (const FrameLayout::Cell& cell : layout.cells) builder.add_all(cell.frame->geometry, cell.origin);
  return builder.finish();
}

/// Every `step`th pixel of the frames, in opaque colours.
class FramePicture {
 public:
  FramePicture(const FrameLayout& layout, int step)
      : step_(step), width_(steps_in(layout.width)), height_(steps_in(layout.height)) {
    pixels_.assign(static_cast<std::size_t>(std::int64_t{width_} * height_), between_frames);
    const SpriteSheet* sheet = nullptr;
    std::optional<Image> bytes;
    for (const FrameLayout::Cell& cell : layout.cells) {
      if (std::exchange(sheet, cell.sheet) != cell.sheet) bytes = own_bytes_of(sheet->image);
      draw(cell, ImageData::of(*bytes));
    }
  }

  std::string to_png() const { return encode_png(pixels_.data()->data(), width_, height_, true); }

  ColourPicture take() { return {width_, height_, std::move(pixels_)}; }

 private:
  int steps_in(std::int64_t pixels) const { return static_cast<int>((pixels + step_ - 1) / step_); }

  static Colour colour_at(const ImageData& sheet, const ImageData& bytes, std::size_t pixel) {
    Colour colour = without_colours;
    int alpha = bytes.samples[pixel];
    if (!sheet.colours.empty()) {
      std::copy_n(&sheet.colours[pixel * rgba_size], colour.size(), colour.begin());
      if (sheet.channel != Channel::key) alpha = sheet.colours[pixel * rgba_size + alpha_offset];
    }
    for (std::size_t i = 0; i < colour.size(); ++i)
      colour[i] =
          static_cast<std::uint8_t>(behind_frames[i] + (colour[i] - behind_frames[i]) * alpha / UINT8_MAX);
    return colour;
  }

  void draw(const FrameLayout::Cell& cell, const ImageData& bytes) {
    const SpriteFrame& frame = *cell.frame;
    const ImageData& sheet = ImageData::of(cell.sheet->image);
    const FrameWalk walk(frame, sheet.width);
    const FrameMask mask(frame);
    const Rect place = cell.place;
    for (int row = steps_in(place.y); row < steps_in(place.y + place.height); ++row) {
      for (int column = steps_in(place.x); column < steps_in(place.x + place.width); ++column) {
        const int x = column * step_ - cell.origin.x + frame.untrimmed.x;
        const int y = row * step_ - cell.origin.y + frame.untrimmed.y;
        const bool was_kept =
            x >= 0 && y >= 0 && x < frame.rect.width && y < frame.rect.height && mask.holds(x, y);
        pixels_[static_cast<std::size_t>(std::int64_t{row} * width_ + column)] =
            was_kept ? colour_at(sheet, bytes, static_cast<std::size_t>(walk.at(x, y))) : behind_frames;
      }
    }
  }

  int step_;
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

int step_for(const FrameLayout& layout) {
  return static_cast<int>((std::max(layout.width, layout.height) - 1) / largest_preview + 1);
}

/// Small frames are enlarged until their shapes can be told apart.
int side_for(const FrameLayout& layout) {
  constexpr std::int64_t pixels_in_a_gap = 12;
  const std::int64_t side = std::max(layout.width, layout.height) * pixels_in_a_gap / layout.gap;
  return static_cast<int>(std::clamp<std::int64_t>(side, usual_preview_side, largest_preview));
}

/// A name that would be wider than its frame is set smaller.
std::string names_in_svg(const FrameLayout& layout) {
  constexpr double letter_width = 0.62;
  constexpr double size_in_gaps = 1.3;
  Text text;
  text << "<g id=\"names\" fill=\"#0f172a\" font-family=\"monospace\">\n";
  for (const auto& [sheet, frame, place, origin] : layout.cells) {
    const double fitting =
        (place.width + layout.gap / 2.0) / (letter_width * static_cast<double>(frame->name.size()));
    const double size = std::min(size_in_gaps * layout.gap, fitting);
    text.print("<text x=\"{}\" y=\"{:.2f}\" font-size=\"{:.3f}\">{}</text>\n", place.x,
               place.y + place.height + size, size, xml_text(frame->name));
  }
  return (text << "</g>\n").take();
}

/// From the top left of the untrimmed frame. A drawing that would be lost in its frame is shown without it.
Rect shown_part_of(const FramePlace& frame) {
  constexpr int largest_usual_side = 2048;
  constexpr int times_the_drawing = 4;
  const Rect whole = untrimmed_of(frame);
  const int drawing = std::max(frame.rect.width, frame.rect.height);
  if (std::max(whole.width, whole.height) <= std::max(largest_usual_side, times_the_drawing * drawing))
    return {0, 0, whole.width, whole.height};
  return {-whole.x, -whole.y, frame.rect.width, frame.rect.height};
}

}  // namespace

FrameLayout::FrameLayout(const Sprites& sprites) {
  constexpr double gaps_in_a_frame = 10;
  constexpr double width_over_height = 1.5;
  double sides = 0;
  for (const SpriteSheet& sheet : sprites.sheets) {
    for (const SpriteFrame& frame : sheet.frames) {
      cells.push_back({&sheet, &frame, widened(shown_part_of(frame), overhang_of(frame.geometry))});
      sides += std::min(cells.back().place.width, cells.back().place.height);
    }
  }
  gap = static_cast<int>(sides / gaps_in_a_frame /
                         static_cast<double>(std::max<std::size_t>(cells.size(), 1))) +
        1;
  double room = 0;
  for (const Cell& cell : cells)
    room += 1.0 * (cell.place.width + gap) * (cell.place.height + gaps_in_a_label * gap);
  const double row_length = std::sqrt(room * width_over_height);

  std::int64_t x = gap;
  std::int64_t y = gap;
  width = height = gap;
  for (Cell& cell : cells) {
    if (static_cast<double>(x) + cell.place.width / 2.0 > row_length && x > gap) {
      x = gap;
      y = height;
    }
    cell.origin = {static_cast<int>(x - cell.place.x), static_cast<int>(y - cell.place.y), 0, 0};
    cell.place.x = static_cast<int>(x);
    cell.place.y = static_cast<int>(y);
    x += cell.place.width + gap;
    width = std::max(width, x);
    height = std::max(height, y + cell.place.height + gaps_in_a_label * gap);
  }
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<std::string> to_svg(const Sprites& sprites) {
  return guarded([&] {
    const FrameLayout layout(sprites);
    const Geometry shapes = all_shapes(layout);
    std::string png;
    for (int step = step_for(layout); png.empty() || png.size() > largest_embedded_png; step *= 2)
      png = FramePicture(layout, step).to_png();
    return draw_svg(shapes, base64(png), side_for(layout), names_in_svg(layout));
  });
}

Result<std::string> to_png(const Sprites& sprites) {
  return guarded([&] {
    const FrameLayout layout(sprites);
    const Geometry shapes = all_shapes(layout);
    return draw_png(shapes, FramePicture(layout, step_for(layout)).take(), side_for(layout));
  });
}

std::vector<Point> name_places(const Sprites& sprites) {
  const FrameLayout layout(sprites);
  const auto width = static_cast<double>(layout.width);
  std::vector<Point> places;
  places.reserve(layout.cells.size());
  for (const FrameLayout::Cell& cell : layout.cells)
    places.push_back({cell.place.x / width, (cell.place.y + cell.place.height) / width});
  return places;
}

}  // namespace isohull
