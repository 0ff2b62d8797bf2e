#include "running.hpp"

#include <fmt/format.h>

namespace isohull::cli {
namespace {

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
    : is_shown_(is_wanted && is_error_stream_a_terminal()), unit_(unit) {}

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

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void ShapeCounts::add(const Geometry& geometry) {
  const auto add_list = [](List& list, const auto& shapes) {
    list.shapes += shapes.size();
    for (const auto& shape : shapes) list.vertices += shape.points.size();
  };
  options_ = geometry.options();
  add_list(contours_, geometry.contours());
  add_list(polygons_, geometry.polygons());
  add_list(chains_, geometry.chains());
  for (const Triangles& mesh : geometry.triangles()) triangles_ += mesh.indices.size() / 3;
  rings_over_max_points_ += geometry.rings_over_max_points();
  dropped_ = {dropped_.shapes + geometry.dropped().shapes, dropped_.area + geometry.dropped().area};
}

std::string ShapeCounts::describe() const {
  std::string text;
  const auto add_list = [&](Emit kind, std::string_view noun, List list) {
    if (has(options_.emit, kind))
      text += fmt::format("{} with {} vertices, ", counted(list.shapes, noun), list.vertices);
  };
  add_list(Emit::contours, "contour", contours_);
  add_list(Emit::polygons, "polygon", polygons_);
  add_list(Emit::chains, "chain", chains_);
  if (has(options_.emit, Emit::triangles)) text += counted(triangles_, "triangle") + ", ";
  if (dropped_.shapes > 0 || dropped_.area > 0)
    text += fmt::format("dropped {} ({:.1f} px2), ", dropped_.shapes, dropped_.area);
  return text;
}

std::string ShapeCounts::notes() const {
  if (rings_over_max_points_ == 0) return "";
  return fmt::format(
      "note: {} over --max-points {}, because fewer points would break the topology\n",
      counted(rings_over_max_points_, "ring") + (rings_over_max_points_ == 1 ? " stays" : " stay"),
      options_.max_points);
}

std::string describe(const Geometry& geometry) {
  ShapeCounts counts;
  counts.add(geometry);
  return fmt::format("{}hash {:016x}\n{}", counts.describe(), geometry.hash(), counts.notes());
}

std::string describe_times(double read, double bake, double write, const Engine& engine) {
  const BakeReport report = engine.report();
  return fmt::format("read {:.2f} ms, bake {:.2f} ms ({}, {}), write {:.2f} ms\n", read, bake,
                     name(report.isa), counted(static_cast<std::size_t>(report.threads), "thread"), write);
}

BakedImage sides_of(const Image& image, bool invert) {
  BakedImage sides{image.channel(), image.level()};
  sides.is_colourful = image.is_colourful();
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

void say_notes(const std::string& file, std::span<const std::string> notes) {
  for (const std::string& note : notes) say("note: {}: {}\n", file, note);
}

std::string describe_warnings(std::span<const std::string> warnings) {
  std::string text;
  for (const std::string& warning : warnings) text += "warning: " + warning + "\n";
  return text;
}

std::string hint_for(const BakedImage& image) {
  std::string text;
  if (image.is_colourful) {
    text =
        "hint: the image is opaque and in colour, so it is cut by brightness; --key COLOUR or --key corner "
        "makes a "
        "background empty, and --channel alpha makes it all solid\n";
  }
  if (image.has_solid == image.has_empty) return text;
  return text +
         fmt::format("hint: the image is all {} by its {} at level {}; try --channel, --level or --invert\n",
                     image.has_solid ? "solid" : "empty", name(image.channel), image.level);
}

std::string corner_hint_for(const Image& image, const BakeCommand& command) {
  if (command.names_outline || !image.is_hard_edged()) return "";
  return "hint: the image has hard edges, whose square corners the smooth outline cuts; --outline sharp "
         "keeps them\n";
}

}  // namespace isohull::cli
