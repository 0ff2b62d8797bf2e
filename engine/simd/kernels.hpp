// The table of inner loops. Every instruction set fills it with functions that give identical answers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "geometry/outlines.hpp"
#include "geometry/passage.hpp"
#include "geometry/predicates.hpp"
#include "geometry/solid_rule.hpp"
#include "isohull/engine.hpp"
#include "simd/lattice.hpp"

namespace isohull::detail {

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

/// Words that must follow the last row of a plane of cells. The first must be 0.
inline constexpr std::size_t plane_slack = 9;

/// The most bytes in a plane of cells.
inline constexpr std::size_t largest_plane = 1 << 21;

/// Memory delivers several distant streams about 1.4 times as fast as one, so `classify` reads its rows in
/// this many parts at once.
inline constexpr std::size_t sample_streams = 4;

/// The samples that will be classified next, for a kernel to fetch while it computes. It is only a hint.
struct Upcoming {
  std::uintptr_t first = 0;  ///< Their address, or 0 if there are none.
  std::size_t gap = 0;       ///< In bytes, from one stream to the next.
};

/// Rows of cells, between `rows + 1` rows of a bit plane. A cell has the column of its top left sample's bit.
struct CellRows {
  const std::uint64_t* bits;
  std::size_t words_per_row;
  std::uint32_t rows;
  std::uint32_t first_row;  ///< The row that passages of the first get.
  /// The cells to look at in each row, eight to a byte.
  std::uint32_t first_byte;
  std::uint32_t byte_count;
  Upcoming upcoming = {};
};

/// The samples at the corners of some passages' cells. Columns and rows are those of passages, and the ones
/// beyond the bounds, both included, are outside the field.
template <class T>
struct SampleWindow {
  const T* samples;  ///< That at `left` and `top`. Those of a row are adjacent.
  std::int32_t stride;
  std::int32_t left;
  std::int32_t top;
  std::int32_t right;
  std::int32_t bottom;
  Vertex origin;  ///< Where the sample in column 0 of row 0 would be.
  SolidRule rule;
};

/// The kernels that read samples.
template <class T>
struct SampleKernels {
  /// Sets the bit of each sample that is greater than `threshold`, or with `invert`, less.
  void (*classify)(const SampleRows<T>& rows, T threshold, bool invert);
  /// Parts the saddles whose solid corners do not join, and gives each passage the vertex by which it leaves
  /// its cell. Returns whether each of those is the midpoint of its two samples.
  bool (*place_exits)(const SampleWindow<T>& window, Passage* passages, std::size_t count, Vertex* exits);
};

/// The ends of four lists of indices of passages, by the edge that they cross and the way that they cross it.
struct UprightMoves {
  std::uint32_t* leaving_down;
  std::uint32_t* entering_down;
  std::uint32_t* leaving_up;
  std::uint32_t* entering_up;
};

/// The points of Outlines, as kernels take them.
struct TracedPoints {
  const Vertex* all;
  bool has_long_edges;
};

/// What one step of Douglas-Peucker finds in a span.
struct Deviation {
  /// If the span strays, its farthest point, the lowest index on a tie. Otherwise any inner point.
  std::uint32_t farthest;
  /// At least the distance of the farthest point. Instruction sets may differ in how much more.
  float depth;
  /// Whether that distance is over the tolerance.
  bool strays;
};

/// A factor that makes up for a few roundings to float.
inline constexpr float depth_margin = 1 + 0x1p-20F;

/// The most points that one scan for the farthest may cover.
inline constexpr std::uint32_t longest_scan = 2048;
/// A tolerance from which every span strays.
inline constexpr std::int64_t always_split = -1;

/// Kernels that make a list may write this many elements past its end.
inline constexpr std::size_t list_slack = 16;

/// Asks which vertices of a range are near a chord.
struct Probe {
  Vertex from;
  Vertex to;
  std::uint32_t begin;
  std::uint32_t end;
  std::uint32_t reach;
  std::uint32_t chord;
};

struct Suspect {
  Vertex vertex;
  std::uint32_t chord;
};

/// Orders the diagonals from one corner. It is the bits of `cost_of_diagonal`, but for the lowest, which hold
/// the index of the far end.
using DiagonalKey = std::uint64_t;
inline constexpr DiagonalKey diagonal_end_mask = (1U << 30) - 1;
/// The bits of infinity.
inline constexpr DiagonalKey no_diagonal = 0x7ff0'0000'0000'0000;

/// For diagonals, vector kernels take only vertices that are at most this far apart along each axis.
inline constexpr std::int32_t widest_for_diagonals = 1 << 25;

/// Asks for a diagonal from one corner of a ring.
struct DiagonalSearch {
  /// Its last vertex must also come before it, and its first after it.
  const Vertex* ring = nullptr;
  std::uint32_t size = 0;
  std::uint32_t from = 0;
  /// The fewest edges between the diagonal's ends, either way round.
  std::uint32_t least_apart = 0;
  double clearance = 0;
  /// The diagonal must be longer than this, and its key higher than that.
  double shortest = 0;
  DiagonalKey above = 0;
};

struct EdgeList {
  const Vertex* starts;
  const Vertex* ends;
  std::uint32_t count;
};

/// A disc that has `start` on its rim and its centre towards `direction`, and grows. Its size is its diameter
/// over the length of `direction`.
struct GrowingDisc {
  /// Added to squared distances. Its square stands in for the progress of a point that is not ahead, which
  /// so gets a huge size without a branch.
  static constexpr double tiny = 1e-30;

  Vertex start;
  Vertex direction;
};

/// The sizes at which a disc touches its first and its second point. They are infinite without such points.
struct DiscTouches {
  double first;
  double second;
  /// The first point's index. It means nothing if the sizes are equal.
  std::uint32_t point;
};

/// Arrays must come from a Buffer, because kernels read whole registers past their ends.
struct Kernels {
  Isa isa;

  SampleKernels<std::uint8_t> uint8;
  SampleKernels<std::uint16_t> uint16;
  SampleKernels<float> float32;

  /// Lists the passages of the cells row by row, with every saddle joined, and returns the end of the list.
  Passage* (*list_passages)(const CellRows& cells, Passage* out);
  /// Sets `next` to the following index for passages that leave rightward, and to the preceding one for all
  /// others. Appends those that cross a top or bottom edge to `moves`.
  void (*link_sideways)(const Passage* passages, std::size_t count, std::uint32_t* next, UprightMoves& moves);

  /// The point in [begin, end) farthest from the segment, the lowest index on a tie. There must be from 1 to
  /// `longest_scan` points.
  std::uint32_t (*farthest_from_chord)(TracedPoints points, std::uint32_t begin, std::uint32_t end,
                                       Vertex from, Vertex to);
  /// Whether each span has a point over `tolerance` from its chord. None may have over `longest_scan` edges.
  void (*measure_spans)(TracedPoints points, const Span* spans, std::size_t count, std::int64_t tolerance,
                        Deviation* found);

  /// The hull's scan: the span's inner point farthest to the right of its chord's line, the lowest index on
  /// a tie, or `span.first` if none is to the right.
  std::uint32_t (*outermost)(const Vertex* points, Span span);

  /// Lists, probe by probe, the vertices within reach of the chord other than its ends, and returns the end
  /// of the list. Instruction sets may add some that are slightly further.
  Suspect* (*find_suspects)(const Vertex* vertices, const Probe* probes, std::size_t count, Suspect* out);

  /// Lists the indices of the bytes that are not 0, and returns the end of the list.
  std::uint32_t* (*list_nonzero)(const std::uint8_t* bytes, std::size_t count, std::uint32_t* out);

  /// `count` must not be 0.
  Box (*bounds)(const Vertex* points, std::size_t count);

  /// The least key, or `no_diagonal`.
  DiagonalKey (*cheapest_diagonal)(const DiagonalSearch& search);
  /// Whether none of the edges `obstructs` the segment.
  bool (*is_clear)(const EdgeList& edges, Vertex from, Vertex to, double clearance);
  /// Among the points of all runs, each from its `first` up to its `last`. Sizes are exact for points within
  /// `widest_for_diagonals`.
  DiscTouches (*grow_disc)(GrowingDisc disc, const Vertex* points, const Span* runs, std::size_t count);

  // The rest are the generators'. They may go on to the next multiple of `widest_register` values.

  /// Adds gradient noise, of at most about 2^14 either way, at the lattice points from the octave's pixel on.
  /// All rows must lie in one row of its cells, whose corners have the two keys in place of the octave's.
  void (*add_noise)(const Octave& octave, std::uint32_t upper_key, std::uint32_t lower_key, Lattice lattice,
                    std::int32_t* sums);
  /// The same at any offsets from that pixel, within 1,024 cells.
  void (*add_noise_at)(const Octave& octave, const std::int32_t* right, const std::int32_t* down,
                       std::size_t count, std::int32_t* sums);
  void (*find_cells)(const CellPattern& pattern, const std::int32_t* right, const std::int32_t* down,
                     std::size_t count, std::int32_t* out);
  /// Operands and results are within `largest_value`. A product drops its last `shift` bits, at most 46.
  void (*combine)(Arithmetic arithmetic, Operand a, Operand b, int shift, std::size_t count,
                  std::int32_t* out);
  /// Interpolates depths into the samples of a block, whose rows have `block_side` bytes.
  void (*shade)(const std::int32_t* depths, Lattice lattice, std::uint8_t* block);
  /// Gives each cell a word, `block_cells` to a row. Bit 8x + y is set if sixteen times the value at the
  /// cell's sample (x, y) is over `level`, which is 0 or -1, or with `is_inverted`, if it is not.
  Marked (*mark)(const std::int32_t* values, Lattice lattice, std::int32_t level, bool is_inverted,
                 std::int32_t* cells);
  /// Gives the value to the samples of a block whose bits are set.
  void (*paint)(const std::int32_t* cells, Lattice lattice, std::uint8_t value, std::uint8_t* block);

  template <Sample T>
  const SampleKernels<T>& of() const {
    if constexpr (std::same_as<T, std::uint8_t>) return uint8;
    if constexpr (std::same_as<T, std::uint16_t>) return uint16;
    if constexpr (std::same_as<T, float>) return float32;
  }
};

/// The kernels for `isa`, or null if this build or CPU lacks them. `automatic` gives the fastest.
const Kernels* find_kernels(Isa isa);

/// The reference. Vector kernels also turn to it where floating point cannot decide.
extern const Kernels scalar_kernels;

/// What `measure_spans` finds in exact integers, if the farthest point is one of `candidates`, which ascend.
/// Never inline, so that kernel files, which are built for wider instruction sets, leave no copy of it for
/// the linker to choose.
Deviation measure_exactly(const Vertex* points, const std::uint32_t* candidates, std::size_t count,
                          Vertex from, Vertex to, std::int64_t tolerance);

}  // namespace isohull::detail
