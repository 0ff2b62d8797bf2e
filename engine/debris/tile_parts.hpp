// The connected parts of one tile's solid, by union-find over runs of samples (He, Chao and Suzuki, "A
// run-based two-scan labeling algorithm", 2008).
#pragma once

#include <array>
#include <optional>

#include "tiles/bit_plane.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {

enum Side : std::size_t { left_side, right_side, top_side, bottom_side };

/// How ground with the mark of a link counts. marks.hpp explains those.
enum class Links : std::uint8_t { solid, empty };

/// Coordinates count from the tile's corner, and `end` is excluded.
struct TileParts {
  struct Run {
    int y;
    int begin;
    int end;
    std::uint32_t part;
  };

  /// A stretch of solid along a side.
  struct Contact {
    int begin;
    int end;
    std::uint32_t part;
  };

  struct Part {
    Range bounds;
    std::uint64_t area = 0;
    /// Whether it has a sample of an anchor's material, or with the mark of an anchor.
    bool has_anchor = false;
    /// Whether it has a sample that is no link.
    bool has_body = true;
  };

  /// Looks only at the first `width` by `height` samples, which are those inside the world.
  void label(const Kernels& kernels, const Layout& layout, const Tile& tile,
             std::span<const std::uint8_t> anchor_materials, Links links, BitPlane& scratch);
  /// The same for any uint8 field whose samples are adjacent. It sets `width` and `height`.
  void label(const Kernels& kernels, const Layout& layout, const Field& samples, BitPlane& scratch);
  /// The runs from row `y` on.
  std::span<const Run> runs_from(int y) const;
  std::optional<std::uint32_t> part_at(int x, int y) const;

  int width = 0;
  int height = 0;
  Buffer<Run> runs;  ///< Row by row.
  Buffer<Part> parts;
  std::array<Buffer<Contact>, 4> contacts;  ///< By Side.

 private:
  void find_runs(const Kernels& kernels, const Layout& layout, const Field& samples, BitPlane& scratch);
  void leave_out_links(std::span<const std::uint8_t> marks, int row_length);
  void read_marks(std::span<const std::uint8_t> marks, int row_length);
  /// Each run's `part` must be the index of an earlier run that it is connected to, or its own.
  void number_parts();
};

/// Of samples that fill the window row by row.
TileParts parts_of_window(const Layout& layout, Range window, std::span<const std::uint8_t> samples);

}  // namespace isohull::detail
