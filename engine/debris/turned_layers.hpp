#pragma once

#include "debris/blend.hpp"
#include "debris/debris_data.hpp"
#include "edit/colouring.hpp"

namespace isohull::detail {

/// Brings the colours and the damage of debris into a tile.
class TurnedLayers {
 public:
  /// Call it before the tile's samples change.
  TurnedLayers(const Layout& layout, const Debris& debris, TilePlanes& planes)
      : frame_(debris), samples_(debris.samples()), is_solid_(layout.solid_bytes()), planes_(planes) {
    const DebrisData& data = DebrisData::of(debris);
    const unsigned own = data.tiles().sums().layers;
    if (((own | planes.layers.bits()) & bit_of(Layer::colours)) != 0) {
      give_colours(layout, planes);
      colours_ = data.layer(Layer::colours);
    }
    if ((own & bit_of(Layer::damage)) != 0) {
      planes.layers.add(Layer::damage, planes.samples.size());
      damage_ = data.layer(Layer::damage);
    }
  }

  static bool matter_to(const Debris& debris, const TilePlanes& planes) {
    return DebrisData::of(debris).tiles().sums().layers != 0 || planes.layers.has(Layer::colours);
  }

  /// For the samples from (x, y) on, which are at `first` in the tile and are about to become `row`.
  void press_row(std::int64_t x, std::int64_t y, std::size_t first, std::span<const std::uint8_t> row) {
    for (std::size_t index = first; index < first + row.size(); ++index, ++x) {
      const std::uint8_t old = planes_.samples[index];
      const std::uint8_t sample = row[index - first];
      if (sample == old) continue;
      const Blend blend(samples_, frame_.to_local(centre_of(x, y)), is_solid_.flip);
      if (!colours_.empty()) {
        const auto present = planes_.layers.get<Rgba>(Layer::colours, index);
        planes_.layers.set(Layer::colours, index, in_front_of(present, colour_of(blend)));
      }
      if (damage_.empty() || is_solid_(old) || !is_solid_(sample)) continue;
      const std::size_t source = deciding_corner(blend, is_solid_).value();
      planes_.layers.set(Layer::damage, index, value_at<Damage>(damage_, blend, source));
    }
  }

 private:
  template <class Value>
  Value value_at(std::span<const std::uint8_t> layer, const Blend& blend, std::size_t corner) const {
    const auto index = static_cast<std::size_t>(blend.row(corner) * samples_.width() + blend.column(corner));
    Value value;
    std::memcpy(static_cast<void*>(&value), &layer[index * sizeof(Value)], sizeof(Value));
    return value;
  }

  /// Each corner counts by its weight and its alpha. Alpha is rounded up, so that no ground becomes
  /// invisible.
  Rgba colour_of(const Blend& blend) const {
    constexpr std::int64_t all_weights = std::int64_t{units_per_pixel} * units_per_pixel;
    std::int64_t alpha = 0;
    std::int64_t red = 0;
    std::int64_t green = 0;
    std::int64_t blue = 0;
    for (std::size_t corner = 0; corner < Blend::corners; ++corner) {
      if (blend.sample(corner) == is_solid_.flip) continue;
      const auto colour = value_at<Rgba>(colours_, blend, corner);
      const std::int64_t weight = std::int64_t{blend.weight(corner)} * colour.alpha;
      alpha += weight;
      red += weight * colour.red;
      green += weight * colour.green;
      blue += weight * colour.blue;
    }
    if (alpha == 0) return {};
    const auto mean = [alpha](std::int64_t sum) {
      return static_cast<std::uint8_t>((sum + alpha / 2) / alpha);
    };
    return {mean(red), mean(green), mean(blue),
            static_cast<std::uint8_t>((alpha + all_weights - 1) / all_weights)};
  }

  DebrisFrame frame_;
  Field samples_;
  SolidBytes is_solid_;
  TilePlanes& planes_;
  std::span<const std::uint8_t> colours_;
  std::span<const std::uint8_t> damage_;
};

}  // namespace isohull::detail
