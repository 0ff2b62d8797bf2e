#include "running.hpp"

#include <fmt/format.h>

namespace isohull::cli {

ProgressLine::ProgressLine(bool is_wanted, std::string_view unit)
    : is_shown_(is_wanted && !is_kept_quiet() && is_error_stream_a_terminal()), unit_(unit) {}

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

std::string describe(const Geometry& geometry) {
  ShapeCounts counts;
  counts.add(geometry);
  return fmt::format("{}hash {:016x}\n{}", counts.describe(), geometry.hash(),
                     Notes().add_shapes(geometry).text());
}

StageTimes stages_of(const BakeProfile& times) {
  return {{"read", times.read},         {"trace", times.trace},       {"stitch", times.stitch},
          {"simplify", times.simplify}, {"untangle", times.untangle}, {"nest", times.nest},
          {"hull", times.hull},         {"fit", times.fit},           {"decompose", times.decompose},
          {"chain", times.chain},       {"other", times.other}};
}

std::string describe_times(double read, double bake, double write, const Engine& engine) {
  const BakeReport report = engine.report();
  return fmt::format("read {:.2f} ms, bake {:.2f} ms ({}, {}), write {:.2f} ms\n", read, bake,
                     name(report.isa), counted(static_cast<std::size_t>(report.threads), "thread"), write);
}

void say_notes(const std::string& file, std::span<const std::string> notes) {
  for (const std::string& note : notes) say("note: {}: {}\n", file, note);
}

std::string describe_reading(const BakedImage& image, const BakeCommand& command) {
  const bool invert = command.options.invert;
  if (!is_read_as_mask(command.image_options))
    return fmt::format("{} {} {}", name(image.channel), invert ? "below" : "above", image.level);
  return fmt::format("by {}{}", command.image_options.key ? "colour key" : "palette index",
                     invert ? ", inverted" : "");
}

}  // namespace isohull::cli
