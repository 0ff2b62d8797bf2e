// Reading and writing the marks of a world.
#pragma once

#include "debris/marks.hpp"
#include "debris/tile_lookup.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// Calls `visit(run)` on each run of a tile's samples that have one of the `wanted` marks.
template <class Visit>
void visit_marked_runs(const Layout& layout, TileCoord tile, const Tile& content, std::uint8_t wanted,
                       const Visit& visit) {
  const std::span marks = marks_of(content);
  if (marks.empty()) return;
  const Range square = layout.square_of(tile);
  const Range inside = square & layout.samples();
  for (std::int64_t y = inside.top; y < inside.bottom; ++y) {
    const std::uint8_t* const row = marks.data() + (y - square.top) * square.width();
    visit_marked_stretches(row, 0, inside.width(), wanted, [&](std::int64_t begin, std::int64_t end) {
      visit(Range{square.left + begin, y, square.left + end, y + 1});
    });
  }
}

/// Collects changes, so that each tile is copied once. Those in tiles that are not loaded are left out.
class MarkWriter {
 public:
  MarkWriter(const Layout& layout, SampleStore& samples) : layout_(layout), samples_(samples) {}

  void set(Range run, std::uint8_t marks) { change(run, marks, 0); }
  void clear(Range run, std::uint8_t marks) { change(run, 0, marks); }
  /// Call it inside a transaction.
  void write();

 private:
  void change(Range run, std::uint8_t added, std::uint8_t removed);

  const Layout& layout_;
  SampleStore& samples_;
  std::map<TileCoord, TilePlanes, RowByRow> changed_;
};

inline TileLookup loaded_tiles(const SampleStore& samples) {
  return [&samples](TileCoord tile) { return samples.find(tile); };
}

}  // namespace isohull::detail
