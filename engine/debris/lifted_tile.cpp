// A piece takes its solid samples, and the empty ones beside them, which place its outline. The loops here
// work on masks of 0 and 255, without a condition, so that the compiler can vectorise them.
#include "debris/lifted_tile.hpp"

#include "tiles/equal_bytes.hpp"

namespace isohull::detail {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::uint8_t mask_if(bool condition) { return condition ? UINT8_MAX : 0; }
constexpr std::uint8_t choose_by(std::uint8_t mask, std::uint8_t if_set, std::uint8_t otherwise) {
  return static_cast<std::uint8_t>((if_set & mask) | (otherwise & ~mask));
}

std::size_t index_in(Range window, std::int64_t x, std::int64_t y) {
  return static_cast<std::size_t>((y - window.top) * window.width() + x - window.left);
}

Bytes mask_of_runs(Range window, std::span<const Range> runs) {
  Bytes mask(static_cast<std::size_t>(window.count()));
  for (const Range& run : runs) {
    const Range part = run & window;
    if (!part.is_empty()) std::fill_n(&mask[index_in(window, part.left, part.top)], part.width(), UINT8_MAX);
  }
  return mask;
}

/// Of the solid samples that are not the piece's own.
Bytes mask_of_others(SolidBytes is_solid, std::span<const std::uint8_t> samples,
                     std::span<const std::uint8_t> own) {
  Bytes mask(samples.size());
  std::uint8_t* const out = mask.data();
  for (std::size_t i = 0; i < samples.size(); ++i)
    out[i] = choose_by(own[i], 0, mask_if(is_solid(samples[i])));
  return mask;
}

// These two go through a window as if it were one row, so what they give for its border means nothing.

/// Of the samples that the piece takes.
Bytes mask_of_taken(std::span<const std::uint8_t> own, std::span<const std::uint8_t> others,
                    std::size_t width) {
  Bytes mask(own.size());
  std::uint8_t* const out = mask.data();
  const auto of_three = [own](std::size_t middle) { return own[middle - 1] | own[middle] | own[middle + 1]; };
  for (std::size_t i = width + 1; i + width + 1 < own.size(); ++i)
    out[i] =
        static_cast<std::uint8_t>((of_three(i - width) | of_three(i) | of_three(i + width)) & ~others[i]);
  return mask;
}

/// The outline of a sample that is barely solid passes through its centre, and so clear of other ground.
void draw_back_from_others(SolidBytes is_solid, std::span<const std::uint8_t> own,
                           std::span<const std::uint8_t> others, std::size_t width,
                           std::span<std::uint8_t> samples) {
  const auto barely_solid = static_cast<std::uint8_t>((is_solid.last_empty + 1) ^ is_solid.flip);
  for (std::size_t i = width; i + width < own.size(); ++i) {
    const int beside_others = others[i - width] | others[i - 1] | others[i + 1] | others[i + width];
    samples[i] = choose_by(static_cast<std::uint8_t>(own[i] & beside_others), barely_solid, samples[i]);
  }
}

/// Calls `visit(from, to, count)` on each stretch of `needed` that is taken, with its index in the window and
/// in the square.
template <class Visit>
void visit_taken(std::span<const std::uint8_t> taken, Range square, Range needed, const Visit& visit) {
  const auto width = static_cast<std::size_t>(needed.width());
  for (std::int64_t y = needed.top; y < needed.bottom; ++y) {
    const std::size_t from = index_in(needed.grown(1, 1), needed.left, y);
    const std::size_t to = index_in(square, needed.left, y);
    for (std::size_t x = 0, count = 0; x < width; x += count) {
      count = repeat_length(&taken[from + x], taken[from + x], width - x);
      if (taken[from + x] != 0) visit(from + x, to + x, count);
    }
  }
}

}  // namespace

Tile lift_tile(const Layout& layout, const TileLookup& tiles, Range square, Range needed,
               std::span<const Range> runs) {
  const Range window = needed.grown(1, 1);
  const auto width = static_cast<std::size_t>(window.width());
  Bytes samples = gather_samples(layout, tiles, window);
  const Bytes materials = gather_materials(layout, tiles, window);
  const Bytes own = mask_of_runs(window, runs);
  const Bytes others = mask_of_others(layout.solid_bytes(), samples, own);
  draw_back_from_others(layout.solid_bytes(), own, others, width, samples);

  TilePlanes planes = TileData::unpack(Tile(layout.emptiest()), static_cast<int>(square.width()));
  const bool has_materials = repeat_length(materials.data(), 0, materials.size()) < materials.size();
  if (has_materials) planes.every_material();
  unsigned present = layers_in(layout, tiles, needed);
  // A piece knows no named materials, so it takes their colours along as its own.
  if (layout.has_own_colours()) present |= bit_of(Layer::colours);
  Layers layers;
  for (const Layer layer : {Layer::colours, Layer::damage}) {
    if ((present & bit_of(layer)) == 0) continue;
    layers.take(layer, gather_layer(layout, tiles, window, layer));
    planes.layers.add(layer, planes.samples.size());
  }

  visit_taken(mask_of_taken(own, others, width), square, needed,
              [&](std::size_t from, std::size_t to, std::size_t count) {
                std::copy_n(&samples[from], count, &planes.samples[to]);
                if (has_materials) std::copy_n(&materials[from], count, &planes.materials[to]);
                if (!layers.is_empty()) planes.layers.copy(to, layers, from, count);
              });
  return TileData::pack(std::move(planes));
}

}  // namespace isohull::detail
