// Marching squares over one tile, in three steps of which only the last goes from cell to cell.
//
//   survey   lists the passages row by row, and places their vertices
//   link     finds each passage's successor. Sideways it is the neighbour in the list. Up and down, the k-th
//            passage that leaves a cell that way leads to the k-th that enters one
//   follow   copies the vertices out in the order of the links: fragments from the seams, and then rings
#pragma once

#include <array>
#include <cstdint>

#include "geometry/outlines.hpp"
#include "trace/survey.hpp"

namespace isohull::detail {

/// What stitching needs to know about a path that enters and leaves the tile.
struct Fragment {
  std::uint64_t lowest;         ///< The scan_key of its smallest vertex.
  std::uint64_t first_cell;     ///< Orders the first cells of fragments, row by row across the whole field.
  std::uint32_t lowest_offset;  ///< How many edges come before the smallest vertex.
  /// How many of the tile's fragments leave by the same seam nearer to its top or left end.
  std::uint32_t exit_rank;
  Heading exit;
};

/// What lies to the left of a path's first cell, which nesting uses to find a ring's parent. Of the fragments
/// that make up a ring, only the one that holds the ring's first cell is asked.
struct LeftView {
  /// With `sees_path`, the nearest path to the left in this tile. Without, the row of cells in which the
  /// search goes on in the tiles to the left.
  std::uint32_t path_or_row : 30;
  std::uint32_t sees_path : 1;
  std::uint32_t from_hole : 1;
};

/// The paths of a tile are numbered: first its fragments, then the rings that close inside it.
struct TileTrace {
  static constexpr std::uint32_t no_path = ~0U;

  Buffer<Fragment> fragments;
  /// Fragments are grouped by the heading with which they enter, and within a group sorted by first vertex.
  std::array<std::uint32_t, 5> first_with_heading{};
  /// One for each path.
  Buffer<LeftView> left_views;
  /// For each row of cells, the path that the tile to the right sees first, or `no_path`.
  Buffer<std::uint32_t> rightmost_paths;
};

/// Whether fragments will be stitched into rings, or simplified alone. Alone, they need every point of their
/// straight runs, because a ramp may start at any of them.
enum class FragmentUse { stitched, alone };

/// Materials are read at every traced point, so they need all of them.
enum class StraightRuns { may_be_shortened, stay_whole };

/// Scratch memory for tracing, reusable from tile to tile. Call its steps in the order of their declaration.
class Marcher {
 public:
  void survey(const Kernels& kernels, const FieldPart& field, SolidRule rule, CellRect cells);
  /// In place of `survey`, for a tile that has been read with others.
  void start(const Findings& findings, const FieldPart& field, SolidRule rule, CellRect cells);
  void link(const Kernels& kernels, StraightRuns runs = StraightRuns::may_be_shortened);
  /// Appends the fragments to `out`, and describes them in `trace`.
  void follow_fragments(Outlines& out, TileTrace& trace, FragmentUse use);
  /// Appends the rings in the order of their first cells. Each starts at its smallest vertex.
  void follow_rings(Outlines& out);
  /// Fills in the rest of `trace`. Only nesting needs it.
  void look_left(TileTrace& trace) const;

  /// Whether every vertex so far is the midpoint of its two samples.
  bool is_hard_edged() const { return is_hard_edged_; }

  /// Room for the tile's samples, where a caller must draw them first.
  Buffer<std::uint8_t> drawn_samples;

 private:
  /// Where a walk ended, and the smallest things that it met.
  struct Walk {
    Vertex* end;
    Vertex lowest;
    std::uint32_t last_passage;
    std::uint32_t first_passage;
    std::uint32_t exit_rank = 0;
  };

  void link_upright(const UprightMoves& ends);
  void find_side_seams();
  void leave_by_seam(std::uint32_t index, Heading heading);
  Vertex entrance_of(Passage entering) const;
  template <bool IsRing>
  Walk walk(std::uint32_t start, Vertex* out);
  void start_ring_at(Vertex* first, Vertex* lowest, Vertex* end);
  std::uint32_t path_of(std::size_t index) const;

  FieldPart field_;
  SolidRule rule_{};
  CellRect cells_{};
  Survey survey_;
  Findings findings_;

  /// By passage: the index of the next one, or at a seam, `at_seam` plus the exit's rank. Following a passage
  /// replaces that with `followed` plus the number of its path.
  Buffer<std::uint32_t> next_;
  std::array<Buffer<std::uint32_t>, 4> upright_lists_;
  /// By heading: the passages that enter the tile, and how many have been found to leave it.
  std::array<Buffer<std::uint32_t>, 4> entrances_;
  std::array<std::uint32_t, 4> exit_counts_{};

  bool is_hard_edged_ = true;
  bool shortens_runs_ = false;
  std::size_t unfollowed_ = 0;
  Buffer<std::uint32_t> first_passages_;  ///< By path.
  Buffer<Vertex> ring_start_;
};

}  // namespace isohull::detail
