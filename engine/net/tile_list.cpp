#include "net/tile_list.hpp"

#include "codec/compression.hpp"
#include "tiles/layer_codec.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail::wire {
namespace {

/// A message is made once and may cross a slow line, but a server's tick waits for it.
constexpr int message_compression_level = 9;

/// What follows a tile's entry.
enum class TileForm : std::uint8_t { uniform, samples, samples_and_materials };

/// The set of a tile's layers is stored above its form.
constexpr unsigned tile_form_bits = 2;

constexpr std::uint64_t longest_tile_entry = 12;

std::uint64_t unpacked_size(TileForm form, unsigned layer_bits, int tile_size) {
  return (static_cast<std::uint64_t>(form) + bytes_of_layers(layer_bits)) *
         static_cast<std::uint64_t>(tile_size * tile_size);
}

std::uint64_t outline_of(const Layout& layout, const Tile& content) {
  if (content.is_uniform()) return 0;
  return outline_length(layout, TileData::of(content)->planes.samples,
                        static_cast<std::size_t>(content.size()));
}

/// With a value for each sample in both planes, if the form has both.
TilePlanes planes_of_base(const Tile& base, TileForm form, int tile_size) {
  TilePlanes planes = TileData::unpack(base, tile_size);
  if (form == TileForm::samples_and_materials)
    planes.materials.resize(planes.samples.size(), planes.material);
  return planes;
}

Tile read_planes(PlaneReader& reader, TileForm form, unsigned layer_bits, std::uint8_t material,
                 const TilePlanes& base) {
  const auto width = static_cast<std::size_t>(base.size);
  TilePlanes planes{base.size, std::vector<std::uint8_t>(base.samples.size()), {}, material};
  reader.read(planes.samples, width, base.samples);
  if (form == TileForm::samples_and_materials) {
    planes.materials.resize(planes.samples.size());
    reader.read(planes.materials, width, base.materials);
  }
  planes.layers = take_layers(reader, layer_bits, planes.samples.size(), width, base.layers);
  return TileData::pack(std::move(planes));
}

}  // namespace

void put_compressed(std::string& out, std::string_view content) {
  put_varint(out, content.size());
  put_sized(out, compress(content, message_compression_level));
}

std::string take_compressed(Reader& reader, std::uint64_t most_bytes) {
  const std::uint64_t size = reader.varint();
  const std::string_view payload = reader.take_sized();
  most_bytes = std::min<std::uint64_t>(most_bytes, SIZE_MAX);
  if (size > most_bytes)
    fail(ErrorCode::too_large,
         "a part of the message unpacks to more than its limit of " + std::to_string(most_bytes) + " bytes");
  std::optional<std::string> content = decompress(payload, static_cast<std::size_t>(size));
  reader.expect(content.has_value());
  return std::move(content).value();
}

void put_tile_range(std::string& out, const Layout& layout, Range tiles) {
  const Range all = layout.tiles();
  if (tiles.is_empty()) tiles = {all.left, all.top, all.left, all.top};
  for (const std::int64_t number :
       {tiles.left - all.left, tiles.top - all.top, tiles.width(), tiles.height()})
    put_varint(out, static_cast<std::uint64_t>(number));
}

Range take_tile_range(Reader& reader, const Layout& layout) {
  const auto take_between = [&](std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(reader.varint(static_cast<std::uint64_t>(most - least)));
  };
  const Range all = layout.tiles();
  Range tiles;
  tiles.left = take_between(all.left, all.right);
  tiles.top = take_between(all.top, all.bottom);
  tiles.right = take_between(tiles.left, all.right);
  tiles.bottom = take_between(tiles.top, all.bottom);
  return tiles;
}

void TileListWriter::add(TileCoord tile, const Tile& content, const Tile& base) {
  const Range all = layout_.tiles();
  const std::int64_t number = (tile.row - all.top) * all.width() + tile.column - all.left;
  assert(number >= next_number_);
  require(check_tile_count(++count_));
  put_varint(entries_, static_cast<std::uint64_t>(number - next_number_));
  next_number_ = number + 1;
  if (content.is_uniform())
    return put(entries_, TileForm::uniform, content.sample(0, 0), content.material(0, 0));

  const TilePlanes& planes = TileData::of(content)->planes;
  const TileForm form = planes.materials.empty() ? TileForm::samples : TileForm::samples_and_materials;
  const unsigned layer_bits = planes.layers.bits();
  has_layers_ |= layer_bits != 0;
  allowance_.spend(unpacked_size(form, layer_bits, planes.size));
  allowance_.spend_on_ground_outline(outline_of(layout_, content));
  put_varint(entries_, layer_bits << tile_form_bits | static_cast<unsigned>(form));
  const TilePlanes known = planes_of_base(base, form, planes.size);
  const auto width = static_cast<std::size_t>(planes.size);
  planes_.add(planes.samples, width, known.samples);
  if (form == TileForm::samples) {
    put(entries_, planes.material);
  } else {
    planes_.add(planes.materials, width, known.materials);
  }
  put_layers(planes_, planes.layers, width, known.layers);
}

void TileListWriter::append_to(std::string& out) const {
  for (const std::string* part : {&entries_, &planes_.runs, &planes_.literals}) put_compressed(out, *part);
}

std::vector<PlacedTile> take_tile_list(Reader& reader, const Layout& layout, Allowance& allowance,
                                       const std::function<Tile(TileCoord)>& base_of) {
  const std::string entry_bytes = take_compressed(reader, longest_tile_entry * most_tiles_a_call);
  const std::string runs = take_compressed(reader, allowance.limit());
  const std::string literals = take_compressed(reader, allowance.limit());
  Reader entries = reader.over(entry_bytes);
  PlaneReader planes(reader.over(runs), reader.over(literals));

  const Range all = layout.tiles();
  std::vector<PlacedTile> tiles;
  for (std::int64_t number = 0; entries.left() > 0; ++number) {
    require(check_tile_count(std::ssize(tiles) + 1));
    number += static_cast<std::int64_t>(entries.varint(static_cast<std::uint64_t>(all.count())));
    entries.expect(number < all.count());
    const TileCoord tile{static_cast<std::int32_t>(all.left + number % all.width()),
                         static_cast<std::int32_t>(all.top + number / all.width())};
    const auto code = static_cast<unsigned>(entries.varint(UINT8_MAX));
    const auto form = static_cast<TileForm>(code % (1U << tile_form_bits));
    const unsigned layer_bits = code >> tile_form_bits;
    entries.expect(form <= TileForm::samples_and_materials &&
                   layer_bits <= (form == TileForm::uniform ? 0 : every_layer_bit));
    std::uint8_t sample = 0;
    std::uint8_t material = 0;
    if (form == TileForm::uniform) entries.get(sample);
    if (form != TileForm::samples_and_materials) entries.get(material);
    Tile content(sample, material);
    if (form != TileForm::uniform) {
      allowance.spend(unpacked_size(form, layer_bits, layout.tile_size()));
      const Tile base = base_of(tile);
      content =
          read_planes(planes, form, layer_bits, material, planes_of_base(base, form, layout.tile_size()));
    }
    tiles.push_back({tile, require(normalised(layout, tile, content))});
    allowance.spend_on_ground_outline(outline_of(layout, tiles.back().content));
  }
  planes.expect_end();
  return tiles;
}

}  // namespace isohull::detail::wire
