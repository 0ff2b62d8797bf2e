#include "tiles/history.hpp"

namespace isohull::detail {

Snapshot History::take() {
  forget_dropped_snapshots();
  Snapshot snapshot;
  snapshot.token_ = std::make_shared<const int>();
  periods_.push_back({snapshot.token_, {}});
  return snapshot;
}

void History::remember(TileMap& replaced) {
  if (!periods_.empty() && periods_.back().snapshot.expired()) forget_dropped_snapshots();
  if (!periods_.empty()) periods_.back().before.merge(replaced);
}

/// Earlier snapshots still need the tiles that first changed after a dropped one.
void History::forget_dropped_snapshots() {
  std::size_t kept = 0;
  for (Period& period : periods_) {
    if (!period.snapshot.expired()) {
      std::swap(periods_[kept++], period);
    } else if (kept > 0) {
      periods_[kept - 1].before.merge(period.before);
    }
  }
  periods_.resize(kept);
}

std::optional<TileMap> History::changed_since(const Snapshot& snapshot) const {
  auto period =
      std::ranges::find(periods_, snapshot.token_, [](const Period& each) { return each.snapshot.lock(); });
  if (!snapshot.token_ || period == periods_.end()) return std::nullopt;
  TileMap tiles;
  for (; period != periods_.end(); ++period) tiles.insert(period->before.begin(), period->before.end());
  return tiles;
}

}  // namespace isohull::detail
