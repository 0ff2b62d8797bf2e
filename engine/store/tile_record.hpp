// What a world file holds for one tile.
#pragma once

#include <map>
#include <optional>

#include "debris/debris_codec.hpp"
#include "isohull/tile.hpp"
#include "store/bytes.hpp"
#include "store/header.hpp"
#include "tiles/layers.hpp"

namespace isohull::detail::store {

inline constexpr std::size_t most_game_bytes = 16 << 20;

/// Sections by their four-letter tags. Those that this version does not know are carried along, and so
/// are planes that were read packed.
class TileRecord {
 public:
  static constexpr std::string_view samples = "SMPL";
  static constexpr std::string_view materials = "MATL";
  static constexpr std::string_view shapes = "SHAP";
  static constexpr std::string_view game = "GAME";
  static constexpr std::string_view debris = "DBRS";
  static constexpr std::string_view tag_of(Layer layer) {
    constexpr std::array<std::string_view, all_layers.size()> tags{"COLR", "DAMG", "MARK"};
    return tags[static_cast<std::size_t>(layer)];
  }

  /// Far more than the shapes of a checkerboard take.
  static std::uint64_t most_bytes(int tile_size) {
    return most_game_bytes + wire::most_debris_list_bytes +
           128 * static_cast<std::uint64_t>((tile_size + 1) * (tile_size + 1));
  }

  TileRecord() = default;
  TileRecord(Reader content, int tile_size);
  /// Its block, and if it holds the debris of the whole world, a spare.
  std::string to_blocks(FileKind kind, int tile_size) const;

  /// Null if there is no such section.
  const std::string* find(std::string_view tag) const;
  void set(std::string_view tag, std::string content) { sections_[std::string(tag)] = std::move(content); }
  void remove(std::string_view tag) { sections_.erase(std::string(tag)); }
  bool is_empty() const { return sections_.empty(); }
  bool has_colours() const { return find(tag_of(Layer::colours)) != nullptr; }
  /// Whether it holds only uniform samples and materials, and perhaps shapes.
  bool is_bare_and_uniform() const;

  std::optional<Tile> content(int tile_size) const;
  void set_content(const Tile& tile);
  void remove_content();

 private:
  std::string encode(FileKind kind, std::size_t side) const;

  std::map<std::string, std::string, std::less<>> sections_;
};

}  // namespace isohull::detail::store
