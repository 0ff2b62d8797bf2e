#pragma once

#include <cstring>

#include "debris/blend.hpp"
#include "debris/debris_data.hpp"
#include "tiles/equal_bytes.hpp"

namespace isohull::detail {

/// The debris as the world's samples see it. Most of a piece is alike, so it is turned in blocks, and only
/// those that see a difference are blended sample by sample.
class TurnedDebris {
 public:
  TurnedDebris(const Layout& layout, const Debris& debris, Range area)
      : frame_(debris),
        samples_(debris.samples()),
        materials_(debris.materials()),
        own_{0, 0, samples_.width(), samples_.height()},
        is_solid_(layout.solid_bytes()),
        emptiest_(layout.emptiest()),
        turned_(area, emptiest_) {
    turn(area);
  }

  Patch& patch() { return turned_; }
  const Patch& patch() const { return turned_; }
  /// Outside this, all is empty.
  Range covered() const { return covered_; }

 private:
  static constexpr std::int64_t largest_block = 32;
  static constexpr std::int64_t smallest_block = 8;

  static std::optional<std::uint8_t> only_value(const Field& field, Range area) {
    const auto row = [&](std::int64_t y) {
      return static_cast<const std::uint8_t*>(field.samples()) + y * field.row_stride() + area.left;
    };
    const auto width = static_cast<std::size_t>(area.width());
    const std::uint8_t* first = row(area.top);
    if (repeat_length(first, *first, width) < width) return std::nullopt;
    for (std::int64_t y = area.bottom - 1; y > area.top; --y) {
      if (std::memcmp(first, row(y), width) != 0) return std::nullopt;
    }
    return *first;
  }

  void turn(Range block) {
    const Range read = read_by_blends(block, [this](Point place) { return frame_.to_local(place); });
    if ((read & own_).is_empty()) return;
    const std::int64_t side = std::max(block.width(), block.height());
    if (side <= largest_block) {
      const std::optional<std::uint8_t> sample = only_value(samples_, read & own_);
      if (sample == emptiest_) return;
      const bool is_inside = own_.contains(read);
      if ((sample && is_inside) || side <= smallest_block) {
        const std::optional<std::uint8_t> material = only_value(materials_, read & own_);
        if (sample && is_inside && material) return fill(block, *sample, *material);
        if (side <= smallest_block) return blend_each(block, is_inside, material);
      }
    }
    Range first = block;
    Range second = block;
    if (block.width() > block.height()) {
      first.right = second.left = block.left + side / 2;
    } else {
      first.bottom = second.top = block.top + side / 2;
    }
    turn(first);
    turn(second);
  }

  void fill(Range block, std::uint8_t sample, std::uint8_t material) {
    for (std::int64_t y = block.top; y < block.bottom; ++y) {
      std::fill_n(&turned_.samples()[turned_.index(block.left, y)], block.width(), sample);
      std::fill_n(&turned_.materials()[turned_.index(block.left, y)], block.width(), material);
    }
    covered_ = covered_ | block;
  }

  void blend_each(Range block, bool is_inside, std::optional<std::uint8_t> only_material) {
    // Copies, because a compiler must assume that storing a byte changes every member.
    const DebrisFrame frame = frame_;
    const Field samples = samples_;
    const auto blend_with = [&](const auto& blend_at) {
      for (std::int64_t y = block.top; y < block.bottom; ++y) {
        std::uint8_t* sample = &turned_.samples()[turned_.index(block.left, y)];
        std::uint8_t* material = &turned_.materials()[turned_.index(block.left, y)];
        for (std::int64_t x = block.left; x < block.right; ++x) {
          const Blend blend = blend_at(frame.to_local(centre_of(x, y)));
          *sample++ = blend.value();
          *material++ = only_material ? *only_material : material_of(blend);
        }
      }
    };
    if (is_inside) {
      blend_with([&](Point point) { return Blend::inside(samples, point); });
    } else {
      blend_with([&](Point point) { return Blend(samples, point, emptiest_); });
    }
    covered_ = covered_ | block;
  }

  std::uint8_t material_of(Blend blend) const {
    const std::optional<std::size_t> source = deciding_corner(blend, is_solid_);
    return source ? byte_at(materials_, blend.column(*source), blend.row(*source)) : 0;
  }

  DebrisFrame frame_;
  Field samples_;
  Field materials_;
  Range own_;
  SolidBytes is_solid_;
  std::uint8_t emptiest_;
  Patch turned_;
  Range covered_;
};

}  // namespace isohull::detail
