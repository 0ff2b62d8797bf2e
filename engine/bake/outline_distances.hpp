// How far each sample of a block is from the outline, in time that does not depend on the distance.
//
// The outline is taken as its crossings, which lie on the rows and columns of samples. Those of one row or
// column are a sorted list. Across the lists, squared distances are parabolas, and the nearest crossing is on
// their lower envelope (Felzenszwalb and Huttenlocher). Beyond a square corner the distance is the longer of
// the two along the axes, so that the corner stays square as it moves.
#pragma once

#include "bake/request.hpp"
#include "geometry/areas.hpp"

namespace isohull::detail {

/// Scratch memory, reusable from block to block.
class OutlineDistances {
 public:
  struct Nearest {
    /// In units of baked vertices.
    std::int64_t squared_distance;
    /// That of the ground behind the outline there.
    std::uint8_t material;
  };

  /// How many px round a block its distances depend on.
  static int reach_of(double grow);

  /// `block` may reach outside the field. Distances of over `Options::grow` + 1 px are only known to be so.
  /// Gives false, and no distances, if all of them are.
  bool measure(const Request& request, Rect block);

  /// These count from the block's top left.
  bool is_solid(int x, int y) const { return is_solid_at({block_.x + x, block_.y + y}); }
  const Nearest& nearest(int x, int y) const { return nearest_[index_in_block(x, y)]; }

 private:
  /// A sample, or a step between two. Like all places here, it counts from the window's top left.
  using Cell = Vertex;

  struct Crossing {
    std::int32_t along;
    std::uint8_t material;
  };
  struct Parabola {
    std::int64_t centre;
    std::int64_t height;
    std::uint8_t material;

    std::int64_t at(std::int64_t place) const { return height + (place - centre) * (place - centre); }
  };
  /// Mirrored so that it points right and down.
  struct Corner {
    /// The sample diagonally beyond it.
    Cell first;
    Vertex point;
    std::uint8_t material;
  };

  bool read_window();
  bool is_in_window(Cell cell) const;
  std::size_t index_in_window(Cell cell) const;
  std::size_t index_in_block(int x, int y) const;
  bool is_solid_at(Cell cell) const { return is_in_window(cell) && is_solid_[index_in_window(cell)] != 0; }
  bool is_growing_side(Cell cell) const { return is_solid_at(cell) == (request_->options.grow > 0); }
  std::uint8_t material_between(Cell cell, Cell other) const;
  std::int32_t crossing_beyond(Cell cell, Cell step) const;
  void offer(Cell cell, std::int64_t squared_distance, std::uint8_t material);

  void list_crossings(bool on_rows);
  void find_envelope(std::int64_t place);
  void spread_crossings(bool on_rows);

  int run_behind(Cell cell, Cell outwards, Cell back) const;
  void add_corners(Cell cell, int sideways);
  void spread_corners(Buffer<Corner>& corners, Cell mirror);

  const Request* request_ = nullptr;
  /// In the field.
  Rect window_;
  Rect block_;
  Buffer<std::uint8_t> drawn_;
  Buffer<float> samples_;
  Buffer<std::uint8_t> is_solid_;
  /// Line after line. For each line, where its crossings end, and the one that was nearest last.
  Buffer<Crossing> crossings_;
  Buffer<std::size_t> line_ends_;
  Buffer<std::size_t> cursors_;
  Buffer<Parabola> envelope_;
  /// For each way that a corner can point.
  std::array<Buffer<Corner>, 4> corners_;
  Buffer<const Corner*> owners_;
  Buffer<Nearest> nearest_;
};

}  // namespace isohull::detail
