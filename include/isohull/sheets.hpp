/// @file
/// Cutting an image into named frames by a grid or an atlas, and baking those. For files, see sprites.hpp.
#pragma once

#include "isohull/frames.hpp"
#include "isohull/image.hpp"

namespace isohull {

/// One frame of a sheet, with its shapes.
struct SpriteFrame : FramePlace {
  /// No two frames that were read together have the same.
  std::string name;
  /// Relative to the top left of the upright, untrimmed frame. Empty until `bake_sprites`.
  Geometry geometry{};
};

/// One image and its frames.
struct SpriteSheet {
  /// Empty for an image that is in memory.
  std::filesystem::path file;
  Image image;
  std::optional<SpriteGrid> grid = std::nullopt;
  /// Those of a grid go row by row, and those of an atlas in its order.
  std::vector<SpriteFrame> frames{};
  /// By how much the atlas says that the packer scaled the art. Shapes are in the image's own px.
  double scale = 1;
};

/// What `cut_sheet` or `read_sprites` found.
struct Sprites {
  std::vector<SpriteSheet> sheets;
  /// One for each file that could not be read, which it names.
  std::vector<Status> failures;
  /// Every image that was asked for, even those that failed, so that a tool can take care not to replace
  /// one.
  std::vector<std::filesystem::path> pictures{};
};

/// JSON that is already parsed, in whatever form your parser keeps it. What its calls throw is passed on.
class Document {
 public:
  /// Names one value, in any way that suits you.
  using Node = const void*;
  /// What a value is. True and false are the numbers 1 and 0.
  enum class Kind { number, text, list, object, other };
  /// An item of a list, or a member of an object.
  struct Entry {
    std::string key;  ///< It does not matter in a list.
    Node node;        ///< Its value.
  };

  virtual ~Document() = default;

  /// The outermost value.
  virtual Node root() const = 0;
  /// The calls below are made only for a value of their kind.
  virtual Kind kind(Node node) const = 0;
  /// The value of a number.
  virtual double number(Node node) const = 0;
  /// The value of a text, in UTF-8.
  virtual std::string text(Node node) const = 0;
  /// Nothing if it is missing or null. The key lives as long as the program.
  virtual std::optional<Node> member(Node object, std::string_view key) const = 0;
  /// Of a list or an object, in the order in which they were written.
  virtual std::vector<Entry> entries(Node node) const = 0;
};

/// How `cut_sheet` finds frames. With neither a grid nor an atlas, the image is one frame.
struct SheetCut {
  /// A whole image has this name, and the frames of a grid have their number after it.
  std::string name{};
  /// Frames of one size.
  std::optional<SpriteGrid> grid = std::nullopt;
  /// The JSON of TexturePacker or Aseprite.
  const Document* atlas = nullptr;
  /// The name of the image's file, which chooses among an atlas's textures if it has several.
  std::string texture{};
  /// The most pixels that the atlas's frames may have together.
  std::uint64_t max_pixels = max_frame_pixels;
};

/// Finds the frames of one image. An atlas that is not understood or does not fit the image gives
/// `ErrorCode::corrupt`. It can also fail as `grid_frames` does.
Result<Sprites> cut_sheet(const Image& image, const SheetCut& cut = {});

/// Bakes each frame alone, many at once. The level is each sheet's own unless the options set one.
/// `materials`, if given, takes the place of each sheet's own. It fails as `bake_frames` does.
Status bake_sprites(Engine& engine, Sprites& sprites, const Options& options = sprite_defaults,
                    const Field& materials = {}, const Cancellation* cancellation = nullptr);

}  // namespace isohull
