// The colours of ground. A tile's layer holds each pixel as it is drawn, so whatever changes a sample changes
// its colour too, and a pixel that is transparent is all 0. Ground in a tile without the layer has the plain
// colours of its materials. Everything is in integers, and so is the same on every machine.
#pragma once

#include "isohull/colours.hpp"
#include "tiles/layout.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {

static_assert(sizeof(Rgba) == bytes_of(Layer::colours));

/// How much of its pixel a sample on a brush's edge covers, from 0 to 255.
std::uint8_t opacity_of(const Layout& layout, std::uint8_t sample);

// What becomes of one pixel. `sample` is the new one.

/// Where ground was taken away.
Rgba carved_colour(const Layout& layout, Rgba old, std::uint8_t sample);
/// Where ground was added. It goes behind what is there, which so keeps its colour.
Rgba filled_colour(const Layout& layout, Rgba old, std::uint8_t sample, Rgba added);
/// Under a paint brush with that coverage.
Rgba painted_colour(Rgba old, std::uint8_t coverage, Rgba paint);
/// `front` over `back`.
Rgba in_front_of(Rgba front, Rgba back);
/// For a pixel of a picture. Solid ground is never invisible. Where there is none, only a soft fringe stays.
Rgba pictured_colour(const Layout& layout, Rgba pixel, std::uint8_t sample, std::uint8_t material);

/// Gives planes that have no layer of colours one that looks as they did. Call it before changing samples.
void give_colours(const Layout& layout, TilePlanes& planes);
/// Copies the pixels from (x, y) on as they are drawn, whether or not the tile has the layer.
void copy_colours(const Layout& layout, const Tile& tile, std::int64_t x, std::int64_t y,
                  std::span<std::uint8_t> rgba);

/// Checks that there are no colours, or as many as samples.
Status check_colours(const Field& samples, const Colours& colours);
/// As `paste`, with the layers. Without `colours`, ground that stays keeps its own. Damage is mended.
Range paste_picture(const Layout& layout, const Field& samples, const Field& materials,
                    const Colours& colours, Range target, Range square, TilePlanes& planes);

}  // namespace isohull::detail
