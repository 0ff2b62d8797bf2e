// Puts structures into the ground. Each cell of a structure's grid hashes its own column, and looks down that
// for a footing, so any block can be made alone.
#pragma once

#include <atomic>
#include <optional>

#include "recipe/evaluator.hpp"

namespace isohull::detail::recipe {

/// Part of an area's samples and materials. The materials may be null.
struct Canvas {
  Rect area;
  std::uint8_t* samples;
  std::uint8_t* materials;
  std::ptrdiff_t stride;
};

/// Any number of threads may use it at once, each with its own evaluator.
class Scatter {
 public:
  Scatter(const Program& program, std::uint64_t seed);

  /// All the places from which a structure can reach into the area.
  Extent surroundings_of(Rect area) const;
  /// A bit for each structure that may stand in the area that the evaluator has surveyed.
  std::uint64_t possible_structures(Evaluator& evaluator) const;
  void stamp(Evaluator& evaluator, std::uint64_t structures, const Canvas& canvas) const;

 private:
  struct Site {
    int column;
    int row;
    std::uint64_t hash;
    int x;
  };

  /// Calls `visit(box, is_mirrored)` for each copy of a structure whose box meets the area.
  template <class Visit>
  void for_each_placed(Evaluator& evaluator, std::size_t index, Rect area, const Visit& visit) const;
  /// Whether a later structure needs the room, which would leave this one in pieces.
  bool is_displaced(Evaluator& evaluator, std::size_t index, Rect box) const;
  /// The y of the structure's footing. Several blocks ask for each, so the latest answers are kept.
  std::optional<int> footing_at(Evaluator& evaluator, std::size_t index, const Site& site) const;
  std::optional<int> find_footing(Evaluator& evaluator, const Structure& structure, const Site& site) const;
  std::optional<int> find_surface(Evaluator& evaluator, const Structure& structure, const Site& site) const;
  bool fits_on_surface(Evaluator& evaluator, const Structure& structure, int x, int y) const;
  bool is_solid(Evaluator& evaluator, int x, int y) const;

  const Program* program_;
  std::uint64_t seed_;
  int reach_x_ = 0;
  int reach_y_ = 0;
  mutable std::vector<std::atomic<std::uint64_t>> footings_;
};

}  // namespace isohull::detail::recipe
