// Codes layers as planes: one for each byte of a layer's value. docs/formats.md has the format.
#pragma once

#include "tiles/layers.hpp"
#include "tiles/plane_codec.hpp"

namespace isohull::detail::wire {

/// The layer must be there. `base` has layers of the same size that the reader has too. Only its colours are
/// used.
void put_layer(PlaneWriter& writer, Layer layer, const Layers& layers, std::size_t width,
               const Layers& base = {});
/// Adds the layer, for `count` samples.
void take_layer(PlaneReader& reader, Layer layer, std::size_t count, std::size_t width, Layers& layers,
                const Layers& base = {});

/// Each layer that is there. The caller stores `Layers::bits`.
void put_layers(PlaneWriter& writer, const Layers& layers, std::size_t width, const Layers& base = {});
Layers take_layers(PlaneReader& reader, unsigned bits, std::size_t count, std::size_t width,
                   const Layers& base = {});

}  // namespace isohull::detail::wire
