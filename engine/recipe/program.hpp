// A compiled recipe: a flat list of integer steps, each of which gives a value at every point of the lattice,
// and what is made of those values.
#pragma once

#include <compare>
#include <vector>

#include "isohull/recipe.hpp"
#include "simd/kernels.hpp"

namespace isohull::detail::recipe {

/// Values have this many bits of fraction, and stop at `largest_value`.
inline constexpr int fraction_bits = fixed_bits;
inline constexpr std::int32_t one = 1 << fraction_bits;
/// The numbers of a slope have this many.
inline constexpr int slope_bits = 28;
/// In px. A warp that varies moves noise and cells no further.
inline constexpr int farthest_warp = 4096;
/// `Program::shading` stops here, either way.
inline constexpr std::int32_t far_shading = 1024;

using StepId = std::int32_t;
inline constexpr StepId no_step = -1;

enum class Op : std::uint8_t {
  constant,
  slope,  ///< A plane over x and y.
  add,
  subtract,
  multiply,
  minimum,
  maximum,
  negate,
  absolute,
  length,
  noise,
  cells,
};

/// What only noise and cells have.
struct Pattern {
  std::uint64_t salt = 0;  ///< Tells apart the patterns of one seed.
  std::int32_t width = 0;  ///< Of a cell of the first octave, in px, or 0 if it does not change that way.
  std::int32_t height = 0;
  std::int32_t shift_x = 0;  ///< Added to the place, in px.
  std::int32_t shift_y = 0;
  std::int32_t octaves = 1;
  /// Of noise, each octave's weight over that of the one before. Of cells, how far their points stray.
  std::int32_t roughness = 0;
  bool is_folded = false;
  CellValue cell_value = CellValue::distance;

  friend std::strong_ordering operator<=>(const Pattern&, const Pattern&) = default;
};

struct Step {
  Op op = Op::constant;
  /// Earlier steps. For a pattern, what is added to x and to y, or neither.
  StepId a = no_step;
  StepId b = no_step;
  /// A constant's value, a slope's at 0, or the bits that a product drops.
  std::int64_t number = 0;
  std::int64_t per_x = 0;
  std::int64_t per_y = 0;
  Pattern pattern{};

  friend std::strong_ordering operator<=>(const Step&, const Step&) = default;
};

struct PaintRule {
  StepId where;
  std::uint8_t material;
};

/// A picture at its size in the world.
struct Stamp {
  struct Pixel {
    std::uint8_t least = 0;  ///< What the sample is raised to.
    std::uint8_t most = 0;   ///< What it is lowered to before that.
    std::uint8_t material = 0;
  };

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;
};

enum class Footing { floor, ceiling, ground, air };

/// At most one stands in each cell of a grid.
struct Structure {
  std::uint64_t salt = 0;
  Stamp stamp;
  Footing footing = Footing::floor;
  StepId where = no_step;
  /// In px, and multiples of `lattice_step`.
  int cell_width = 0;
  int cell_height = 0;
  std::int32_t chance = 0;  ///< Out of `one`.
  int sink = 0;
  int level = 0;  ///< How far the ground at its ends may be from that at its middle, or 0 for any way.
  bool may_mirror = false;
  bool is_behind = false;
};

struct Program {
  std::vector<Step> steps;
  StepId ground = no_step;
  /// The ground's depth as the kernel `shade` takes it.
  StepId shading = no_step;
  std::vector<NamedMaterial> materials;
  /// Later ones cover earlier ones, and all cover the first material.
  std::vector<PaintRule> paint;
  std::vector<Structure> structures;
};

}  // namespace isohull::detail::recipe

namespace isohull::detail {

struct RecipeData {
  std::string bytes;
  recipe::Program program;

  static const RecipeData& of(const Recipe& recipe) { return *recipe.data_; }
};

}  // namespace isohull::detail
