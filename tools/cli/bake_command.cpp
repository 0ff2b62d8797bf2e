#include <fmt/ranges.h>

#include "background_writer.hpp"
#include "inputs.hpp"
#include "output.hpp"
#include "output_names.hpp"
#include "paths.hpp"
#include "running.hpp"
#include "threaded_engine.hpp"

namespace isohull::cli {
namespace {

/// A table of the stages that ran, or nothing if they were not timed.
std::string describe_stages(const BakeProfile& times) {
  if (times.total == 0) return {};
  const StageTimes stages = stages_of(times);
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
  ThreadedEngine engine(command.engine_options);
  ProgressLine progress(shows_progress);
  const Stopwatch stopwatch;
  BakedImage image;
  for (int round = 0; round < command.repeat; ++round)
    image = *bake_world(engine, path_of(path), path_of(command.image), command.image_options, command.options,
                        progress.monitor());
  return fmt::format("{}: {}\nwrote {} in {:.2f} s\n{}{}", command.image, describe_reading(image, command),
                     path, stopwatch.milliseconds() / 1000 / command.repeat,
                     describe_stages(engine.profile()),
                     Notes().add_image(image, command.image_options).text());
}

/// `batch` is null for an image that is baked alone.
void deliver(const BakeCommand& command, BackgroundWriter* batch, const ContentFor& content_for) {
  if (batch != nullptr) return batch->write(command.outputs, content_for);
  write_outputs(command.outputs, content_for).throw_if_failed();
}

std::string bake_in_memory(const BakeCommand& command, BackgroundWriter* batch) {
  Stopwatch stopwatch;
  const Image source = *read_image(path_of(command.image), command.image_options);
  const double read_time = stopwatch.lap();

  ThreadedEngine engine(command.engine_options);
  Geometry geometry;
  for (int round = 0; round < command.repeat; ++round)
    bake(engine, source, command.options, geometry).throw_if_failed();
  const double bake_time = stopwatch.lap() / command.repeat;

  const auto content_for = [&](const std::string& path) {
    return render(path, geometry, {command.image, &source, source.georeference()});
  };
  deliver(command, batch, content_for);
  const double write_time = stopwatch.lap();

  const BakedImage sides = describe_image(source, geometry);
  std::string summary = fmt::format("{}: {} x {} px, {}\n{}", command.image, geometry.width(),
                                    geometry.height(), describe_reading(sides, command), describe(geometry));
  summary += describe_times(read_time, bake_time, write_time, engine) + describe_stages(engine.profile());
  Notes notes;
  notes.add_image(sides, command.image_options);
  if (!command.names_outline) notes.add_corners(source);
  return summary + notes.text();
}

/// Whether the only contour is the rectangle of the area.
bool fills_its_area(const Geometry& geometry) {
  constexpr std::size_t corners = 4;
  const Rect area = geometry.area();
  const auto is_corner = [&](Vertex vertex) {
    const auto [x, y] = vertex.pixels();
    return (x == area.x || x == area.x + area.width) && (y == area.y || y == area.y + area.height);
  };
  const std::span<const Contour> contours = geometry.contours();
  return contours.size() == 1 && contours[0].points.size() == corners &&
         std::ranges::all_of(contours[0].points, is_corner);
}

std::string layer_hint_for(const TileMap& map, const Geometry& geometry, const BakeCommand& command) {
  if (!command.map_options.layers.empty() || map.solid_from() != SolidFrom::art || !fills_its_area(geometry))
    return "";
  if (map.layer_names().size() < 2)
    return "hint: the tiles fill the map, since every opaque one is solid; in Tiled, move the walls to a "
           "layer of their own, and name it with --layer\n";
  return fmt::format("hint: the layers together fill the map; --layer takes one of: {}\n",
                     fmt::join(map.layer_names(), ", "));
}

std::string bake_tile_map(const BakeCommand& command, BackgroundWriter* batch) {
  Stopwatch stopwatch;
  const TileMap map = read_map_of(command);
  const double read_time = stopwatch.lap();
  if (const std::string clash = Inputs(names_of(map.files())).clash_with(command.outputs); !clash.empty())
    throw StatusError({ErrorCode::invalid_argument, clash});

  const Options options = map_options_of(command);
  ThreadedEngine engine(command.engine_options);
  Geometry geometry;
  for (int round = 0; round < command.repeat; ++round) geometry = *bake(engine, map, options);
  const double bake_time = stopwatch.lap() / command.repeat;

  std::optional<Image> preview;
  if (std::ranges::any_of(command.outputs, is_picture)) preview = *map.preview(geometry.area());
  const Origin origin{command.image, preview ? &*preview : nullptr, std::nullopt, &map};
  deliver(command, batch, [&](const std::string& path) { return render(path, geometry, origin); });
  const Rect area = map.area();
  std::string notes = Notes().add_warnings(map.warnings()).text();
  for (const std::string& line : map.notes()) notes += line + "\n";
  return fmt::format("{}: {} x {} px at {},{}, solid from {}\n", command.image, area.width, area.height,
                     area.x, area.y, map.description()) +
         describe(geometry) + describe_times(read_time, bake_time, stopwatch.lap(), engine) +
         describe_stages(engine.profile()) + notes + layer_hint_for(map, geometry, command);
}

/// Prints the summary in one piece, so that those of a batch do not mix.
Status bake_and_report(const BakeCommand& command, BackgroundWriter* batch) {
  const bool is_world = !command.outputs.empty() && format_of(command.outputs[0]) == ".ihw";
  if (is_tile_map(path_of(command.image))) {
    if (is_world)
      return in_input(
          command.image,
          {ErrorCode::unsupported,
           "a world file is made from an image, not from a map; --per-tile gives the same shapes"});
    say("{}", bake_tile_map(command, batch));
  } else {
    say("{}", is_world ? bake_to_world(command, command.outputs[0], batch == nullptr)
                       : bake_in_memory(command, batch));
  }
  return {};
}

}  // namespace

TileMap read_map_of(const BakeCommand& command) {
  TileMapOptions reading = command.map_options;
  reading.image = command.image_options;
  reading.image.level.reset();
  return *read_tile_map(path_of(command.image), reading);
}

Options map_options_of(const BakeCommand& command) {
  Options options = command.options;
  if (!command.names_outline) options.outline = tile_map_defaults.outline;
  return options;
}

Status BakeCommand::run() const {
  const ThreadAllowance allowance(engine_options.threads);
  return bake_and_report(*this, nullptr);
}

Status BatchCommand::run() const {
  const std::vector<BatchItem> items = name_outputs(images);
  std::error_code error;
  std::filesystem::create_directories(path_of(folder), error);
  if (error) return {ErrorCode::io, fmt::format("cannot make the folder {}: {}", folder, error.message())};

  std::vector<std::string> sources = images;
  sources.push_back(each.image_options.materials.string());
  const Inputs inputs(sources);
  std::atomic<std::size_t> failures = 0;
  BackgroundWriter writer;
  const auto bake_one = [&](std::size_t index) {
    BakeCommand command = each;
    command.image = items[index].image;
    if (items.size() > 1) command.engine_options.threads = 1;
    for (const std::string& format : formats)
      command.outputs.push_back((path_of(folder) / path_of(items[index].name + "." + format)).string());
    const std::string clash = inputs.clash_with(command.outputs);
    const int status = exit_status_of([&] {
      return clash.empty() ? bake_and_report(command, &writer) : Status(ErrorCode::invalid_argument, clash);
    });
    if (status != 0) ++failures;
  };
  keep_freed_memory();
  const ThreadAllowance allowance(each.engine_options.threads);
  if (Status status = ThreadedEngine(each.engine_options).for_each(items.size(), bake_one); !status)
    return status;
  failures += writer.finish();
  if (failures == 0) return {};
  return {ErrorCode::io, fmt::format("{} of {} images failed{}", failures.load(), items.size(),
                                     failures < items.size() ? "; the others are in " + folder : "")};
}

}  // namespace isohull::cli
