/// @file
/// What is solid in a picture: the one rule for channels, colour keys, no-data and levels. It works on
/// memory and needs no image library. To read files, see io.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isohull/engine.hpp"

namespace isohull {

/// Which part of a pixel is the sample. `automatic` takes alpha if any pixel is not opaque, and else luma.
/// `index` is a pixel's place in the palette, or in a grey image, its value. `key` is what
/// `ImageOptions::key` gives.
enum class Channel { automatic, alpha, luma, red, green, blue, index, key };

/// "auto", "alpha", "luma", "red", "green", "blue", "index" or "key".
std::string_view name(Channel channel);
/// The channel of that name. Any other word, and "key", give `ErrorCode::invalid_argument`.
Result<Channel> parse_channel(std::string_view word);

/// The colour of an image's background.
struct ColourKey {
  /// As 0xRRGGBB. Unset: the colour of the top left pixel.
  std::optional<std::uint32_t> rgb = std::nullopt;
};

/// Takes "corner", or six or three hex digits, which may follow # or 0x. Other text gives
/// `ErrorCode::invalid_argument`.
Result<ColourKey> parse_colour_key(std::string_view text);

/// How pixels become samples, whether they are in a file or in memory.
struct ImageOptions {
  Channel channel = Channel::automatic;
  /// In the picture's own values. Unset: half of white, or for indices 0.5. Where nothing says what white is,
  /// the values tell the level, as docs/formats.md describes. If they do not, reading gives
  /// `ErrorCode::invalid_argument`.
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
  /// For a file: an image of the same size, whose palette indices, or else grey values, are the samples'
  /// materials.
  std::filesystem::path materials{};
  /// The opposite of `solid_indices`: makes these 0 and all others 255. Unlike a level among the indices
  /// themselves, it leaves each edge midway between two pixels.
  std::vector<int> empty_indices{};
  /// Also keeps the picture's colours, for a world or a contact sheet.
  bool keeps_colours = false;
  /// Stops the reading, which then gives `ErrorCode::cancelled`.
  const Cancellation* cancellation = nullptr;
};

/// The options as `--channel index` means them: without a level or a list, every index but 0 is solid.
ImageOptions indices_as_mask(ImageOptions options);
/// The options as sprites and tiles are read: by alpha, even if it is opaque, unless they choose otherwise.
ImageOptions alpha_by_default(ImageOptions options);

/// A borrowed array of pixels. Channel c of pixel (x, y) is `values[y * row_stride + x * pixel_stride + c *
/// channel_stride]`. The same values give the same shapes, whatever their type.
struct Pixels {
  /// The first channel of the top left pixel.
  const void* values = nullptr;
  /// What `values` points at.
  SampleType type = SampleType::uint8;
  int width = 0;   ///< In px.
  int height = 0;  ///< In px.
  /// 1 for grey, 2 for grey and alpha, 3 for RGB and 4 for RGBA.
  int channels = 1;
  /// Strides count values, not bytes, and may be 0 or negative. Unset: rows without padding.
  std::optional<std::ptrdiff_t> row_stride = std::nullopt;
  /// Unset: `channels`.
  std::optional<std::ptrdiff_t> pixel_stride = std::nullopt;
  /// From red to green, for example.
  std::ptrdiff_t channel_stride = 1;
  /// The value of white and of opaque, such as 255 for a decoded file of 8 bits. With 0, the values tell it.
  double white = 0;
  /// Takes the place of `values` and the strides, for pixels that are not in memory. It copies row `y`,
  /// without padding. It may be asked for any row, and more than once.
  std::function<void(int y, std::span<std::byte> row)> copy_row{};
};

/// `alpha_by_default` for an array. One of a single channel is its own samples.
ImageOptions alpha_by_default(ImageOptions options, const Pixels& pixels);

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

/// One channel of a picture, with its level. Copies share the samples. It never changes, so any number of
/// threads may read it at once.
class Image {
 public:
  /// Copies `width * height` samples, row by row, such as those of `World::read`. Their level is 127.5. Any
  /// other count gives `ErrorCode::invalid_argument`.
  static Result<Image> from_samples(int width, int height, std::span<const std::uint8_t> samples);
  /// Copies a field of any type. Unless a level is given here or by the field, it is that of a file of such
  /// samples. A field or a level that a bake would refuse gives the same error.
  static Result<Image> from_field(const Field& field, std::optional<double> level = std::nullopt);
  /// Takes the samples from pixels in memory. A size, a count of channels or options that do not suit them
  /// give `ErrorCode::invalid_argument`, and a side over `max_field_side` gives `ErrorCode::too_large`.
  static Result<Image> from_pixels(const Pixels& pixels, const ImageOptions& options = {});
  /// The same without a copy, where the samples are one of the channels as it is. The pixels must outlive
  /// the image and those made from it, and must not change.
  static Result<Image> view_of(const Pixels& pixels, const ImageOptions& options = {});

  /// The samples, with `level` as their own. Valid while any copy of the image lives. If samples have the
  /// file's no-data value, all are floats and those are NaN.
  Field field() const;
  /// The level that suits the samples.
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

/// Bakes the image's field, with its materials, at the image's level unless the options set one. It fails as
/// `Engine::bake` does.
Result<Geometry> bake(const Image& image, const Options& options = {});
/// The same on an engine of yours, into `out`.
Status bake(Engine& engine, const Image& image, const Options& options, Geometry& out,
            const Cancellation* cancellation = nullptr);

}  // namespace isohull
