// Trigonometry from the four basic operations and square roots, which round the same way everywhere.
#include <cmath>
#include <numbers>

#include "debris/debris_data.hpp"

namespace isohull::detail {

constexpr double quarter_turn = std::numbers::pi / 2;

Status validate(const Pose& pose) {
  constexpr double limit = 8'000'000;
  if (std::abs(pose.position.x) <= limit && std::abs(pose.position.y) <= limit &&
      std::abs(pose.angle) <= limit)
    return {};
  return {ErrorCode::invalid_argument, "a pose's position and angle must be numbers within 8,000,000 of 0"};
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Point direction_of(double angle) {
  const double quarters = std::floor(angle / quarter_turn + 0.5);
  const double rest = angle - quarters * quarter_turn;
  double cosine = 1;
  double sine = 1;
  for (int power = 18; power > 0; power -= 2) {  // Taylor's series, from its last term.
    cosine = 1 - cosine * rest * rest / (power * (power - 1));
    sine = 1 - sine * rest * rest / (power * (power + 1));
  }
  sine *= rest;
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant == 1) return {-sine, cosine};
  if (quadrant == 2) return {-cosine, -sine};
  return quadrant == 3 ? Point{sine, -cosine} : Point{cosine, sine};
}

double angle_of(Point direction) {
  const double length = std::sqrt(direction.x * direction.x + direction.y * direction.y);
  if (length == 0) return 0;
  double angle = direction.y < 0 ? -quarter_turn : quarter_turn;
  // Adding the sine of the error leaves about a sixth of its cube.
  for (int step = 0; step < 5; ++step) {
    const Point guess = direction_of(angle);
    angle += (guess.x * direction.y - guess.y * direction.x) / length;
  }
  return angle;
}

}  // namespace isohull
