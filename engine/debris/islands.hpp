// Finds ground that nothing holds, by a search over the connected parts of tiles that stops at the first
// anchor.
#pragma once

#include <functional>
#include <unordered_map>

#include "debris/tile_lookup.hpp"
#include "debris/tile_parts.hpp"

namespace isohull::detail {

struct Island {
  Range bounds;
  std::vector<Range> runs;  ///< Each is one sample high. The first holds its smallest (y, x).
};

inline bool starts_earlier(const Range& a, const Range& b) {
  return std::pair(a.top, a.left) < std::pair(b.top, b.left);
}

void sort_by_first_sample(std::vector<Island>& islands);
/// In samples. Floating ground that has more is taken for land in its own right.
inline constexpr std::uint64_t largest_islet = 65'536;

bool is_too_large(std::uint64_t area, Range bounds, const Anchors& anchors);

class IslandFinder {
 public:
  /// Counts from 0 after each `start`. A held piece may be found again under another number.
  using PieceNumber = std::size_t;

  /// What is searched, and what holds it besides the anchors.
  enum class Goal : std::uint8_t {
    islands,  ///< All ground. It is held if it is too large, or reaches a tile that cannot be seen.
    bodies,   ///< Ground without its links.
    islets,   ///< Ground without its links, which is held as islands are.
    links,    ///< All ground. It is held by any body.
  };

  /// The search of a held piece stops early, so its bounds and area are only of a part.
  struct Piece {
    Range bounds;
    std::uint64_t area = 0;
    bool is_held = false;
    /// Whether it may go on in a tile that cannot be seen.
    bool is_open = false;
    /// Where its parts of tiles begin and end in `reached_`.
    std::size_t first_node = 0;
    std::size_t end_node = 0;
  };

  /// Gives the parts of a tile if they are known already, or else null.
  using PartsLookup = std::function<const TileParts*(TileCoord)>;

  explicit IslandFinder(const Layout& layout, PartsLookup known_parts = {})
      : layout_(layout), known_parts_(std::move(known_parts)) {}

  /// Forgets all pieces. The calls below see the tiles as they are now, which must not change meanwhile.
  void start(const Kernels& kernels, const Anchors& anchors, Goal goal, TileLookup tiles);
  /// Frees what it has learnt of tiles, if that is much. Only `start` may follow.
  void trim();
  /// Calls `visit(run, piece)` on the runs of solid samples in the area, cut to it.
  void visit_runs(Range area, const std::function<void(Range, PieceNumber)>& visit);
  std::size_t piece_count() const { return pieces_.size(); }
  const Piece& piece(PieceNumber number) const { return pieces_[number]; }
  /// How many solid samples a tile has, or 0 if it cannot be seen.
  std::uint64_t area_in(TileCoord tile);
  /// The piece must not be held.
  Island collect(PieceNumber number) const;
  /// The runs of its samples that have one of these marks, in no order. The piece must not be held.
  std::vector<Range> marked_runs(PieceNumber number, std::uint8_t wanted) const;

 private:
  /// What is known of a tile. Its parts are kept from call to call, for as long as its digest holds.
  struct Known {
    TileCoord tile;
    Range square;
    const Tile* content = nullptr;
    std::uint64_t digest = 0;
    std::uint64_t latest_call = 0;
    const TileParts* parts = nullptr;
    std::shared_ptr<TileParts> own_parts;
    std::vector<std::uint64_t> searches;  ///< By part: the latest search that reached it.
  };

  struct Node {
    Known* known;
    std::uint32_t part;
  };

  /// Null if the tile cannot be seen.
  Known* look_at(TileCoord tile);
  void refresh(Known& known);
  void label(Known& known, std::uint64_t digest);
  bool is_anchored(Node node) const;
  void leave_sight();
  bool gives_up_early() const { return goal_ == Goal::islands || goal_ == Goal::islets; }
  void search_from(Node seed);
  void reach(Node node);
  void cross(const Known& from, Side side, const TileParts::Contact& contact);
  void cross_corner(std::int64_t x, std::int64_t y, std::int64_t to_x, std::int64_t to_y);

  const Layout& layout_;
  PartsLookup known_parts_;
  std::unordered_map<std::uint64_t, Known> known_;
  /// By digest, for uniform tiles that lie wholly inside the world.
  std::unordered_map<std::uint64_t, std::shared_ptr<TileParts>> uniform_parts_;
  BitPlane scratch_;

  const Kernels* kernels_ = nullptr;
  Anchors anchors_;
  Goal goal_ = Goal::islands;
  TileLookup tiles_;
  std::uint64_t search_ = 0;
  std::uint64_t first_search_of_call_ = 0;

  std::vector<Piece> pieces_;
  std::vector<Node> reached_;

  // The search under way.
  Piece piece_;
  std::vector<Node> unexplored_;
};

}  // namespace isohull::detail
