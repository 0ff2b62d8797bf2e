// Gives libFuzzer's input to the decoder of tiles, as a server does with what players send.
#include <cstdlib>
#include <cstring>

#include "geometry/digest.hpp"
#include "isohull/world.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace isohull;
  constexpr std::size_t checksum_at = 8;
  constexpr std::size_t header_size = 16;
  const auto given = std::as_bytes(std::span(data, size));
  std::vector<std::byte> bytes(given.begin(), given.end());
  if (size >= header_size) {  // With a right checksum, the input reaches the code behind that.
    const std::uint64_t sum =
        detail::digest(detail::digest(0, given.first(checksum_at)), given.subspan(header_size));
    std::memcpy(&bytes[checksum_at], &sum, sizeof(sum));
  }
  const Result<Tile> tile = Tile::decode(bytes);
  if (!tile) return 0;
  if (Tile::decode(tile->encode())->encode() != tile->encode()) std::abort();

  const int side = std::max(tile->size(), 2);
  const std::vector<std::uint8_t> samples(static_cast<std::size_t>(side * side));
  World world = *World::from_field({samples.data(), side, side}, {.tile = side, .pixels_per_meter = 32});
  static Engine engine({.threads = 1});
  Changes changes;
  if (world.set_tile({0, 0}, *tile) && !world.commit(engine, changes)) std::abort();
  return 0;
}
