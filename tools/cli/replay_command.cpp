#include <fmt/format.h>

#include "inputs.hpp"
#include "isohull/world_picture.hpp"
#include "output.hpp"
#include "output_names.hpp"
#include "paths.hpp"
#include "running.hpp"
#include "threaded_engine.hpp"

namespace isohull::cli {
namespace {

Image samples_of(const World& world) {
  const Rect bounds = world.options().bounds;
  std::vector<std::uint8_t> samples(static_cast<std::size_t>(std::int64_t{bounds.width} * bounds.height));
  world.read(bounds, samples).throw_if_failed();
  return *Image::from_samples(bounds.width, bounds.height, samples);
}

std::string png_of_colours(const World& world) {
  const Rect bounds = world.options().bounds;
  std::vector<std::uint8_t> rgba(sizeof(Rgba) *
                                 static_cast<std::size_t>(std::int64_t{bounds.width} * bounds.height));
  world.read_colours(bounds, rgba).throw_if_failed();
  return to_png(Colours{rgba.data(), bounds.width, bounds.height});
}

Image image_for(const BakeCommand& bake, const EditsFile& edits) {
  ImageOptions reading = bake.image_options;
  reading.keeps_colours = edits.has_colours();
  return *read_image(path_of(bake.image), reading);
}

Result<World> play(const Replay& replay, Engine& engine) {
  Changes changes;
  World world = replay.start(engine, changes);
  for (std::size_t index = 0; index < replay.edits.size(); ++index) {
    if (Status status = world.edit(replay.edits.edit(index)).status(); !status) return status;
    if (Status status = world.commit(engine, changes); !status) return status;
  }
  return world;
}

}  // namespace

Replay::Replay(const ReplayCommand& command)
    : options(command.bake.options),
      edits(*EditsFile::parse(path_of(command.edits_file), *read_whole_file(path_of(command.edits_file)))),
      image(image_for(command.bake, edits)) {}

World Replay::start(Engine& engine, Changes& changes) const {
  World world = *world_from_image(image, options);
  world.commit(engine, changes).throw_if_failed();
  return world;
}

Status ReplayCommand::run() const {
  const Replay replay(*this);
  const EditsFile& edits = replay.edits;
  const Image& source = replay.image;
  say_notes(edits_file, edits.notes());
  say("{}", Notes().add_warnings(edits.warnings()).text());
  std::vector<std::string> paths = bake.outputs.empty() ? std::vector<std::string>{"-"} : bake.outputs;
  if (!saved_field.empty()) paths.push_back(saved_field);
  if (const std::string clash = Inputs(names_of(edits.images())).clash_with(paths); !clash.empty())
    return {ErrorCode::invalid_argument, clash};

  const ThreadAllowance allowance(bake.engine_options.threads);
  ThreadedEngine engine(bake.engine_options);
  Stopwatch stopwatch;
  Result<World> world = play(replay, engine);
  for (int round = 1; round < bake.repeat && world; ++round) world = play(replay, engine);
  if (!world) return world.status();
  const double time = stopwatch.lap() / bake.repeat;

  const Geometry geometry = world->geometry();
  const auto content_for = [&](const std::string& path) {
    if (&path == &paths.back() && !saved_field.empty()) return to_pgm(samples_of(*world));
    if (!is_picture(path)) return render(path, geometry, {bake.image, nullptr, source.georeference()});
    if (format_of(path) == ".png" && world->has_colours()) return png_of_colours(*world);
    const Image edited = samples_of(*world);
    return render(path, geometry, {bake.image, &edited});
  };
  if (Status status = write_outputs(paths, content_for); !status) return status;
  Notes notes;
  if (edits.size() == 0) {
    notes.add_image(describe_image(source, geometry), bake.image_options);
  } else {
    notes.add_warnings(source.warnings());
  }
  say("{}: {} x {} px, {}; {} edits in {:.2f} ms, state {:016x}\n{}{}", bake.image, geometry.width(),
      geometry.height(), name(source.channel()), edits.size(), time, world->state_hash(), describe(geometry),
      notes.text());
  return {};
}

}  // namespace isohull::cli
