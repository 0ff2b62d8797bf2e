/// @file
/// Images in, and geometry out in the formats of docs/formats.md. Link isohull::io for these. Any number of
/// threads may call these functions at once.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "isohull/image.hpp"
#include "isohull/recipe.hpp"

namespace isohull {

/// Reads PNG, JPEG, TIFF, BMP, TGA, GIF, WebP, QOI, OpenEXR, NumPy's arrays, PBM, PGM or PPM, told apart by
/// content, an SRTM file named .hgt, or raw samples. The path "-" means standard input.
///
/// A file that cannot be read gives `ErrorCode::io`, one that is damaged or no image `ErrorCode::corrupt`,
/// and one of a kind that this build cannot decode `ErrorCode::unsupported`. One over
/// `ImageOptions::max_pixels` or `max_field_side` gives `ErrorCode::too_large`, and options that do not suit
/// it give `ErrorCode::invalid_argument`.
Result<Image> read_image(const std::filesystem::path& path, const ImageOptions& options = {});

/// The same for the bytes of a file. Formats that are told by their name cannot be read this way.
Result<Image> decode_image(std::span<const std::byte> file, const ImageOptions& options = {});

/// Reads a file as `ImageOptions::materials` would, into a uint8 image. It fails as `read_image` does.
Result<Image> read_materials(const std::filesystem::path& path);

/// Reads a recipe's JSON, which may have comments, and the pictures that it names, relative to its folder.
/// The path "-" means standard input. Text that is not JSON gives `ErrorCode::corrupt`. It can also fail as
/// `read_image` and `Recipe::from_document` do.
Result<Recipe> read_recipe(const std::filesystem::path& path);
/// The same for JSON in memory, whose pictures are relative to `folder`.
Result<Recipe> parse_recipe(std::string_view json, const std::filesystem::path& folder = {});

/// The content of a JSON file, with the lists that the bake was asked for, in px. Like the functions below,
/// it writes nothing: pass the result to `write_file`.
std::string to_json(const Geometry& geometry);
/// The same lists as GeoJSON. `name` becomes the layer's name.
std::string to_geojson(const Geometry& geometry, std::string_view name = {});
/// The same in a map's coordinates, in place of pixels.
std::string to_geojson(const Geometry& geometry, std::string_view name, const Georeference& place);
/// A TMX map. `image_path` is UTF-8, relative to the map's folder, and becomes an image layer.
std::string to_tiled(const Geometry& geometry, std::string_view image_path = {});
/// The same with the image inside the map. Use it for one that `was_turned` or `was_cropped`, which Tiled
/// would show as stored.
std::string to_tiled_with_image(const Geometry& geometry, const Image& image);
/// The same as `to_tiled`, in Tiled's JSON format, .tmj.
std::string to_tiled_json(const Geometry& geometry, std::string_view image_path = {});
/// A Godot 4 scene, .tscn, of one static body. It has the polygons, or without those, the contours as hollow
/// outlines.
std::string to_godot(const Geometry& geometry, std::string_view name);
/// The polygons as one body in the JSON of PhysicsEditor, which Phaser's Matter physics reads.
std::string to_matter(const Geometry& geometry, std::string_view name);

/// A PNG of geometry is scaled down to at most this many px a side.
inline constexpr int largest_preview = 4096;
/// A small picture is enlarged by a whole factor, as far as this many px a side allow.
inline constexpr int usual_preview_side = 1024;

/// An SVG picture of the geometry, over `backdrop` if there is one. That is stretched over the geometry's
/// area. The SVG holds a smaller copy of one that takes over 6 MB.
std::string to_svg(const Geometry& geometry, const Image* backdrop = nullptr, int side = usual_preview_side);
/// The same picture as a PNG, of at most `largest_preview` px a side.
std::string to_png(const Geometry& geometry, const Image* backdrop = nullptr);

/// The samples of `Image::to_bytes`, as a grey PNG. It is empty if there are none, or a side is over
/// 1,000,000 px.
std::string to_png(const Image& image);
/// The same samples as a binary PGM.
std::string to_pgm(const Image& image);

/// The bytes of a file. The path "-" means standard input. A failure is `ErrorCode::io`, and names the file.
Result<std::string> read_whole_file(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure or a crash leaves an existing one as it was. A failure is
/// `ErrorCode::io`, and names the file.
Status write_file(const std::filesystem::path& path, std::string_view content);

/// `write_file` in two steps, so that several files can be written before any is replaced. New content waits
/// beside its file until `commit` puts it in place. A link keeps pointing at the file. It serves one thread
/// at a time.
class StagedFile {
 public:
  /// Nothing is staged yet.
  StagedFile() = default;
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  /// Removes content that was not committed.
  ~StagedFile();

  /// Writes the content beside the file, or to a device or a pipe, at once. Call it only once. A failure is
  /// `ErrorCode::io`.
  Status write(const std::filesystem::path& path, std::string_view content);
  /// Puts the content in place. Call it only if `write` succeeded. A failure is `ErrorCode::io`.
  Status commit();

 private:
  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
};

/// For a process that is about to end, as after Ctrl-C. It removes the files that any thread is still
/// writing, except partial worlds that can be resumed, and no new ones can be started. Call it from a thread,
/// not from a signal handler.
void discard_unfinished_files();

}  // namespace isohull
