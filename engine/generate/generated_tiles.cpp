#include "edit/painting.hpp"
#include "generate/built_in.hpp"
#include "generate/noise_generator.hpp"
#include "tiles/sample_store.hpp"

namespace isohull {

using namespace detail;

Result<Tile> GeneratedTiles::read(TileCoord tile) {
  const Result<Layout> layout = Layout::make(options_);
  if (!layout) return layout.status();
  Result<Tile> empty = normalised(*layout, tile, Tile(layout->emptiest()));
  if (!empty || !generator_.fill) return empty;

  const Range square = layout->square_of(tile);
  const Range inside = square & layout->samples();
  const Rect area = inside.to_rect();
  if (inside == square) {
    if (std::optional<Tile> plain = plain_tile_of(generator_, area)) return *std::move(plain);
  }
  const auto count = static_cast<std::size_t>(inside.count());
  const std::size_t material_count = inside == square && is_plain_noise(generator_) ? 0 : count;
  TilePlanes made{layout->tile_size(), std::vector<std::uint8_t>(count),
                  std::vector<std::uint8_t>(material_count)};
  if (Status status = generator_.fill(area, made.samples, made.materials); !status) return status;
  if (inside == square) return TileData::pack(std::move(made));
  TilePlanes planes = TileData::unpack(Tile(), layout->tile_size());
  paste({made.samples.data(), area.width, area.height}, {made.materials.data(), area.width, area.height},
        inside, square, planes);
  return normalised(*layout, tile, std::move(planes));
}

bool GeneratedTiles::has_materials() const { return generator_.fill && !parse_noise_name(generator_.name); }

std::span<const NamedMaterial> GeneratedTiles::named_materials() const {
  return generator_.recipe ? generator_.recipe->materials() : std::span<const NamedMaterial>();
}

}  // namespace isohull
