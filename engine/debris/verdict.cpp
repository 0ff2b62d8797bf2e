#include "debris/verdict.hpp"

#include "debris/marks.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

/// The side of the largest square that the runs cover.
std::int64_t thickness_of(std::vector<Range> runs) {
  sort_items(runs, starts_earlier);
  Range bounds;
  for (const Range& run : runs) bounds = bounds | run;
  /// The largest square that ends at a sample of row `y`.
  struct Square {
    std::int64_t y = INT64_MIN;
    std::int64_t side = 0;
  };
  // Even and odd rows take turns. Each has a spare column on its left.
  std::vector<Square> squares(static_cast<std::size_t>(2 * (bounds.width() + 1)));
  const auto square_at = [&](std::int64_t x, std::int64_t y) -> Square& {
    return squares[static_cast<std::size_t>(2 * (x - bounds.left + 1) + (y & 1))];
  };
  const auto side_at = [&](std::int64_t x, std::int64_t y) {
    return square_at(x, y).y == y ? square_at(x, y).side : 0;
  };
  std::int64_t thickness = 0;
  for (const Range& run : runs) {
    const std::int64_t y = run.top;
    for (std::int64_t x = run.left; x < run.right; ++x) {
      square_at(x, y) = {y, 1 + std::min({side_at(x - 1, y), side_at(x, y - 1), side_at(x - 1, y - 1)})};
      thickness = std::max(thickness, square_at(x, y).side);
    }
  }
  return thickness;
}

}  // namespace

Verdict::Verdict(std::span<const Range> changes, const Anchors* limits, IslandFinder& now,
                 IslandFinder& before)
    : limits_(limits), now_(now), before_(before) {
  // For each piece beside a change that nothing is known to hold, the earlier pieces that its ground was of.
  std::map<PieceNumber, std::set<PieceNumber>> origins;
  PieceNumber current = 0;
  const std::function<void(Range, PieceNumber)> note_origin = [&](Range, PieceNumber origin) {
    origins[current].insert(origin);
  };
  const std::function<void(Range, PieceNumber)> note_origins = [&](Range run, PieceNumber piece) {
    current = piece;
    if (!is_firm(now.piece(piece))) before.visit_runs(run, note_origin);
  };
  for (const Range& run : changes) now.visit_runs(run.grown(1, 1), note_origins);
  judge(origins);
}

bool Verdict::is_firm(const IslandFinder::Piece& piece) const {
  return piece.is_held ||
         (piece.is_open && limits_ != nullptr && is_too_large(piece.area, piece.bounds, *limits_));
}

/// A girder that was built from a small island may well be the larger of the two, but it is the thinner.
Verdict::PieceNumber Verdict::main_part(PieceNumber earlier, std::span<const PieceNumber> parts) const {
  assert(!parts.empty());
  if (parts.size() == 1) return parts[0];
  std::vector<std::int64_t> thicknesses(parts.size());
  if (before_.piece(earlier).area <= largest_islet) {
    for (std::size_t index = 0; index < parts.size(); ++index)
      thicknesses[index] = thickness_of(now_.marked_runs(parts[index], built_mark));
  }
  // Along one stroke of a brush, the thickness varies by a pixel or a little more.
  constexpr std::int64_t leeway_divisor = 8;
  const std::int64_t thickest = *std::ranges::max_element(thicknesses);
  const std::int64_t enough =
      thickest - std::max<std::int64_t>(thickest / leeway_divisor, thickest > 1 ? 1 : 0);
  PieceNumber largest = 0;
  std::uint64_t largest_area = 0;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (thicknesses[index] < enough || now_.piece(parts[index]).area <= largest_area) continue;
    largest = parts[index];
    largest_area = now_.piece(largest).area;
  }
  return largest;
}

void Verdict::judge(const std::map<PieceNumber, std::set<PieceNumber>>& origins) {
  std::map<PieceNumber, std::vector<PieceNumber>> parts_of_unheld;
  for (const auto& [piece, earlier_pieces] : origins) {
    for (const PieceNumber earlier : earlier_pieces) {
      if (!is_firm(before_.piece(earlier))) parts_of_unheld[earlier].push_back(piece);
    }
  }
  std::set<PieceNumber> main_parts;
  for (const auto& [earlier, parts] : parts_of_unheld) {
    const PieceNumber staying = main_part(earlier, parts);
    main_parts.insert(staying);
    const auto may_outgrow_it = [&](PieceNumber part) { return part != staying && now_.piece(part).is_open; };
    if (std::ranges::any_of(parts, may_outgrow_it)) unsure_before_.insert(earlier);
  }
  for (const auto& [piece, earlier_pieces] : origins) {
    const bool has_lost_anchor = std::ranges::any_of(
        earlier_pieces, [this](PieceNumber earlier) { return is_firm(before_.piece(earlier)); });
    if (now_.piece(piece).is_open) {
      if (has_lost_anchor) unsure_now_.insert(piece);
    } else if (has_lost_anchor || !main_parts.contains(piece)) {
      severed_.push_back(piece);
    }
  }
}

void Verdict::doubt(Range run) {
  before_.visit_runs(run, [this](Range, PieceNumber origin) { unsure_before_.insert(origin); });
}

void Verdict::visit_scars(Range run, const std::function<void(Range, std::uint8_t)>& visit) {
  bool is_beside_unsure = false;
  now_.visit_runs(run.grown(1, 1),
                  [&](Range, PieceNumber piece) { is_beside_unsure |= unsure_now_.contains(piece); });
  before_.visit_runs(run, [&](Range part, PieceNumber origin) {
    if (!is_beside_unsure && !unsure_before_.contains(origin)) return;
    visit(part, is_firm(before_.piece(origin)) ? scar_marks : scar_mark);
  });
}

}  // namespace isohull::detail
