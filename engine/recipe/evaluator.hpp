// Runs a program's steps over one block of the lattice, and only those that matter there. Each step first
// gets bounds, which cost about as much as one point. A step whose bounds meet is a constant, and a minimum
// or a maximum that they decide is one of its sides, so neither is computed. The bounds always hold, so no
// value depends on the block that it is computed in.
#pragma once

#include <array>
#include <memory>

#include "recipe/patterns.hpp"

namespace isohull::detail::recipe {

/// The samples of a block in which a condition holds.
struct Mask {
  enum class Share { none, some, all };

  Share share = Share::none;
  /// For `some`: what the kernel `mark` gives.
  const std::int32_t* cells = nullptr;
};

/// It serves one thread at a time. What it gives is valid until it looks at another place.
class Evaluator {
 public:
  Evaluator(const Kernels& kernels, const Program& program, std::uint64_t seed);

  /// After this, only `bounds` may be called.
  void survey(Extent area);
  /// Looks at the lattice points from pixel (x, y) on, at most `block_cells + 1` each way.
  void look_at(int x, int y, std::size_t columns, std::size_t rows);
  const Lattice& lattice() const { return lattice_; }

  Interval bounds(StepId id);
  const std::int32_t* values(StepId id);
  /// Where the step is over 0, or with `is_negated`, under 0. The sides of a minimum or a maximum are each
  /// interpolated alone, because blending values of different units would give edges with steps.
  Mask mask(StepId id, bool is_negated = false);
  /// Where the interpolated step is over `level`, in sixteenths, or with `is_inverted`, where it is not.
  Mask marked(StepId id, std::int32_t level, bool is_inverted);

 private:
  struct alignas(64) Plane {
    std::array<std::int32_t, (block_cells + 1) * (block_cells + widest_register)> values;
  };

  /// What is known of a step. It is stale unless `look` is the latest.
  struct Known {
    std::uint64_t look = 0;
    Interval bounds{};
    const std::int32_t* values = nullptr;
    std::array<bool, 2> has_mask{};
    std::array<Mask, 2> masks{};
  };

  const Step& step(StepId id) const { return program_->steps[static_cast<std::size_t>(id)]; }
  Known& known(StepId id);
  std::size_t count() const { return lattice_.rows * lattice_.stride; }
  std::int32_t* new_plane();

  Interval find_bounds(const Step& step);
  Interval bounds_of_pattern(const Step& step);
  /// The side that a step equals all over the block, if it is known to.
  StepId deciding_side(const Step& step);

  const std::int32_t* compute(StepId id);
  const std::int32_t* combined(Arithmetic arithmetic, StepId a, StepId b, int shift = 0);
  void fill_slope(const Step& step, std::int32_t* out) const;
  void fill_pattern(const Step& step, std::int32_t* out);
  /// From the first point to each, along one axis, plus a warp.
  const std::int32_t* offsets(bool is_down, StepId warp);
  Mask find_mask(StepId id, bool is_negated);

  const Kernels* kernels_;
  const Program* program_;
  std::uint64_t seed_;
  std::uint64_t look_ = 0;
  Extent area_{};
  Lattice lattice_{};
  std::vector<Known> known_;
  std::vector<std::unique_ptr<Plane>> planes_;
  std::size_t planes_used_ = 0;
};

/// A slope step's value at a pixel.
std::int32_t slope_at(const Step& step, std::int64_t x, std::int64_t y);
/// The value of a length step.
std::int32_t length_from(std::int32_t a, std::int32_t b);

}  // namespace isohull::detail::recipe
