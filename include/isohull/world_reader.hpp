/// @file
/// World files that are not on a disk: in memory, in a game's pack, or on a web host. Link isohull::store or
/// isohull::io for these. A damaged file gives `ErrorCode::corrupt`, and one that needs a newer isohull
/// `ErrorCode::unsupported`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "isohull/generator.hpp"

namespace isohull {

namespace detail {
struct ReaderState;
}  // namespace detail

/// A part of a file.
struct ByteRange {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;

  friend bool operator==(const ByteRange&, const ByteRange&) = default;
};

/// What a host gave for a `ByteRange`. In HTTP, the two numbers are in the header Content-Range.
struct RangeReply {
  /// Where its bytes start in the file.
  std::uint64_t offset = 0;
  std::span<const std::byte> bytes{};
  /// Of the whole file.
  std::uint64_t file_size = 0;
  /// Any text that changes when the file does, such as an ETag. Without it, only the size tells that.
  std::string version{};
};

/// Fills `out` from that offset of a file, and gives the number of bytes that it filled.
using ReadBytes = std::function<Result<std::size_t>(std::uint64_t offset, std::span<std::byte> out)>;

/// Reads a world file from any source of bytes. Copies share one file, and any number of threads may use it.
/// Each `name` is only for messages, and each generator is as for `WorldFile::open`.
class WorldReader final : public TileSource {
 public:
  /// Opens a file of `size` bytes that does not change, and reads its parts as they are needed. `read` is
  /// called on the thread that needs them, by one thread at a time. Its failures are passed on, and too few
  /// bytes give `ErrorCode::io`.
  static Result<WorldReader> open(std::string name, std::uint64_t size, ReadBytes read,
                                  const Generator& generator = {});
  /// For a file whose bytes must be waited for. It reads nothing by itself: ask `missing`, and `supply` those
  /// ranges, until none is missing. A call that needs other bytes gives `ErrorCode::io`.
  static WorldReader expect(std::string name, const Generator& generator = {});

  /// The ranges to fetch next, all at once, so that `world` can be called and can load `area`. It may be
  /// empty. Over 1,048,576 tiles give `ErrorCode::too_large`. A reader from `open` never misses any.
  Result<std::vector<ByteRange>> missing(Rect area = {});
  /// Takes the reply for a range, which may reach past the file's end. It gives `ErrorCode::io`, and takes
  /// nothing, if the reply has other bytes than were asked for, or the file has changed since the first one.
  Status supply(ByteRange asked, const RangeReply& reply);
  /// Frees the bytes that were supplied, which are otherwise kept. They are then missing again.
  void forget();

  /// Makes a world with nothing loaded, which has the file's live debris, and keeps the file open.
  Result<World> world() const;

  /// The tile as the file has it, or else as the generator makes it. If that is needed and was not given, it
  /// gives `ErrorCode::unsupported`.
  Result<Tile> read(TileCoord tile) override;
  /// The tiles that `area` touches which the file holds.
  Result<std::vector<TileCoord>> stored_tiles(Rect area) override;
  /// For the world that reads it.
  Result<std::vector<std::byte>> read_debris() override;
  /// Whether the file's options have `with_materials`.
  bool has_materials() const override;
  /// Whether a tile with colours was ever written to the file.
  bool has_colours() const override;
  /// The materials of the file's recipe, or none.
  std::span<const NamedMaterial> named_materials() const override;

 private:
  friend struct detail::ReaderState;
  explicit WorldReader(std::shared_ptr<detail::ReaderState> state);
  std::shared_ptr<detail::ReaderState> state_;
};

/// `WorldReader::world` for the bytes of a whole file, which the world keeps.
Result<World> world_from_bytes(std::vector<std::byte> file, const Generator& generator = {});

/// A whole world file with the ground as edited so far, its colours and damage, and the live debris. It
/// changes and loads nothing, and passes on a failure of the source. If that is a `GeneratedTiles` or a
/// `WorldReader`, the file names the generator, and leaves out the tiles that this gives. Of any other source
/// it stores every tile. Over 1,048,576 tiles give `ErrorCode::too_large`, and a joiner's world that lacks
/// some ground `ErrorCode::invalid_argument`.
Result<std::vector<std::byte>> world_to_bytes(World& world);

class BasicScene;

/// The same for the world of a scene, with every piece where it is now.
Result<std::vector<std::byte>> world_to_bytes(BasicScene& scene);

}  // namespace isohull
