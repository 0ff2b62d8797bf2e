// What the tests of colours, damage and marks share.
#pragma once

#include "isohull/world_picture.hpp"
#include "support/baking.hpp"

namespace isohull::test {

/// Ground below a third of its height, of material 1 on the left and 2 on the right, in many colours.
struct PaintedMap {
  PaintedMap(int columns, int rows, bool invert = false) : width(columns), height(rows) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const bool is_solid = 3 * y >= height;
        samples.push_back(is_solid != invert ? 255 : 0);
        materials.push_back(!is_solid ? 0 : 2 * x < width ? 1 : 2);
        for (const int value : {5 * x, 7 * y, x * y, 255})
          rgba.push_back(static_cast<std::uint8_t>(is_solid ? value : 0));
      }
    }
  }

  Field field() const { return {samples.data(), width, height}; }
  Field material_field() const { return {materials.data(), width, height}; }
  Colours colours() const { return {rgba.data(), width, height}; }
  World world(const Options& options) const {
    return *World::from_field(field(), options, material_field(), colours());
  }

  int width;
  int height;
  std::vector<std::uint8_t> samples;
  std::vector<std::uint8_t> materials;
  std::vector<std::uint8_t> rgba;
};

/// All that a game can read of a world's ground.
struct SeenGround {
  explicit SeenGround(const World& world) {
    const Rect all = world.options().bounds;
    width = all.width;
    samples.resize(static_cast<std::size_t>(all.width) * static_cast<std::size_t>(all.height));
    materials = damage = samples;
    rgba.resize(sizeof(Rgba) * samples.size());
    EXPECT_TRUE(world.read(all, samples, materials) && world.read_damage(all, damage) &&
                world.read_colours(all, rgba));
  }
  bool operator==(const SeenGround&) const = default;

  Rgba colour(std::size_t index) const {
    const std::uint8_t* bytes = &rgba[index * sizeof(Rgba)];
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
  }
  Rgba colour(int x, int y) const {
    return colour(static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                  static_cast<std::size_t>(x));
  }

  int width = 0;
  std::vector<std::uint8_t> samples;
  std::vector<std::uint8_t> materials;
  std::vector<std::uint8_t> damage;
  std::vector<std::uint8_t> rgba;
};

inline Edit hard_carve(Result<Brush> brush, std::uint8_t power,
                       std::map<std::uint8_t, std::uint8_t> strengths) {
  Edit edit = Edit::carve(std::move(brush));
  edit.power = power;
  edit.strengths = std::move(strengths);
  return edit;
}

}  // namespace isohull::test
