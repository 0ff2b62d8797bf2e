#include "trace/march.hpp"

#include <bit>

#include "trace/walker.hpp"

namespace isohull {

/// Finds where each path of a classified tile starts, and walks it.
template <class T>
class TileMarch {
 public:
  TileMarch(Marcher& scratch, const Field& field, SolidRule rule, Outlines& outlines, TileTrace& trace)
      : scratch_(scratch),
        plane_(scratch.plane_),
        field_(field),
        outlines_(outlines),
        trace_(trace),
        walker_(field, rule, plane_,
                {reinterpret_cast<unsigned char*>(scratch.unvisited_.data()), scratch.labels_.data()},
                scratch.offsets_) {}

  void run(const Kernels& kernels) {
    const CellRect cells = plane_.cells();
    if (cells.left >= 0) walk_from_side_seam(cells.left, rightward);
    end_group(rightward);
    if (cells.top >= 0) walk_from_level_seam(cells.top, downward);
    end_group(downward);
    if (cells.right < field_.width()) walk_from_side_seam(cells.right, leftward);
    end_group(leftward);
    if (cells.bottom < field_.height()) walk_from_level_seam(cells.bottom, upward);
    end_group(upward);

    // What the fragments left unvisited belongs to rings, and the first such cell is always a ring's first.
    const std::uint64_t* unvisited = scratch_.unvisited_.data();
    const std::size_t words = scratch_.unvisited_.size();
    for (std::size_t word = 0; (word = kernels.find_nonzero(unvisited, word, words)) < words;) {
      while (unvisited[word] != 0) {
        walk_ring(word * 64 + static_cast<std::size_t>(std::countr_zero(unvisited[word])));
      }
    }
  }

 private:
  void end_group(Heading heading) {
    trace_.first_with_heading[heading + 1U] = static_cast<std::uint32_t>(trace_.fragments.size());
  }

  void walk_from_side_seam(int column, Heading heading) {
    const CellRect cells = plane_.cells();
    const bool solid_below = heading == rightward;
    std::size_t sample = plane_.index(column, cells.top);
    bool above = plane_.is_solid(sample);
    for (int y = cells.top; y < cells.bottom; ++y) {
      sample += plane_.bits_per_row();
      const bool below = plane_.is_solid(sample);
      if (above != below && below == solid_below)
        walk_fragment(solid_below ? column : column - 1, y, heading);
      above = below;
    }
  }

  void walk_from_level_seam(int row, Heading heading) {
    const std::size_t first = plane_.index(plane_.cells().left, row);
    const std::size_t end = plane_.index(plane_.cells().right, row);
    const std::uint64_t* words = plane_.words();
    for (std::size_t word = first / 64; word * 64 < end; ++word) {
      const std::uint64_t next = words[word] >> 1 | words[word + 1] << 63;
      std::uint64_t entries = heading == downward ? words[word] & ~next : ~words[word] & next;
      for (; entries != 0; entries &= entries - 1) {
        const std::size_t sample = word * 64 + static_cast<std::size_t>(std::countr_zero(entries));
        if (sample >= end) break;
        walk_fragment(plane_.x_of(sample), heading == downward ? row : row - 1, heading);
      }
    }
  }

  void walk_fragment(int x, int y, Heading heading) {
    outlines_.points.push_back(walker_.entry(x, y, heading));
    const WalkSummary walk = walker_.template walk<false>(x, y, heading, next_label(), outlines_.points);
    end_path(walk.first_cell);

    const std::span<const Vertex> points = outlines_.view(outlines_.paths.back());
    const std::uint64_t lowest = std::min(scan_key(points[0]), static_cast<std::uint64_t>(walk.lowest));
    // The vertex at an end is by far the most usual answer, and saves the search.
    const auto found =
        scan_key(points.back()) == lowest ? points.end() - 1 : std::ranges::find(points, lowest, scan_key);
    trace_.fragments.push_back({.start = scan_key(points.front()),
                                .end = scan_key(points.back()),
                                .lowest = lowest,
                                .top = pack(plane_.x_of(walk.first_cell), plane_.y_of(walk.first_cell)),
                                .edges = static_cast<std::uint32_t>(points.size() - 1),
                                .lowest_offset = static_cast<std::uint32_t>(found - points.begin()),
                                .exit = walk.heading});
  }

  /// A ring passes through its first cell between the bottom and the right edge. It is made to start on the
  /// right edge, where the smallest vertex of a black-and-white image lies, and rotated if that is wrong.
  void walk_ring(std::size_t cell) {
    Buffer<Vertex>& points = outlines_.points;
    const std::size_t first = points.size();
    const bool is_hole = plane_.is_solid(cell + plane_.bits_per_row());
    points.end_at(points.room(1) + (is_hole ? 1 : 0));
    const WalkSummary walk = walker_.template walk<true>(plane_.x_of(cell), plane_.y_of(cell),
                                                         is_hole ? leftward : upward, next_label(), points);
    if (is_hole) {
      points[first] = points.back();
      points.pop_back();
    }
    const Vertex lowest = unpack(walk.lowest);
    if (points[first] != lowest) {
      std::rotate(&points[first], std::find(&points[first], points.end(), lowest), points.end());
    }
    points.push_back(lowest);
    end_path(cell);
  }

  std::uint32_t next_label() const { return static_cast<std::uint32_t>(outlines_.paths.size()); }

  void end_path(std::size_t first_cell) {
    outlines_.end_path();
    scratch_.first_cells_.push_back(static_cast<std::uint32_t>(first_cell));
  }

  Marcher& scratch_;
  const BitPlane& plane_;
  const Field& field_;
  Outlines& outlines_;
  TileTrace& trace_;
  Walker<T> walker_;
};

void Marcher::march(const Kernels& kernels, const Field& field, SolidRule rule, CellRect cells,
                    Outlines& outlines, TileTrace& trace) {
  plane_.classify(kernels, field, rule, cells);

  const std::size_t words = plane_.cell_rows() * plane_.words_per_row();
  unvisited_.resize(words);
  labels_.resize(64 * words);
  kernels.mark_changes(plane_.words() + plane_.words_per_row(), words, unvisited_.data());
  // Beyond a seam the plane holds zeros, not samples, so a change there is no crossing.
  const auto ignore_column = [&](int x) {
    for (std::size_t cell = plane_.index(x, cells.top); cell < 64 * words; cell += plane_.bits_per_row()) {
      unvisited_[cell / 64] &= ~(std::uint64_t{1} << cell % 64);
    }
  };
  if (cells.left >= 0) ignore_column(cells.left - 1);
  if (cells.right < field.width()) ignore_column(cells.right);

  outlines.clear();
  trace.fragments.clear();
  first_cells_.clear();
  switch (field.type()) {
    case SampleType::uint8:
      return TileMarch<std::uint8_t>(*this, field, rule, outlines, trace).run(kernels);
    case SampleType::uint16:
      return TileMarch<std::uint16_t>(*this, field, rule, outlines, trace).run(kernels);
    case SampleType::float32:
      return TileMarch<float>(*this, field, rule, outlines, trace).run(kernels);
  }
}

std::uint32_t Marcher::path_left_of(std::size_t cell, std::size_t row) const {
  const std::optional<std::size_t> crossing = plane_.crossing_left_of(cell, row);
  return crossing ? labels_[*crossing] : LeftView::nothing;
}

void Marcher::look_left(bool has_tile_to_right, TileTrace& trace) const {
  trace.left_views.resize(first_cells_.size());
  for (std::size_t path = 0; path < first_cells_.size(); ++path) {
    const std::size_t cell = first_cells_[path];
    const std::size_t row = plane_.row_of(cell);
    trace.left_views[path] = {path_left_of(cell, row), static_cast<std::uint16_t>(row),
                              plane_.is_solid(cell + plane_.bits_per_row())};
  }

  trace.rightmost_paths.resize(has_tile_to_right ? plane_.cell_rows() : 0);
  const std::size_t row_end = plane_.index(plane_.cells().right, plane_.cells().top);
  for (std::size_t row = 0; row < trace.rightmost_paths.size(); ++row) {
    trace.rightmost_paths[row] = path_left_of(row_end + row * plane_.bits_per_row(), row);
  }
}

}  // namespace isohull
