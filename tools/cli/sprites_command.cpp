#include <fmt/format.h>

#include "output.hpp"
#include "output_names.hpp"
#include "paths.hpp"
#include "reading.hpp"
#include "threaded_engine.hpp"

namespace isohull::cli {
namespace {

std::string render_sprites(const std::string& path, const Sprites& sprites) {
  const std::string format = format_of(path);
  if (format == ".svg") return *to_svg(sprites);
  if (format == ".png") return *to_png(sprites);
  if (format == ".tscn") return to_godot(sprites, path_of(path).stem().string());
  if (format == matter_format) return to_matter(sprites);
  if (format == ".tsx") return *to_tileset(sprites, path_of(path));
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
                     counted(sprites.sheets.size(), "image"), empty_frames, lists, counts.notes());
}

/// Empty unless the grid leaves more of the picture than its margin and spacing explain.
std::string note_on_grid(const SpriteSheet& sheet) {
  if (!sheet.grid || sheet.frames.empty()) return "";
  const Rect last = sheet.frames.back().rect;
  const int right = last.x + last.width;
  const int bottom = last.y + last.height;
  const int slack = sheet.grid->margin + sheet.grid->spacing;
  const Field picture = sheet.image.field();
  if (picture.width() <= right + slack && picture.height() <= bottom + slack) return "";
  return fmt::format(
      "note: {} is {} x {} px, and the grid ends at {} x {}; check --grid, --margin and --spacing\n",
      sheet.file.string(), picture.width(), picture.height(), right, bottom);
}

/// One dithered picture in a folder can have more shapes than all the others.
std::string note_on_costliest_frame(const Sprites& sprites) {
  constexpr std::size_t many_polygons = 100;
  const SpriteFrame* costliest = nullptr;
  std::size_t most = many_polygons;
  for (const SpriteSheet& sheet : sprites.sheets) {
    for (const SpriteFrame& frame : sheet.frames) {
      if (frame.geometry.polygons().size() <= most) continue;
      most = frame.geometry.polygons().size();
      costliest = &frame;
    }
  }
  if (costliest == nullptr) return "";
  return fmt::format(
      "note: frame \"{}\" has {} polygons; --min-area, --epsilon and --max-points give fewer\n",
      costliest->name, most);
}

/// Advice if some pictures have no background, or if none has anything else.
std::string hint_on_sides(const Sprites& sprites, const BakeCommand& command) {
  std::vector<const SpriteSheet*> full;
  bool has_solid = false;
  for (const SpriteSheet& sheet : sprites.sheets) {
    const BakedImage sides = sides_of(sheet.image, command.options.invert);
    has_solid |= sides.has_solid;
    if (!sides.has_empty) full.push_back(&sheet);
  }
  if (!has_solid)
    return reading_hint_for(sides_of(sprites.sheets[0].image, command.options.invert), command.image_options);
  if (full.empty() || command.options.invert) return "";
  const std::string pictures =
      full[0]->file.string() +
      (full.size() == 1 ? " has" : fmt::format(" and {} more have", full.size() - 1));
  constexpr std::string_view outcome = "so each frame there is its whole rectangle";
  if (command.image_options.key)
    return fmt::format("hint: {} no pixel of the colour of --key, {}\n", pictures, outcome);
  if (full[0]->image.channel() != Channel::alpha) return "";
  return fmt::format(
      "hint: {} no transparency, {}; --key corner leaves out a background colour, and --channel luma reads a "
      "mask\n",
      pictures, outcome);
}

std::string advise_on(const Sprites& sprites, const BakeCommand& command) {
  std::string text;
  for (const SpriteSheet& sheet : sprites.sheets) {
    for (const std::string& warning : sheet.image.warnings())
      text += fmt::format("warning: {}: {}\n", sheet.file.string(), warning);
    text += note_on_grid(sheet);
  }
  return text + note_on_costliest_frame(sprites) + hint_on_sides(sprites, command);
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
  say("{}{}{}", describe_sprites(sprites), times, advise_on(sprites, bake));
  if (sprites.failures.empty()) return {};
  return {ErrorCode::io, failed + "; the others were done"};
}

}  // namespace isohull::cli
