#include "tiles/history.hpp"

namespace isohull::detail {

Snapshot History::take() {
  forget_dropped_snapshots();
  const auto count_as_dropped = [dropped = dropped_](const std::uint64_t* number) {
    delete number;
    ++*dropped;
  };
  Snapshot snapshot;
  snapshot.token_ = {new std::uint64_t(next_number_), count_as_dropped};
  periods_.push_back({next_number_++, snapshot.token_, {}});
  return snapshot;
}

void History::remember(TilesByCoord& replaced) {
  forget_dropped_snapshots();
  if (!periods_.empty()) periods_.back().before.merge(replaced);
}

/// It waits until half are dropped, so that its cost does not grow with the snapshots that are kept. Earlier
/// snapshots still need the tiles that first changed after a dropped one.
void History::forget_dropped_snapshots() {
  if (2 * dropped_->load() < periods_.size()) return;
  *dropped_ = 0;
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

std::optional<TilesByCoord> History::changed_since(const Snapshot& snapshot) const {
  if (!snapshot.token_) return std::nullopt;
  auto period = std::ranges::lower_bound(periods_, *snapshot.token_, {}, &Period::number);
  if (period == periods_.end() || period->snapshot.lock() != snapshot.token_) return std::nullopt;
  TilesByCoord tiles;
  for (; period != periods_.end(); ++period) tiles.insert(period->before.begin(), period->before.end());
  return tiles;
}

}  // namespace isohull::detail
