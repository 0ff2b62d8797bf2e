#include <fmt/format.h>

#include "output.hpp"
#include "output_names.hpp"
#include "paths.hpp"
#include "running.hpp"

namespace isohull::cli {
namespace {

std::string render_sprites(const std::string& path, const Sprites& sprites) {
  const std::string format = format_of(path);
  if (format == ".svg") return *to_svg(sprites);
  if (format == ".png") return *to_png(sprites);
  if (format == ".tscn") return to_godot(sprites, std::filesystem::path(path).stem().string());
  if (format == matter_format) return to_matter(sprites);
  if (format == ".tsx") return *to_tileset(sprites, path);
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
  return fmt::format("{} in {}, {} of them empty\n{}\n{}", counted(frames, "frame"),
                     counted(sprites.sheets.size(), "picture"), empty_frames, lists, counts.notes());
}

/// Warnings, and advice about the first picture that seems to be read wrongly.
std::string advise_on(const Sprites& sprites, const Options& options) {
  std::string text;
  std::vector<const SpriteSheet*> opaque;
  for (const SpriteSheet& sheet : sprites.sheets) {
    for (const std::string& warning : sheet.image.warnings())
      text += fmt::format("warning: {}: {}\n", sheet.file.string(), warning);
    if (sheet.image.channel() == Channel::alpha && !sides_of(sheet.image, options.invert).has_empty)
      opaque.push_back(&sheet);
    if (!sheet.grid || sheet.frames.empty()) continue;
    const Rect last = sheet.frames.back().rect;
    const int slack = sheet.grid->margin + sheet.grid->spacing;
    const Field picture = sheet.image.field();
    if (picture.width() > last.x + last.width + slack || picture.height() > last.y + last.height + slack) {
      text += fmt::format(
          "note: {} is {} x {} px, and the grid ends at {} x {}; check --grid, --margin and --spacing\n",
          sheet.file.string(), picture.width(), picture.height(), last.x + last.width, last.y + last.height);
    }
  }
  if (opaque.empty()) return text;
  return text + fmt::format(
                    "hint: {}{} no transparency, so each frame there is its whole rectangle; --key corner "
                    "leaves out a background colour\n",
                    opaque[0]->file.string(),
                    opaque.size() == 1 ? " has" : fmt::format(" and {} more have", opaque.size() - 1));
}

}  // namespace

Status SpritesCommand::run() const {
  const ThreadAllowance allowance(bake.engine_options.threads);
  Engine engine(bake.engine_options);
  Stopwatch stopwatch;
  const bool shows_frames = std::ranges::any_of(bake.outputs, is_picture);
  const std::vector<std::filesystem::path> paths(inputs.begin(), inputs.end());
  Sprites sprites = *read_sprites(engine, paths, {bake.image_options, grid, atlas, shows_frames});
  const double read_time = stopwatch.lap();
  if (sprites.sheets.empty() && sprites.failures.size() == 1) return sprites.failures[0];
  for (const Status& failure : sprites.failures) say("isohull: {}\n", failure.message());
  const std::string failed = fmt::format("{} of {} files failed", sprites.failures.size(),
                                         sprites.failures.size() + sprites.sheets.size());
  if (sprites.sheets.empty()) return {ErrorCode::io, failed};

  std::vector<std::string> pictures;
  pictures.reserve(sprites.sheets.size());
  for (const SpriteSheet& sheet : sprites.sheets) pictures.push_back(sheet.file.string());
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
  say("{}{}{}", describe_sprites(sprites), times, advise_on(sprites, bake.options));
  if (sprites.failures.empty()) return {};
  return {ErrorCode::io, failed + "; the others were done"};
}

}  // namespace isohull::cli
