// Images in, JSON and SVG out. Link isohull::io for these.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "isohull/field.hpp"
#include "isohull/geometry.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// Which part of a pixel is the sample. `automatic` takes alpha if any pixel is not opaque, and else luma.
enum class Channel { automatic, alpha, luma, red, green, blue };

/// "auto", "alpha", "luma", "red", "green" or "blue".
std::string_view name(Channel channel);

struct ImageOptions {
  Channel channel = Channel::automatic;
  /// A file that claims more pixels is refused before anything is decoded.
  std::uint64_t max_pixels = std::uint64_t{1} << 32;
};

struct ImageData;

/// One channel of a decoded file. Copies share the samples.
class Image {
 public:
  explicit Image(std::shared_ptr<const ImageData> data) : data_(std::move(data)) {}

  /// Valid while any copy of the image lives.
  Field field() const;
  /// Half of the file's largest possible value. Use it as `Options::level`.
  double level() const;
  /// The channel that was taken; never `automatic`.
  Channel channel() const;
  /// The same picture as a World takes it: uint8 samples, scaled so that the level is 127.5.
  Image to_bytes() const;

 private:
  friend struct ImageData;
  std::shared_ptr<const ImageData> data_;
};

/// Reads PNG or PGM, told apart by content. The path "-" means standard input.
Result<Image> read_image(const std::filesystem::path& path, const ImageOptions& options = {});

/// The lists that the bake was asked for, as docs/formats.md describes.
std::string to_json(const Geometry& geometry);

/// A picture of the geometry, over `backdrop` if there is one.
std::string to_svg(const Geometry& geometry, const Image* backdrop = nullptr);

/// Replaces the file in one step, so that a failure leaves an existing one as it was.
Status write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace isohull
