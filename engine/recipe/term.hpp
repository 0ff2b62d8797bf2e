// Arithmetic on values that are not yet known, which writes the steps that will compute them. Equal steps are
// written once. Sums and scales are put off for as long as they can be, so that `y - 3000000` is exact
// although y itself is past the range of a step. Doubles are only added, multiplied, divided and rounded, so
// the steps are the same on every machine.
#pragma once

#include <map>

#include "recipe/program.hpp"

namespace isohull::detail::recipe {

class StepList {
 public:
  StepId add(const Step& step);
  StepId add_constant(std::int64_t value) { return add({.number = value}); }
  std::vector<Step> take() { return std::move(steps_); }

 private:
  std::vector<Step> steps_;
  std::vector<int> depths_;
  std::map<Step, StepId> ids_;
};

/// `factor * step + per_x * x + per_y * y + constant`.
struct Term {
  Term(double value = 0) : constant(value) {}
  Term(StepList& steps, StepId id) : list(&steps), step(id), factor(1) {}

  bool is_constant() const { return step == no_step && per_x == 0 && per_y == 0; }
  /// Writes the steps that are still owed.
  StepId finish(StepList& steps) const;

  StepList* list = nullptr;  ///< Only a constant may have none.
  StepId step = no_step;
  double factor = 0;
  double per_x = 0;
  double per_y = 0;
  double constant = 0;
};

/// It stops at a value that no sum or product can make infinite.
Term constant_term(double value);

Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator-(const Term& a);
Term operator*(const Term& a, const Term& b);
Term lesser(const Term& a, const Term& b);
Term greater(const Term& a, const Term& b);
Term absolute(const Term& a);
Term length_of(const Term& a, const Term& b);
Term clamped(const Term& value, const Term& least, const Term& most);
/// `from` where `share` is 0 or less, and `to` where it is 1 or more.
Term mixed(const Term& from, const Term& to, const Term& share);
/// From 0 to 1 as `share` is, but level at both ends.
Term eased(const Term& share);

}  // namespace isohull::detail::recipe
