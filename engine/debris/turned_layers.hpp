#pragma once

#include <climits>

#include "debris/debris_window.hpp"
#include "edit/colouring.hpp"

namespace isohull::detail {

/// Brings the colours and the damage of debris into a tile.
class TurnedLayers {
 public:
  /// For an area of the tile. Call it before the tile's samples change.
  TurnedLayers(const Layout& layout, const Debris& debris, Range area, TilePlanes& planes)
      : under_(debris, area), samples_(under_.samples()), is_solid_(layout.solid_bytes()), planes_(planes) {
    const unsigned own = DebrisData::of(debris).tiles().sums().layers;
    if (((own | planes.layers.bits()) & bit_of(Layer::colours)) != 0) {
      give_colours(layout, planes);
      colours_ = under_.layer(Layer::colours);
    }
    if ((own & bit_of(Layer::damage)) != 0) {
      planes.layers.add(Layer::damage, planes.samples.size());
      damage_ = under_.layer(Layer::damage);
    }
  }

  static bool matter_to(const Debris& debris, const TilePlanes& planes) {
    return DebrisData::of(debris).tiles().sums().layers != 0 || planes.layers.has(Layer::colours);
  }

  /// For the samples from (x, y) on, which are at `first` in the tile and are about to become `row`.
  void press_row(std::int64_t x, std::int64_t y, std::size_t first, std::span<const std::uint8_t> row) {
    places_.resize(row.size());
    under_.place_row(x, y, places_);
    if (!colours_.empty()) press_colours(first, row);
    if (!damage_.empty()) press_damage(first, row);
  }

 private:
  /// An `Rgba` as one number, with red lowest.
  using PackedColour = std::uint32_t;
  static constexpr PackedColour packed_opaque = 0xFF00'0000;

  void press_colours(std::size_t first, std::span<const std::uint8_t> row) {
    // Copies, because a compiler must assume that storing a byte changes every member.
    const std::int64_t width = width_;
    const Vertex* const places = places_.data();
    const std::uint8_t* const samples = samples_.data();
    const std::uint8_t* const colours = colours_.data();
    const std::uint8_t* const old_row = &planes_.samples[first];
    std::uint8_t* const pixels = &planes_.layers.bytes(Layer::colours)[first * sizeof(Rgba)];
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (row[column] == old_row[column]) continue;
      std::uint8_t* const pixel = pixels + column * sizeof(Rgba);
      const Blend blend(samples, width, places[column]);
      const auto at = [&](std::size_t corner) {
        return value_at<PackedColour>(colours, blend.index(corner, width));
      };
      const std::array corners{at(0), at(1), at(2), at(3)};
      const bool is_opaque = (corners[0] & corners[1] & corners[2] & corners[3]) >= packed_opaque;
      if (is_opaque && value_at<PackedColour>(pixel, 0) == 0) {
        store_at(pixel, opaque_colour_of(blend, corners));
      } else {
        store_at(pixel, in_front_of(value_at<Rgba>(pixel, 0), colour_at(places[column])));
      }
    }
  }

  void press_damage(std::size_t first, std::span<const std::uint8_t> row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (is_solid_(planes_.samples[first + column]) || !is_solid_(row[column])) continue;
      const Blend blend(samples_.data(), width_, places_[column]);
      const std::size_t source = blend.index(deciding_corner(blend, is_solid_).value(), width_);
      planes_.layers.set(Layer::damage, first + column, value_at<Damage>(damage_.data(), source));
    }
  }

  template <class Value>
  static Value value_at(const std::uint8_t* layer, std::size_t index) {
    Value value;
    std::memcpy(static_cast<void*>(&value), layer + index * sizeof(Value), sizeof(Value));
    return value;
  }

  template <class Value>
  static void store_at(std::uint8_t* pixel, Value value) {
    std::memcpy(pixel, &value, sizeof(Value));
  }

  /// What `colour_at` gives inside a piece, where all four corners are opaque. It needs no division, and sums
  /// red and blue in the two halves of one number.
  static PackedColour opaque_colour_of(const Blend& blend,
                                       const std::array<PackedColour, Blend::corners>& corners) {
    constexpr std::uint64_t red_and_blue_bits = 0x0000'00FF'0000'00FF;
    constexpr std::uint64_t one_in_each_half = 0x0000'0001'0000'0001;
    constexpr std::uint64_t green_bits = 0xFF00;
    constexpr int blue_to_upper_half = 16;
    constexpr std::uint64_t rounding = Blend::all_weights / 2;
    std::uint64_t red_and_blue = rounding * one_in_each_half;
    std::uint64_t green = rounding << CHAR_BIT;
    for (std::size_t corner = 0; corner < Blend::corners; ++corner) {
      const std::uint64_t colour = corners[corner];
      const auto weight = static_cast<std::uint64_t>(blend.weight(corner));
      red_and_blue += weight * ((colour | colour << blue_to_upper_half) & red_and_blue_bits);
      green += weight * (colour & green_bits);
    }
    red_and_blue = red_and_blue / Blend::all_weights & red_and_blue_bits;
    green = green / Blend::all_weights & green_bits;
    return static_cast<PackedColour>(red_and_blue | green | red_and_blue >> blue_to_upper_half |
                                     packed_opaque);
  }

  /// Each corner counts by its weight and its alpha. Alpha is rounded up, so that no ground becomes
  /// invisible.
  Rgba colour_at(Vertex place) const {
    constexpr int all_weights = Blend::all_weights;
    const Blend blend(samples_.data(), width_, place);
    std::int64_t alpha = 0;
    std::int64_t red = 0;
    std::int64_t green = 0;
    std::int64_t blue = 0;
    for (std::size_t corner = 0; corner < Blend::corners; ++corner) {
      if (blend.sample(corner) == is_solid_.flip) continue;
      const auto colour = value_at<Rgba>(colours_.data(), blend.index(corner, width_));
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

  DebrisWindow under_;
  std::int64_t width_ = under_.window().width();
  std::vector<std::uint8_t> samples_;
  SolidBytes is_solid_;
  TilePlanes& planes_;
  std::vector<std::uint8_t> colours_;
  std::vector<std::uint8_t> damage_;
  /// Of the row that is being pressed.
  std::vector<Vertex> places_;
};

}  // namespace isohull::detail
