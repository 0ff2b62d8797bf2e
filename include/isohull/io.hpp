/// @file
/// Images in, and geometry out in the formats of docs/formats.md. Link isohull::io for these. Any number of
/// threads may call these functions at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isohull/engine.hpp"
#include "isohull/field.hpp"
#include "isohull/geometry.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// Which part of a pixel is the sample. `automatic` takes alpha if any pixel is not opaque, and else luma.
/// `index` is a pixel's place in the palette, or in a grey image, its value. `key` is what
/// `ImageOptions::key` gives.
enum class Channel { automatic, alpha, luma, red, green, blue, index, key };

/// "auto", "alpha", "luma", "red", "green", "blue", "index" or "key".
std::string_view name(Channel channel);

/// The colour of an image's background.
struct ColourKey {
  /// As 0xRRGGBB. Unset: the colour of the top left pixel.
  std::optional<std::uint32_t> rgb = std::nullopt;
};

/// How `read_image` turns a file's pixels into samples.
struct ImageOptions {
  Channel channel = Channel::automatic;
  /// In the file's own values. Unset: half of its maximum; for floats, 0.5 if all are at least 0 and under 2,
  /// and else 0; for indices, 0.5.
  std::optional<double> level = std::nullopt;
  /// The size of a file of raw samples, in px. Files with a header do not need it.
  int raw_width = 0;
  int raw_height = 0;
  /// A file that claims more pixels is refused before anything is decoded.
  std::uint64_t max_pixels = std::uint64_t{1} << 32;
  /// Makes that colour 0 and every other 255, or as opaque as its pixel is. It takes the place of `channel`.
  std::optional<ColourKey> key = std::nullopt;
  /// Makes these indices 255 and all others 0. It implies `Channel::index`.
  std::vector<int> solid_indices{};
  /// Samples of this value are empty, as are those of the file's own no-data value.
  std::optional<double> no_data = std::nullopt;
  /// Gives what a file cut to this rectangle would. It must lie within the upright image.
  std::optional<Rect> crop = std::nullopt;
  /// An image of the same size, whose palette indices, or else grey values, are the samples' materials.
  std::filesystem::path materials{};
  /// The opposite of `solid_indices`: makes these 0 and all others 255. Unlike a level among the indices
  /// themselves, it leaves each edge midway between two pixels.
  std::vector<int> empty_indices{};
};

/// Where an image lies on a map.
struct Georeference {
  Point origin;       ///< The place of its top left corner.
  Point right{1, 0};  ///< One pixel to the right, in the map's units.
  Point down{0, 1};   ///< One pixel down.
  int epsg = 0;       ///< The EPSG code of the map's coordinate system, or 0 if it has none.

  /// Where a place in the image is on the map.
  Point to_map(Point pixels) const;
};

namespace detail {
struct ImageData;
}

/// One channel of a decoded file. Copies share the samples. It never changes, so any number of threads may
/// read it at once.
class Image {
 public:
  /// Copies `width * height` samples, row by row, such as those of `World::read`. Their level is 127.5. Any
  /// other count gives `ErrorCode::invalid_argument`.
  static Result<Image> from_samples(int width, int height, std::span<const std::uint8_t> samples);
  /// Copies a field of any type. Unless a level is given, it is what `ImageOptions::level` says for a file. A
  /// field or a level that a bake would refuse gives the same error.
  static Result<Image> from_field(const Field& field, std::optional<double> level = std::nullopt);

  /// The samples. Valid while any copy of the image lives. If samples have the file's no-data value, all are
  /// floats and those are NaN.
  Field field() const;
  /// The level that suits the samples. Use it as `Options::level`.
  double level() const;
  /// The channel that was taken; never `automatic`.
  Channel channel() const;
  /// Whether the file stores the image on its side or mirrored. The samples are always upright.
  bool was_turned() const;
  /// Whether `ImageOptions::crop` left out a part of the file.
  bool was_cropped() const;
  /// Whether `Channel::automatic` took the luma of an opaque image in colour, which is seldom what is
  /// meant.
  bool is_colourful() const;
  /// Whether the samples have only two values and a square corner, which `OutlineStyle::smooth` would cut. It
  /// reads them all.
  bool is_hard_edged() const;
  /// The uint8 field of `ImageOptions::materials`, if that was set.
  std::optional<Field> materials() const;
  /// Where the image lies on a map, if it is from a GeoTIFF that says so.
  std::optional<Georeference> georeference() const;
  /// What was odd about the file, such as damage that may be harmless. Pixels that are known to be lost are
  /// an error instead.
  std::span<const std::string> warnings() const;
  /// The same image as a World takes it: uint8 samples. Other depths are scaled so that their level becomes
  /// 127.5 and no sample changes side. Pass the world's `Options::invert`.
  Image to_bytes(bool invert = false) const;

 private:
  friend struct detail::ImageData;
  explicit Image(std::shared_ptr<const detail::ImageData> data) : data_(std::move(data)) {}
  std::shared_ptr<const detail::ImageData> data_;
};

/// Reads PNG, JPEG, TIFF, BMP, TGA, GIF, WebP, QOI, OpenEXR, NumPy's arrays, PBM, PGM or PPM, told apart by
/// content, an SRTM file named .hgt, or raw samples. The path "-" means standard input.
///
/// A file that cannot be read gives `ErrorCode::io`, one that is damaged or no image `ErrorCode::corrupt`,
/// and one of a kind that this build cannot decode `ErrorCode::unsupported`. One over
/// `ImageOptions::max_pixels` or `max_field_side` gives `ErrorCode::too_large`, and options that do not suit
/// it give `ErrorCode::invalid_argument`.
Result<Image> read_image(const std::filesystem::path& path, const ImageOptions& options = {});

/// Bakes the image's field, with its materials, at the image's level unless the options set one. It fails as
/// `Engine::bake` does.
Result<Geometry> bake(const Image& image, Options options = {});
/// The same on an engine of yours, into `out`.
Status bake(Engine& engine, const Image& image, Options options, Geometry& out);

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

/// An SVG picture of the geometry, over `backdrop` if there is one. That is stretched over the geometry's
/// area. The SVG holds a smaller copy of one that takes over 6 MB.
std::string to_svg(const Geometry& geometry, const Image* backdrop = nullptr);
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
