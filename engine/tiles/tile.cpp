#include <algorithm>
#include <array>
#include <cstring>

#include "geometry/digest.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {
namespace {

constexpr int largest_tile = 4096;

/// The start of an encoded tile. The samples follow unless `size` is 0, and then the materials if it has any.
struct Header {
  std::array<char, 3> magic{'I', 'H', 'T'};
  std::uint8_t version = 1;
  std::uint16_t size = 0;
  std::uint8_t sample = 0;
  std::uint8_t material = 0;
  std::uint64_t checksum = 0;
};
static_assert(sizeof(Header) == 16);

bool are_all_equal(const std::vector<std::uint8_t>& values) {
  return std::memcmp(values.data(), values.data() + 1, values.size() - 1) == 0;
}

std::uint64_t checksum_of(std::span<const std::byte> encoded) {
  return digest(digest(0, encoded.first(offsetof(Header, checksum))), encoded.subspan(sizeof(Header)));
}

}  // namespace

Tile TileData::pack(TilePlanes planes) {
  if (!planes.materials.empty()) planes.material = planes.materials[0];
  if (!planes.materials.empty() && are_all_equal(planes.materials))
    planes.materials = std::vector<std::uint8_t>();
  Tile tile(planes.samples[0], planes.material);
  if (planes.materials.empty() && are_all_equal(planes.samples)) return tile;
  const std::uint64_t of_samples = detail::digest(planes.material, std::as_bytes(std::span(planes.samples)));
  const std::uint64_t of_both = detail::digest(of_samples, std::as_bytes(std::span(planes.materials)));
  tile.data_ = std::make_shared<TileData>(TileData{std::move(planes), of_both});
  return tile;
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
  return tile.data_ ? tile.data_->digest : detail::digest(0, std::as_bytes(std::span(values)));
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
  std::vector<std::byte> bytes(sizeof(Header) + planes.samples.size() + planes.materials.size());
  std::ranges::copy(
      std::as_bytes(std::span(planes.materials)),
      std::ranges::copy(std::as_bytes(std::span(planes.samples)), bytes.begin() + sizeof(Header)).out);
  Header header{.size = static_cast<std::uint16_t>(size()), .sample = sample_, .material = material_};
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
  if (header.version > Header().version)
    return Status(ErrorCode::unsupported, "the tile was encoded by a newer isohull");
  const std::size_t count = std::size_t{header.size} * header.size;
  const std::span values(reinterpret_cast<const std::uint8_t*>(bytes.data()) + sizeof(header),
                         bytes.size() - sizeof(header));
  if (header.size > largest_tile || (values.size() != count && values.size() != 2 * count) ||
      header.checksum != checksum_of(bytes)) {
    return Status(ErrorCode::corrupt, "the encoded tile is truncated or damaged");
  }
  if (count == 0) return Tile(header.sample, header.material);
  const auto materials = values.begin() + static_cast<std::ptrdiff_t>(count);
  return TileData::pack(
      {header.size, {values.begin(), materials}, {materials, values.end()}, header.material});
}

}  // namespace isohull
