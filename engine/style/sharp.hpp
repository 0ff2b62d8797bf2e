// The sharp style: it puts back the corners that marching squares cuts off.
//
//     o───o───o           o───o───o─●      A corner lies in the cell whose passage it replaces, so it cannot
//              ╲                    │      meet the outline of any other cell. Only a saddle has a second
//               o    →              o      passage, and there a corner that would touch or cross it stays
//               cut. │                   │ o                   o
#pragma once

#include "geometry/outlines.hpp"
#include "style/surroundings.hpp"

namespace isohull::detail {

/// Scratch memory for sharpening.
class Sharpener {
 public:
  /// Adds a point wherever a level run of two or more points meets an upright one, unless that is over
  /// `reach` from the traced outline. Where the material changes along such a run, it adds a point on the
  /// boundary of the two pixels. Rings still start at their smallest vertex.
  void sharpen(const Surroundings& surroundings, std::int64_t reach, Outlines& traced);

  /// After that, the indices of the corners, and of both ends of each that had to stay cut. They are in the
  /// order of their paths.
  std::span<const std::uint32_t> corners() const { return corners_; }

 private:
  enum class Kind : std::uint8_t { corner, cut_corner, change_of_material };

  /// What happens to one traced edge.
  struct Addition {
    std::uint32_t edge;
    Kind kind;
    Vertex point;
  };

  void find_corners(const Outlines& traced, Span path);
  void add_corner(const Outlines& traced, std::uint32_t edge);
  void find_changes(const Outlines& traced, Span path);
  void copy_path(const Outlines& traced, Span path, std::span<const Addition> additions);
  void start_at_smallest(Span ring, std::size_t first_corner);

  const Surroundings* surroundings_ = nullptr;
  std::int64_t reach_ = 0;
  Buffer<std::uint32_t> candidates_;
  Buffer<Addition> additions_;
  Buffer<std::uint32_t> corners_;
  Outlines sharpened_;
};

}  // namespace isohull::detail
