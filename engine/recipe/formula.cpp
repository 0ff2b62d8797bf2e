// Formulas, such as "depth < 40 and not desert". A condition is a value that is over 0 where it holds, so
// `a < b` is `b - a`, "and" is the lesser side and "or" the greater.
#include <algorithm>
#include <cmath>
#include <utility>

#include "recipe/compiler.hpp"

namespace isohull::detail::recipe {
namespace {

constexpr std::string_view function_names = "abs clamp length max min mix";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

class Formula {
 public:
  Formula(Compiler& compiler, const Place& place) : compiler_(compiler), place_(place), rest_(place.text()) {}

  Term whole() {
    const Term term = either();
    if (!ahead().empty()) refuse_here("an operator, such as + or and,");
    return term;
  }

 private:
  std::string_view ahead() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_;
  }

  bool take(std::string_view token) {
    if (!ahead().starts_with(token) || name_length(rest_) > token.size()) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  [[noreturn]] void refuse_here(const char* expected) {
    place_.refuse(std::string("the formula needs ") + expected +
                  (ahead().empty() ? " at its end" : " before " + in_quotes(rest_)));
  }

  Term either() {
    Term term = both();
    while (take("or")) term = greater(term, both());
    return term;
  }

  Term both() {
    Term term = negation();
    while (take("and")) term = lesser(term, negation());
    return term;
  }

  Term negation() {
    if (!take("not")) return comparison();
    const Compiler::Visit visit(compiler_, place_);
    return -negation();
  }

  /// `a < b < c` holds where both of its halves do.
  Term comparison() {
    Term left = sum();
    std::optional<Term> holds;
    while (ahead().starts_with('<') || rest_.starts_with('>')) {
      const bool is_less = rest_.front() == '<';
      rest_.remove_prefix(1);
      if (rest_.starts_with('=')) place_.refuse("a formula compares only with < and >");
      const Term right = sum();
      const Term margin = is_less ? right - left : left - right;
      holds = holds ? lesser(*holds, margin) : margin;
      left = right;
    }
    return holds.value_or(left);
  }

  Term sum() {
    Term term = product();
    while (ahead().starts_with('+') || rest_.starts_with('-')) {
      const bool subtracts = rest_.front() == '-';
      rest_.remove_prefix(1);
      const Term right = product();
      term = subtracts ? term - right : term + right;
    }
    return term;
  }

  Term product() {
    Term term = operand();
    while (ahead().starts_with('*') || rest_.starts_with('/')) {
      const bool divides = rest_.front() == '/';
      rest_.remove_prefix(1);
      const Term right = operand();
      term = divides ? quotient(term, right) : term * right;
    }
    return term;
  }

  Term quotient(const Term& dividend, const Term& divisor) const {
    constexpr double least_divisor = 1e-9;
    if (!divisor.is_constant())
      place_.refuse("a formula divides only by numbers that are the same everywhere");
    if (std::abs(divisor.constant) < least_divisor) place_.refuse("the formula divides by 0");
    if (dividend.is_constant()) return constant_term(dividend.constant / divisor.constant);
    return dividend * (1 / divisor.constant);
  }

  Term operand() {
    const Compiler::Visit visit(compiler_, place_);
    if (take("-")) return -operand();
    if (take("+")) return operand();
    if (take("(")) {
      const Term term = either();
      if (!take(")")) refuse_here("\")\"");
      return term;
    }
    const std::string_view name = rest_.substr(0, name_length(rest_));
    if (name.empty()) return literal();
    rest_.remove_prefix(name.size());
    return take("(") ? call(name) : compiler_.named(name, place_);
  }

  /// Its digits and its power of ten are both exact, so their quotient is the nearest double.
  double literal() {
    constexpr int most_digits = 15;
    double digits = 0;
    double divisor = 1;
    int count = 0;
    for (bool is_fraction = false; !rest_.empty(); rest_.remove_prefix(1)) {
      if (rest_.front() == '.' && !std::exchange(is_fraction, true)) continue;
      if (!is_digit(rest_.front())) break;
      if (++count > most_digits && is_fraction) continue;
      digits = digits * 10 + (rest_.front() - '0');
      if (is_fraction) divisor *= 10;
    }
    if (count == 0) refuse_here("a number or a name");
    if (digits / divisor > largest_number) place_.refuse("a number must be within 1,000,000,000 of 0");
    return digits / divisor;
  }

  Term call(std::string_view name) {
    const Words known = words_in(function_names);
    if (std::ranges::find(known, name) == known.end()) place_.refuse(unknown("function", name, known));
    std::vector<Term> given{either()};
    while (take(",")) given.push_back(either());
    if (!take(")")) refuse_here("\")\"");
    if (name == "min" || name == "max") {
      Term term = given[0];
      for (const Term& other : std::span(given).subspan(1))
        term = name == "min" ? lesser(term, other) : greater(term, other);
      return term;
    }
    const auto require_count = [&](std::size_t count, const char* usage) {
      if (given.size() != count) place_.refuse(std::string("write it as ") + usage);
    };
    if (name == "abs") {
      require_count(1, "abs(value)");
      return absolute(given[0]);
    }
    if (name == "length") {
      require_count(2, "length(across, down)");
      return length_of(given[0], given[1]);
    }
    if (name == "clamp") {
      require_count(3, "clamp(value, least, most)");
      return clamped(given[0], given[1], given[2]);
    }
    require_count(3, "mix(from, to, share)");
    return mixed(given[0], given[1], given[2]);
  }

  Compiler& compiler_;
  const Place& place_;
  std::string_view rest_;
};

}  // namespace

std::size_t name_length(std::string_view text) {
  const auto belongs = [](char letter) {
    const bool is_past_ascii = static_cast<std::uint8_t>(letter) > INT8_MAX;
    return is_past_ascii || is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
  };
  if (text.empty() || is_digit(text.front())) return 0;
  return static_cast<std::size_t>(std::ranges::find_if_not(text, belongs) - text.begin());
}

bool is_reserved(std::string_view name) {
  return name == "x" || name == "y" || name == "and" || name == "or" || name == "not" || name == "note";
}

Term compile_formula(Compiler& compiler, const Place& place) { return Formula(compiler, place).whole(); }

}  // namespace isohull::detail::recipe
