// The start of a world file: the root, which is all that a save overwrites, and then the settings.
#pragma once

#include "isohull/world_file.hpp"
#include "recipe/source.hpp"
#include "store/file_bytes.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail::store {

/// Raise this with any change that gives some tile other shapes. Files of another version are then rebuilt
/// from their samples.
inline constexpr std::uint32_t current_geometry = 3;

/// The format version whose settings hold a recipe. Files without one had an earlier version.
inline constexpr std::uint32_t recipe_format = 3;
/// The format version of every new file. It packs planes, and has taller pages.
inline constexpr std::uint32_t packed_format = 4;

/// A file stays of the kind that it was made as, so that its pages keep their numbers, and the release that
/// made it can still read it.
enum class FileKind : std::uint8_t { unpacked, packed };

struct Root {
  static constexpr std::size_t size = 48;

  /// That of the file's settings.
  std::uint32_t format = 0;
  std::uint32_t geometry_version = current_geometry;
  /// Bytes beyond this are from a save that did not finish.
  std::uint64_t length = 0;
  /// The latest directory block, or 0.
  std::uint64_t directory = 0;
  /// Not 0 only in a partial file.
  std::uint32_t pages_left = 0;
  /// How often it was saved to. With any, it holds what no generator or image can give back.
  std::uint32_t saves = 0;

  /// It throws for any damage, and if the file is shorter than the root says.
  static Root read(ByteSource& file);
  /// Nothing if its own bytes are damaged. It throws only for a newer format.
  static std::optional<Root> read_if_whole(ByteSource& file);
  void require_finished(const std::string& file_name) const;
  /// Makes all that it refers to durable first, so that a crash leaves either this root or the earlier one.
  void publish(ByteSink& file) const;
  std::string encode() const;
};

/// A checked plan, and the division of its tiles into pages, which are numbered row by row.
class Settings {
 public:
  static constexpr std::size_t most_bytes = 8192 + recipe::most_recipe_bytes;

  Settings(const WorldPlan& plan, std::string generator_name, std::optional<Recipe> recipe = std::nullopt,
           FileKind kind = FileKind::packed);
  static Settings decode(std::string_view bytes, std::uint32_t format, const std::string& file_name);
  std::string encode() const;
  /// The format version that `encode` writes.
  std::uint32_t format() const { return kind_ == FileKind::packed ? packed_format : oldest_format(); }
  FileKind kind() const { return kind_; }

  const WorldPlan& plan() const { return plan_; }
  const Layout& layout() const { return layout_; }
  const std::string& generator_name() const { return generator_name_; }
  const std::optional<Recipe>& recipe() const { return recipe_; }
  std::span<const NamedMaterial> materials() const {
    return recipe_ ? recipe_->materials() : std::span<const NamedMaterial>();
  }
  /// The same with one shard.
  Settings merged() const { return {{plan_.world, plan_.region, {}}, generator_name_, recipe_, kind_}; }

  std::uint32_t page_count() const { return static_cast<std::uint32_t>(pages_across_ * pages_down_); }
  std::uint32_t page_of(TileCoord tile) const;
  Range tiles_of(std::uint32_t page) const;
  Range region_tiles() const { return layout_.tiles_of(Range::of(plan_.region.value_or(Rect{}))); }
  std::vector<std::uint32_t> pages_of(Range tiles) const;
  /// The pages of the region, of which a shard has every `count`th.
  std::vector<std::uint32_t> planned_pages() const;

 private:
  /// The first that could hold these settings.
  std::uint32_t oldest_format() const;

  FileKind kind_;
  WorldPlan plan_;
  std::optional<Recipe> recipe_;
  Layout layout_;
  std::string generator_name_;
  std::int64_t page_columns_;
  std::int64_t page_rows_;
  std::int64_t pages_across_;
  std::int64_t pages_down_;
};

/// For a new file. A generator of the user's own may make materials, so its shapes show them.
Settings settings_for(WorldPlan plan, const Generator& generator, FileKind kind = FileKind::packed);

/// Its record also holds the live debris of the whole world.
inline TileCoord tile_of_debris(const Layout& layout) {
  const Rect tiles = layout.tiles().to_rect();
  return {tiles.x, tiles.y};
}

/// Throws unless the area has some samples, and all lie within the bounds.
void require_inside(const Layout& layout, Rect area);

}  // namespace isohull::detail::store
