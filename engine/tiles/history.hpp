// What snapshots need: for each, the tiles as they were before their first change after it.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <vector>

#include "tiles/layout.hpp"

namespace isohull::detail {

using TilesByCoord = std::map<TileCoord, Tile, RowByRow>;

class History {
 public:
  Snapshot take();
  /// Some of them may have been dropped.
  bool has_snapshots() const { return !periods_.empty(); }
  /// Takes what it needs from tiles as they were before a change. It allocates nothing.
  void remember(TilesByCoord& replaced);
  /// The tiles changed since the snapshot, as they were then. Nothing if it is not one of ours.
  std::optional<TilesByCoord> changed_since(const Snapshot& snapshot) const;

 private:
  struct Period {
    std::uint64_t number;
    std::weak_ptr<const std::uint64_t> snapshot;
    TilesByCoord before;
  };

  void forget_dropped_snapshots();

  std::vector<Period> periods_;
  std::uint64_t next_number_ = 0;
  /// How many of the periods have lost their snapshot, which any thread may drop.
  std::shared_ptr<std::atomic<std::size_t>> dropped_ = std::make_shared<std::atomic<std::size_t>>(0);
};

}  // namespace isohull::detail
