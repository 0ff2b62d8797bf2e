// How long a piece has been at rest. That is judged by poses, because engines differ in when bodies sleep,
// and some never let them.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "isohull/debris.hpp"

namespace isohull::detail {

class RestClock {
 public:
  explicit RestClock(const Pose& pose) : still_{pose}, rattling_{pose} {}

  /// Call it after each step. No part of the piece is further than `reach` px from its position.
  void advance(const Pose& pose, double seconds, double reach, double pixels_per_meter) {
    constexpr double still_meters = 0.02;
    constexpr double rattle_meters = 0.5;
    still_.advance(pose, seconds, reach, still_meters * pixels_per_meter);
    rattling_.advance(pose, seconds, reach, rattle_meters * pixels_per_meter);
  }

  double seconds() const { return std::max(still_.seconds, rattling_.seconds - seconds_of_rattling); }

  /// Afterwards it shows at most this much.
  void turn_back_to(double most) {
    still_.seconds = std::min(still_.seconds, most);
    rattling_.seconds = std::min(rattling_.seconds, most + seconds_of_rattling);
  }

  void reset() { still_.seconds = rattling_.seconds = 0; }

 private:
  /// An engine can shove a wedged piece from wall to wall for ever. After this long, that counts as rest.
  static constexpr double seconds_of_rattling = 4;

  /// How long no part of the piece has strayed further than some leeway from a pose.
  struct Stay {
    void advance(const Pose& now, double step, double reach, double leeway) {
      double turn = now.angle - pose.angle;
      if (std::abs(turn) > std::numbers::pi) turn = std::remainder(turn, 2 * std::numbers::pi);
      const double way = std::abs(now.position.x - pose.position.x) +
                         std::abs(now.position.y - pose.position.y) + std::abs(turn) * reach;
      seconds += step;
      if (way > leeway) *this = {now};
    }

    Pose pose;
    double seconds = 0;
  };

  Stay still_;
  Stay rattling_;
};

}  // namespace isohull::detail
