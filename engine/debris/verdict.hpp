// Decides which bodies beside some changes have been severed.
#pragma once

#include <map>
#include <set>

#include "debris/islands.hpp"

namespace isohull::detail {

/// A body is severed if it has lost its anchor, or if it floated and is not the main part of what it was.
class Verdict {
 public:
  using PieceNumber = IslandFinder::PieceNumber;

  /// Both finders have been started, and must outlive this. `changes` are runs. With `limits`, a piece that
  /// is over them already counts as held, whatever lies out of sight.
  Verdict(std::span<const Range> changes, const Anchors* limits, IslandFinder& now, IslandFinder& before);

  /// Pieces of `now`. Each was seen whole.
  const std::vector<PieceNumber>& severed() const { return severed_; }
  /// Whether the tiles that the finders cannot see make no difference.
  bool is_final() const { return unsure_now_.empty() && unsure_before_.empty(); }
  /// Says that parts of the bodies which held this run may lie wholly out of sight.
  void doubt(Range run);
  /// Calls `visit(run, marks)` on the samples of a run that a later search must know to have been solid.
  void visit_scars(Range run, const std::function<void(Range, std::uint8_t)>& visit);

 private:
  bool is_firm(const IslandFinder::Piece& piece) const;
  /// The largest of the parts of an earlier piece, or if that was built in the air, of its thickest parts.
  PieceNumber main_part(PieceNumber earlier, std::span<const PieceNumber> parts) const;
  void judge(const std::map<PieceNumber, std::set<PieceNumber>>& origins);

  const Anchors* limits_;
  IslandFinder& now_;
  IslandFinder& before_;
  std::vector<PieceNumber> severed_;
  std::set<PieceNumber> unsure_now_;
  std::set<PieceNumber> unsure_before_;
};

}  // namespace isohull::detail
