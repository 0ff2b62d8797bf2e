#include <fmt/format.h>

#include "output.hpp"
#include "output_names.hpp"
#include "paths.hpp"
#include "running.hpp"
#include "threaded_engine.hpp"

namespace isohull::cli {
namespace {

/// A tileset is named after its file, and on standard output, after its picture.
std::filesystem::path tileset_path(const std::string& path, const Sprites& sprites) {
  if (!is_standard_output(path)) return path_of(path);
  if (sprites.sheets.size() > 1) return "sprites.tsx";
  return sprites.sheets[0].file.filename().replace_extension(".tsx");
}

std::string render_sprites(const std::string& path, const Sprites& sprites) {
  const std::string format = format_of(path);
  if (format == ".svg") return *to_svg(sprites);
  if (format == ".png") return *to_png(sprites);
  if (format == ".tscn")
    return to_godot(sprites, is_standard_output(path) ? "" : path_of(path).stem().string());
  if (format == matter_format) return to_matter(sprites);
  if (format == ".tsx") return *to_tileset(sprites, tileset_path(path, sprites));
  return to_json(sprites);
}

std::string describe_sprites(const Sprites& sprites) {
  ShapeCounts counts;
  std::size_t frames = 0;
  std::size_t empty_frames = 0;
  for (const SpriteSheet& sheet : sprites.sheets) {
    for (const SpriteFrame& frame : sheet.frames) {
      const Geometry& shapes = frame.geometry;
      counts.add(shapes);
      ++frames;
      if (shapes.contours().empty() && shapes.polygons().empty() && shapes.chains().empty() &&
          shapes.triangles().empty())
        ++empty_frames;
    }
  }
  std::string lists = counts.describe();
  if (!lists.empty()) lists.resize(lists.rfind(','));
  return fmt::format("{} in {}, {} of them empty\n{}\n", counted(frames, "frame"),
                     counted(sprites.sheets.size(), "image"), empty_frames, lists);
}

}  // namespace

Status SpritesCommand::run() const {
  const ThreadAllowance allowance(bake.engine_options.threads);
  ThreadedEngine engine(bake.engine_options);
  Stopwatch stopwatch;
  const bool shows_frames = std::ranges::any_of(bake.outputs, is_picture);
  Sprites sprites =
      *read_sprites(engine, paths_of(inputs), {bake.image_options, grid, path_of(atlas), shows_frames});
  const double read_time = stopwatch.lap();
  if (sprites.sheets.empty() && sprites.failures.size() == 1) return sprites.failures[0];
  for (const Status& failure : sprites.failures) say("isohull: {}\n", failure.message());
  const std::string failed = fmt::format("{} of {} files failed", sprites.failures.size(),
                                         sprites.failures.size() + sprites.sheets.size());
  if (sprites.sheets.empty()) return {ErrorCode::io, failed};

  std::vector<std::string> pictures;
  pictures.reserve(sprites.pictures.size());
  for (const std::filesystem::path& picture : sprites.pictures) pictures.push_back(picture.string());
  if (const std::string clash = Inputs(pictures).clash_with(bake.outputs); !clash.empty())
    return {ErrorCode::invalid_argument, clash};

  stopwatch.lap();
  for (int round = 0; round < bake.repeat; ++round)
    bake_sprites(engine, sprites, bake.options).throw_if_failed();
  const double bake_time = stopwatch.lap() / bake.repeat;
  write_outputs(bake.outputs, [&](const std::string& path) {
    return render_sprites(path, sprites);
  }).throw_if_failed();
  const std::string times = describe_times(read_time, bake_time, stopwatch.lap(), engine);
  say("{}{}{}", describe_sprites(sprites), times, Notes().add_sprites(sprites, bake.image_options).text());
  if (sprites.failures.empty()) return {};
  return {ErrorCode::io, failed + "; the others were done"};
}

}  // namespace isohull::cli
