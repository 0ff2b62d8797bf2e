#include "world/grown_ground.hpp"

#include <cstddef>

#include "bake/engine_state.hpp"
#include "bake/grown_field.hpp"

namespace isohull::detail {

GrownGround::GrownGround(const Field& samples, const Options& shapes, const Field& materials,
                         const Colours& colours)
    : width_(samples.width()), height_(samples.height()), shapes_(shapes) {
  require(validate(shapes));
  materials_ = grow(samples, shapes, materials);
  if (colours.rgba != nullptr) carry_colours(samples, shapes, colours);
}

/// Sets the samples and their options. Gives the labels, if any, with that of the nearest old ground on new.
std::vector<std::uint8_t> GrownGround::grow(const Field& samples, const Options& shapes,
                                            const Field& labels) {
  Options growing = shapes;
  growing.per_tile = false;  // There are no seams to keep in place.
  growing.with_materials = labels.samples() != nullptr;
  EngineState state({.threads = 1});
  const Request original(*state.kernels, samples, growing, labels);
  const GrownField field(original, state.executor, nullptr);
  const Request grown = field.request(original);
  shapes_.level = grown.options.level;
  shapes_.invert = grown.options.invert;
  shapes_.grow = 0;

  const Rect inside{-field.place().x, -field.place().y, width_, height_};
  samples_.assign(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_), 0);
  field.draw(inside, samples_.data());
  std::vector<std::uint8_t> carried;
  if (!growing.with_materials) return carried;
  carried.reserve(samples_.size());
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) carried.push_back(grown.materials.at(inside.x + x, inside.y + y));
  }
  return carried;
}

/// Each channel is carried as materials are. Which ground is nearest does not depend on its labels, so the
/// channels of a pixel come from one place.
void GrownGround::carry_colours(const Field& samples, const Options& shapes, const Colours& colours) {
  constexpr std::ptrdiff_t channels = sizeof(Rgba);
  const std::ptrdiff_t stride = colours.stride != 0 ? colours.stride : channels * width_;
  rgba_.resize(samples_.size() * sizeof(Rgba));
  for (std::size_t channel = 0; channel < sizeof(Rgba); ++channel) {
    const std::vector<std::uint8_t> carried =
        grow(samples, shapes, Field(colours.rgba + channel, width_, height_, stride, channels));
    for (std::size_t pixel = 0; pixel < carried.size(); ++pixel)
      rgba_[pixel * sizeof(Rgba) + channel] = carried[pixel];
  }
  if (shapes.grow < 0) return;
  // The soft edge of a picture would otherwise become a band that can be seen through.
  for (std::size_t alpha = offsetof(Rgba, alpha); alpha < rgba_.size(); alpha += sizeof(Rgba)) {
    if (rgba_[alpha] != 0) rgba_[alpha] = UINT8_MAX;
  }
}

}  // namespace isohull::detail
