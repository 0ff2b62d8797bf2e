#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "command.hpp"
#include "edits_file.hpp"
#include "isohull/world.hpp"

namespace isohull::cli {
namespace {

std::string to_pgm(const World& world) {
  const Rect bounds = world.options().bounds;
  std::vector<std::uint8_t> samples(static_cast<std::size_t>(bounds.width) *
                                    static_cast<std::size_t>(bounds.height));
  if (const Status status = world.read(bounds, samples); !status) throw std::logic_error(status.message());
  return fmt::format("P5\n{} {}\n255\n", bounds.width, bounds.height).append(samples.begin(), samples.end());
}

Result<World> play(const Field& field, const Options& options, std::span<const Edit> edits, Engine& engine) {
  Result<World> world = World::from_field(field, options);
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
  const Result<Image> source = read_image(bake.image, bake.image_options);
  if (!source) return source.status();
  const Result<std::vector<Edit>> edits = read_edits(edits_file);
  if (!edits) return edits.status();
  const Image bytes = source->to_bytes();
  Options options = bake.options;
  if (options.level) *options.level *= bytes.level() / source->level();

  const std::unique_ptr<tbb::global_control> thread_limit = allow_threads(bake.engine_options);
  Engine engine(bake.engine_options);
  Stopwatch stopwatch;
  Result<World> world = play(bytes.field(), options, *edits, engine);
  for (int round = 1; round < bake.repeat && world; ++round)
    world = play(bytes.field(), options, *edits, engine);
  if (!world) return world.status();
  const double time = stopwatch.lap() / bake.repeat;

  const Geometry geometry = world->geometry();
  std::vector<std::string> paths = bake.outputs.empty() ? std::vector<std::string>{"-"} : bake.outputs;
  if (!saved_field.empty()) paths.push_back(saved_field);
  const auto render = [&](const std::string& path) {
    if (&path == &paths.back() && !saved_field.empty()) return to_pgm(*world);
    return extension_of(path) == ".svg" ? to_svg(geometry, &*source) : to_json(geometry);
  };
  if (Status status = write_outputs(paths, render); !status) return status;
  fmt::print(stderr, "{}: {} x {} px, {}; {} edits in {:.2f} ms, state {:016x}\n{}\n", bake.image,
             geometry.width(), geometry.height(), name(source->channel()), edits->size(), time,
             world->state_hash(), describe(geometry));
  return {};
}

}  // namespace isohull::cli
