// Collision shapes for sprites: single files, folders, grids and atlases. Link isohull::io for these. See
// docs/art.md.
#pragma once

#include <vector>

#include "isohull/frames.hpp"
#include "isohull/io.hpp"

namespace isohull {

/// How deep folders, groups of layers, and the lists and objects of a JSON file may lie inside one another.
inline constexpr int max_nesting = 100;

struct SheetOptions {
  /// `Channel::automatic` here means alpha. `max_pixels` also limits the sum of a sheet's frames.
  ImageOptions image{};
  /// With neither a grid nor an atlas, a picture is one frame.
  std::optional<SpriteGrid> grid = std::nullopt;
  /// The JSON of TexturePacker or Aseprite, for a single picture. If that is given as an empty path, the
  /// atlas names it.
  std::filesystem::path atlas{};
  /// Without this, reading is quicker and a contact sheet is grey.
  bool keeps_colours = true;
};

struct SpriteFrame : FramePlace {
  /// No two frames that were read together have the same.
  std::string name;
  /// Relative to the top left of the upright, untrimmed frame. Empty until `bake_sprites`.
  Geometry geometry{};
};

struct SpriteSheet {
  std::filesystem::path file;
  Image image;
  std::optional<SpriteGrid> grid = std::nullopt;
  /// Those of a grid go row by row, and those of an atlas in its order.
  std::vector<SpriteFrame> frames{};
};

struct Sprites {
  std::vector<SpriteSheet> sheets;
  /// One for each file that could not be read, which it names.
  std::vector<Status> failures;
  /// Every picture that was asked for, even those that failed, so that a tool can take care not to replace
  /// one.
  std::vector<std::filesystem::path> pictures{};
};

/// Each path is a picture, an atlas named .json, or a folder, of which all pictures are read, in its
/// subfolders too. A bad file does not make the call fail: see `Sprites::failures`.
Result<Sprites> read_sprites(Engine& engine, std::span<const std::filesystem::path> paths,
                             const SheetOptions& options = {});

/// Bakes each frame alone, many at once. The level is each sheet's own unless the options set one.
Status bake_sprites(Engine& engine, Sprites& sprites, const Options& options = sprite_defaults);

// Each of these gives the content of a file.

std::string to_json(const Sprites& sprites);
/// Contact sheets: each frame with its shapes on top. Only the SVG has their names.
Result<std::string> to_svg(const Sprites& sprites);
Result<std::string> to_png(const Sprites& sprites);
/// As for a `Geometry`, with a body for each frame that has shapes.
std::string to_godot(const Sprites& sprites, std::string_view name);
std::string to_matter(const Sprites& sprites);
/// A Tiled tileset, whose tiles have the polygons as collision objects. It refers to the pictures from where
/// it will be saved, at `path`. Tiled cannot show rotated frames, or a picture that `was_turned` or
/// `was_cropped`.
Result<std::string> to_tileset(const Sprites& sprites, const std::filesystem::path& path);

}  // namespace isohull
