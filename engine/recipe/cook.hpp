// Makes the samples and materials of a recipe for one seed, block by block.
#pragma once

#include "recipe/scatter.hpp"

namespace isohull::detail::recipe {

/// The sample and the material all over some area.
struct PlainGround {
  std::uint8_t sample;
  std::uint8_t material;
};

/// Any number of threads may use it at once.
class Cook {
 public:
  Cook(const Kernels& kernels, Recipe recipe, std::uint64_t seed);
  Cook(const Cook&) = delete;
  Cook& operator=(const Cook&) = delete;
  ~Cook();

  /// Writes every sample, and every material unless there are none. Air has material 0.
  void fill(Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) const;
  /// Set if one look at its surroundings shows that the area is all air, or all of one material.
  std::optional<PlainGround> plain_ground(Rect area) const;

 private:
  struct Bench;

  std::unique_ptr<Bench> take_bench() const;
  void put_back(std::unique_ptr<Bench> bench) const;
  std::optional<PlainGround> plain_ground(Bench& bench, Rect area) const;
  std::optional<PlainGround> survey_district(Evaluator& evaluator, Rect district) const;
  void fill_ground(Bench& bench, const Canvas& block) const;
  void fill_materials(Bench& bench, const Canvas& block, Mask air) const;

  const Kernels* kernels_;
  Recipe recipe_;
  const Program* program_;
  std::uint64_t seed_;
  Scatter scatter_;
  /// Those that no thread is using. It takes no lock, so that a process may fork at any time.
  mutable std::array<std::atomic<Bench*>, 64> idle_benches_{};
};

}  // namespace isohull::detail::recipe
