// The bounds of each kind of step, by interval arithmetic.
#include <algorithm>
#include <cmath>

#include "recipe/evaluator.hpp"

namespace isohull::detail::recipe {
namespace {

std::int32_t saturated(std::int64_t value) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, -largest_value, largest_value));
}

Interval hull_of(std::initializer_list<std::int32_t> values) { return {std::min(values), std::max(values)}; }
Interval magnitudes(Interval a) { return {std::max({a.low, -a.high, 0}), std::max(-a.low, a.high)}; }

}  // namespace

std::int32_t slope_at(const Step& step, std::int64_t x, std::int64_t y) {
  return saturated((step.number + step.per_x * x + step.per_y * y) >> (slope_bits - fraction_bits));
}

std::int32_t length_from(std::int32_t a, std::int32_t b) {
  // Without these bits the sum of the squares is exact as a double, and every machine rounds its root alike.
  constexpr int dropped_bits = 4;
  const double across = std::abs(a) >> dropped_bits;
  const double down = std::abs(b) >> dropped_bits;
  return saturated(static_cast<std::int64_t>(std::sqrt(across * across + down * down)) << dropped_bits);
}

Evaluator::Known& Evaluator::known(StepId id) {
  Known& entry = known_[static_cast<std::size_t>(id)];
  if (entry.look != look_) entry = {look_, find_bounds(step(id))};
  return entry;
}

Interval Evaluator::bounds(StepId id) { return known(id).bounds; }

Interval Evaluator::find_bounds(const Step& step) {
  if (step.op == Op::constant) return {saturated(step.number), saturated(step.number)};
  if (step.op == Op::noise || step.op == Op::cells) return bounds_of_pattern(step);
  if (step.op == Op::slope) {
    return hull_of({slope_at(step, area_.left, area_.top), slope_at(step, area_.right, area_.top),
                    slope_at(step, area_.left, area_.bottom), slope_at(step, area_.right, area_.bottom)});
  }
  // A product's second side is its weight, which is often 0.
  const Interval b = step.b != no_step ? bounds(step.b) : Interval{};
  if (step.op == Op::multiply && b.low == 0 && b.high == 0) return b;
  const Interval a = bounds(step.a);
  const auto product = [&](std::int64_t left, std::int64_t right) {
    return saturated(left * right >> step.number);
  };
  switch (step.op) {
    case Op::add:
      return {saturated(a.low + b.low), saturated(a.high + b.high)};
    case Op::subtract:
      return {saturated(a.low - b.high), saturated(a.high - b.low)};
    case Op::multiply:
      return hull_of(
          {product(a.low, b.low), product(a.low, b.high), product(a.high, b.low), product(a.high, b.high)});
    case Op::minimum:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::maximum:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::negate:
      return {-a.high, -a.low};
    case Op::absolute:
      return magnitudes(a);
    default:
      assert(step.op == Op::length);
      return {length_from(magnitudes(a).low, magnitudes(b).low),
              length_from(magnitudes(a).high, magnitudes(b).high)};
  }
}

Interval Evaluator::bounds_of_pattern(const Step& step) {
  if (step.op == Op::cells) {
    if (step.pattern.cell_value == CellValue::random) return {-one, one};
    return {0, CellPattern::farthest};
  }
  Extent area = area_;
  if (step.a != no_step) {
    const Interval right = bounds(step.a);
    const Interval down = bounds(step.b);
    area = {area.left + (right.low >> fraction_bits), area.top + (down.low >> fraction_bits),
            area.right + (right.high >> fraction_bits) + 1, area.bottom + (down.high >> fraction_bits) + 1};
  }
  return noise_bounds(*kernels_, seed_, step.pattern, area);
}

StepId Evaluator::deciding_side(const Step& step) {
  if (step.a == no_step || step.b == no_step) return no_step;
  const Interval a = bounds(step.a);
  const Interval b = bounds(step.b);
  const auto is = [](Interval side, std::int64_t value) { return side.low == value && side.high == value; };
  const bool is_extreme = step.op == Op::minimum || step.op == Op::maximum;
  if (is_extreme && a.high <= b.low) return step.op == Op::minimum ? step.a : step.b;
  if (is_extreme && b.high <= a.low) return step.op == Op::minimum ? step.b : step.a;
  if ((step.op == Op::add || step.op == Op::subtract) && is(b, 0)) return step.a;
  if (step.op == Op::add && is(a, 0)) return step.b;
  if (step.op == Op::multiply && is(b, std::int64_t{1} << step.number)) return step.a;
  return no_step;
}

}  // namespace isohull::detail::recipe
