// Where the frames of a sheet are, and their names. All of this throws a Failure.
#pragma once

#include <unordered_map>

#include "isohull/sheets.hpp"

namespace isohull::detail {

/// One picture of an atlas.
struct AtlasPage {
  /// As the atlas writes it. Empty if it does not name it.
  std::string picture;
  std::vector<SpriteFrame> frames{};
  double scale = 1;
};

std::vector<AtlasPage> read_atlas(const Document& atlas);

/// A number that is written as text: digits, with or without a sign and a point. It is the same in any
/// locale.
std::optional<double> decimal_of(std::string_view text);

/// `cut_sheet` for an atlas that is already read.
Sprites cut_by_pages(const Image& image, const SheetCut& cut, std::vector<AtlasPage> pages);

/// Of several pages, keeps those of the picture whose file has that name.
void keep_pages_of(std::string_view picture, std::vector<AtlasPage>& pages);

/// The frames of an atlas if there are any, or else of the grid, or else the whole image.
SpriteSheet make_sheet(const Image& image, const std::string& name, const std::optional<SpriteGrid>& grid,
                       std::optional<std::vector<SpriteFrame>> atlas_frames, std::uint64_t max_pixels);

class UniqueNames {
 public:
  /// The name, or if it was taken before, the name with -2, -3 and so on after it.
  std::string take(const std::string& wanted);

 private:
  /// For each name that is taken, the last number that was tried after it.
  std::unordered_map<std::string, int> last_number_;
};

}  // namespace isohull::detail
