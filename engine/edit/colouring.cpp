#include "edit/colouring.hpp"

#include "edit/painting.hpp"

namespace isohull::detail {
namespace {

constexpr int full_alpha = UINT8_MAX;
/// The last coverage that lies outside a brush.
constexpr int last_outside = 127;

/// Coverage takes two pixels to rise, and an edge that is drawn takes one.
std::uint8_t share_of_pixel(int coverage) {
  return static_cast<std::uint8_t>(std::clamp(2 * coverage - last_outside, 0, full_alpha));
}

std::uint8_t rounded_ratio(int dividend, int divisor) {
  return static_cast<std::uint8_t>((dividend + divisor / 2) / divisor);
}

Rgba with_alpha(Rgba colour, std::uint8_t alpha) {
  return alpha == 0 ? Rgba() : Rgba{colour.red, colour.green, colour.blue, alpha};
}

Rgba mixed(Rgba a, int weight_of_a, Rgba b, int weight_of_b, std::uint8_t alpha) {
  if (alpha == 0) return {};
  const auto mix = [&](std::uint8_t of_a, std::uint8_t of_b) {
    return rounded_ratio(of_a * weight_of_a + of_b * weight_of_b, weight_of_a + weight_of_b);
  };
  return {mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue), alpha};
}

/// A sample is shaded only beside the outline, because elsewhere its value need not be a distance.
Rgba plain_pixel(const Layout& layout, const TilePlanes& planes, std::int64_t x, std::int64_t y) {
  const SolidBytes is_solid = layout.solid_bytes();
  const std::size_t index = planes.index(x, y);
  const bool is_ground = is_solid(planes.samples[index]);
  for (const auto& [column, row] : {std::pair{x, y + 1}, {x - 1, y}, {x + 1, y}, {x, y - 1}}) {
    if (std::min(column, row) < 0 || std::max(column, row) >= planes.size) continue;
    const std::size_t beside = planes.index(column, row);
    if (is_solid(planes.samples[beside]) == is_ground) continue;
    // The fringe belongs to the ground, whatever material the air has.
    return with_alpha(layout.plain_colour(planes.material_at(is_ground ? index : beside)),
                      opacity_of(layout, planes.samples[index]));
  }
  return is_ground ? layout.plain_colour(planes.material_at(index)) : Rgba();
}

/// The pixels from (x, y) on. Most are away from the outline, and have the colour of the one before.
void draw_plain_row(const Layout& layout, const TilePlanes& planes, std::int64_t x, std::int64_t y,
                    std::span<std::uint8_t> rgba) {
  const SolidBytes is_solid = layout.solid_bytes();
  const std::int64_t last = planes.size - 1;
  const auto row_at = [&](std::int64_t row) {
    return &planes.samples[planes.index(0, std::clamp<std::int64_t>(row, 0, last))];
  };
  const std::uint8_t* const above = row_at(y - 1);
  const std::uint8_t* const here = row_at(y);
  const std::uint8_t* const below = row_at(y + 1);
  const std::uint8_t* const materials =
      planes.materials.empty() ? nullptr : &planes.materials[planes.index(0, y)];
  bool was_clear = false;
  Rgba pixel;
  for (std::size_t start = 0; start < rgba.size(); start += sizeof(Rgba), ++x) {
    const bool is_ground = is_solid(here[x]);
    const bool is_clear = is_solid(above[x]) == is_ground && is_solid(below[x]) == is_ground &&
                          is_solid(here[std::max<std::int64_t>(x - 1, 0)]) == is_ground &&
                          is_solid(here[std::min(x + 1, last)]) == is_ground;
    const bool repeats = is_clear && was_clear && (materials == nullptr || materials[x] == materials[x - 1]);
    if (!repeats) pixel = plain_pixel(layout, planes, x, y);
    was_clear = is_clear;
    std::memcpy(&rgba[start], &pixel, sizeof(Rgba));
  }
}

std::ptrdiff_t tight_stride(const Colours& colours) {
  return static_cast<std::ptrdiff_t>(sizeof(Rgba)) * colours.width;
}

Rgba pixel_at(const Colours& colours, std::int64_t x, std::int64_t y) {
  const std::ptrdiff_t stride = colours.stride != 0 ? colours.stride : tight_stride(colours);
  const std::uint8_t* bytes = colours.rgba + y * stride + x * static_cast<std::ptrdiff_t>(sizeof(Rgba));
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

}  // namespace

/// It undoes the stretching of coverage over the two sides of the level.
std::uint8_t opacity_of(const Layout& layout, std::uint8_t sample) {
  const auto [flip, last_empty] = layout.solid_bytes();
  const int fullness = sample ^ flip;
  if (fullness == 0 || fullness == full_alpha) return static_cast<std::uint8_t>(fullness);
  if (fullness <= last_empty) return share_of_pixel(fullness * last_outside / last_empty);
  const int first_solid = last_empty + 1;
  return share_of_pixel(last_outside + 1 +
                        (fullness - first_solid) * last_outside / (full_alpha - first_solid));
}

Rgba carved_colour(const Layout& layout, Rgba old, std::uint8_t sample) {
  return with_alpha(old, std::min(old.alpha, opacity_of(layout, sample)));
}

Rgba filled_colour(const Layout& layout, Rgba old, std::uint8_t sample, Rgba added) {
  return in_front_of(old,
                     with_alpha(added, rounded_ratio(added.alpha * opacity_of(layout, sample), full_alpha)));
}

Rgba painted_colour(Rgba old, std::uint8_t coverage, Rgba paint) {
  const int weight = paint.alpha * share_of_pixel(coverage);
  return mixed(old, full_alpha * full_alpha - weight, paint, weight, old.alpha);
}

Rgba in_front_of(Rgba front, Rgba back) {
  const int of_front = front.alpha * full_alpha;
  const int of_back = back.alpha * (full_alpha - front.alpha);
  return mixed(front, of_front, back, of_back, rounded_ratio(of_front + of_back, full_alpha));
}

Rgba pictured_colour(const Layout& layout, Rgba pixel, std::uint8_t sample, std::uint8_t material) {
  if (layout.solid_bytes()(sample)) return pixel.alpha != 0 ? pixel : layout.plain_colour(material);
  const bool is_fringe = sample != layout.emptiest() && pixel.alpha != full_alpha;
  return is_fringe ? with_alpha(pixel, pixel.alpha) : Rgba();
}

void give_colours(const Layout& layout, TilePlanes& planes) {
  if (planes.layers.has(Layer::colours)) return;
  const std::span rgba = planes.layers.add(Layer::colours, planes.samples.size());
  if (std::ranges::none_of(planes.samples, layout.solid_bytes())) return;
  const std::size_t row_bytes = static_cast<std::size_t>(planes.size) * sizeof(Rgba);
  for (std::int64_t y = 0; y < planes.size; ++y)
    draw_plain_row(layout, planes, 0, y, rgba.subspan(planes.index(0, y) * sizeof(Rgba), row_bytes));
}

void copy_colours(const Layout& layout, const Tile& tile, std::int64_t x, std::int64_t y,
                  std::span<std::uint8_t> rgba) {
  if (TileData::layers_of(tile).has(Layer::colours))
    return TileData::copy_layer(tile, Layer::colours, x, y, rgba);
  if (const TileData* data = TileData::of(tile)) return draw_plain_row(layout, data->planes, x, y, rgba);
  const Rgba pixel = layout.is_solid(tile.sample(0, 0)) ? layout.plain_colour(tile.material(0, 0)) : Rgba();
  for (std::size_t start = 0; start < rgba.size(); start += sizeof(Rgba))
    std::memcpy(&rgba[start], &pixel, sizeof(Rgba));
}

Status check_colours(const Field& samples, const Colours& colours) {
  if (colours.rgba == nullptr && colours.width == 0 && colours.height == 0) return {};
  if (colours.width != samples.width() || colours.height != samples.height())
    return {ErrorCode::invalid_argument, "the colours must have the size of the samples"};
  if (colours.rgba == nullptr && colours.width > 0 && colours.height > 0)
    return {ErrorCode::invalid_argument, "the colours have a size, but no pixels"};
  if (colours.stride != 0 && colours.stride < tight_stride(colours) &&
      colours.stride > -tight_stride(colours))
    return {ErrorCode::invalid_argument,
            "the stride of the colours is in bytes, and must hold 4 for each pixel"};
  return {};
}

Range paste_picture(const Layout& layout, const Field& samples, const Field& materials,
                    const Colours& colours, Range target, Range square, TilePlanes& planes) {
  const bool is_pictured = colours.rgba != nullptr;
  if (is_pictured) give_colours(layout, planes);
  if (planes.layers.is_empty()) return paste(samples, materials, target, square, planes);

  const std::vector<std::uint8_t> old_samples = planes.samples;
  const Range area = paste(samples, materials, target, square, planes);
  const SolidBytes is_solid = layout.solid_bytes();
  const auto colour_at = [&](std::int64_t x, std::int64_t y, std::size_t index) {
    const std::uint8_t sample = planes.samples[index];
    const std::uint8_t material = planes.material_at(index);
    if (is_pictured)
      return pictured_colour(layout, pixel_at(colours, x - target.left, y - target.top), sample, material);
    const auto old = planes.layers.get<Rgba>(Layer::colours, index);
    if (sample == old_samples[index]) return old;
    if (!is_solid(sample)) return carved_colour(layout, old, sample);
    return with_alpha(old.alpha != 0 ? old : layout.plain_colour(material), opacity_of(layout, sample));
  };
  for (std::int64_t y = area.top; y < area.bottom && !area.is_empty(); ++y) {
    std::size_t index = planes.index(area.left - square.left, y - square.top);
    planes.layers.clear(Layer::damage, index, static_cast<std::size_t>(area.width()));
    for (std::int64_t x = area.left; x < area.right; ++x, ++index) {
      if (is_solid(old_samples[index]) && !is_solid(planes.samples[index]))
        planes.layers.clear(Layer::marks, index, 1);
      if (planes.layers.has(Layer::colours)) planes.layers.set(Layer::colours, index, colour_at(x, y, index));
    }
  }
  return area;
}

}  // namespace isohull::detail
