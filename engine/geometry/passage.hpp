// The unit of marching squares: one way of an outline through one cell.
#pragma once

#include <cstdint>

namespace isohull::detail {

/// Which way an outline moves from one cell or tile to the next. Upright moves are odd.
enum Heading : std::uint8_t { rightward, downward, leftward, upward };

/// A cell that the outline crosses has one passage, and a saddle has two, the first of which touches the
/// cell's left edge. Sorted by cell, the passages beyond one's left and right edges are thus its neighbours.
///
///    31       19 18        5      4       3   2   1  0
///   |    row    |   column   | saddle? | entry | exit |
///
/// The row and column count from a corner that the tile chooses. Only a saddle's first passage is flagged.
using Passage = std::uint32_t;

namespace passage {

inline constexpr int entry_shift = 2;
inline constexpr int column_shift = 5;
inline constexpr int row_shift = 19;
inline constexpr Passage heading_mask = 3;
inline constexpr Passage saddle_flag = 1 << 4;
inline constexpr Passage column_limit = 1 << (row_shift - column_shift);
inline constexpr Passage row_limit = 1 << (32 - row_shift);

constexpr Passage at(std::uint32_t column, std::uint32_t row) {
  return row << row_shift | column << column_shift;
}
constexpr Passage through(Heading entry, Heading exit) { return Passage{entry} << entry_shift | exit; }

constexpr std::uint32_t row(Passage passage) { return passage >> row_shift; }
constexpr std::uint32_t column(Passage passage) { return passage >> column_shift & (column_limit - 1); }
constexpr Heading entry(Passage passage) {
  return static_cast<Heading>(passage >> entry_shift & heading_mask);
}
constexpr Heading exit(Passage passage) { return static_cast<Heading>(passage & heading_mask); }

/// Saddles are listed with their solid corners joined. To part them, the two passages trade their upright
/// headings: XOR this into both.
constexpr Passage saddle_parting(Passage passage) {
  constexpr Passage reversal = downward ^ upward;
  return exit(passage) % 2 == 1 ? reversal : reversal << entry_shift;
}

}  // namespace passage

/// The passages of a cell in column 0 of row 0.
struct CellPassages {
  int count = 0;
  Passage passages[2] = {};
};

/// Each argument says whether that corner is solid. The outline keeps solid on its left when y is up.
constexpr CellPassages passages_of(bool top_left, bool top_right, bool bottom_left, bool bottom_right) {
  using passage::saddle_flag;
  using passage::through;
  if (top_left && bottom_right && !top_right && !bottom_left) {
    return {2, {through(upward, leftward) | saddle_flag, through(downward, rightward)}};
  }
  if (top_right && bottom_left && !top_left && !bottom_right) {
    return {2, {through(rightward, upward) | saddle_flag, through(leftward, downward)}};
  }
  if (top_left == top_right && top_left == bottom_left && top_left == bottom_right) return {};

  Heading entry = upward;
  if (bottom_left && !top_left) entry = rightward;
  if (top_left && !top_right) entry = downward;
  if (top_right && !bottom_right) entry = leftward;
  Heading exit = upward;
  if (bottom_right && !top_right) exit = rightward;
  if (bottom_left && !bottom_right) exit = downward;
  if (top_left && !bottom_left) exit = leftward;
  return {1, {through(entry, exit)}};
}

}  // namespace isohull::detail
