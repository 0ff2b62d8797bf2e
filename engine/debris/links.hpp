// Finds the ground that a fill or a stamp has added between two pieces, and marks it. marks.hpp says why.
#pragma once

#include "debris/islands.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// Make one inside a transaction, before the ground is added.
class LinkFinder {
 public:
  enum class Cause : std::uint8_t { fill, stamp };

  LinkFinder(const Layout& layout, SampleStore& samples, IslandFinder& islets, Cause cause)
      : layout_(layout), samples_(samples), islets_(islets), cause_(cause) {}

  /// Call it on each loaded tile before that is first changed.
  void remember(TileCoord tile) { earlier_.emplace(tile, *samples_.find(tile)); }
  /// Wraps a change for `SampleStore::change_tile`, so that it remembers each tile.
  template <class Change>
  auto watching(const Change& change) {
    return [this, &change](Range square, TilePlanes& planes) {
      remember(layout_.tile_at(square.left, square.top));
      return change(square, planes);
    };
  }
  /// Call it last. It looks only near the changes.
  void mark_links(Range changed);

 private:
  const Layout& layout_;
  SampleStore& samples_;
  IslandFinder& islets_;
  Cause cause_;
  TilesByCoord earlier_;
};

}  // namespace isohull::detail
