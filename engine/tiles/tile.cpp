#include <algorithm>
#include <array>
#include <cstring>

#include "geometry/digest.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {
namespace {

/// The start of an encoded tile. The samples follow unless `size` is 0, and then the materials if it has any.
/// In version 2, the set of its layers and their bytes come before those.
struct Header {
  std::array<char, 3> magic{'I', 'H', 'T'};
  std::uint8_t version = 1;
  std::uint16_t size = 0;
  std::uint8_t sample = 0;
  std::uint8_t material = 0;
  std::uint64_t checksum = 0;
};
static_assert(sizeof(Header) == 16);
constexpr std::uint8_t version_with_layers = 2;

bool are_all_equal(const std::vector<std::uint8_t>& values) {
  return std::memcmp(values.data(), values.data() + 1, values.size() - 1) == 0;
}

bool is_ground_uniform(const TilePlanes& planes) {
  return planes.materials.empty() && are_all_equal(planes.samples);
}

/// Drops materials that are all alike and layers that are blank, and says whether the tile is uniform.
bool simplify_planes(TilePlanes& planes) {
  planes.layers.drop_blank();
  if (!planes.materials.empty()) planes.material = planes.materials[0];
  if (!planes.materials.empty() && are_all_equal(planes.materials))
    planes.materials = std::vector<std::uint8_t>();
  return planes.layers.is_empty() && is_ground_uniform(planes);
}

void copy_first_column(const TilePlanes& planes, std::span<std::uint8_t> column) {
  const std::span samples(planes.samples);
  for (std::size_t y = 0; y < column.size(); ++y) column[y] = samples[y * column.size()];
}

std::uint64_t checksum_of(std::span<const std::byte> encoded) {
  return digest(digest(0, encoded.first(offsetof(Header, checksum))), encoded.subspan(sizeof(Header)));
}

}  // namespace

Tile TileData::pack(TilePlanes planes) {
  const bool is_uniform = simplify_planes(planes);
  Tile tile(planes.samples[0], planes.material);
  if (is_uniform) return tile;
  std::vector<std::uint8_t> first_column(static_cast<std::size_t>(planes.size));
  copy_first_column(planes, first_column);
  tile.data_ = std::make_shared<TileData>(TileData{std::move(planes), std::move(first_column), {}});
  return tile;
}

void TileData::repack(Tile& tile, bool has_new_first_column) {
  assert(tile.data_.use_count() == 1);
  auto& data = const_cast<TileData&>(*tile.data_);
  const bool is_uniform = simplify_planes(data.planes);
  if (has_new_first_column) copy_first_column(data.planes, data.first_column);
  data.digest.forget();
  tile.sample_ = data.planes.samples[0];
  tile.material_ = data.planes.material;
  if (is_uniform) tile.data_.reset();
}

TilePlanes TileData::unpack(const Tile& tile, int size) {
  if (tile.data_) return tile.data_->planes;
  return {size,
          std::vector<std::uint8_t>(static_cast<std::size_t>(size * size), tile.sample_),
          {},
          tile.material_};
}

std::uint64_t TileData::digest_of(const Tile& tile) {
  const std::array values{tile.sample_, tile.material_};
  const auto of_uniform = [&] { return detail::digest(0, std::as_bytes(std::span(values))); };
  if (!tile.data_) return of_uniform();
  const TilePlanes& planes = tile.data_->planes;
  return tile.data_->digest.get([&] {
    if (planes.layers.bits() == bit_of(Layer::marks) && is_ground_uniform(planes)) return of_uniform();
    const std::uint64_t of_samples =
        detail::digest(planes.material, std::as_bytes(std::span(planes.samples)));
    std::uint64_t of_all = detail::digest(of_samples, std::as_bytes(std::span(planes.materials)));
    for (const Layer layer : all_layers) {
      if (planes.layers.has(layer) && layer != Layer::marks)
        of_all = detail::digest(of_all + bit_of(layer), std::as_bytes(planes.layers.bytes(layer)));
    }
    return of_all;
  });
}

bool TileData::are_equal(const Tile& a, const Tile& b) {
  return have_equal_ground(a, b) && (a.data_ == b.data_ || layers_of(a) == layers_of(b));
}

const Layers& TileData::layers_of(const Tile& tile) {
  static const Layers none;
  return tile.data_ ? tile.data_->planes.layers : none;
}

void TileData::copy_layer(const Tile& tile, Layer layer, std::int64_t x, std::int64_t y,
                          std::span<std::uint8_t> out) {
  if (const std::span bytes = layers_of(tile).bytes(layer); !bytes.empty()) {
    std::copy_n(&bytes[tile.data_->planes.index(x, y) * bytes_of(layer)], out.size(), out.begin());
  } else {
    std::ranges::fill(out, 0);
  }
}

bool TileData::have_equal_ground(const Tile& a, const Tile& b) {
  if (a.sample_ != b.sample_ || a.material_ != b.material_) return false;
  if (a.data_ == b.data_) return true;
  if (!a.data_ || !b.data_) return is_ground_uniform((a.data_ ? a : b).data_->planes);
  return a.data_->planes.samples == b.data_->planes.samples &&
         a.data_->planes.materials == b.data_->planes.materials;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Tile> Tile::from_samples(int size, std::span<const std::uint8_t> samples,
                                std::span<const std::uint8_t> materials) {
  if (size < 1 || size > largest_tile)
    return Status(ErrorCode::invalid_argument, "a tile's size must be from 1 to 4096");
  if (std::ssize(samples) != size * size || (!materials.empty() && materials.size() != samples.size())) {
    return Status(ErrorCode::invalid_argument,
                  "a tile needs size * size samples, and as many materials or none");
  }
  return TileData::pack({size, {samples.begin(), samples.end()}, {materials.begin(), materials.end()}, 0});
}

bool Tile::has_colours() const { return data_ && data_->planes.layers.has(Layer::colours); }

int Tile::size() const { return data_ ? data_->planes.size : 0; }

std::uint8_t Tile::sample(int x, int y) const {
  return data_ ? data_->planes.samples[data_->planes.index(x, y)] : sample_;
}

std::uint8_t Tile::material(int x, int y) const {
  return data_ ? data_->planes.material_at(data_->planes.index(x, y)) : material_;
}

std::vector<std::byte> Tile::encode() const {
  const TilePlanes no_planes;
  const TilePlanes& planes = data_ ? data_->planes : no_planes;
  Header header{.size = static_cast<std::uint16_t>(size()), .sample = sample_, .material = material_};
  const auto layer_bits = static_cast<std::uint8_t>(planes.layers.bits());
  const std::size_t size_of_layers =
      layer_bits == 0 ? 0 : 1 + bytes_of_layers(layer_bits) * planes.samples.size();
  std::vector<std::byte> bytes(sizeof(Header) + size_of_layers + planes.samples.size() +
                               planes.materials.size());
  auto next = bytes.begin() + sizeof(Header);
  const auto append = [&](std::span<const std::uint8_t> values) {
    next = std::ranges::copy(std::as_bytes(values), next).out;
  };
  if (layer_bits != 0) {
    header.version = version_with_layers;
    append({&layer_bits, 1});
    for (const Layer layer : all_layers) append(planes.layers.bytes(layer));
  }
  append(planes.samples);
  append(planes.materials);
  std::memcpy(bytes.data(), &header, sizeof(header));
  header.checksum = checksum_of(bytes);
  std::memcpy(bytes.data(), &header, sizeof(header));
  return bytes;
}

Result<Tile> Tile::decode(std::span<const std::byte> bytes) {
  Header header;
  if (bytes.size() < sizeof(header)) return Status(ErrorCode::corrupt, "the encoded tile is truncated");
  std::memcpy(&header, bytes.data(), sizeof(header));
  if (header.magic != Header().magic)
    return Status(ErrorCode::corrupt, "these bytes are not an encoded tile");
  if (header.version > version_with_layers)
    return Status(ErrorCode::unsupported, "the tile was encoded by a newer isohull");
  const std::size_t count = std::size_t{header.size} * header.size;
  std::span values(reinterpret_cast<const std::uint8_t*>(bytes.data()) + sizeof(header),
                   bytes.size() - sizeof(header));
  const auto damaged = [] { return Status(ErrorCode::corrupt, "the encoded tile is truncated or damaged"); };
  if (header.size > largest_tile || header.checksum != checksum_of(bytes)) return damaged();
  Layers layers;
  if (header.version == version_with_layers) {
    const unsigned bits = values.empty() ? 0 : values[0];
    if (bits == 0 || bits > every_layer_bit || count == 0 || values.size() <= bytes_of_layers(bits) * count)
      return damaged();
    values = values.subspan(1);
    for (const Layer layer : all_layers) {
      if ((bits & bit_of(layer)) == 0) continue;
      const std::span plane = layers.add(layer, count);
      std::ranges::copy(values.first(plane.size()), plane.begin());
      values = values.subspan(plane.size());
    }
  }
  if (values.size() != count && values.size() != 2 * count) return damaged();
  if (count == 0) return Tile(header.sample, header.material);
  const auto materials = values.begin() + static_cast<std::ptrdiff_t>(count);
  return TileData::pack({header.size,
                         {values.begin(), materials},
                         {materials, values.end()},
                         header.material,
                         std::move(layers)});
}

}  // namespace isohull
