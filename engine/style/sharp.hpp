// The sharp style puts back the corners that marching squares cuts off.
//
//     o───o───o           o───o───o─●
//              ╲                    │
//               o    →              o
//               │                   │
//               o                   o
//
// A new corner lies in the same cell as the slanting edge that it replaces, so it cannot meet the outline in
// any other cell. The outline passes through a cell twice only at a saddle, where two solid samples meet
// diagonally. There, a corner that would touch or cross the other passage is left cut.
#pragma once

#include "geometry/outlines.hpp"
#include "style/surroundings.hpp"

namespace isohull::detail {

/// Scratch memory for sharpening.
class Sharpener {
 public:
  /// Adds a corner wherever a level run of two or more points meets an upright one, unless the corner would
  /// be over `reach` from the traced outline. Where the material changes along a level or upright run, it
  /// adds a point on the boundary between the two pixels. Rings still start at their smallest vertex.
  void sharpen(const Kernels& kernels, const Surroundings& surroundings, std::int64_t reach,
               Outlines& traced);

  /// After `sharpen`, the indices of the points that simplification must keep: each new corner, and both ends
  /// of each slanting edge that had to stay. They are in the order of their paths.
  std::span<const std::uint32_t> corners() const { return corners_; }

 private:
  enum class Kind : std::uint8_t { corner, cut_corner, change_of_material };

  /// What happens to one traced edge.
  struct Addition {
    std::uint32_t edge;
    Kind kind;
    Vertex point;
  };

  void list_candidates(const Kernels& kernels, const Outlines& traced);
  void find_corners(const Outlines& traced, Span path);
  void add_corner(const Outlines& traced, std::uint32_t edge);
  void find_changes(const Outlines& traced, Span path);
  std::uint32_t renumber(std::span<Span> paths);
  void insert_points(Outlines& traced, std::uint32_t count) const;
  void start_rings_at_smallest(Outlines& traced);

  const Surroundings* surroundings_ = nullptr;
  std::int64_t reach_ = 0;
  /// For each edge, 1 if it lies between a level and an upright edge.
  Buffer<std::uint8_t> is_candidate_;
  Buffer<std::uint32_t> candidates_;
  const std::uint32_t* next_candidate_ = nullptr;
  Buffer<Addition> additions_;
  Buffer<std::uint32_t> corners_;
};

}  // namespace isohull::detail
