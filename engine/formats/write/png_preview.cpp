// The picture that svg.cpp describes, drawn into pixels.
#include <array>
#include <cmath>
#include <vector>

#include "formats/write/previews.hpp"
#include "formats/write/samples_out.hpp"

namespace isohull {

using namespace detail;

namespace {

constexpr Colour paper{0xf1, 0xf5, 0xf9};
constexpr Colour ground{0x64, 0x74, 0x8b};
constexpr Colour cut{0x1e, 0x29, 0x3b};
constexpr Colour outer_ring{0xdc, 0x26, 0x26};
constexpr Colour hole{0x25, 0x63, 0xeb};
constexpr Colour hull{0x7c, 0x3a, 0xed};
constexpr Colour chain_green{0x04, 0x78, 0x57};

class Canvas {
 public:
  Canvas(const Geometry& geometry, int wanted_side) : area_(geometry.area()) {
    const int side = std::max({area_.width, area_.height, 1}) + 2 * overhang_of(geometry);
    scale_ = side > largest_preview ? 1.0 * largest_preview / side
                                    : std::max(1.0, std::floor(1.0 * wanted_side / side));
    width_ = std::max(1, static_cast<int>(std::lround(area_.width * scale_)));
    height_ = std::max(1, static_cast<int>(std::lround(area_.height * scale_)));
    border_ = static_cast<int>(overhang_of(geometry) * scale_);
    pixels_.assign(index_of(-border_, height_ + border_), paper);
  }

  /// Stretches the samples over the canvas, and shades their solid side.
  void shade(const ImageData& bytes, bool invert) {
    for (int y = 0; y < height_ && bytes.pixels() > 0; ++y) {
      const std::uint8_t* row = bytes.samples.data() + std::int64_t{y} * bytes.height / height_ * bytes.width;
      for (int x = 0; x < width_; ++x) {
        const std::int64_t column = std::int64_t{x} * bytes.width / width_;
        const double value = row[column] / 255.0;
        blend(x, y, ground, 0.6 * (invert ? 1 - value : value));
      }
    }
  }

  /// Stretches the picture over the canvas, faded so that lines show on dark art too.
  void paste(const ColourPicture& picture) {
    constexpr double opacity = 0.6;
    for (int y = 0; y < height_; ++y) {
      const Colour* row = picture.pixels.data() + std::int64_t{y} * picture.height / height_ * picture.width;
      for (int x = 0; x < width_; ++x) blend(x, y, row[std::int64_t{x} * picture.width / width_], opacity);
    }
  }

  void stroke(std::span<const Vertex> points, bool is_closed, Colour colour, double pen) {
    for (std::size_t i = is_closed ? 0 : 1; i < points.size(); ++i)
      line(place(points[(i + points.size() - 1) % points.size()]), place(points[i]), colour, pen);
  }

  std::string to_png() const {
    return encode_png(pixels_.data()->data(), width_ + 2 * border_, height_ + 2 * border_, true);
  }

 private:
  Point place(Vertex vertex) const {
    return {(vertex.pixels().x - area_.x) * scale_, (vertex.pixels().y - area_.y) * scale_};
  }

  std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>(std::ptrdiff_t{y + border_} * (width_ + 2 * border_) + x + border_);
  }

  void blend(int x, int y, Colour colour, double share) {
    if (std::min(x, y) < -border_ || x >= width_ + border_ || y >= height_ + border_) return;
    Colour& pixel = pixels_[index_of(x, y)];
    for (std::size_t i = 0; i < pixel.size(); ++i)
      pixel[i] = static_cast<std::uint8_t>(pixel[i] + (colour[i] - pixel[i]) * share);
  }

  /// Steps along the longer axis, and covers each pixel across by the share of it that the pen does.
  void line(Point from, Point to, Colour colour, double pen) {
    const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (is_steep) from = {from.y, from.x}, to = {to.y, to.x};
    if (from.x > to.x) std::swap(from, to);
    if (from.x == to.x) return;
    const double slope = (to.y - from.y) / (to.x - from.x);
    const double reach = pen * std::sqrt(1 + slope * slope) / 2;
    const double end = std::min<double>(to.x, (is_steep ? height_ : width_) + border_);
    for (auto along = static_cast<int>(std::floor(std::max<double>(from.x, -border_))); along < end;
         ++along) {
      const double length = std::min(to.x, along + 1.0) - std::max(from.x, 0.0 + along);
      const double middle = from.y + slope * (along + 0.5 - from.x);
      for (auto across = static_cast<int>(std::floor(middle - reach)); across < middle + reach; ++across) {
        const double breadth =
            std::min(middle + reach, across + 1.0) - std::max(middle - reach, 0.0 + across);
        blend(is_steep ? across : along, is_steep ? along : across, colour, length * breadth);
      }
    }
  }

  Rect area_;
  double scale_;
  /// Of the area. The border lies round it.
  int width_;
  int height_;
  int border_;
  std::vector<Colour> pixels_;
};

void stroke_shapes(Canvas& canvas, const Geometry& geometry) {
  for (const Triangles& triangles : geometry.triangles())
    for_each_triangle(triangles,
                      [&](std::span<const Vertex> corners) { canvas.stroke(corners, true, cut, 0.3); });
  for (const Polygon& polygon : geometry.polygons()) canvas.stroke(polygon.points, true, cut, 0.3);
  for (const Contour& contour : geometry.contours()) canvas.stroke(contour.hull, true, hull, 0.6);
  for (const Contour& contour : geometry.contours())
    canvas.stroke(contour.points, true, contour.hole ? hole : outer_ring, 1.5);
  for (const Chain& chain : geometry.chains()) canvas.stroke(chain.points, chain.loop, chain_green, 1.5);
  const auto stroke_run = [&](std::span<const Vertex> line, std::uint8_t material) {
    canvas.stroke(line, false, colour_of_material(material), 3);
  };
  for (const Contour& contour : geometry.contours()) for_each_run_of_material(contour, stroke_run);
  for (const Chain& chain : geometry.chains()) for_each_run_of_material(chain, stroke_run);
}

}  // namespace

std::string detail::draw_png(const Geometry& geometry, const ColourPicture& backdrop, int wanted_side) {
  Canvas canvas(geometry, wanted_side);
  canvas.paste(backdrop);
  stroke_shapes(canvas, geometry);
  return canvas.to_png();
}

std::string to_svg(const Geometry& geometry, const Image* backdrop, int side) {
  return draw_svg(geometry, backdrop != nullptr ? embedded_png(*backdrop, true) : "", side, "");
}

std::string to_png(const Geometry& geometry, const Image* backdrop) {
  Canvas canvas(geometry, usual_preview_side);
  if (backdrop != nullptr)
    canvas.shade(ImageData::of(own_bytes_of(*backdrop, geometry.options().invert)),
                 geometry.options().invert);
  stroke_shapes(canvas, geometry);
  return canvas.to_png();
}

}  // namespace isohull
