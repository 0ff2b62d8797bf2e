// The table of inner loops. Every instruction set fills it with functions that give identical answers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"
#include "isohull/engine.hpp"

namespace isohull {

/// Rows of adjacent samples, and the rows of a bit plane that they are classified into.
template <class T>
struct SampleRows {
  const T* samples;
  std::ptrdiff_t stride;
  std::size_t width;
  std::size_t height;
  /// Each row gets `ceil(width / 64)` words, lowest bit first, with zeros after the last sample.
  std::uint64_t* bits;
  std::size_t words_per_row;
};

struct Farthest {
  /// Segment::remoteness: exact below `exact_remoteness`, and otherwise within `remoteness_error` of it.
  double remoteness;
  std::uint32_t index;
};
inline constexpr double exact_remoteness = 0x1p53;
inline constexpr double remoteness_error = 0x1p-45;

/// Asks which vertices of a range are near a chord.
struct Probe {
  Vertex from;
  Vertex to;
  std::uint32_t begin;
  std::uint32_t end;
  /// At least one unit more than the distance that matters, which covers all rounding.
  std::uint32_t reach;
  std::uint32_t chord;
};

struct Suspect {
  Vertex vertex;
  std::uint32_t chord;
};

/// One octave of gradient noise along a row. Places are in cells of the noise.
struct NoiseRow {
  static constexpr std::uint32_t column_key = 0x9e3779b1;
  static constexpr std::uint32_t mixer = 0x85ebca6b;

  std::uint32_t first_cell;
  std::int32_t start;  ///< Within the first cell, with 20 bits of fraction.
  std::int32_t step;   ///< The same, from one point to the next; at most one cell.
  std::int32_t y;      ///< Within its cell, with 12 bits of fraction.
  std::uint32_t upper_key;
  std::uint32_t lower_key;
  int shift;  ///< Weakens the octave.
};

/// Arrays of vertices and flags must come from a Buffer, because kernels read whole registers past their
/// ends.
struct Kernels {
  Isa isa;

  /// Sets the bit of each sample that is greater than `threshold`, or with `invert`, less.
  void (*classify_uint8)(const SampleRows<std::uint8_t>& rows, std::uint8_t threshold, bool invert);
  void (*classify_uint16)(const SampleRows<std::uint16_t>& rows, std::uint16_t threshold, bool invert);
  void (*classify_float)(const SampleRows<float>& rows, float threshold, bool invert);

  /// Sets each bit of `changes` where `bits` differs from its next bit. Reads `bits[count]` too.
  void (*mark_changes)(const std::uint64_t* bits, std::size_t count, std::uint64_t* changes);
  /// The first word in [begin, end) that is not zero, or `end`.
  std::size_t (*find_nonzero)(const std::uint64_t* words, std::size_t begin, std::size_t end);

  /// The point in [begin, end) farthest from the segment, the lowest index on a tie.
  Farthest (*farthest_from_chord)(const Vertex* points, std::uint32_t begin, std::uint32_t end, Vertex from,
                                  Vertex to);
  /// The same for the inner points of each span, from the chord between its ends. A span with none gets a
  /// remoteness below 0.
  void (*farthest_in_spans)(const Vertex* points, const Span* spans, std::size_t count, Farthest* found);

  /// The hull's scan: the span's inner point farthest to the right of its chord's line, the lowest index on
  /// a tie, or `span.first` if none is to the right.
  std::uint32_t (*outermost)(const Vertex* points, Span span);

  /// Lists, probe by probe, the vertices within reach of the chord other than its ends, and returns the end
  /// of the list. Instruction sets may differ about vertices in the last unit of the reach.
  Suspect* (*find_suspects)(const Vertex* vertices, const Probe* probes, std::size_t count, Suspect* out);

  /// Copies the points whose flag is 1, and returns the end of the copies.
  Vertex* (*copy_flagged)(const Vertex* points, const std::uint8_t* flags, std::size_t count, Vertex* out);

  /// `count` must not be 0.
  Box (*bounds)(const Vertex* points, std::size_t count);

  // These two may go on to the next multiple of 16 values.

  /// Adds values of at most 2^15 either way.
  void (*add_noise)(const NoiseRow& row, std::size_t count, std::int32_t* sums);
  /// Interpolates `row` quarters of the way from one row of points to the next, at four places a cell. Each
  /// result, plus 128 and clamped, is one byte of `samples`.
  void (*upsample)(const std::int32_t* upper, const std::int32_t* lower, int row, std::size_t cells,
                   std::int32_t* samples);
};

/// The kernels for `isa`, or null if this build or CPU lacks them. `automatic` gives the fastest.
const Kernels* find_kernels(Isa isa);

/// The reference. Vector kernels also turn to it where doubles cannot decide.
extern const Kernels scalar_kernels;

/// Whether `point` is strictly farther from the segment than `other`. Never inline, so that kernel files,
/// which are built for wider instruction sets, leave no copy of it for the linker to choose.
bool is_farther(Vertex from, Vertex to, Vertex point, Vertex other);

}  // namespace isohull
