// Ground that takes several hits. A solid sample is emptied when the powers of the brushes that held it add
// up to its material's strength. Each brush also shades the samples on both sides of its edge, and a sample
// remembers that, so the crater has the outline of the brushes' overlap and not the steps of the pixels.
#pragma once

#include <array>
#include <functional>

#include "tiles/layout.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {

/// Hits that a sample has withstood. A depth is the sample that a brush would leave, counted from the
/// fullest.
struct Hits {
  bool operator==(const Hits&) const = default;

  std::uint8_t power = 0;  ///< In all.
  std::uint8_t depth = 0;  ///< The least.
};

/// The value of `Layer::damage`. Only solid samples have any.
struct Damage {
  bool operator==(const Damage&) const = default;

  /// By brushes that would have emptied it. Their power is the damage that a game sees.
  Hits direct;
  /// By brushes that would only have shaded it.
  Hits grazing;
};
static_assert(sizeof(Damage) == bytes_of(Layer::damage));

/// All that decides what a carve does to a sample.
struct SampleState {
  std::uint8_t sample = 0;
  std::uint8_t material = 0;
  Damage damage;
};

inline SampleState state_at(const TilePlanes& planes, std::size_t index) {
  return {planes.samples[index], planes.material_at(index), planes.layers.get<Damage>(Layer::damage, index)};
}

/// Gives a sample inside the layout's bounds, as it was before the edit.
using StateBefore = std::function<SampleState(std::int64_t x, std::int64_t y)>;

class Hardness {
 public:
  struct Outcome {
    /// What the carve really does to the sample.
    std::uint8_t depth;
    Damage damage;
    /// Whether it is solid and hard, and does not give way at all.
    bool holds;
  };

  /// The edit must be valid.
  Hardness(const Layout& layout, const Edit& edit);

  /// Whether the edit is a carve that some material can withstand.
  static bool matters_to(const Edit& edit);
  /// For one sample, which the brush would carve to `depth`.
  Outcome hit(SampleState state, std::uint8_t depth) const;

 private:
  SolidBytes is_solid_;
  std::uint8_t power_;
  std::array<std::uint8_t, 256> strengths_{};
};

}  // namespace isohull::detail
