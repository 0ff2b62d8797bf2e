// The kernels in plain C++ with exact integers: the definition that the vector kernels are tested against.
#include <array>
#include <bit>

#include "geometry/corners.hpp"
#include "simd/kernels.hpp"
#include "simd/scalar_generators.hpp"

namespace isohull::detail {
namespace {

template <class T>
void classify(const SampleRows<T>& rows, T threshold, bool invert) {
  for (std::size_t y = 0; y < rows.height; ++y) {
    const T* row = rows.samples + static_cast<std::ptrdiff_t>(y) * rows.stride;
    for (std::size_t start = 0; start < rows.width; start += 64) {
      std::uint64_t word = 0;
      for (std::size_t x = start; x < std::min(start + 64, rows.width); ++x) {
        const bool solid = invert ? row[x] < threshold : row[x] > threshold;
        word |= std::uint64_t{solid} << (x - start);
      }
      rows.bits[y * rows.words_per_row + start / 64] = word;
    }
  }
}

template <class T>
bool place_exits(const SampleWindow<T>& window, Passage* passages, std::size_t count, Vertex* exits) {
  const auto sample = [&](std::int32_t column, std::int32_t row) -> double {
    if (column < window.left || column > window.right || row < window.top || row > window.bottom) return NAN;
    return window.samples[(row - window.top) * window.stride + column - window.left];
  };
  bool are_midpoints = true;
  for (std::size_t i = 0; i < count; ++i) {
    auto column = static_cast<std::int32_t>(passage::column(passages[i]));
    auto row = static_cast<std::int32_t>(passage::row(passages[i]));
    if ((passages[i] & passage::saddle_flag) != 0 &&
        !window.rule.joins_saddle((sample(column, row) + sample(column + 1, row + 1)) +
                                  (sample(column + 1, row) + sample(column, row + 1)))) {
      passages[i + 1] ^= passage::saddle_parting(passages[i]);
      passages[i] ^= passage::saddle_parting(passages[i]);
    }
    const Heading exit = passage::exit(passages[i]);
    column += exit == rightward ? 1 : 0;
    row += exit == downward ? 1 : 0;
    const Vertex along{exit % 2, 1 - exit % 2};
    const int offset =
        window.rule.crossing_offset(sample(column, row), sample(column + along.x, row + along.y));
    exits[i] = window.origin +
               Vertex{column * units_per_pixel + along.x * offset, row * units_per_pixel + along.y * offset};
    are_midpoints &= offset == units_per_pixel / 2;
  }
  return are_midpoints;
}

/// By a cell's corners: top left, top right, bottom left and bottom right, from the lowest bit up.
constexpr std::array<CellPassages, 16> passages_by_corners = [] {
  std::array<CellPassages, 16> table;
  for (unsigned corners = 0; corners < table.size(); ++corners) {
    table[corners] =
        passages_of((corners & 1) != 0, (corners & 2) != 0, (corners & 4) != 0, (corners & 8) != 0);
  }
  return table;
}();

Passage* list_passages(const CellRows& cells, Passage* out) {
  const std::uint32_t first_column = 8 * cells.first_byte;
  const std::uint32_t end_column = first_column + 8 * cells.byte_count;
  for (std::uint32_t row = 0; row < cells.rows; ++row) {
    for (std::uint32_t word = first_column / 64; 64 * word < end_column; ++word) {
      const std::uint64_t* top = cells.bits + row * cells.words_per_row + word;
      const std::uint64_t* bottom = top + cells.words_per_row;
      const std::uint64_t corners[] = {top[0], top[0] >> 1 | top[1] << 63, bottom[0],
                                       bottom[0] >> 1 | bottom[1] << 63};
      std::uint64_t crossed =
          (corners[0] ^ corners[1]) | (corners[0] ^ corners[2]) | (corners[0] ^ corners[3]);
      for (; crossed != 0; crossed &= crossed - 1) {
        const auto bit = static_cast<std::uint32_t>(std::countr_zero(crossed));
        const std::uint32_t column = 64 * word + bit;
        if (column < first_column || column >= end_column) continue;
        unsigned solid = 0;
        for (unsigned corner = 0; corner < 4; ++corner)
          solid |= static_cast<unsigned>(corners[corner] >> bit & 1) << corner;
        const CellPassages& cell = passages_by_corners[solid];
        out[0] = passage::at(column, cells.first_row + row) | cell.passages[0];
        out[1] = passage::at(column, cells.first_row + row) | cell.passages[1];
        out += cell.count;
      }
    }
  }
  return out;
}

void link_sideways(const Passage* passages, std::size_t count, std::uint32_t* next, UprightMoves& moves) {
  const auto append_if = [](bool is_wanted, std::uint32_t index, std::uint32_t*& end) {
    *end = index;
    end += is_wanted ? 1 : 0;
  };
  for (std::uint32_t i = 0; i < count; ++i) {
    const Heading entry = passage::entry(passages[i]);
    const Heading exit = passage::exit(passages[i]);
    next[i] = exit == rightward ? i + 1 : i - 1;
    append_if(exit == downward, i, moves.leaving_down);
    append_if(entry == downward, i, moves.entering_down);
    append_if(exit == upward, i, moves.leaving_up);
    append_if(entry == upward, i, moves.entering_up);
  }
}

/// The first of the farthest among the points that `indices` names.
template <class Indices>
Deviation measure(const Vertex* points, const Indices& indices, Vertex from, Vertex to,
                  std::int64_t tolerance) {
  const Segment chord(from, to);
  Int128 most = -1;
  std::uint32_t farthest = 0;
  for (const std::uint32_t index : indices) {
    const Int128 remoteness = chord.remoteness(points[index]);
    if (remoteness > most) {
      most = remoteness;
      farthest = index;
    }
  }
  if (most < 0) return {};
  const double depth = std::sqrt(static_cast<double>(most) / static_cast<double>(chord.scale()));
  return {farthest, static_cast<float>(depth) * depth_margin,
          tolerance == always_split || most > Int128{tolerance} * tolerance * chord.scale()};
}

/// The indices from `first` up to `limit`.
struct Counting {
  std::uint32_t first;
  std::uint32_t limit;

  Counting begin() const { return *this; }
  std::uint32_t end() const { return limit; }
  std::uint32_t operator*() const { return first; }
  void operator++() { ++first; }
  bool operator!=(std::uint32_t other) const { return first != other; }
};

std::uint32_t farthest_from_chord(TracedPoints points, std::uint32_t begin, std::uint32_t end, Vertex from,
                                  Vertex to) {
  return measure(points.all, Counting{begin, end}, from, to, always_split).farthest;
}

void measure_spans(TracedPoints points, const Span* spans, std::size_t count, std::int64_t tolerance,
                   Deviation* found) {
  for (const Span span : std::span(spans, count)) {
    *found++ = measure(points.all, Counting{span.first + 1, span.last}, points.all[span.first],
                       points.all[span.last], tolerance);
  }
}

std::uint32_t outermost(const Vertex* points, Span span) {
  std::int64_t least = 0;
  std::uint32_t found = span.first;
  for (std::uint32_t index = span.first + 1; index < span.last; ++index) {
    const std::int64_t side = turn(points[span.first], points[span.last], points[index]);
    if (side < least) {
      least = side;
      found = index;
    }
  }
  return found;
}

Suspect* find_suspects(const Vertex* vertices, const Probe* probes, std::size_t count, Suspect* out) {
  for (const Probe& probe : std::span(probes, count)) {
    const Segment chord(probe.from, probe.to);
    const Int128 limit = Int128{probe.reach} * probe.reach * chord.scale();
    for (const Vertex vertex : std::span(vertices + probe.begin, vertices + probe.end)) {
      if (chord.remoteness(vertex) <= limit && vertex != probe.from && vertex != probe.to) {
        *out++ = {vertex, probe.chord};
      }
    }
  }
  return out;
}

std::uint32_t* list_nonzero(const std::uint8_t* bytes, std::size_t count, std::uint32_t* out) {
  for (std::uint32_t i = 0; i < count; ++i) {
    *out = i;
    out += bytes[i] != 0 ? 1 : 0;
  }
  return out;
}

Box bounds(const Vertex* points, std::size_t count) { return bounding_box(std::span(points, count)); }

DiagonalKey cheapest_diagonal(const DiagonalSearch& search) {
  const auto corner = [&](const Vertex* at) { return Corner{at[-1], at[0], at[1]}; };
  const Corner from = corner(search.ring + search.from);
  DiagonalKey best = no_diagonal;
  for (std::uint32_t index = 0; index < search.size; ++index) {
    const Corner to = corner(search.ring + index);
    const std::uint32_t apart = std::max(index, search.from) - std::min(index, search.from);
    if (std::min(apart, search.size - apart) < search.least_apart) continue;
    if (static_cast<double>(squared_distance(from.at, to.at)) <= search.shortest * search.shortest) continue;
    const std::optional<double> cost = cost_of_diagonal(from, to, search.clearance);
    if (!cost) continue;
    const DiagonalKey key = (std::bit_cast<DiagonalKey>(*cost) & ~diagonal_end_mask) | index;
    if (key > search.above) best = std::min(best, key);
  }
  return best;
}

bool is_clear(const EdgeList& edges, Vertex from, Vertex to, double clearance) {
  for (std::uint32_t edge = 0; edge < edges.count; ++edge) {
    if (obstructs(edges.starts[edge], edges.ends[edge], from, to, clearance)) return false;
  }
  return true;
}

DiscTouches grow_disc(GrowingDisc disc, const Vertex* points, const Span* runs, std::size_t count) {
  constexpr double tiny = GrowingDisc::tiny;
  DiscTouches touches{HUGE_VAL, HUGE_VAL, 0};
  for (const Span run : std::span(runs, count)) {
    for (std::uint32_t index = run.first; index < run.last; ++index) {
      const double x = points[index].x - disc.start.x;
      const double y = points[index].y - disc.start.y;
      const double size =
          (x * x + y * y + tiny) / std::max(x * disc.direction.x + y * disc.direction.y, tiny * tiny);
      touches.second = std::min(touches.second, std::max(size, touches.first));
      touches.point = size < touches.first ? index : touches.point;
      touches.first = std::min(touches.first, size);
    }
  }
  return touches;
}

}  // namespace

Deviation measure_exactly(const Vertex* points, const std::uint32_t* candidates, std::size_t count,
                          Vertex from, Vertex to, std::int64_t tolerance) {
  return measure(points, std::span(candidates, count), from, to, tolerance);
}

const Kernels scalar_kernels = {
    .isa = Isa::scalar,
    .uint8 = {classify<std::uint8_t>, place_exits<std::uint8_t>},
    .uint16 = {classify<std::uint16_t>, place_exits<std::uint16_t>},
    .float32 = {classify<float>, place_exits<float>},
    .list_passages = list_passages,
    .link_sideways = link_sideways,
    .farthest_from_chord = farthest_from_chord,
    .measure_spans = measure_spans,
    .outermost = outermost,
    .find_suspects = find_suspects,
    .list_nonzero = list_nonzero,
    .bounds = bounds,
    .cheapest_diagonal = cheapest_diagonal,
    .is_clear = is_clear,
    .grow_disc = grow_disc,
    .add_noise = scalar::add_noise,
    .add_noise_at = scalar::add_noise_at,
    .find_cells = scalar::find_cells,
    .combine = scalar::combine,
    .shade = scalar::shade,
    .mark = scalar::mark,
    .paint = scalar::paint,
};

}  // namespace isohull::detail
