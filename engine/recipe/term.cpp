#include "recipe/term.hpp"

#include <algorithm>
#include <cmath>

#include "recipe/place.hpp"

namespace isohull::detail::recipe {
namespace {

constexpr std::size_t most_steps = 4096;
constexpr int longest_chain = 1024;

// Within these, a slope fits 64 bits anywhere in a world, and a factor fits a step.
constexpr double largest_factor = 16383;
constexpr double steepest_slope = 256;
constexpr double largest_constant = 0x1p32;

std::int64_t in_fixed_point(double value, int bits) {
  return static_cast<std::int64_t>(std::floor(value * static_cast<double>(std::int64_t{1} << bits) + 0.5));
}

bool is_in_range(const Term& term) {
  return std::abs(term.factor) <= largest_factor && std::abs(term.per_x) <= steepest_slope &&
         std::abs(term.per_y) <= steepest_slope && std::abs(term.constant) <= largest_constant;
}

StepList& list_of(const Term& a, const Term& b) { return a.list != nullptr ? *a.list : *b.list; }

Term applied(Op op, const Term& a, const Term& b, std::int64_t number = 0) {
  StepList& steps = list_of(a, b);
  const StepId first = a.finish(steps);
  const StepId second = b.finish(steps);
  return {steps, steps.add({op, first, second, number})};
}

/// A factor under 1 keeps 16 bits, however small it is.
StepId scaled_step(StepList& steps, StepId step, double factor) {
  constexpr int most_bits = 46;
  if (factor == 1) return step;
  if (factor == -1) return steps.add({Op::negate, step});
  int bits = widest_product_shift;
  while (bits < most_bits && std::abs(in_fixed_point(factor, bits + 1)) <= 1 << widest_product_shift) ++bits;
  return steps.add({Op::multiply, step, steps.add_constant(in_fixed_point(factor, bits)), bits});
}

/// `base + factor * step`.
StepId summed_step(StepList& steps, StepId base, StepId step, double factor) {
  if (factor == -1) return steps.add({Op::subtract, base, step});
  return steps.add({Op::add, base, scaled_step(steps, step, factor)});
}

Term scaled_term(const Term& term, double by) {
  if (term.is_constant() || by == 0) return constant_term(term.constant * by);
  Term result = term;
  for (double* part : {&result.factor, &result.per_x, &result.per_y, &result.constant}) *part *= by;
  if (is_in_range(result)) return result;
  result = Term(*term.list, term.finish(*term.list));
  result.factor = std::clamp(by, -largest_factor, largest_factor);
  return result;
}

}  // namespace

Term constant_term(double value) { return std::clamp(value, -largest_constant, largest_constant); }

StepId StepList::add(const Step& step) {
  const auto [found, is_new] = ids_.emplace(step, static_cast<StepId>(steps_.size()));
  if (!is_new) return found->second;
  const auto depth_of = [this](StepId id) {
    return id == no_step ? 0 : depths_[static_cast<std::size_t>(id)];
  };
  depths_.push_back(std::max(depth_of(step.a), depth_of(step.b)) + 1);
  steps_.push_back(step);
  if (steps_.size() > most_steps) refuse_as_large("", "it takes over 4,096 steps of arithmetic");
  if (depths_.back() > longest_chain) refuse_as_large("", "a value takes over 1,024 steps in a row");
  return found->second;
}

StepId Term::finish(StepList& steps) const {
  const bool is_sloped = per_x != 0 || per_y != 0;
  if (step != no_step && !is_sloped && constant == 0) return scaled_step(steps, step, factor);
  Step base{.number = std::clamp<std::int64_t>(in_fixed_point(constant, fraction_bits), -largest_value,
                                               largest_value)};
  if (is_sloped) {
    base = {.op = Op::slope,
            .number = in_fixed_point(constant, slope_bits),
            .per_x = in_fixed_point(per_x, slope_bits),
            .per_y = in_fixed_point(per_y, slope_bits)};
  }
  const StepId base_id = steps.add(base);
  return step == no_step ? base_id : summed_step(steps, base_id, step, factor);
}

Term operator+(const Term& a, const Term& b) {
  if (a.is_constant() && b.is_constant()) return constant_term(a.constant + b.constant);
  StepList& steps = list_of(a, b);
  Term sum = a.step != no_step ? a : b;
  sum.list = &steps;
  sum.per_x = a.per_x + b.per_x;
  sum.per_y = a.per_y + b.per_y;
  sum.constant = a.constant + b.constant;
  if (a.step == b.step) {
    sum.factor = a.factor + b.factor;
    if (sum.factor == 0) sum.step = no_step;
  } else if (a.step != no_step && b.step != no_step) {
    sum.step = summed_step(steps, scaled_step(steps, a.step, a.factor), b.step, b.factor);
    sum.factor = 1;
  }
  return is_in_range(sum) ? sum : applied(Op::add, a, b);
}

Term operator-(const Term& a) { return scaled_term(a, -1); }
Term operator-(const Term& a, const Term& b) { return a + -b; }

Term operator*(const Term& a, const Term& b) {
  if (b.is_constant()) return scaled_term(a, b.constant);
  if (a.is_constant()) return scaled_term(b, a.constant);
  return applied(Op::multiply, a, b, fraction_bits);
}

Term lesser(const Term& a, const Term& b) {
  if (a.is_constant() && b.is_constant()) return std::min(a.constant, b.constant);
  return applied(Op::minimum, a, b);
}

Term greater(const Term& a, const Term& b) {
  if (a.is_constant() && b.is_constant()) return std::max(a.constant, b.constant);
  return applied(Op::maximum, a, b);
}

Term absolute(const Term& a) {
  if (a.is_constant()) return std::abs(a.constant);
  if (a.per_x != 0 || a.per_y != 0 || a.constant != 0)
    return {*a.list, a.list->add({Op::absolute, a.finish(*a.list)})};
  return Term(*a.list, a.list->add({Op::absolute, a.step})) * std::abs(a.factor);
}

Term length_of(const Term& a, const Term& b) {
  if (a.is_constant() && b.is_constant())
    return constant_term(std::sqrt(a.constant * a.constant + b.constant * b.constant));
  return applied(Op::length, a, b);
}

Term clamped(const Term& value, const Term& least, const Term& most) {
  return lesser(greater(value, least), most);
}

Term mixed(const Term& from, const Term& to, const Term& share) {
  // In this form, a side that has no share of a block is not computed there.
  const Term weight = clamped(share, 0, 1);
  const Term of_from = from * (1 - weight);
  return of_from + to * weight;
}

Term eased(const Term& share) {
  const Term within = clamped(share, 0, 1);
  const Term square = within * within;
  return square * (3 - 2 * within);
}

}  // namespace isohull::detail::recipe
