// Reading a field between its samples, which is how a piece or a brush is turned.
#pragma once

#include <array>
#include <optional>

#include "edit/painting.hpp"

namespace isohull::detail {

/// The four samples of a uint8 field round a point, weighted for bilinear interpolation at 1/256 px.
class Blend {
 public:
  /// Row by row.
  static constexpr std::size_t corners = 4;
  static constexpr int all_weights = units_per_pixel * units_per_pixel;

  Blend(const Field& field, Point point, std::uint8_t outside) : Blend(point) {
    const Range all{0, 0, field.width(), field.height()};
    for (std::size_t corner = 0; corner < corners; ++corner) {
      const bool is_inside = all.contains(Range::at(column(corner), row(corner)));
      samples_[corner] = is_inside ? byte_at(field, column(corner), row(corner)) : outside;
    }
  }
  /// Quicker, for a place whose four samples are all among `values`, which are in rows of `width`.
  Blend(const std::uint8_t* values, std::int64_t width, Vertex place) : x_(place.x), y_(place.y) {
    for (std::size_t corner = 0; corner < corners; ++corner) samples_[corner] = values[index(corner, width)];
  }

  /// For that constructor: how far the point is from the centre of the first sample.
  static Vertex place_of(Point point) {
    return {to_units<std::int32_t>(point.x), to_units<std::int32_t>(point.y)};
  }

  /// The samples that a blend at the point reads.
  static Range read_at(Point point) {
    return Range::at(to_units(point.x) >> fraction_bits, to_units(point.y) >> fraction_bits).grown(0, 1);
  }

  std::uint8_t value() const {
    const auto mix = [](int first, int next, std::int64_t place) {
      return first * units_per_pixel + (next - first) * share(place, true);
    };
    const int sum = mix(mix(samples_[0], samples_[1], x_), mix(samples_[2], samples_[3], x_), y_);
    return static_cast<std::uint8_t>((sum + all_weights / 2) >> 2 * fraction_bits);
  }

  /// Among values in rows of `width`.
  std::size_t index(std::size_t corner, std::int64_t width) const {
    return static_cast<std::size_t>(row(corner) * width + column(corner));
  }
  std::int64_t column(std::size_t corner) const { return (x_ >> fraction_bits) + (is_right(corner) ? 1 : 0); }
  std::int64_t row(std::size_t corner) const { return (y_ >> fraction_bits) + (is_below(corner) ? 1 : 0); }
  int weight(std::size_t corner) const { return share(x_, is_right(corner)) * share(y_, is_below(corner)); }
  std::uint8_t sample(std::size_t corner) const { return samples_[corner]; }

 private:
  static constexpr int fraction_bits = 8;
  static_assert(1 << fraction_bits == units_per_pixel);

  explicit Blend(Point point) : x_(to_units(point.x)), y_(to_units(point.y)) {}

  /// From the centre of sample 0. It rounds down by itself, because `std::floor` is slow without SSE4.
  template <class Whole = std::int64_t>
  static Whole to_units(double pixels) {
    const double units = (pixels - 0.5) * units_per_pixel + 0.5;
    const auto whole = static_cast<Whole>(units);
    return whole - (static_cast<double>(whole) > units ? 1 : 0);
  }
  static bool is_right(std::size_t corner) { return corner % 2 == 1; }
  static bool is_below(std::size_t corner) { return corner >= 2; }
  static int share(std::int64_t place, bool is_next) {
    const auto fraction = static_cast<int>(place & (units_per_pixel - 1));
    return is_next ? fraction : units_per_pixel - fraction;
  }

  std::int64_t x_;
  std::int64_t y_;
  std::array<std::uint8_t, corners> samples_{};
};

/// The heaviest solid corner, or else the heaviest that is not wholly empty. The first wins a tie.
inline std::optional<std::size_t> deciding_corner(const Blend& blend, SolidBytes is_solid) {
  constexpr int over_any_weight = 2 * Blend::all_weights;
  constexpr int corners = Blend::corners;
  int best = 0;
  for (int corner = 0; corner < corners; ++corner) {
    const std::uint8_t sample = blend.sample(static_cast<std::size_t>(corner));
    const int weight = sample == is_solid.flip ? 0 : blend.weight(static_cast<std::size_t>(corner));
    const int claim = weight > 0 && is_solid(sample) ? weight + over_any_weight : weight;
    best = std::max(best, claim * corners + (corners - 1 - corner));
  }
  if (best < corners) return std::nullopt;
  return static_cast<std::size_t>(corners - 1 - best % corners);
}

/// The samples that blends read anywhere in `area`, where `place_of(centre)` turns and moves each of its
/// samples.
template <class PlaceOf>
Range read_by_blends(Range area, const PlaceOf& place_of) {
  Range read;
  for (const std::int64_t y : {area.top, area.bottom - 1}) {
    for (const std::int64_t x : {area.left, area.right - 1})
      read = read | Blend::read_at(place_of(centre_of(x, y)));
  }
  return read;
}

}  // namespace isohull::detail
