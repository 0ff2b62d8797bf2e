// The compressed tiles of a join or a repair. docs/formats.md has the format.
#pragma once

#include <functional>

#include "tiles/bytes.hpp"
#include "tiles/layout.hpp"
#include "tiles/message.hpp"
#include "tiles/plane_codec.hpp"

namespace isohull::detail::wire {

/// Appends the content's size, and its payload after that one's size.
void put_compressed(std::string& out, std::string_view content);
std::string take_compressed(Reader& reader, std::uint64_t most_bytes);

/// A range of tiles, which is read only if it lies in the world.
void put_tile_range(std::string& out, const Layout& layout, Range tiles);
Range take_tile_range(Reader& reader, const Layout& layout);

class TileListWriter {
 public:
  TileListWriter(const Layout& layout, Allowance& allowance) : layout_(layout), allowance_(allowance) {}

  /// Tiles must come row by row, and be `normalised`. The reader needs the same `base`.
  void add(TileCoord tile, const Tile& content, const Tile& base = {});
  void append_to(std::string& out) const;
  /// If so, its message needs the version that knows of them.
  bool has_layers() const { return has_layers_; }

 private:
  const Layout& layout_;
  Allowance& allowance_;
  std::string entries_;
  PlaneWriter planes_;
  std::int64_t count_ = 0;
  std::int64_t next_number_ = 0;
  bool has_layers_ = false;
};

/// Gives `normalised` tiles. `base_of` gives the writer's bases.
std::vector<PlacedTile> take_tile_list(Reader& reader, const Layout& layout, Allowance& allowance,
                                       const std::function<Tile(TileCoord)>& base_of);

}  // namespace isohull::detail::wire
