#include "store/tile_record.hpp"

#include "store/block.hpp"
#include "store/packed_plane.hpp"
#include "tiles/layer_codec.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail::store {
namespace {

bool is_plane(std::string_view tag) { return tag == TileRecord::samples || tag == TileRecord::materials; }

PlaneKind kind_of_plane(std::string_view tag) {
  return tag == TileRecord::samples ? PlaneKind::samples : PlaneKind::materials;
}

}  // namespace

TileRecord::TileRecord(Reader content, int tile_size) {
  while (content.left() > 0) {
    const std::string_view tag = content.take(4);
    const std::string_view section = content.take(content.varint());
    content.expect(sections_.empty() || sections_.rbegin()->first < tag);
    if (is_plane(tag)) content.expect(!section.empty() && std::ssize(section) <= tile_size * tile_size);
    sections_.emplace(tag, section);
  }
}

std::string TileRecord::encode(FileKind kind, std::size_t side) const {
  std::string bytes;
  for (const auto& [tag, section] : sections_) {
    std::optional<std::string> packed;
    if (kind == FileKind::packed && is_plane(tag) && section.size() == side * side)
      packed = pack_plane(kind_of_plane(tag),
                          {reinterpret_cast<const std::uint8_t*>(section.data()), section.size()}, side);
    put_sized(bytes.append(tag), packed ? *packed : section);
  }
  return bytes;
}

std::string TileRecord::to_blocks(FileKind kind, int tile_size) const {
  const std::string bytes = encode(kind, static_cast<std::size_t>(tile_size));
  if (find(debris) == nullptr) return pack_block(BlockKind::tile, bytes);
  return pack_with_spare(BlockKind::tile, BlockKind::spare_tile, bytes);
}

const std::string* TileRecord::find(std::string_view tag) const {
  const auto found = sections_.find(tag);
  return found != sections_.end() ? &found->second : nullptr;
}

bool TileRecord::is_bare_and_uniform() const {
  return find(samples) != nullptr && std::ranges::all_of(sections_, [](const auto& section) {
           return section.first == shapes ||
                  ((section.first == samples || section.first == materials) && section.second.size() == 1);
         });
}

std::optional<Tile> TileRecord::content(int tile_size) const {
  const auto width = static_cast<std::size_t>(tile_size);
  const auto values_of = [&](std::string_view tag) -> std::vector<std::uint8_t> {
    const std::string* section = find(tag);
    if (section == nullptr) return {0};
    if (section->size() == 1 || section->size() == width * width) return {section->begin(), section->end()};
    return unpack_plane(kind_of_plane(tag), {*section, "a tile in the world file"}, width);
  };
  if (find(samples) == nullptr) return std::nullopt;
  TilePlanes planes{tile_size, values_of(samples), values_of(materials)};
  if (planes.samples.size() < planes.materials.size())
    planes.samples.resize(planes.materials.size(), planes.samples[0]);
  for (const Layer layer : all_layers) {
    const std::string* section = find(tag_of(layer));
    if (section == nullptr) continue;
    Reader reader(*section, "a tile in the world file");
    reader.expect(planes.samples.size() == width * width);
    wire::PlaneReader coded(reader);
    wire::take_layer(coded, layer, planes.samples.size(), width, planes.layers);
    coded.expect_end();
    reader.expect(reader.left() == 0);
  }
  return TileData::pack(std::move(planes));
}

void TileRecord::set_content(const Tile& tile) {
  const auto set_plane = [this](std::string_view tag, std::span<const std::uint8_t> values,
                                std::uint8_t first) {
    set(tag, std::string(as_text(values.empty() ? std::span<const std::uint8_t>(&first, 1) : values)));
  };
  const TilePlanes no_planes;
  const TilePlanes& planes = tile.is_uniform() ? no_planes : TileData::of(tile)->planes;
  set_plane(samples, planes.samples, tile.sample(0, 0));
  set_plane(materials, planes.materials, tile.material(0, 0));
  for (const Layer layer : all_layers) {
    remove(tag_of(layer));
    if (!planes.layers.has(layer)) continue;
    wire::PlaneWriter coded;
    wire::put_layer(coded, layer, planes.layers, static_cast<std::size_t>(planes.size));
    coded.append_to(sections_[std::string(tag_of(layer))]);
  }
  remove(shapes);
}

void TileRecord::remove_content() {
  remove(samples);
  remove(materials);
  for (const Layer layer : all_layers) remove(tag_of(layer));
}

}  // namespace isohull::detail::store
