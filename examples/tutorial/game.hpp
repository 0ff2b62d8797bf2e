// The game of docs/tutorial.md: dig a way for the balls into the goal. Positions are in px.
#pragma once

#include <isohull/world_file.hpp>
#include <isohull/world_picture.hpp>

#include "physics.hpp"

inline constexpr int steps_per_second = 60;
inline constexpr double pixels_per_meter = 32;
inline constexpr double ball_radius = 8;
inline constexpr isohull::Point goal{496, 384};
inline constexpr double goal_radius = 18;

// The grey values of the image of materials.
inline constexpr std::uint8_t earth = 0;
inline constexpr std::uint8_t ice = 1;
inline constexpr std::uint8_t rock = 2;

struct Files {
  std::filesystem::path map = "assets/island-painted.png";
  std::filesystem::path materials = "assets/island-materials.png";
  std::filesystem::path save = "island.ihw";
};

/// Any call that fails throws an `isohull::StatusError`.
class Game {
 public:
  /// Goes on from the save, if there is one.
  explicit Game(Files files);

  void drop_ball(double x);
  void dig(isohull::Point from, isohull::Point to);
  /// Returns what has happened since the last step, for drawing.
  std::vector<isohull::SceneEvent> step();
  void save();

  const isohull::BasicScene& scene() const { return scene_; }
  std::vector<isohull::Point> balls() const;
  int score() const { return score_; }

 private:
  isohull::World load_world() const;
  isohull::Point place_of(Body body) const;

  // Members are destroyed from the last to the first, so each comes after those that it uses.
  Files files_;
  isohull::World world_;
  Physics physics_;
  isohull::box2d::Scene scene_;
  std::vector<Body> balls_;
  int score_ = 0;
};
