// Finds ground that nothing holds, by a search over the connected parts of tiles that stops at the first
// anchor.
#pragma once

#include <functional>
#include <unordered_map>

#include "debris/tile_parts.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

struct Island {
  Range bounds;
  std::vector<Range> runs;  ///< Each is one sample high. The first holds its smallest (y, x).
};

void sort_by_first_sample(std::vector<Island>& islands);
bool is_too_large(std::uint64_t area, Range bounds, const Anchors& anchors);

class IslandFinder {
 public:
  /// Counts from 0 after each `start`. A held piece may be found again under another number.
  using PieceNumber = std::size_t;

  /// The search of a held piece stops early, so its bounds and area are only of a part.
  struct Piece {
    Range bounds;
    std::uint64_t area = 0;
    bool is_held = false;
    /// Where its parts of tiles begin and end in `reached_`.
    std::size_t first_node = 0;
    std::size_t end_node = 0;
  };

  IslandFinder(const Layout& layout, const SampleStore& samples) : layout_(layout), samples_(samples) {}

  /// The islands with a sample in or beside one of the areas, in the order of their first samples.
  std::vector<Island> find(const Kernels& kernels, std::span<const Rect> areas, const Anchors& anchors);

  /// Forgets all pieces. The calls below see the samples as they are now, which must not change meanwhile.
  /// Loaded tiles that are in `replaced` are read from there.
  void start(const Kernels& kernels, const Anchors& anchors, const TileMap* replaced = nullptr);
  /// Calls `visit(run, piece)` on the runs of solid samples in the area, cut to it.
  void visit_runs(Range area, const std::function<void(Range, PieceNumber)>& visit);
  const Piece& piece(PieceNumber number) const { return pieces_[number]; }
  /// The piece must not be held.
  Island collect(PieceNumber number) const;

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
  void search_from(Node seed);
  void reach(Node node);
  void cross(const Known& from, Side side, const TileParts::Contact& contact);
  void cross_corner(std::int64_t x, std::int64_t y, std::int64_t to_x, std::int64_t to_y);

  const Layout& layout_;
  const SampleStore& samples_;
  std::unordered_map<std::uint64_t, Known> known_;
  /// By digest, for uniform tiles that lie wholly inside the world.
  std::unordered_map<std::uint64_t, std::shared_ptr<TileParts>> uniform_parts_;
  BitPlane scratch_;

  const Kernels* kernels_ = nullptr;
  Anchors anchors_;
  const TileMap* replaced_ = nullptr;
  std::uint64_t search_ = 0;
  std::uint64_t first_search_of_call_ = 0;

  std::vector<Piece> pieces_;
  std::vector<Node> reached_;

  // The search under way.
  Piece piece_;
  std::vector<Node> unexplored_;
};

}  // namespace isohull::detail
