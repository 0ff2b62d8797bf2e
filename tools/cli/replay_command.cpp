#include <fmt/format.h>

#include "edits_file.hpp"
#include "output.hpp"
#include "output_names.hpp"
#include "paths.hpp"
#include "reading.hpp"
#include "threaded_engine.hpp"

namespace isohull::cli {
namespace {

Image samples_of(const World& world) {
  const Rect bounds = world.options().bounds;
  std::vector<std::uint8_t> samples(static_cast<std::size_t>(std::int64_t{bounds.width} * bounds.height));
  world.read(bounds, samples).throw_if_failed();
  return *Image::from_samples(bounds.width, bounds.height, samples);
}

Result<World> play(const Image& bytes, const Options& options, std::span<const Edit> edits, Engine& engine) {
  Result<World> world = World::from_field(bytes.field(), options, bytes.materials().value_or(Field()));
  if (!world) return world;
  Changes changes;
  if (Status status = world->commit(engine, changes); !status) return status;
  for (const Edit& edit : edits) {
    if (Status status = world->edit(edit).status(); !status) return status;
    if (Status status = world->commit(engine, changes); !status) return status;
  }
  return world;
}

}  // namespace

Status ReplayCommand::run() const {
  const Result<Image> source = read_image(path_of(bake.image), bake.image_options);
  if (!source) return source.status();
  const Edits edits = *parse_edits(edits_file, *read_whole_file(path_of(edits_file)));
  std::vector<std::string> paths = bake.outputs.empty() ? std::vector<std::string>{"-"} : bake.outputs;
  if (!saved_field.empty()) paths.push_back(saved_field);
  if (const std::string clash = Inputs(edits.stamp_files).clash_with(paths); !clash.empty())
    return {ErrorCode::invalid_argument, clash};
  const Image bytes = source->to_bytes(bake.options.invert);
  Options options = bake.options;
  options.level = bytes.level();
  options.with_materials |= bytes.materials().has_value();

  const ThreadAllowance allowance(bake.engine_options.threads);
  ThreadedEngine engine(bake.engine_options);
  Stopwatch stopwatch;
  Result<World> world = play(bytes, options, edits.list, engine);
  for (int round = 1; round < bake.repeat && world; ++round) world = play(bytes, options, edits.list, engine);
  if (!world) return world.status();
  const double time = stopwatch.lap() / bake.repeat;

  const Geometry geometry = world->geometry();
  const auto content_for = [&](const std::string& path) {
    if (&path == &paths.back() && !saved_field.empty()) return to_pgm(samples_of(*world));
    if (!is_picture(path)) return render(path, geometry, {bake.image, nullptr, source->georeference()});
    const Image edited = samples_of(*world);
    return render(path, geometry, {bake.image, &edited});
  };
  if (Status status = write_outputs(paths, content_for); !status) return status;
  say("{}: {} x {} px, {}; {} edits in {:.2f} ms, state {:016x}\n{}{}", bake.image, geometry.width(),
      geometry.height(), name(source->channel()), edits.list.size(), time, world->state_hash(),
      describe(geometry),
      edits.list.empty() ? reading_hint_for(sides_of(*source, options.invert), bake.image_options) : "");
  say("{}", describe_warnings(source->warnings()));
  return {};
}

}  // namespace isohull::cli
