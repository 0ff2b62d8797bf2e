// The optional planes of a tile or a patch. None of them affects a shape.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace isohull::detail {

/// Files and messages hold these numbers, so a new one goes last.
enum class Layer : std::uint8_t {
  colours,  ///< An `Rgba`, as it is drawn. edit/colouring.hpp has the rules.
  damage,   ///< A `Damage`. edit/hardness.hpp has the rules.
  marks,    ///< A byte, whose bits engine/debris defines.
};
inline constexpr std::array all_layers{Layer::colours, Layer::damage, Layer::marks};

/// The marks of ground that waits for tiles to be loaded. A world keeps a list of the tiles that have any.
inline constexpr std::uint8_t waiting_marks = 0b1110;

inline bool has_marks(std::span<const std::uint8_t> marks, std::uint8_t wanted) {
  std::uint8_t all = 0;
  for (const std::uint8_t mark : marks) all |= mark;
  return (all & wanted) != 0;
}

/// What a layer takes for each sample.
constexpr std::size_t bytes_of(Layer layer) { return layer == Layer::marks ? 1 : 4; }
/// Its bit in a set of layers.
constexpr unsigned bit_of(Layer layer) { return 1U << static_cast<unsigned>(layer); }
inline constexpr unsigned every_layer_bit = (1U << all_layers.size()) - 1;

/// What a set of layers takes for each sample.
constexpr std::size_t bytes_of_layers(unsigned bits) {
  std::size_t bytes = 0;
  for (const Layer layer : all_layers) bytes += (bits & bit_of(layer)) != 0 ? bytes_of(layer) : 0;
  return bytes;
}

/// A layer that is absent takes no memory, and reads as all 0. Indices and counts are of samples.
class Layers {
 public:
  bool operator==(const Layers&) const = default;

  bool has(Layer layer) const { return !bytes(layer).empty(); }
  /// The set of those that it has.
  unsigned bits() const {
    unsigned found = 0;
    for (const Layer layer : all_layers) found |= has(layer) ? bit_of(layer) : 0;
    return found;
  }
  bool is_empty() const { return bits() == 0; }

  /// Empty if the layer is absent.
  std::span<const std::uint8_t> bytes(Layer layer) const { return planes_[static_cast<std::size_t>(layer)]; }
  std::span<std::uint8_t> bytes(Layer layer) { return plane(layer); }
  /// Makes the layer, all 0, unless it is there. For the colours of ground, call `give_colours`.
  std::span<std::uint8_t> add(Layer layer, std::size_t count) {
    plane(layer).resize(count * bytes_of(layer));
    return plane(layer);
  }
  /// Makes these the bytes of the layer.
  void take(Layer layer, std::vector<std::uint8_t> values) { plane(layer) = std::move(values); }

  template <class Value>
  Value get(Layer layer, std::size_t index) const {
    assert(sizeof(Value) == bytes_of(layer));
    Value value{};
    if (has(layer))
      std::memcpy(static_cast<void*>(&value), &bytes(layer)[index * sizeof(Value)], sizeof(Value));
    return value;
  }
  /// The layer must be there.
  template <class Value>
  void set(Layer layer, std::size_t index, const Value& value) {
    assert(sizeof(Value) == bytes_of(layer) && has(layer));
    std::memcpy(&plane(layer)[index * sizeof(Value)], &value, sizeof(Value));
  }

  /// Sets a run of samples to 0.
  void clear(Layer layer, std::size_t first, std::size_t count) {
    if (has(layer)) std::fill_n(&plane(layer)[first * bytes_of(layer)], count * bytes_of(layer), 0);
  }
  void clear(std::size_t first, std::size_t count) {
    for (const Layer layer : all_layers) clear(layer, first, count);
  }
  /// Copies a run of samples, in each layer that this one has.
  void copy(std::size_t first, const Layers& from, std::size_t first_from, std::size_t count) {
    for (const Layer layer : all_layers) {
      const std::size_t size = bytes_of(layer);
      if (has(layer) && from.has(layer)) {
        std::copy_n(&from.bytes(layer)[first_from * size], count * size, &plane(layer)[first * size]);
      } else {
        clear(layer, first, count);
      }
    }
  }

  /// Frees the layers that are all 0, so that equal contents have one form.
  void drop_blank() {
    for (std::vector<std::uint8_t>& values : planes_) {
      if (values.empty() || values[0] != 0) continue;
      if (std::memcmp(values.data(), values.data() + 1, values.size() - 1) == 0)
        values = std::vector<std::uint8_t>();
    }
  }

 private:
  std::vector<std::uint8_t>& plane(Layer layer) { return planes_[static_cast<std::size_t>(layer)]; }

  std::array<std::vector<std::uint8_t>, all_layers.size()> planes_;
};

}  // namespace isohull::detail
