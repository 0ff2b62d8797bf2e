/// @file
/// Collision shapes for sprites: single files, folders, grids and atlases. Link isohull::io for these. See
/// docs/art.md. Any number of threads may call these functions at once, each with its own engine.
#pragma once

#include <vector>

#include "isohull/io.hpp"
#include "isohull/sheets.hpp"

namespace isohull {

/// How deep folders, groups of layers, and the lists and objects of a JSON file may lie inside one another.
inline constexpr int max_nesting = 100;

/// How `read_sprites` reads images, and cuts them into frames.
struct SheetOptions {
  /// `Channel::automatic` here means alpha. `max_pixels` also limits the sum of a sheet's frames.
  ImageOptions image{};
  /// With neither a grid nor an atlas, an image is one frame.
  std::optional<SpriteGrid> grid = std::nullopt;
  /// An atlas of TexturePacker, Aseprite, libGDX, Spine or Starling, for a single image. If that is given as
  /// an empty path, the atlas names it.
  std::filesystem::path atlas{};
  /// Without this, reading is quicker and a contact sheet is grey.
  bool keeps_colours = true;
  /// The text itself, in place of the file `atlas`. The images that it names are in the working folder.
  std::string atlas_text{};
};

/// Reads images and finds their frames, on the engine's threads. Each path is an image, an atlas (.json,
/// .atlas or .xml), or a folder, of which all images are read, in its subfolders too. A bad file does not
/// make the call fail: see `Sprites::failures`. Options that are out of range or do not go together give
/// `ErrorCode::invalid_argument`, and over `max_frames` frames give `ErrorCode::too_large`.
Result<Sprites> read_sprites(Engine& engine, std::span<const std::filesystem::path> paths,
                             const SheetOptions& options = {});

/// The same for an image that is already in memory, as `cut_sheet` does. Of `options.image`, only
/// `max_pixels` counts.
Result<Sprites> read_sprites(const Image& image, std::string_view file_name,
                             const SheetOptions& options = {});

/// The content of a JSON file, with each frame's name, place and shapes. Like the functions below, it writes
/// nothing: pass the result to `write_file`.
std::string to_json(const Sprites& sprites);
/// A contact sheet: each frame with its name, and its shapes on top. Frames that are too large for one give
/// `ErrorCode::too_large`.
Result<std::string> to_svg(const Sprites& sprites);
/// The same as a PNG, without the names.
Result<std::string> to_png(const Sprites& sprites);
/// Where the name of each frame would start in that PNG, with its width as 1.
std::vector<Point> name_places(const Sprites& sprites);
/// A Godot 4 scene, with a body for each frame that has shapes.
std::string to_godot(const Sprites& sprites, std::string_view name);
/// The JSON of PhysicsEditor, with a body for each frame that has shapes.
std::string to_matter(const Sprites& sprites);
/// A Tiled tileset, whose tiles have the polygons as collision objects. It refers to the images from where
/// it will be saved, at `path`. Tiled cannot show rotated frames, or an image that `was_turned` or
/// `was_cropped`. Those give `ErrorCode::unsupported`.
Result<std::string> to_tileset(const Sprites& sprites, const std::filesystem::path& path);

}  // namespace isohull
