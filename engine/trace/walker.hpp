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
#include "trace/interpolation.hpp"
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
  Walker(const Field& field, SolidRule rule, const BitPlane& plane, Footprints footprints,
         OffsetTable& offsets)
      : samples_(static_cast<const T*>(field.samples())),
        across_(field.sample_stride()),
        down_(field.row_stride()),
        rule_(rule),
        plane_(plane),
        plane_bits_(plane.words()),
        row_below_(plane.words() + plane.words_per_row()),
        offsets_(sizeof(T) == 1 ? offsets.entries_for(rule.level) : nullptr),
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

  /// Enters cell (x, y) and appends crossings until the outline leaves the tile or, if it `IsRing`, returns.
  template <bool IsRing>
  WalkSummary walk(int x, int y, Heading heading, std::uint32_t label, Buffer<Vertex>& points) {
    Cursor at = cursor_at(x, y);
    const std::size_t start = at.cell;
    const Step* step = &steps_[straight_case[heading]];
    PackedVertex lowest = std::numeric_limits<PackedVertex>::max();
    std::size_t first_cell = start;
    while (true) {
      Vertex* out = points.room(burst + 2 * run_margin);
      for (Vertex* const burst_end = out + burst; out != burst_end;) {
        std::size_t corners = 0;
        PackedVertex vertex = 0;
        if (inner_.contains(at.position)) [[likely]] {
          corners = BitPlane::corners(plane_bits_, row_below_, at.cell);
          if (is_saddle(corners)) corners = resolve_saddle(at, step->heading);
          step = &steps_[corners];
          vertex = crossing(at, *step);
        } else if (IsRing || tile_.contains(at.position)) {
          corners = BitPlane::corners(plane_bits_, row_below_, at.cell);
          step = &steps_[corners];
          vertex = crossing_near_border(at, *step);
        } else {
          points.end_at(out);
          return {lowest, first_cell, step->heading};
        }
        *out++ = unpack(vertex);
        lowest = std::min(lowest, vertex);
        if constexpr (!IsRing) first_cell = std::min(first_cell, at.cell);
        leave_footprint(at.cell, *step, label);
        at = {at.cell + cell_steps_[corners], at.position + step->position, at.sample + step->sample};
        if (IsRing && at.cell == start) {
          points.end_at(out);
          return {lowest, first_cell, step->heading};
        }
      }
      if (scan_key(out[-1]) - scan_key(out[-1 - run_margin]) ==
          static_cast<std::uint64_t>(run_margin * step->position)) {
        const std::size_t skipped = skip_straight_run(at, *step, label);
        out = append_run_ends(out, *step, skipped);
        at = advanced(at, *step, skipped);
        // A run's extremes are at its ends, so only its last step can change `lowest` or `first_cell`.
        lowest = std::min(lowest, static_cast<PackedVertex>(scan_key(out[-1])));
        first_cell = std::min(first_cell, at.cell - step->cell);
      }
      points.end_at(out);
      if (IsRing && at.cell == start) return {lowest, first_cell, step->heading};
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
    std::uint8_t unvisited_mask = 0;  ///< All ones, but for the lowest bit in that case.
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
      steps_[corners].unvisited_mask = steps_[corners].bottom_mask != 0 ? 0xfe : 0xff;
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

  static bool is_saddle(std::size_t corners) {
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
    const T start = samples_[at.sample + step.edge_start];
    const T end = samples_[at.sample + step.edge_end];
    std::int64_t offset = 0;
    if constexpr (std::is_same_v<T, std::uint8_t>) {
      std::uint8_t& entry = offsets_[std::size_t{start} * 256 + end];
      offset = entry;
      if (offset == OffsetTable::unknown) [[unlikely]] {
        offset = entry = static_cast<std::uint8_t>(crossing_offset(rule_.level, start, end));
      }
    } else {
      offset = crossing_offset(rule_.level, start, end);
    }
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

  void leave_footprint(std::size_t cell, const Step& step, std::uint32_t label) const {
    footprints_.labels[cell & step.bottom_mask] = label;
    footprints_.unvisited[cell / 8] &= std::rotl(step.unvisited_mask, static_cast<int>(cell % 8));
  }

  /// Passes over the cells from `at` on that repeat the step which led to it, and returns how many.
  [[gnu::noinline]] std::size_t skip_straight_run(Cursor at, const Step& step, std::uint32_t label) const {
    const unsigned straight = straight_case[step.heading];
    const Cursor before{0, at.position - step.position, at.sample - step.sample};
    const bool on_border = leaves_field(before, step);
    const T start = on_border ? T{} : samples_[before.sample + step.edge_start];
    const T end = on_border ? T{} : samples_[before.sample + step.edge_end];
    const bool is_level = step.heading == rightward || step.heading == leftward;

    std::size_t count = 0;
    for (; tile_.contains(at.position); at = advanced(at, step, 1), ++count) {
      // Between samples that repeat, the case repeats too.
      if (inner_.contains(at.position) && !on_border) {
        if (samples_[at.sample + step.edge_start] != start || samples_[at.sample + step.edge_end] != end)
          break;
      } else if (!on_border || plane_.corners(at.cell) != straight) {
        break;
      }
      if (!is_level) leave_footprint(at.cell, steps_[straight], label);
    }
    return count;
  }

  /// Only the vertices near a run's ends are written: Douglas-Peucker never picks a point inside it.
  static Vertex* append_run_ends(Vertex* out, const Step& step, std::size_t count) {
    const auto last = static_cast<PackedVertex>(scan_key(out[-1]));
    constexpr auto margin = static_cast<std::size_t>(run_margin);
    for (std::size_t i = 1; i <= count; ++i) {
      if (i == margin && count > 2 * margin) i = count - margin + 1;
      *out++ = unpack(last + static_cast<PackedVertex>(i) * step.position);
    }
    return out;
  }

  const T* samples_;
  std::ptrdiff_t across_;
  std::ptrdiff_t down_;
  SolidRule rule_;
  const BitPlane& plane_;
  const std::uint64_t* plane_bits_;
  const std::uint64_t* row_below_;
  std::uint8_t* offsets_;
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
