// Follows one outline from cell to cell. This loop is most of a bake's time, so each step is table lookups
// and arithmetic, with no branch that depends on which way the outline turns.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "geometry/predicates.hpp"
#include "trace/bit_plane.hpp"
#include "trace/tile_grid.hpp"

namespace isohull {

/// A vertex as its scan_key, so that one addition moves both coordinates and one comparison orders them.
using PackedVertex = std::int64_t;

constexpr PackedVertex pack(std::int64_t x, std::int64_t y) { return y * (std::int64_t{1} << 32) + x; }
inline Vertex unpack(PackedVertex packed) { return std::bit_cast<Vertex>(packed); }

/// What a walk leaves behind in each cell whose bottom edge it crosses.
struct Footprints {
  /// One bit a cell, cleared by the walk.
  unsigned char* unvisited;
  /// One label a cell, set to the path's number. Cell 0 is outside the tile and takes unwanted writes.
  std::uint32_t* labels;
};

struct WalkSummary {
  PackedVertex lowest;     ///< The smallest (y, x) vertex added.
  std::size_t first_cell;  ///< The smallest cell index visited.
  Heading heading;         ///< That of the last step.
};

template <class T>
class Walker {
 public:
  Walker(const Field& field, SolidRule rule, const BitPlane& plane, Footprints footprints)
      : samples_(static_cast<const T*>(field.samples())),
        across_(field.sample_stride()),
        down_(field.row_stride()),
        rule_(rule),
        plane_(plane),
        footprints_(footprints),
        tile_(plane.cells()),
        inner_({std::max(plane.cells().left, 0), std::max(plane.cells().top, 0),
                std::min(plane.cells().right, field.width() - 1),
                std::min(plane.cells().bottom, field.height() - 1)}),
        width_(field.width()),
        height_(field.height()) {
    fill_step_table();
  }

  /// The crossing on the edge by which an outline with this heading enters cell (x, y).
  Vertex entry(int x, int y, Heading heading) const {
    const Step& step = steps_[straight_case[heading]];
    const Cursor before{0, cursor_at(x, y).position - step.position, cursor_at(x, y).sample - step.sample};
    return unpack(crossing_near_border(before, step));
  }

  /// Enters cell (x, y) and appends crossings until the outline leaves the tile or, if it `is_ring`, returns.
  WalkSummary walk(int x, int y, Heading heading, bool is_ring, std::uint32_t label, Buffer<Vertex>& points) {
    // Local copies stay in registers: the byte stores below could alias any member.
    const std::uint64_t* const plane = plane_.words();
    const std::uint64_t* const row_below = plane + plane_.words_per_row();
    const Footprints footprints = footprints_;
    const CellRange inner = inner_;

    Cursor at = cursor_at(x, y);
    const std::size_t stop = is_ring ? at.cell : 0;
    const Step* step = &steps_[straight_case[heading]];
    PackedVertex lowest = std::numeric_limits<PackedVertex>::max();
    std::size_t first_cell = at.cell;
    while (true) {
      Vertex* out = points.room(burst + 2 * run_margin);
      for (Vertex* const burst_end = out + burst; out != burst_end;) {
        const bool is_inner = inner.contains(at.position);
        if (!is_inner && !tile_.contains(at.position)) [[unlikely]] {
          points.end_at(out);
          return {lowest, first_cell, step->heading};
        }
        unsigned corners = BitPlane::corners(plane, row_below, at.cell);
        if (is_saddle(corners)) corners = resolve_saddle(at, step->heading);
        step = &steps_[corners];
        const PackedVertex vertex = is_inner ? crossing(at, *step) : crossing_near_border(at, *step);
        *out++ = unpack(vertex);
        lowest = std::min(lowest, vertex);
        first_cell = std::min(first_cell, at.cell);
        leave_footprint(footprints, at.cell, step->bottom_mask, label);
        at = {at.cell + cell_steps_[corners], at.position + step->position, at.sample + step->sample};
        if (at.cell == stop) {
          points.end_at(out);
          return {lowest, first_cell, step->heading};
        }
      }
      if (scan_key(out[-1]) - scan_key(out[-1 - run_margin]) ==
          static_cast<std::uint64_t>(run_margin * step->position)) {
        // A run's extremes are at its ends, so only its last step can change `lowest` or `first_cell`.
        const std::size_t skipped = skip_straight_run(at, *step, label, out);
        at = advanced(at, *step, skipped);
        lowest = std::min(lowest, static_cast<PackedVertex>(scan_key(out[-1])));
        first_cell = std::min(first_cell, at.cell - step->cell);
      }
      points.end_at(out);
      if (at.cell == stop) return {lowest, first_cell, step->heading};
    }
  }

 private:
  /// Steps between checks for room and for a straight run.
  static constexpr int burst = 16;
  /// Vertices kept at each end of a straight run, since finding floors looks four vertices past a corner.
  static constexpr int run_margin = 5;
  /// The case in which an outline goes straight through a cell, by heading.
  static constexpr std::array<unsigned, 4> straight_case = {
      bottom_left | bottom_right, top_left | bottom_left, top_left | top_right, top_right | bottom_right};

  /// One cell, under the three names that a step needs.
  struct Cursor {
    std::size_t cell;
    PackedVertex position;  ///< Its index in each direction, times `units_per_pixel`.
    std::ptrdiff_t sample;  ///< The offset of its top left sample.
  };

  /// How the outline leaves a cell of some case. Offsets are from the Cursor's fields.
  struct Step {
    std::size_t cell;
    PackedVertex position;
    std::ptrdiff_t sample;
    std::ptrdiff_t edge_start;  ///< The left or upper sample of the edge that is crossed.
    std::ptrdiff_t edge_end;
    PackedVertex edge_position;
    PackedVertex edge_unit;
    std::uint32_t bottom_mask;  ///< All ones if the outline enters or leaves by the bottom edge.
    Heading heading;
  };

  class CellRange {
   public:
    explicit CellRange(CellRect cells)
        : first_(pack(cells.left, cells.top) * units_per_pixel),
          last_(pack(cells.right - 1, cells.bottom - 1) * units_per_pixel) {}

    bool contains(PackedVertex position) const {
      constexpr std::uint64_t signs = 0x8000000080000000;
      return (static_cast<std::uint64_t>((position - first_) | (last_ - position)) & signs) == 0;
    }

   private:
    PackedVertex first_;
    PackedVertex last_;
  };

  void fill_step_table() {
    constexpr int half = units_per_pixel / 2;
    constexpr int whole = units_per_pixel;
    const std::size_t row = plane_.bits_per_row();
    const std::array<Step, 4> by_heading = {{
        {1, pack(whole, 0), across_, across_, across_ + down_, pack(half + whole, half), pack(0, 1), 0,
         rightward},
        {row, pack(0, whole), down_, down_, down_ + across_, pack(half, half + whole), pack(1, 0), 0,
         downward},
        {0 - std::size_t{1}, pack(-whole, 0), -across_, 0, down_, pack(half, half), pack(0, 1), 0, leftward},
        {0 - row, pack(0, -whole), -down_, 0, across_, pack(half, half), pack(1, 0), 0, upward},
    }};
    for (unsigned corners = 0; corners <= all_corners; ++corners) {
      const auto only_first = [&](unsigned solid, unsigned empty) {
        return (corners & (solid | empty)) == solid;
      };
      const Heading heading = only_first(bottom_right, top_right)     ? rightward
                              : only_first(bottom_left, bottom_right) ? downward
                              : only_first(top_left, bottom_left)     ? leftward
                                                                      : upward;
      steps_[corners] = by_heading[heading];
      steps_[corners].bottom_mask = heading == downward || only_first(bottom_right, bottom_left) ? ~0U : 0U;
      cell_steps_[corners] = by_heading[heading].cell;
    }
  }

  Cursor cursor_at(int x, int y) const {
    return {plane_.index(x, y), pack(x, y) * units_per_pixel, y * down_ + x * across_};
  }

  static Cursor advanced(Cursor at, const Step& step, std::size_t count) {
    const auto times = static_cast<std::ptrdiff_t>(count);
    return {at.cell + count * step.cell, at.position + times * step.position,
            at.sample + times * step.sample};
  }

  static bool is_saddle(unsigned corners) {
    constexpr unsigned saddles = 1U << (top_left | bottom_right) | 1U << (top_right | bottom_left);
    return (saddles >> corners & 1) != 0;
  }

  /// The plain case that an outline with this heading passes through in the same way.
  unsigned resolve_saddle(Cursor at, Heading heading) const {
    static constexpr std::array<unsigned, 4> around_solid = {bottom_left, top_left, top_right, bottom_right};
    static constexpr std::array<unsigned, 4> around_empty = {all_corners ^ top_left, all_corners ^ top_right,
                                                             all_corners ^ bottom_right,
                                                             all_corners ^ bottom_left};
    const auto value = [&](std::ptrdiff_t offset) {
      return static_cast<double>(samples_[at.sample + offset]);
    };
    const double sum = (value(0) + value(across_ + down_)) + (value(across_) + value(down_));
    const bool joined = rule_.invert ? sum <= 4 * rule_.level : sum >= 4 * rule_.level;
    return joined ? around_empty[heading] : around_solid[heading];
  }

  PackedVertex crossing(Cursor at, const Step& step) const {
    const double start = samples_[at.sample + step.edge_start];
    const double rise = samples_[at.sample + step.edge_end] - start;
    if constexpr (std::is_same_v<T, float>) {
      if (!std::isfinite(rise)) return midpoint(at, step);
    }
    const double rounded_up = units_per_pixel * (rule_.level - start) / rise + 0.5;
    const int offset = std::min(std::max(static_cast<int>(rounded_up), 1), units_per_pixel - 1);
    return at.position + step.edge_position + offset * step.edge_unit;
  }

  static PackedVertex midpoint(Cursor at, const Step& step) {
    return at.position + step.edge_position + units_per_pixel / 2 * step.edge_unit;
  }

  /// Whether the edge leads out of the field, in which case its midpoint lies on the field's border.
  bool leaves_field(Cursor at, const Step& step) const {
    const PackedVertex middle = midpoint(at, step);
    const Vertex vertex = unpack(middle);
    return vertex.x == 0 || vertex.y == 0 || vertex.x == width_ * units_per_pixel ||
           vertex.y == height_ * units_per_pixel;
  }

  PackedVertex crossing_near_border(Cursor at, const Step& step) const {
    return leaves_field(at, step) ? midpoint(at, step) : crossing(at, step);
  }

  static void leave_footprint(Footprints footprints, std::size_t cell, std::uint32_t bottom_mask,
                              std::uint32_t label) {
    footprints.unvisited[cell / 8] &= static_cast<unsigned char>(~((bottom_mask & 1) << cell % 8));
    footprints.labels[cell & bottom_mask] = label;
  }

  /// Passes over the cells from `at` on that repeat the step which led to it, and returns how many. Only the
  /// vertices near the run's ends are written: Douglas-Peucker never picks a point inside a straight run.
  std::size_t skip_straight_run(Cursor at, const Step& step, std::uint32_t label, Vertex*& out) const {
    const unsigned straight = straight_case[step.heading];
    const std::uint32_t bottom_mask = steps_[straight].bottom_mask;
    const Cursor before{0, at.position - step.position, at.sample - step.sample};
    const bool on_border = leaves_field(before, step);
    const T start = on_border ? T{} : samples_[before.sample + step.edge_start];
    const T end = on_border ? T{} : samples_[before.sample + step.edge_end];

    std::size_t count = 0;
    for (; tile_.contains(at.position) && plane_.corners(at.cell) == straight; at = advanced(at, step, 1)) {
      if (!on_border &&
          (samples_[at.sample + step.edge_start] != start || samples_[at.sample + step.edge_end] != end)) {
        break;
      }
      if (bottom_mask != 0) leave_footprint(footprints_, at.cell, bottom_mask, label);
      ++count;
    }

    const auto last = static_cast<PackedVertex>(scan_key(out[-1]));
    constexpr auto margin = static_cast<std::size_t>(run_margin);
    for (std::size_t i = 1; i <= count; ++i) {
      if (i == margin && count > 2 * margin) i = count - margin + 1;
      *out++ = unpack(last + static_cast<PackedVertex>(i) * step.position);
    }
    return count;
  }

  const T* samples_;
  std::ptrdiff_t across_;
  std::ptrdiff_t down_;
  SolidRule rule_;
  const BitPlane& plane_;
  Footprints footprints_;
  CellRange tile_;
  CellRange inner_;  ///< The tile's cells whose four samples are all in the field.
  int width_;
  int height_;
  std::array<Step, 16> steps_;
  /// Step::cell again, in a table whose lookup needs no multiplication: the next step waits for it.
  std::array<std::size_t, 16> cell_steps_;
};

}  // namespace isohull
