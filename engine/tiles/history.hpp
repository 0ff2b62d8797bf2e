// What snapshots need: for each, the tiles as they were before their first change after it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tiles/layout.hpp"

namespace isohull::detail {

using TileMap = std::map<TileCoord, Tile, RowByRow>;

class History {
 public:
  Snapshot take();
  /// Some of them may have been dropped.
  bool has_snapshots() const { return !periods_.empty(); }
  /// Takes what it needs from tiles as they were before a change. It allocates nothing.
  void remember(TileMap& replaced);
  /// The tiles changed since the snapshot, as they were then. Nothing if it is not one of ours.
  std::optional<TileMap> changed_since(const Snapshot& snapshot) const;

 private:
  struct Period {
    std::weak_ptr<const int> snapshot;
    TileMap before;
  };

  void forget_dropped_snapshots();

  std::vector<Period> periods_;
};

}  // namespace isohull::detail
