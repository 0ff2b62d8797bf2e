// Vector kernels that list the passages of a bit plane and link them. Included by vector_kernels.cpp only.
#pragma once

#include "geometry/prefetch.hpp"
#include "simd/index_lists.hpp"
#include "simd/kernels.hpp"

namespace isohull::detail {
namespace {

/// The passages of four cells in a row, indexed by their five top corners plus 32 times their five bottom
/// ones.
struct QuartetTable {
  static constexpr unsigned cells = 4;
  static constexpr unsigned corners = cells + 1;
  static constexpr unsigned size = 1U << 2 * corners;

  std::uint8_t passages[size][2 * cells] = {};
  std::uint8_t counts[size] = {};

  static constexpr unsigned index_of(unsigned top, unsigned bottom) {
    constexpr unsigned one_row = (1U << corners) - 1;
    return (top & one_row) | (bottom & one_row) << corners;
  }

  constexpr QuartetTable() {
    for (unsigned index = 0; index < size; ++index) {
      const auto is_solid = [&](unsigned bit) { return (index >> bit & 1) != 0; };
      for (unsigned column = 0; column < cells; ++column) {
        const CellPassages cell = passages_of(is_solid(column), is_solid(column + 1),
                                              is_solid(corners + column), is_solid(corners + column + 1));
        for (int i = 0; i < cell.count; ++i) {
          passages[index][counts[index]++] =
              static_cast<std::uint8_t>(passage::at(column, 0) | cell.passages[i]);
        }
      }
    }
  }
};
alignas(64) constexpr QuartetTable quartets;

/// One bit for each byte of a register of cells, set if the outline crosses any of them.
inline std::uint64_t busy_among(const std::uint8_t* top, const std::uint8_t* bottom) {
  const auto shifted = [](const std::uint8_t* bytes) {
    return (load<std::uint64_t>(bytes) >> 1) | (load<std::uint64_t>(bytes + sizeof(std::uint64_t)) << 63);
  };
  const Words top_left = load<std::uint64_t>(top);
  const Words crossed =
      (top_left ^ load<std::uint64_t>(bottom)) | (top_left ^ shifted(top)) | (top_left ^ shifted(bottom));
  using Bytes = Lanes<std::int8_t>;
  return lane_bits<std::int8_t>(same_bits<Bytes>(crossed) == Bytes(0)) ^ low_bits(Bytes::size);
}

/// Most masks have few bits, so they are taken in fours: a loop over single bits would end unpredictably.
inline std::uint32_t* append_busy(std::uint64_t mask, std::uint32_t first, std::uint32_t* out) {
  constexpr int at_once = 4;
  std::uint32_t* const end = out + count_bits(mask);
  for (; mask != 0; out += at_once) {
    for (int i = 0; i < at_once; ++i) {
      out[i] = first + lowest_bit_or_any(mask);
      mask &= mask - 1;
      keep_scalar();
    }
  }
  return end;
}

/// Lists the passages of bytes of cells, which are given by their offsets in the plane.
inline Passage* expand_busy(const CellRows& cells, const std::uint32_t* busy, const std::uint32_t* end,
                            Passage* out) {
  const auto* tops = reinterpret_cast<const std::uint8_t*>(cells.bits);
  const auto bytes_per_row = static_cast<std::uint32_t>(cells.words_per_row * sizeof(std::uint64_t));
  const std::uint8_t* bottoms = tops + bytes_per_row;
  // Multiplying by this divides exactly, as long as the offset times the divisor fits 32 bits.
  static_assert(largest_plane * (passage::column_limit / 8) <= std::uint64_t{1} << 32);
  const std::uint64_t row_reciprocal = ~std::uint32_t{0} / bytes_per_row + 1;
  const Passage first_row = passage::at(0, cells.first_row);
  const Passage byte_step = passage::at(8, 0);
  const Passage row_step = passage::at(0, 1) - bytes_per_row * byte_step;
  for (; busy != end; ++busy) {
    const std::uint32_t offset = *busy;
    const auto row = static_cast<std::uint32_t>(offset * row_reciprocal >> 32);
    const Passage first_cell = first_row + offset * byte_step + row * row_step;
    std::uint16_t top = 0;
    std::uint16_t bottom = 0;
    std::memcpy(&top, tops + offset, sizeof(top));
    std::memcpy(&bottom, bottoms + offset, sizeof(bottom));
    for (const unsigned column : {0U, QuartetTable::cells}) {
      const unsigned index = QuartetTable::index_of(top >> column, bottom >> column);
      const unsigned count = quartets.counts[index];
      store_sums(quartets.passages[index], first_cell + passage::at(column, 0), out);
      out += count;
    }
  }
  return out;
}

/// Says which bytes of cells are to be looked at, for one stretch of 64 after another.
class WantedBytes {
 public:
  explicit WantedBytes(const CellRows& cells)
      : period_(cells.words_per_row), step_(sizeof(std::uint64_t) % period_) {
    const auto bytes_before = [](std::size_t limit, std::size_t word) {
      return low_bits(limit > 8 * word ? limit - 8 * word : 0);
    };
    for (std::size_t word = 0; word < period_; ++word) {
      pattern_[word] = static_cast<std::uint8_t>(bytes_before(cells.first_byte + cells.byte_count, word) &
                                                 ~bytes_before(cells.first_byte, word));
    }
    for (std::size_t word = 0; word < sizeof(std::uint64_t); ++word)
      pattern_[period_ + word] = pattern_[word];
  }

  std::uint64_t next() {
    std::uint64_t wanted = 0;
    std::memcpy(&wanted, pattern_ + phase_, sizeof(wanted));
    phase_ += step_;
    phase_ -= phase_ >= period_ ? period_ : 0;
    return wanted;
  }

 private:
  std::uint8_t
      pattern_[passage::column_limit / 64 + sizeof(std::uint64_t)];  ///< A byte for each word of a row.
  std::size_t period_;
  std::size_t step_;
  std::size_t phase_ = 0;
};

/// Scans the plane as one long row, so that narrow tiles fill the registers too. It finds many busy bytes
/// first, so that the loop which expands them seldom ends.
inline Passage* list_passages(const CellRows& given, Passage* out) {
  const CellRows cells = given;  // A copy cannot alias the passages being written.
  constexpr std::uint32_t bytes_per_mask = 64;
  constexpr std::size_t batch = 512;
  std::uint32_t busy[batch + bytes_per_mask + list_slack];
  std::uint32_t* end = busy;

  const auto* plane = reinterpret_cast<const std::uint8_t*>(cells.bits);
  const auto bytes_per_row = static_cast<std::uint32_t>(cells.words_per_row * sizeof(std::uint64_t));
  const std::uint32_t size = cells.rows * bytes_per_row;
  WantedBytes wanted(cells);
  for (std::uint32_t offset = 0; offset < size; offset += bytes_per_mask) {
    // A cache line of each stream for each step is about what memory delivers in that time.
    for (std::size_t stream = 0; stream < sample_streams && cells.upcoming.first != 0; ++stream)
      prefetch(same_bits<const void*>(cells.upcoming.first + stream * cells.upcoming.gap + offset));
    std::uint64_t mask = 0;
    for (std::uint32_t part = 0; part < bytes_per_mask; part += sizeof(Words)) {
      mask |= busy_among(plane + offset + part, plane + offset + part + bytes_per_row) << part;
    }
    end = append_busy(mask & wanted.next(), offset, end);
    if (end < busy + batch || offset + bytes_per_mask > size) continue;
    out = expand_busy(cells, busy, end, out);
    end = busy;
  }
  while (end != busy && end[-1] >= size) --end;
  return expand_busy(cells, busy, end, out);
}

inline void link_sideways(const Passage* passages, std::size_t count, std::uint32_t* next,
                          UprightMoves& moves) {
  UprightMoves ends = moves;  // A copy cannot alias the lists.
  const Ints heading_mask(static_cast<std::int32_t>(passage::heading_mask));
  for (std::uint32_t start = 0; start < count; start += int_lanes) {
    const Ints some = load<std::int32_t>(passages + start);
    const Ints exit = some & heading_mask;
    const Ints entry = (some >> passage::entry_shift) & heading_mask;
    const Ints index = lane_numbers() + Ints(static_cast<std::int32_t>(start));
    store(index + xsimd::select(exit == Ints(rightward), Ints(1), Ints(-1)), next + start);
    ends.leaving_down = append_lanes(exit == Ints(downward), count - start, start, ends.leaving_down);
    ends.entering_down = append_lanes(entry == Ints(downward), count - start, start, ends.entering_down);
    ends.leaving_up = append_lanes(exit == Ints(upward), count - start, start, ends.leaving_up);
    ends.entering_up = append_lanes(entry == Ints(upward), count - start, start, ends.entering_up);
  }
  moves = ends;
}

}  // namespace
}  // namespace isohull::detail
