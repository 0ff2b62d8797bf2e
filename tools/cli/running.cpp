#include "running.hpp"

#include <fmt/format.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace isohull::cli {
namespace {

template <class Shape>
std::string describe(std::string_view noun, std::span<const Shape> shapes) {
  std::size_t vertices = 0;
  for (const Shape& shape : shapes) vertices += shape.points.size();
  return fmt::format("{} {}{} with {} vertices, ", shapes.size(), noun, shapes.size() == 1 ? "" : "s",
                     vertices);
}

/// Rows are taken from the middle on, where a map has both sides at once.
template <class Sample>
void find_sides(const Field& field, bool invert, BakedImage& sides) {
  const auto is_solid = [&](double value) { return invert ? value < sides.level : value > sides.level; };
  for (int row = 0; row < field.height() && !(sides.has_solid && sides.has_empty); ++row) {
    const int y = (row + field.height() / 2) % field.height();
    const Sample* samples = static_cast<const Sample*>(field.samples()) + y * field.row_stride();
    const auto solid = std::count_if(samples, samples + field.width(), is_solid);
    sides.has_solid |= solid > 0;
    sides.has_empty |= solid < field.width();
  }
}

}  // namespace

ProgressLine::ProgressLine(bool is_wanted, std::string_view unit)
    : is_shown_(is_wanted && isatty(fileno(stderr)) != 0), unit_(unit) {}

void ProgressLine::show(const Progress& progress) {
  latest_ = progress;
  if (progress.done == progress.resumed) since_start_.lap();
  if (!is_shown_ || progress.done == progress.resumed || since_shown_.milliseconds() < 100) return;
  since_shown_.lap();
  const double pace =
      since_start_.milliseconds() / 1000 / static_cast<double>(progress.done - progress.resumed);
  const auto left =
      static_cast<std::uint64_t>(pace * static_cast<double>(progress.total - progress.done)) + 1;
  const std::string line =
      fmt::format("{}%, {} of {} {}, {}:{:02}:{:02} left", 100 * progress.done / progress.total,
                  progress.done, progress.total, unit_, left / 3600, left / 60 % 60, left % 60);
  width_ = std::max(width_, line.size());
  std::fprintf(stderr, "\r%-*s", static_cast<int>(width_), line.c_str());
}

void ProgressLine::clear() {
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(std::exchange(width_, 0)), "");
}

std::string describe(const Geometry& geometry) {
  const Emit lists = geometry.options().emit;
  std::string text;
  if (has(lists, Emit::contours)) text += describe("contour", geometry.contours());
  if (has(lists, Emit::polygons)) text += describe("polygon", geometry.polygons());
  if (has(lists, Emit::chains)) text += describe("chain", geometry.chains());
  if (const Dropped dropped = geometry.dropped(); dropped.shapes > 0 || dropped.area > 0) {
    text += fmt::format("dropped {} ({:.1f} px2), ", dropped.shapes, dropped.area);
  }
  return text + fmt::format("hash {:016x}", geometry.hash());
}

BakedImage sides_of(const Image& image, bool invert) {
  BakedImage sides{image.channel(), image.level()};
  const Field field = image.field();
  switch (field.type()) {
    case SampleType::uint8:
      find_sides<std::uint8_t>(field, invert, sides);
      break;
    case SampleType::uint16:
      find_sides<std::uint16_t>(field, invert, sides);
      break;
    case SampleType::float32:
      find_sides<float>(field, invert, sides);
      break;
  }
  return sides;
}

std::string describe_warnings(std::span<const std::string> warnings) {
  std::string text;
  for (const std::string& warning : warnings) text += "warning: " + warning + "\n";
  return text;
}

std::string hint_for(const BakedImage& image) {
  if (image.has_solid == image.has_empty) return "";
  return fmt::format("hint: the image is all {} by its {} at level {}; try --channel, --level or --invert\n",
                     image.has_solid ? "solid" : "empty", name(image.channel), image.level);
}

}  // namespace isohull::cli
