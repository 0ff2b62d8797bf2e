// Finds ground that nothing holds, by a search over the connected parts of tiles that stops at the first
// anchor.
#pragma once

#include <unordered_map>

#include "debris/tile_parts.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

struct Island {
  Range bounds;
  std::vector<Range> runs;  ///< Each is one sample high. The first holds its smallest (y, x).
};

class IslandFinder {
 public:
  IslandFinder(const Layout& layout, const SampleStore& samples) : layout_(layout), samples_(samples) {}

  /// The islands with a sample in or beside one of the areas, in the order of their first samples.
  std::vector<Island> find(const Kernels& kernels, std::span<const Rect> areas, const Anchors& anchors);

 private:
  /// What is known of a loaded tile. Its parts are kept from call to call, for as long as its digest holds.
  struct Known {
    TileCoord tile;
    Range square;
    const Tile* content = nullptr;
    std::uint64_t digest = 0;
    std::uint64_t latest_call = 0;
    std::shared_ptr<TileParts> parts;
    std::vector<std::uint64_t> searches;  ///< By part: the latest search that reached it.
  };

  struct Node {
    Known* known;
    std::uint32_t part;
  };

  /// Null if the tile is not loaded.
  Known* look_at(TileCoord tile);
  void label(Known& known);
  void search_from(Node seed, std::vector<Island>& islands);
  void reach(Node node);
  void cross(const Known& from, Side side, const TileParts::Contact& contact);
  void cross_corner(std::int64_t x, std::int64_t y, std::int64_t to_x, std::int64_t to_y);
  Island collect();

  const Layout& layout_;
  const SampleStore& samples_;
  std::unordered_map<std::uint64_t, Known> known_;
  /// By digest, for uniform tiles that lie wholly inside the world.
  std::unordered_map<std::uint64_t, std::shared_ptr<TileParts>> uniform_parts_;
  Buffer<std::uint64_t> scratch_;

  const Kernels* kernels_ = nullptr;
  Anchors anchors_;
  std::uint64_t search_ = 0;
  std::uint64_t first_search_of_call_ = 0;

  // The search under way.
  std::vector<Node> reached_;
  Range bounds_;
  std::uint64_t area_ = 0;
  bool is_held_ = false;
};

}  // namespace isohull::detail
