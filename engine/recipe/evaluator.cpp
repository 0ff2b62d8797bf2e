#include "recipe/evaluator.hpp"

#include <algorithm>

#include "simd/lattice_blocks.hpp"

namespace isohull::detail::recipe {

Evaluator::Evaluator(const Kernels& kernels, const Program& program, std::uint64_t seed)
    : kernels_(&kernels), program_(&program), seed_(seed), known_(program.steps.size()) {}

void Evaluator::survey(Extent area) {
  ++look_;
  area_ = area;
  lattice_ = {};
  planes_used_ = 0;
}

void Evaluator::look_at(int x, int y, std::size_t columns, std::size_t rows) {
  assert(columns >= 1 && rows >= 1 && columns <= block_cells + 1 && rows <= block_cells + 1);
  const auto last = [](int first, std::size_t count) {
    return first + static_cast<int>(count - 1) * lattice_step;
  };
  survey({x, y, last(x, columns), last(y, rows)});
  // The kernels take one column past whole registers without writing beyond it, so that needs no padding.
  lattice_ = {columns, rows, columns % widest_register == 1 ? columns : whole_registers(columns)};
}

std::int32_t* Evaluator::new_plane() {
  if (planes_used_ == planes_.size()) planes_.push_back(std::make_unique<Plane>());
  return planes_[planes_used_++]->values.data();
}

const std::int32_t* Evaluator::values(StepId id) {
  Known& entry = known(id);
  if (entry.values == nullptr) entry.values = compute(id);
  return entry.values;
}

const std::int32_t* Evaluator::combined(Arithmetic arithmetic, StepId a, StepId b, int shift) {
  const auto operand = [this](StepId id) {
    const Interval range = id != no_step ? bounds(id) : Interval{0, 0};
    return range.low == range.high ? Operand{nullptr, range.low} : Operand{values(id), 0};
  };
  const Operand left = operand(a);
  const Operand right = operand(b);
  std::int32_t* const out = new_plane();
  kernels_->combine(arithmetic, left, right, shift, count(), out);
  return out;
}

const std::int32_t* Evaluator::compute(StepId id) {
  if (const Interval range = bounds(id); range.low == range.high) {
    std::int32_t* const out = new_plane();
    kernels_->combine(Arithmetic::add, {nullptr, range.low}, {}, 0, count(), out);
    return out;
  }
  const Step& own = step(id);
  if (const StepId side = deciding_side(own); side != no_step) return values(side);
  switch (own.op) {
    case Op::add:
      return combined(Arithmetic::add, own.a, own.b);
    case Op::subtract:
      return combined(Arithmetic::subtract, own.a, own.b);
    case Op::multiply:
      return combined(Arithmetic::multiply, own.a, own.b, static_cast<int>(own.number));
    case Op::minimum:
      return combined(Arithmetic::minimum, own.a, own.b);
    case Op::maximum:
      return combined(Arithmetic::maximum, own.a, own.b);
    case Op::negate:
      return combined(Arithmetic::subtract, no_step, own.a);
    case Op::absolute:
      return combined(Arithmetic::difference, own.a, no_step);
    default:
      break;
  }
  std::int32_t* const out = new_plane();
  if (own.op == Op::slope) {
    fill_slope(own, out);
  } else if (own.op == Op::length) {
    const std::int32_t* const across = values(own.a);
    std::transform(across, across + count(), values(own.b), out, length_from);
  } else {
    fill_pattern(own, out);
  }
  return out;
}

void Evaluator::fill_slope(const Step& step, std::int32_t* out) const {
  const auto pixel = [](int first, std::size_t index) {
    return first + static_cast<int>(index) * lattice_step;
  };
  const std::size_t stride = lattice_.stride;
  for (std::size_t row = 0; row < lattice_.rows; ++row, out += stride) {
    const int y = pixel(area_.top, row);
    if (step.per_x == 0) {
      std::fill_n(out, stride, slope_at(step, 0, y));
    } else if (step.per_y == 0 && row > 0) {
      std::copy_n(out - stride, stride, out);
    } else {
      for (std::size_t column = 0; column < stride; ++column)
        out[column] = slope_at(step, pixel(area_.left, column), y);
    }
  }
}

const std::int32_t* Evaluator::offsets(bool is_down, StepId warp) {
  constexpr std::int64_t rise = std::int64_t{1} << slope_bits;
  std::int32_t* const out = new_plane();
  fill_slope({.number = -rise * (is_down ? area_.top : area_.left),
              .per_x = is_down ? 0 : rise,
              .per_y = is_down ? rise : 0},
             out);
  if (warp != no_step) kernels_->combine(Arithmetic::add, {out, 0}, {values(warp), 0}, 0, count(), out);
  return out;
}

void Evaluator::fill_pattern(const Step& step, std::int32_t* out) {
  const Pattern& pattern = step.pattern;
  const auto octave = [&](int index) { return octave_at(seed_, pattern, index, area_.left, area_.top); };
  if (step.op == Op::cells) {
    const std::int32_t* const right = offsets(false, step.a);
    kernels_->find_cells({octave(0), pattern.roughness, pattern.cell_value}, right, offsets(true, step.b),
                         count(), out);
    return;
  }
  // Noise that is the same in every row needs only one.
  const bool has_equal_rows = pattern.height == 0 && step.a == no_step;
  Lattice needed = lattice_;
  if (has_equal_rows) needed.rows = 1;
  const std::size_t needed_count = needed.rows * needed.stride;
  std::fill_n(out, needed_count, 0);
  if (step.a == no_step && needed.stride > 1) {
    for (int index = 0; index < pattern.octaves; ++index) add_octave(*kernels_, octave(index), needed, out);
  } else {
    const std::int32_t* const right = offsets(false, step.a);
    const std::int32_t* const down = offsets(true, step.b);
    for (int index = 0; index < pattern.octaves; ++index)
      kernels_->add_noise_at(octave(index), right, down, needed_count, out);
  }
  for (std::size_t done = needed_count; done < count(); done *= 2)
    std::copy_n(out, std::min(done, count() - done), out + done);
}

Mask Evaluator::mask(StepId id, bool is_negated) {
  Known& entry = known(id);
  const std::size_t way = is_negated ? 1 : 0;
  if (!entry.has_mask[way]) entry.masks[way] = find_mask(id, is_negated);
  entry.has_mask[way] = true;
  return entry.masks[way];
}

Mask Evaluator::marked(StepId id, std::int32_t level, bool is_inverted) {
  const std::int32_t* const points = values(id);
  std::int32_t* const cells = new_plane();
  const Marked found = kernels_->mark(points, lattice_, level, is_inverted, cells);
  if (!found.has_set) return {Mask::Share::none};
  return found.has_clear ? Mask{Mask::Share::some, cells} : Mask{Mask::Share::all};
}

Mask Evaluator::find_mask(StepId id, bool is_negated) {
  Interval range = bounds(id);
  if (is_negated) range = {-range.high, -range.low};
  if (range.low > 0) return {Mask::Share::all};
  if (range.high <= 0) return {Mask::Share::none};
  const Step& own = step(id);
  if (own.op == Op::negate) return mask(own.a, !is_negated);
  if (own.op != Op::minimum && own.op != Op::maximum) return marked(id, is_negated ? -1 : 0, is_negated);

  const bool needs_both = (own.op == Op::minimum) != is_negated;
  const Mask::Share deciding = needs_both ? Mask::Share::none : Mask::Share::all;
  const Mask a = mask(own.a, is_negated);
  if (a.share == deciding) return a;
  const Mask b = mask(own.b, is_negated);
  if (b.share == deciding || a.share != Mask::Share::some) return b;
  if (b.share != Mask::Share::some) return a;
  std::int32_t* const cells = new_plane();
  kernels_->combine(needs_both ? Arithmetic::both_bits : Arithmetic::either_bits, {a.cells, 0}, {b.cells, 0},
                    0, (lattice_.rows - 1) * block_cells, cells);
  return {Mask::Share::some, cells};
}

}  // namespace isohull::detail::recipe
