// The game of docs/tutorial.md: dig a way for the balls into the goal. Positions are in px.
#pragma once

#include <isohull/world_file.hpp>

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
  std::filesystem::path map = "assets/island.png";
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
  void step();
  void save();

  const isohull::World& world() const { return world_; }
  std::vector<isohull::Point> balls() const;
  std::vector<isohull::Debris> debris() const;
  int score() const { return score_; }

 private:
  struct Piece {
    isohull::Debris debris;
    Body body;
  };

  isohull::World load_map() const;
  isohull::World load_save();
  isohull::box2d::Terrain make_terrain();
  void commit();
  void add_piece(const isohull::Debris& debris);
  void carve_pieces(const isohull::Edit& carve);
  isohull::Point place_of(Body body) const;
  bool has_fallen_off(Body body) const;

  // Members are destroyed from the last to the first, so each comes after those that it uses.
  Files files_;
  isohull::Engine engine_;
  std::optional<isohull::WorldFile> file_;
  isohull::World world_;
  Physics physics_;
  isohull::box2d::Terrain terrain_;
  isohull::Changes changes_;
  std::vector<Body> balls_;
  std::vector<Piece> pieces_;
  int score_ = 0;
};
