// Reading a row of tiles at once. Memory delivers long rows several times as fast as a narrow tile's own, and
// a tile that the outline does not cross then costs nothing more.
#pragma once

#include "trace/survey.hpp"

namespace isohull::detail {

/// Scratch memory, reusable from band to band.
class Band {
 public:
  /// Surveys `cells`, and deals the passages out to tiles of `side` cells. The cells must start at a seam or
  /// at the field's left border, and end at a seam or at its right border.
  void read(const Kernels& kernels, const FieldPart& field, SolidRule rule, CellRect cells, int side);

  /// What a survey of that tile alone would find. Tiles count from the band's first.
  Findings findings_of(std::size_t tile) const;

 private:
  void number_columns(CellRect cells, int side);

  Survey survey_;
  Buffer<std::uint16_t> tile_of_column_;
  /// Tile by tile, and in each row by row.
  Buffer<Passage> passages_;
  Buffer<Vertex> exits_;
  /// By tile, and then by part of the survey's list: where those passages end.
  Buffer<std::uint32_t> counters_;
};

}  // namespace isohull::detail
