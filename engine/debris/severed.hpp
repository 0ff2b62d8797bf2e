// Finds the ground that edits have cut off, by comparing what holds each piece beside them now and before.
// marks.hpp explains bodies, links and scars.
#pragma once

#include "debris/islands.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

struct SeveredGround {
  /// In the order of their first samples.
  std::vector<Island> islands;
  std::vector<LargePiece> too_large;
};

/// What a world keeps between searches.
class LooseGroundFinder {
 public:
  LooseGroundFinder(const Layout& layout, SampleStore& samples)
      : layout_(layout), samples_(samples), now_(layout), before_(layout) {}

  /// The islands with a sample in or beside one of the areas, in the order of their first samples.
  std::vector<Island> find_islands(const Kernels& kernels, std::span<const Rect> areas,
                                   const Anchors& anchors);
  /// `earlier` has the edited tiles as they were. It changes marks, so call it inside a transaction.
  SeveredGround find_severed(const Kernels& kernels, const TilesByCoord& earlier, const Anchors& anchors);
  /// Call it when the transaction of `find_severed` has been kept.
  void note_search() { arrivals_at_search_ = samples_.arrivals(); }
  /// Whether ground is waiting, and tiles have come since the last search.
  bool has_undecided_ground() const;

 private:
  bool is_mainland(std::uint64_t area, const Anchors& anchors);

  const Layout& layout_;
  SampleStore& samples_;
  IslandFinder now_;
  IslandFinder before_;  ///< For the samples as they were at a snapshot.
  std::uint64_t arrivals_at_search_ = 0;
};

}  // namespace isohull::detail
