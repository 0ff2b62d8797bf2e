#include "debris/severed.hpp"

#include <map>
#include <set>

namespace isohull::detail {
namespace {

using PieceNumber = IslandFinder::PieceNumber;

/// Calls `visit(run)` on each run of samples that differ between two states of a tile.
template <class Visit>
void visit_changed_runs(const Layout& layout, TileCoord tile, const Tile& old, const Tile& fresh,
                        const Visit& visit) {
  const Range square = layout.square_of(tile) & layout.samples();
  std::vector<std::uint8_t> old_row(static_cast<std::size_t>(square.width()));
  std::vector<std::uint8_t> fresh_row(old_row.size());
  for (std::int64_t y = square.top; y < square.bottom; ++y) {
    TileData::copy_samples(old, 0, y - square.top, old_row);
    TileData::copy_samples(fresh, 0, y - square.top, fresh_row);
    if (old_row == fresh_row) continue;
    auto old_end = old_row.begin();
    auto fresh_end = fresh_row.begin();
    while (true) {
      const auto [old_begin, fresh_begin] = std::mismatch(old_end, old_row.end(), fresh_end);
      if (old_begin == old_row.end()) break;
      std::tie(old_end, fresh_end) =
          std::mismatch(old_begin, old_row.end(), fresh_begin, std::not_equal_to());
      visit(Range{square.left + (old_begin - old_row.begin()), y, square.left + (old_end - old_row.begin()),
                  y + 1});
    }
  }
}

/// For each loose piece beside a changed sample, the earlier pieces that its ground belonged to.
using Origins = std::map<PieceNumber, std::set<PieceNumber>>;

/// Ground that floated before the edits goes on floating, as its largest part, unless that is now joined to
/// ground that has lost its anchor.
std::set<PieceNumber> find_still_floating(const Origins& origins, const IslandFinder& now,
                                          const IslandFinder& before) {
  std::map<PieceNumber, PieceNumber> largest_parts;
  for (const auto& [piece, earlier_pieces] : origins) {
    for (const PieceNumber earlier : earlier_pieces) {
      if (before.piece(earlier).is_held) continue;
      PieceNumber& largest = largest_parts.try_emplace(earlier, piece).first->second;
      if (now.piece(piece).area > now.piece(largest).area) largest = piece;
    }
  }
  std::set<PieceNumber> floating;
  const auto was_held = [&](PieceNumber earlier) { return before.piece(earlier).is_held; };
  for (const auto& [earlier, largest] : largest_parts) {
    if (std::ranges::none_of(origins.at(largest), was_held)) floating.insert(largest);
  }
  return floating;
}

}  // namespace

SeveredGround find_severed(const Kernels& kernels, const Layout& layout, const SampleStore& samples,
                           const TileMap& earlier, const Anchors& anchors, IslandFinder& now,
                           IslandFinder& before) {
  Anchors of_any_size = anchors;
  of_any_size.max_area = std::numeric_limits<std::uint64_t>::max();
  of_any_size.max_side = max_field_side;
  now.start(kernels, of_any_size);
  before.start(kernels, of_any_size, &earlier);

  Origins origins;
  const auto note_origins = [&](Range run, PieceNumber piece) {
    if (now.piece(piece).is_held) return;
    before.visit_runs(run, [&](Range, PieceNumber origin) { origins[piece].insert(origin); });
  };
  for (const auto& [tile, old] : earlier) {
    const Tile* fresh = samples.find(tile);
    if (fresh == nullptr) continue;
    visit_changed_runs(layout, tile, old, *fresh,
                       [&](Range run) { now.visit_runs(run.grown(1, 1), note_origins); });
  }

  SeveredGround severed;
  const std::set<PieceNumber> floating = find_still_floating(origins, now, before);
  for (const auto& [number, earlier_pieces] : origins) {
    if (floating.contains(number)) continue;
    const IslandFinder::Piece& piece = now.piece(number);
    if (is_too_large(piece.area, piece.bounds, anchors)) {
      severed.too_large.push_back({piece.bounds.to_rect(), piece.area});
    } else {
      severed.islands.push_back(now.collect(number));
    }
  }
  sort_by_first_sample(severed.islands);
  return severed;
}

}  // namespace isohull::detail
