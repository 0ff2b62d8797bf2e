// Where the frames of a sheet are, and their names. All of this throws a Failure.
#pragma once

#include <unordered_map>

#include "isohull/sheets.hpp"

namespace isohull::detail {

/// One picture of an atlas.
struct AtlasPage {
  /// As the atlas writes it. Empty if it does not name it.
  std::string picture;
  std::vector<SpriteFrame> frames;
};

std::vector<AtlasPage> read_atlas(const Document& atlas);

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
