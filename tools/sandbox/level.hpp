// Where the ground comes from: an image or a world file, and the player's edits over it. Nothing is written
// to disk.
#pragma once

#include <isohull/world_file.hpp>
#include <map>

namespace sandbox {

class Level final : public isohull::TileSource, public isohull::TileSink {
 public:
  /// `map` is an image or a .ihw file. `materials` is empty, or for an image, one of the same size.
  Level(const std::filesystem::path& map, const std::filesystem::path& materials);

  const isohull::WorldOptions& options() const { return options_; }
  /// The part of the world that is worth seeing first.
  isohull::Rect region() const { return region_; }

  isohull::Result<isohull::Tile> read(isohull::TileCoord tile) override;
  isohull::Status write(isohull::TileCoord tile, const isohull::Tile& content) override;
  isohull::Result<std::vector<std::byte>> read_debris() override { return debris_; }
  std::span<const isohull::NamedMaterial> named_materials() const override;
  bool stores_debris() const override { return true; }
  isohull::Status write_debris(std::span<const std::byte> list) override;

 private:
  void open_world(const std::filesystem::path& path);
  void open_image(const std::filesystem::path& map, const std::filesystem::path& materials);

  isohull::WorldOptions options_;
  isohull::Rect region_;
  std::vector<std::byte> debris_;
  // It has one of these two.
  std::optional<isohull::WorldFile> file_;
  std::optional<isohull::World> picture_;
  std::map<std::pair<int, int>, isohull::Tile> edited_;
};

}  // namespace sandbox
