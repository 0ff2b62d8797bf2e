/// @file
/// What the command line says after a bake about likely mistakes, for other programs to say too.
#pragma once

#include <string>
#include <vector>

#include "isohull/sheets.hpp"

namespace isohull {

/// How an image was read, and what was found in it.
struct BakedImage {
  Channel channel = Channel::luma;      ///< As `Image::channel`.
  double level = 0;                     ///< As `Image::level`.
  bool has_solid = false;               ///< Whether any sample is solid.
  bool has_empty = false;               ///< Whether any is not.
  std::vector<std::string> warnings{};  ///< As `Image::warnings`.
  bool is_colourful = false;            ///< As `Image::is_colourful`.
};

/// Describes an image that was baked into that geometry. It seldom has to read many samples.
BakedImage describe_image(const Image& image, const Geometry& baked);

/// Whether a colour key or a list of indices decides what is solid, so that the level means nothing.
bool is_read_as_mask(const ImageOptions& reading);

/// How notes write an option.
enum class Spelling {
  flags,     ///< `--key corner`
  keywords,  ///< `key="corner"`
};

/// Collects lines that start with "warning: ", "note: " or "hint: ". Each call adds those that apply.
class Notes {
 public:
  /// It has no lines yet.
  explicit Notes(Spelling spelling = Spelling::flags) : spelling_(spelling) {}

  /// What was odd about a file.
  Notes& add_warnings(std::span<const std::string> warnings);
  /// The image's warnings, and advice if it was all solid, all empty, or in colour and cut by brightness.
  Notes& add_image(const BakedImage& image, const ImageOptions& reading);
  /// Advice if the smooth outline cuts the corners of hard-edged art. It may read all the samples.
  Notes& add_corners(const Image& image);
  /// Options that had no effect, and rings that stayed over `Options::max_points`.
  Notes& add_shapes(const Geometry& geometry);
  /// The same for baked sprites, and advice on their grids, their backgrounds and their costliest frame.
  Notes& add_sprites(const Sprites& sprites, const ImageOptions& reading);

  /// Without their ends.
  const std::vector<std::string>& lines() const { return lines_; }
  /// All the lines, each with its end.
  std::string text() const;

 private:
  void add_limits(const Options& options, std::size_t rings_over_max_points);
  void add_sides(const BakedImage& image, const ImageOptions& reading);
  void add_grid(const SpriteSheet& sheet);
  void add_backgrounds(const Sprites& sprites, const ImageOptions& reading, bool invert);
  std::string option(std::string_view name, std::string_view value = {}) const;

  Spelling spelling_;
  std::vector<std::string> lines_;
};

}  // namespace isohull
