#include "debris/packed_samples.hpp"

#include "debris/patch.hpp"
#include "edit/painting.hpp"
#include "tiles/layer_codec.hpp"
#include "tiles/plane_codec.hpp"

namespace isohull::detail {
namespace {

constexpr std::uint8_t version_of_planes = 1;
constexpr std::uint8_t version_of_tiles = 2;
constexpr std::uint64_t planes_of_debris = 2;
/// With its border.
constexpr std::uint64_t longest_frame = longest_island + 2;
constexpr unsigned layers_of_debris = bit_of(Layer::colours) | bit_of(Layer::damage);

/// What follows the first byte of a tile's entry. Any layers are in the bits above these.
constexpr unsigned has_sample_plane = 1;
constexpr unsigned has_material_plane = 2;
constexpr int bits_before_layers = 2;

void put_frame(std::string& bytes, Range frame) {
  wire::put_signed(bytes, frame.left);
  wire::put_signed(bytes, frame.top);
  wire::put_varint(bytes, static_cast<std::uint64_t>(frame.width()));
  wire::put_varint(bytes, static_cast<std::uint64_t>(frame.height()));
}

Range take_frame(wire::Reader& reader) {
  Range area;
  area.left = reader.signed_varint();
  area.top = reader.signed_varint();
  area.right = area.left + static_cast<std::int64_t>(reader.varint(longest_frame));
  area.bottom = area.top + static_cast<std::int64_t>(reader.varint(longest_frame));
  return area;
}

/// What comes between the frame and the tiles.
struct HeadOfTiles {
  explicit HeadOfTiles(wire::Reader& reader)
      : has_colours(reader.varint(1) == 1), plane_bytes(reader.varint()) {
    reader.get(digest);
  }

  bool has_colours;
  std::uint64_t plane_bytes;
  std::uint64_t digest = 0;
};

std::string pack_as_planes(const PieceTiles& tiles) {
  const Layout& layout = tiles.layout();
  std::string bytes;
  put_frame(bytes, tiles.frame());
  const auto width = static_cast<std::size_t>(tiles.frame().width());
  wire::PlaneWriter planes;
  planes.add(gather_samples(layout, tiles.lookup(), layout.samples()), width);
  planes.add(gather_materials(layout, tiles.lookup(), layout.samples()), width);
  planes.append_to(bytes);
  return bytes;
}

std::string pack_as_tiles(const PieceTiles& tiles, std::uint64_t digest) {
  std::string entries;
  wire::PlaneWriter writer;
  const auto width = static_cast<std::size_t>(tiles.layout().tile_size());
  tiles.layout().tiles().for_each_tile([&](TileCoord tile) {
    const Tile& content = tiles.at(tile);
    if (content.is_uniform())
      return wire::put(entries, std::uint8_t{0}, content.sample(0, 0), content.material(0, 0));
    const TilePlanes& planes = TileData::of(content)->planes;
    const unsigned form = has_sample_plane | (planes.materials.empty() ? 0 : has_material_plane) |
                          planes.layers.bits() << bits_before_layers;
    wire::put(entries, static_cast<std::uint8_t>(form));
    writer.add(planes.samples, width);
    if (planes.materials.empty()) {
      wire::put(entries, planes.material);
    } else {
      writer.add(planes.materials, width);
    }
    wire::put_layers(writer, planes.layers, width);
  });
  std::string bytes;
  put_frame(bytes, tiles.frame());
  wire::put_varint(bytes, tiles.kind().has_colours ? 1 : 0);
  wire::put_varint(bytes, tiles.sums().bytes);
  wire::put(bytes, digest);
  wire::put_sized(bytes, entries);
  writer.append_to(bytes);
  return bytes;
}

ChangedTiles unpack_planes(const Layout& layout, wire::Reader& reader) {
  Patch patch(layout.samples(), 0);
  const auto width = static_cast<std::size_t>(patch.area().width());
  wire::PlaneReader planes(reader);
  planes.read(patch.samples(), width);
  planes.read(patch.materials(), width);
  planes.expect_end();
  ChangedTiles contents;
  layout.tiles().for_each_tile([&](TileCoord tile) {
    const Range square = layout.square_of(tile);
    TilePlanes content = TileData::unpack(Tile(layout.emptiest()), layout.tile_size());
    paste(patch.field_of(patch.samples()), patch.field_of(patch.materials()), patch.area(), square, content);
    contents[tile] = {TileData::pack(std::move(content)), square};
  });
  return contents;
}

/// `bytes_left` is what was spent on the planes, so no more than that may be made.
Tile take_piece_tile(int size, wire::Reader& entries, wire::PlaneReader& reader, std::uint64_t& bytes_left) {
  std::uint8_t form = 0;
  std::uint8_t sample = 0;
  entries.get(form);
  if (form == 0) {
    std::uint8_t material = 0;
    entries.get(sample, material);
    return Tile(sample, material);
  }
  const auto width = static_cast<std::size_t>(size);
  const unsigned layers = unsigned{form} >> bits_before_layers;
  const bool has_materials = (form & has_material_plane) != 0;
  entries.expect((form & has_sample_plane) != 0 && (layers & ~layers_of_debris) == 0);
  const std::uint64_t bytes = width * width * ((has_materials ? 2 : 1) + bytes_of_layers(layers));
  entries.expect(bytes <= bytes_left);
  bytes_left -= bytes;
  TilePlanes planes = TileData::unpack(Tile(), size);
  reader.read(planes.samples, width);
  if (has_materials) {
    reader.read(planes.every_material(), width);
  } else {
    entries.get(planes.material);
  }
  planes.layers = wire::take_layers(reader, layers, width * width, width);
  return TileData::pack(std::move(planes));
}

ChangedTiles unpack_tiles(const Layout& layout, std::uint64_t plane_bytes, wire::Reader& reader) {
  wire::Reader entries = reader.over(reader.take_sized());
  wire::PlaneReader planes(reader);
  ChangedTiles contents;
  layout.tiles().for_each_tile([&](TileCoord tile) {
    contents[tile] = {take_piece_tile(layout.tile_size(), entries, planes, plane_bytes),
                      layout.square_of(tile)};
  });
  planes.expect_end();
  entries.expect(entries.left() == 0);
  return contents;
}

/// Whether some samples are solid, and none of those on the border or beyond it.
bool holds_an_island(const Layout& layout, const ChangedTiles& contents) {
  const Range inner = layout.samples().grown(-1, -1);
  const SolidBytes is_solid = layout.solid_bytes();
  std::vector<std::uint8_t> row(static_cast<std::size_t>(layout.tile_size()));
  bool has_ground = false;
  for (const auto& [tile, each] : contents) {
    const Range square = layout.square_of(tile);
    const std::int64_t rows = each.content.is_uniform() && inner.contains(square) ? 1 : square.height();
    for (std::int64_t y = 0; y < rows; ++y) {
      TileData::copy_samples(each.content, 0, y, row);
      const auto first = std::ranges::find_if(row, is_solid);
      if (first == row.end()) continue;
      const auto end = std::find_if(row.rbegin(), row.rend(), is_solid).base();
      const Range solid{first - row.begin(), y, end - row.begin(), y + 1};
      if (!inner.contains(moved(solid, square.left, square.top))) return false;
      has_ground = true;
    }
  }
  return has_ground;
}

}  // namespace

PackedSamples::PackedSamples(std::shared_ptr<const PieceTiles> tiles)
    : version_(version_of_tiles), frame_(tiles->frame()) {
  const PieceSums& sums = tiles->sums();
  if (tiles->is_baked_whole() && sums.layers == 0 && !tiles->kind().has_colours) {
    version_ = version_of_planes;
    const std::string& packed = bytes_.get([&] { return pack_as_planes(*tiles); });
    digest_ = wire::checksum(0, packed);
    size_ = packed.size();
    return;
  }
  std::string place;
  put_frame(place, frame_);
  digest_ = wire::checksum(sums.digest, place);
  plane_bytes_ = sums.bytes;
  size_ = static_cast<std::size_t>(sums.bytes);
  tiles_ = std::move(tiles);
}

PackedSamples::PackedSamples(std::uint8_t version, std::string_view bytes)
    : version_(version), size_(bytes.size()) {
  wire::Reader reader(bytes_.get([&] { return std::string(bytes); }), wire::debris_message.name);
  frame_ = take_frame(reader);
  if (version == version_of_planes) {
    digest_ = wire::checksum(0, bytes);
  } else {
    const HeadOfTiles head(reader);
    digest_ = head.digest;
    plane_bytes_ = head.plane_bytes;
  }
}

const std::string& PackedSamples::bytes() const {
  return bytes_.get([this] { return pack_as_tiles(*tiles_, digest_); });
}

void PackedSamples::spend_on_size(wire::Allowance& allowance) const {
  const auto samples = static_cast<std::uint64_t>(frame_.count());
  // Tiles without planes are cheap, but each has a polygon.
  if (version_ == version_of_tiles) return allowance.spend(std::max(plane_bytes_, samples / 2));
  if (samples > wire::most_patch_samples)
    fail(ErrorCode::too_large, "debris that is encoded as planes may have at most 16,777,216 samples");
  allowance.spend(planes_of_debris * samples);
}

void PackedSamples::spend_on_outline(const Layout& layout, const TileLookup& tiles,
                                     wire::Allowance& allowance) const {
  if (!allowance.limits_outlines()) return;
  const auto length_in = [&](Range area) {
    return wire::outline_length(layout, gather_samples(layout, tiles, area),
                                static_cast<std::size_t>(area.width()));
  };
  if (version_ == version_of_planes || std::max(frame_.width(), frame_.height()) <= PieceTiles::longest_whole)
    return allowance.spend_on_debris_outline(length_in(layout.samples()));
  // Each square takes in the next row and column, for the outline along its seams.
  layout.tiles().for_each_tile([&](TileCoord tile) {
    allowance.spend_on_ground_outline(length_in(layout.square_of(tile).grown(0, 1)));
  });
}

UnpackedSamples PackedSamples::unpack(const Layout& world, wire::Allowance& allowance) const {
  wire::Reader reader(bytes(), wire::debris_message.name);
  reader.expect(!take_frame(reader).is_empty());
  UnpackedSamples piece{PieceTiles({world.options().shapes}, frame_), {}};
  const Layout& layout = piece.tiles.layout();
  if (version_ == version_of_planes) {
    piece.contents = unpack_planes(layout, reader);
  } else {
    if (HeadOfTiles(reader).has_colours) piece.tiles.give_colours();
    piece.contents = unpack_tiles(layout, plane_bytes_, reader);
  }
  reader.expect(reader.left() == 0);
  if (!holds_an_island(layout, piece.contents))
    fail(ErrorCode::corrupt, "the encoded debris is malformed, or comes from a world with another level");
  spend_on_outline(
      layout, [&](TileCoord tile) { return &piece.contents.at(tile).content; }, allowance);
  return piece;
}

}  // namespace isohull::detail
