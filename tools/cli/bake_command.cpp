#include <fmt/format.h>

#include "command.hpp"

namespace isohull::cli {
namespace {

template <class Shape>
std::string describe(std::string_view noun, std::span<const Shape> shapes) {
  std::size_t vertices = 0;
  for (const Shape& shape : shapes) vertices += shape.points.size();
  return fmt::format("{} {}{} with {} vertices, ", shapes.size(), noun, shapes.size() == 1 ? "" : "s",
                     vertices);
}

}  // namespace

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

std::unique_ptr<tbb::global_control> allow_threads(const EngineOptions& options) {
  if (options.threads <= 1) return nullptr;
  return std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                               static_cast<std::size_t>(options.threads));
}

Status BakeCommand::run() const {
  Stopwatch stopwatch;
  const Result<Image> source = read_image(image, image_options);
  if (!source) return source.status();
  const double read_time = stopwatch.lap();

  const std::unique_ptr<tbb::global_control> thread_limit = allow_threads(engine_options);
  Options chosen = options;
  chosen.level = options.level.value_or(source->level());
  Engine engine(engine_options);
  Geometry geometry;
  for (int round = 0; round < repeat; ++round) {
    if (Status status = engine.bake(source->field(), chosen, geometry); !status) return status;
  }
  const double bake_time = stopwatch.lap() / repeat;

  const auto render = [&](const std::string& path) {
    return extension_of(path) == ".svg" ? to_svg(geometry, &*source) : to_json(geometry);
  };
  if (Status status = write_outputs(outputs, render); !status) return status;
  const double write_time = stopwatch.lap();

  const BakeReport report = engine.report();
  fmt::print(stderr, "{}: {} x {} px, {} {} {}\n{}\n", image, geometry.width(), geometry.height(),
             name(source->channel()), options.invert ? "below" : "above", *chosen.level, describe(geometry));
  fmt::print(stderr, "read {:.2f} ms, bake {:.2f} ms ({}, {} thread{}), write {:.2f} ms\n", read_time,
             bake_time, name(report.isa), report.threads, report.threads == 1 ? "" : "s", write_time);
  if ((options.pixels_per_meter > 0 || options.max_chain_vertices > 0) &&
      !has(geometry.options().emit, Emit::polygons | Emit::chains)) {
    fmt::print(stderr, "note: contours are never fitted or split; add --emit chains,polygons\n");
  }
  return {};
}

}  // namespace isohull::cli
