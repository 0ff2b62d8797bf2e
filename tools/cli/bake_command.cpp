#include <fmt/format.h>

#include "output.hpp"
#include "output_names.hpp"
#include "paths.hpp"
#include "running.hpp"

namespace isohull::cli {
namespace {

std::string describe_reading(const BakedImage& image, const Options& options) {
  return fmt::format("{} {} {}", name(image.channel), options.invert ? "below" : "above", image.level);
}

/// A table of the stages that ran, or nothing if they were not timed.
std::string describe_stages(const BakeProfile& times) {
  if (times.total == 0) return {};
  const std::pair<const char*, double> stages[] = {
      {"read", times.read},         {"trace", times.trace},   {"stitch", times.stitch},
      {"simplify", times.simplify}, {"repair", times.repair}, {"nest", times.nest},
      {"hull", times.hull},         {"fit", times.fit},       {"decompose", times.decompose},
      {"chain", times.chain},       {"other", times.other}};
  double sum = 0;
  for (const auto& [stage, time] : stages) sum += time;
  const auto row = [&](const char* title, double time) {
    return fmt::format("  {:<10} {:10.3f} ms {:5.1f}%\n", title, time, 100 * time / sum);
  };
  std::string table = "stages of the last bake, summed over its threads:\n";
  for (const auto& [stage, time] : stages) {
    if (time > 0) table += row(stage, time);
  }
  return table + fmt::format("  {:.3f} ms of work, {:.1f}% of it serial, in {:.3f} ms by the clock\n", sum,
                             100 * times.serial / sum, times.total);
}

std::string bake_to_world(const BakeCommand& command, const std::string& path, bool shows_progress) {
  Engine engine(command.engine_options);
  ProgressLine progress(shows_progress);
  const Stopwatch stopwatch;
  BakedImage image;
  for (int round = 0; round < command.repeat; ++round)
    image =
        *bake_world(engine, path, command.image, command.image_options, command.options, progress.monitor());
  return fmt::format("{}: {}\nwrote {} in {:.2f} s\n{}{}", command.image,
                     describe_reading(image, command.options), path,
                     stopwatch.milliseconds() / 1000 / command.repeat, describe_stages(engine.profile()),
                     describe_warnings(image.warnings) + hint_for(image));
}

std::string bake_in_memory(const BakeCommand& command) {
  Stopwatch stopwatch;
  const Image source = *read_image(command.image, command.image_options);
  const double read_time = stopwatch.lap();

  Options options = command.options;
  options.level = source.level();
  Engine engine(command.engine_options);
  Geometry geometry;
  for (int round = 0; round < command.repeat; ++round)
    engine.bake(source.field(), options, geometry).throw_if_failed();
  const double bake_time = stopwatch.lap() / command.repeat;

  const auto content_for = [&](const std::string& path) {
    return render(path, geometry, {command.image, &source, source.georeference()});
  };
  write_outputs(command.outputs, content_for).throw_if_failed();
  const double write_time = stopwatch.lap();

  const BakeReport report = engine.report();
  const BakedImage sides = sides_of(source, options.invert);
  std::string summary = fmt::format("{}: {} x {} px, {}\n{}\n", command.image, geometry.width(),
                                    geometry.height(), describe_reading(sides, options), describe(geometry));
  summary +=
      fmt::format("read {:.2f} ms, bake {:.2f} ms ({}, {} thread{}), write {:.2f} ms\n", read_time, bake_time,
                  name(report.isa), report.threads, report.threads == 1 ? "" : "s", write_time);
  summary += describe_stages(engine.profile());
  if ((options.pixels_per_meter > 0 || options.max_chain_vertices > 0) &&
      !has(geometry.options().emit, Emit::polygons | Emit::chains)) {
    summary += "note: contours are never fitted or split; add --emit chains,polygons\n";
  }
  return summary + describe_warnings(source.warnings()) + hint_for(sides);
}

/// Prints the summary in one piece, so that those of a batch do not mix.
Status bake_and_report(const BakeCommand& command, bool is_alone) {
  const bool is_world = !command.outputs.empty() && format_of(command.outputs[0]) == ".ihw";
  say("{}", is_world ? bake_to_world(command, command.outputs[0], is_alone) : bake_in_memory(command));
  return {};
}

}  // namespace

Status BakeCommand::run() const {
  const ThreadAllowance allowance(engine_options.threads);
  return bake_and_report(*this, true);
}

Status BatchCommand::run() const {
  const std::vector<BatchItem> items = name_outputs(images);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return {ErrorCode::io, fmt::format("cannot make the folder {}: {}", folder, error.message())};

  const Inputs inputs(images);
  std::atomic<std::size_t> failures = 0;
  const auto bake_one = [&](std::size_t index) {
    BakeCommand command = each;
    command.image = items[index].image;
    if (items.size() > 1) command.engine_options.threads = 1;
    for (const std::string& format : formats)
      command.outputs.push_back(
          (std::filesystem::path(folder) / (items[index].name + "." + format)).string());
    const std::string clash = inputs.clash_with(command.outputs);
    const int status = exit_status_of([&] {
      return clash.empty() ? bake_and_report(command, false) : Status(ErrorCode::invalid_argument, clash);
    });
    if (status != 0) ++failures;
  };
  const ThreadAllowance allowance(each.engine_options.threads);
  if (Status status = Engine(each.engine_options).for_each(items.size(), bake_one); !status) return status;
  if (failures == 0) return {};
  return {ErrorCode::io, fmt::format("{} of {} images failed{}", failures.load(), items.size(),
                                     failures < items.size() ? "; the others are in " + folder : "")};
}

}  // namespace isohull::cli
