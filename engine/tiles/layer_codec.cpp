#include "tiles/layer_codec.hpp"

namespace isohull::detail::wire {
namespace {

constexpr std::size_t red_byte = 0;
constexpr std::size_t green_byte = 1;
constexpr std::size_t blue_byte = 2;

/// The median predictor of LOCO-I, from the values to the left, above, and above to the left.
std::uint8_t predicted_value(std::span<const std::uint8_t> values, std::size_t index, std::size_t x,
                             std::size_t width) {
  if (index < width) return x == 0 ? 0 : values[index - 1];
  const int above = values[index - width];
  if (x == 0) return static_cast<std::uint8_t>(above);
  const int left = values[index - 1];
  return static_cast<std::uint8_t>(
      std::clamp(left + above - values[index - width - 1], std::min(left, above), std::max(left, above)));
}

/// What the prediction misses in one byte of each value. It is mostly small, and so compresses well.
std::vector<std::uint8_t> residuals_of(std::span<const std::uint8_t> plane, std::size_t width) {
  std::vector<std::uint8_t> residuals(plane.size());
  for (std::size_t index = 0; index < plane.size();) {
    for (std::size_t x = 0; x < width; ++x, ++index)
      residuals[index] = static_cast<std::uint8_t>(plane[index] - predicted_value(plane, index, x, width));
  }
  return residuals;
}

void add_predictions(std::span<std::uint8_t> plane, std::size_t width) {
  for (std::size_t index = 0; index < plane.size();) {
    for (std::size_t x = 0; x < width; ++x, ++index)
      plane[index] = static_cast<std::uint8_t>(plane[index] + predicted_value(plane, index, x, width));
  }
}

using CodedPlanes = std::vector<std::vector<std::uint8_t>>;

/// Red and blue mostly change as green does, so they are coded as their difference from it.
void add_green(CodedPlanes& planes, int factor) {
  for (const std::size_t byte : {red_byte, blue_byte}) {
    for (std::size_t index = 0; index < planes[byte].size(); ++index)
      planes[byte][index] =
          static_cast<std::uint8_t>(planes[byte][index] + factor * planes[green_byte][index]);
  }
}

/// Those of a layer that is absent are empty.
CodedPlanes coded_planes(Layer layer, const Layers& layers, std::size_t width) {
  const std::span bytes = layers.bytes(layer);
  CodedPlanes planes(bytes_of(layer), std::vector<std::uint8_t>(bytes.size() / bytes_of(layer)));
  for (std::size_t byte = 0; byte < planes.size(); ++byte) {
    std::vector<std::uint8_t>& plane = planes[byte];
    for (std::size_t index = 0; index < plane.size(); ++index)
      plane[index] = bytes[index * planes.size() + byte];
    if (layer == Layer::colours) plane = residuals_of(plane, width);
  }
  if (layer == Layer::colours) add_green(planes, -1);
  return planes;
}

/// No hash would show that two peers' marks differ, and damage is seldom in a base.
CodedPlanes coded_bases(Layer layer, const Layers& base, std::size_t width) {
  return layer == Layer::colours ? coded_planes(layer, base, width) : CodedPlanes(bytes_of(layer));
}

}  // namespace

void put_layer(PlaneWriter& writer, Layer layer, const Layers& layers, std::size_t width,
               const Layers& base) {
  assert(layers.has(layer));
  const CodedPlanes planes = coded_planes(layer, layers, width);
  const CodedPlanes bases = coded_bases(layer, base, width);
  for (std::size_t byte = 0; byte < planes.size(); ++byte) writer.add(planes[byte], width, bases[byte]);
}

void take_layer(PlaneReader& reader, Layer layer, std::size_t count, std::size_t width, Layers& layers,
                const Layers& base) {
  assert(width > 0 && count % width == 0);
  CodedPlanes planes(bytes_of(layer), std::vector<std::uint8_t>(count));
  const CodedPlanes bases = coded_bases(layer, base, width);
  for (std::size_t byte = 0; byte < planes.size(); ++byte) reader.read(planes[byte], width, bases[byte]);
  if (layer == Layer::colours) add_green(planes, 1);
  const std::span bytes = layers.add(layer, count);
  for (std::size_t byte = 0; byte < planes.size(); ++byte) {
    std::vector<std::uint8_t>& plane = planes[byte];
    if (layer == Layer::colours) add_predictions(plane, width);
    for (std::size_t index = 0; index < count; ++index) bytes[index * planes.size() + byte] = plane[index];
  }
}

void put_layers(PlaneWriter& writer, const Layers& layers, std::size_t width, const Layers& base) {
  for (const Layer layer : all_layers) {
    if (layers.has(layer)) put_layer(writer, layer, layers, width, base);
  }
}

Layers take_layers(PlaneReader& reader, unsigned bits, std::size_t count, std::size_t width,
                   const Layers& base) {
  Layers layers;
  for (const Layer layer : all_layers) {
    if ((bits & bit_of(layer)) != 0) take_layer(reader, layer, count, width, layers, base);
  }
  return layers;
}

}  // namespace isohull::detail::wire
