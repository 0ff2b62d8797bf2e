// The kernels in plain C++ with exact integers: the definition that the vector kernels are tested against.
#include "simd/kernels.hpp"

namespace isohull {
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

void mark_changes(const std::uint64_t* bits, std::size_t count, std::uint64_t* changes) {
  for (std::size_t i = 0; i < count; ++i) changes[i] = bits[i] ^ (bits[i] >> 1 | bits[i + 1] << 63);
}

std::size_t find_nonzero(const std::uint64_t* words, std::size_t begin, std::size_t end) {
  while (begin < end && words[begin] == 0) ++begin;
  return begin;
}

Farthest farthest_from_chord(const Vertex* points, std::uint32_t begin, std::uint32_t end, Vertex from,
                             Vertex to) {
  const Segment chord(from, to);
  Int128 most = -1;
  std::uint32_t farthest = begin;
  for (std::uint32_t index = begin; index < end; ++index) {
    const Int128 remoteness = chord.remoteness(points[index]);
    if (remoteness > most) {
      most = remoteness;
      farthest = index;
    }
  }
  return {static_cast<double>(most), farthest};
}

void farthest_in_spans(const Vertex* points, const Span* spans, std::size_t count, Farthest* found) {
  for (std::size_t i = 0; i < count; ++i) {
    const Span span = spans[i];
    found[i] = farthest_from_chord(points, span.first + 1, span.last, points[span.first], points[span.last]);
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

Vertex* copy_flagged(const Vertex* points, const std::uint8_t* flags, std::size_t count, Vertex* out) {
  for (std::size_t i = 0; i < count; ++i) {
    if (flags[i] != 0) *out++ = points[i];
  }
  return out;
}

Box bounds(const Vertex* points, std::size_t count) { return bounding_box(std::span(points, count)); }

/// The height at (x, y) from a cell's corner of a slope that the key chooses.
std::int32_t corner_slope(std::uint32_t key, std::int32_t x, std::int32_t y) {
  key = (key ^ key >> 15) * NoiseRow::mixer;
  key = (key ^ key >> 13) * NoiseRow::column_key;
  return (static_cast<std::int8_t>(key >> 24) * x + static_cast<std::int8_t>(key >> 16) * y) >> 5;
}

/// Blends by 3t² - 2t³, where t is `place` in 4096ths.
std::int32_t faded(std::int32_t from, std::int32_t to, std::int32_t place) {
  const std::int32_t share = (place * place >> 12) * ((3 << 12) - 2 * place) >> 12;
  return from + ((to - from) * share >> 12);
}

void add_noise(const NoiseRow& row, std::size_t count, std::int32_t* sums) {
  constexpr std::int32_t one = 1 << 12;
  std::int32_t place = row.start;
  for (std::size_t i = 0; i < count; ++i, place += row.step) {
    const std::uint32_t left =
        (static_cast<std::uint32_t>(place >> 20) + row.first_cell) * NoiseRow::column_key;
    const std::int32_t x = place >> 8 & (one - 1);
    const auto along = [&](std::uint32_t key, std::int32_t y) {
      return faded(corner_slope(left + key, x, y),
                   corner_slope(left + NoiseRow::column_key + key, x - one, y), x);
    };
    sums[i] += faded(along(row.upper_key, row.y), along(row.lower_key, row.y - one), row.y) >> row.shift;
  }
}

void upsample(const std::int32_t* upper, const std::int32_t* lower, int row, std::size_t cells,
              std::int32_t* samples) {
  auto* out = reinterpret_cast<std::uint8_t*>(samples);
  const auto column = [&](std::size_t at) { return upper[at] * (4 - row) + lower[at] * row; };
  for (std::size_t cell = 0; cell < cells; ++cell) {
    for (int x = 0; x < 4; ++x) {
      const std::int32_t value = (column(cell) * (4 - x) + column(cell + 1) * x) >> 4;
      *out++ = static_cast<std::uint8_t>(std::clamp(value + 128, 0, 255));
    }
  }
}

}  // namespace

bool is_farther(Vertex from, Vertex to, Vertex point, Vertex other) {
  const Segment chord(from, to);
  return chord.remoteness(point) > chord.remoteness(other);
}

const Kernels scalar_kernels = {
    .isa = Isa::scalar,
    .classify_uint8 = classify<std::uint8_t>,
    .classify_uint16 = classify<std::uint16_t>,
    .classify_float = classify<float>,
    .mark_changes = mark_changes,
    .find_nonzero = find_nonzero,
    .farthest_from_chord = farthest_from_chord,
    .farthest_in_spans = farthest_in_spans,
    .outermost = outermost,
    .find_suspects = find_suspects,
    .copy_flagged = copy_flagged,
    .bounds = bounds,
    .add_noise = add_noise,
    .upsample = upsample,
};

}  // namespace isohull
