#include "debris/verdict.hpp"

#include "debris/marks.hpp"

namespace isohull::detail {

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

void Verdict::judge(const std::map<PieceNumber, std::set<PieceNumber>>& origins) {
  std::map<PieceNumber, std::vector<PieceNumber>> parts_of_unheld;
  for (const auto& [piece, earlier_pieces] : origins) {
    for (const PieceNumber earlier : earlier_pieces) {
      if (!is_firm(before_.piece(earlier))) parts_of_unheld[earlier].push_back(piece);
    }
  }
  std::set<PieceNumber> largest_parts;
  for (const auto& [earlier, parts] : parts_of_unheld) {
    const PieceNumber largest =
        *std::ranges::max_element(parts, {}, [this](PieceNumber part) { return now_.piece(part).area; });
    largest_parts.insert(largest);
    const auto may_outgrow_it = [&](PieceNumber part) { return part != largest && now_.piece(part).is_open; };
    if (std::ranges::any_of(parts, may_outgrow_it)) unsure_before_.insert(earlier);
  }
  for (const auto& [piece, earlier_pieces] : origins) {
    const bool has_lost_anchor = std::ranges::any_of(
        earlier_pieces, [this](PieceNumber earlier) { return is_firm(before_.piece(earlier)); });
    if (now_.piece(piece).is_open) {
      if (has_lost_anchor) unsure_now_.insert(piece);
    } else if (has_lost_anchor || !largest_parts.contains(piece)) {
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
