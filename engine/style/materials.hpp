// The materials along traced outlines.
#pragma once

#include "geometry/outlines.hpp"
#include "style/material_view.hpp"

namespace isohull::detail {

/// Scratch memory for giving traced points their materials.
class MaterialLabeller {
 public:
  /// Fills in `traced.materials`. A traced point lies between a solid and an empty sample, and takes the
  /// material of the solid one. Specks are then removed: a run of one material that is under 2 px long takes
  /// the material of the longer run beside it. Where such short runs follow one another for over 8 px, as in
  /// dithering, they all take the material that is commonest among them. The straight runs of `traced` must
  /// not have been shortened.
  void label(const MaterialView& materials, Outlines& traced);

 private:
  /// Points of one material. On a ring, the last run may go on past the path's end, round to its start.
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
    std::uint8_t material;
    bool is_short;
  };

  bool read_materials(const MaterialView& view, Span path);
  void list_runs(Span path);
  double length_of(Span path, std::uint32_t first, std::uint32_t count, double enough) const;
  void absorb_short_runs(Span path);
  std::uint8_t material_for(Span path, std::size_t first_run, std::size_t end_run) const;

  Outlines* traced_ = nullptr;
  Buffer<const std::uint8_t*> sources_;
  Buffer<Run> runs_;
};

}  // namespace isohull::detail
