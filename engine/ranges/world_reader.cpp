#include "isohull/world_reader.hpp"

#include "ranges/range_plan.hpp"
#include "ranges/reader_state.hpp"
#include "store/saved_debris.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;
using namespace detail::store;

namespace {

class CallersBytes final : public ByteSource {
 public:
  CallersBytes(std::string name, std::uint64_t length, ReadBytes read)
      : name_(std::move(name)), length_(length), read_(std::move(read)) {}

  const std::string& name() const override { return name_; }
  std::uint64_t length() override { return length_; }
  std::string read(std::uint64_t offset, std::size_t size) override {
    std::string bytes(size, '\0');
    if (size == 0) return bytes;
    const std::lock_guard lock(mutex_);
    const Result<std::size_t> count = read_(offset, std::as_writable_bytes(std::span(bytes)));
    if (!count) fail(count.status().code(), name_ + ": " + count.status().message());
    if (*count != size) {
      fail(ErrorCode::io, name_ + ": reading " + std::to_string(size) + " bytes from byte " +
                              std::to_string(offset) + " gave " + std::to_string(*count));
    }
    return bytes;
  }

 private:
  const std::string name_;
  const std::uint64_t length_;
  const ReadBytes read_;
  std::mutex mutex_;
};

/// Null while bytes are missing to open it.
StoredWorld* file_if_open(ReaderState& state) {
  const std::lock_guard lock(state.opening);
  return state.opened.get();
}

}  // namespace

StoredWorld& ReaderState::file() {
  const std::lock_guard lock(opening);
  if (!opened) opened = std::make_unique<StoredWorld>(OpenBytes{bytes}, generator);
  return *opened;
}

WorldReader::WorldReader(std::shared_ptr<ReaderState> state) : state_(std::move(state)) {}

Result<WorldReader> WorldReader::open(std::string name, std::uint64_t size, ReadBytes read,
                                      const Generator& generator) {
  return guarded([&] {
    if (!read) fail(ErrorCode::invalid_argument, "there is no function to read the file with");
    const auto state = std::make_shared<ReaderState>(
        std::make_shared<CallersBytes>(std::move(name), size, std::move(read)), generator);
    state->file();
    return WorldReader(state);
  });
}

WorldReader WorldReader::expect(std::string name, const Generator& generator) {
  return WorldReader(
      std::make_shared<ReaderState>(std::make_shared<SuppliedBytes>(std::move(name)), generator));
}

Result<std::vector<ByteRange>> WorldReader::missing(Rect area) {
  return guarded([&]() -> std::vector<ByteRange> {
    require(check_size(area));
    SuppliedBytes* const bytes = state_->supplied();
    if (bytes == nullptr) return {};
    const std::lock_guard lock(state_->opening);
    bytes->take_failed_read();
    const Status of_opening = guarded([&] { state_->file(); });
    const std::optional<ByteRange> failed_read = bytes->take_failed_read();
    if (!of_opening && failed_read) {
      const ByteRange range = range_to_open(*bytes, *failed_read);
      if (range.size > 0) return {range};
    }
    require(of_opening);
    const Layout& layout = state_->file().layout();
    const Range tiles = layout.tiles_of(Range::of(area));
    require(check_tile_count(tiles));
    return ranges_to_read(*bytes, state_->file(), tiles.is_empty() ? tiles : layout.needed_for(tiles));
  });
}

Status WorldReader::supply(ByteRange asked, const RangeReply& reply) {
  SuppliedBytes* const bytes = state_->supplied();
  if (bytes == nullptr) return {ErrorCode::invalid_argument, "this reader reads its file by itself"};
  return guarded([&] { bytes->add(asked, reply); });
}

void WorldReader::forget() {
  if (SuppliedBytes* const bytes = state_->supplied()) bytes->forget();
}

Result<World> WorldReader::world() const {
  return guarded([&] {
    const auto source = std::make_shared<WorldReader>(*this);
    World world = require(World::from_source(state_->file().settings().plan().world, *source));
    WorldState::of(world).own_store = source;
    return world;
  });
}

Result<Tile> WorldReader::read(TileCoord tile) {
  return guarded([&] { return state_->file().content(tile); });
}

Result<std::vector<TileCoord>> WorldReader::stored_tiles(Rect area) {
  return guarded([&] { return state_->file().present_tiles(area); });
}

Result<std::vector<std::byte>> WorldReader::read_debris() {
  return guarded([&] { return copy_of_bytes(stored_debris(state_->file())); });
}

bool WorldReader::has_materials() const {
  const StoredWorld* const file = file_if_open(*state_);
  return file != nullptr && file->settings().plan().world.shapes.with_materials;
}

bool WorldReader::has_colours() const {
  StoredWorld* const file = file_if_open(*state_);
  return file != nullptr && file->note().has_colours;
}

std::span<const NamedMaterial> WorldReader::named_materials() const {
  const StoredWorld* const file = file_if_open(*state_);
  return file != nullptr ? file->settings().materials() : std::span<const NamedMaterial>();
}

Result<World> world_from_bytes(std::vector<std::byte> file, const Generator& generator) {
  const std::size_t size = file.size();
  auto read = [file = std::move(file)](std::uint64_t offset,
                                       std::span<std::byte> out) -> Result<std::size_t> {
    const std::span rest =
        std::span(file).subspan(static_cast<std::size_t>(std::min<std::uint64_t>(offset, file.size())));
    const std::size_t count = std::min(rest.size(), out.size());
    std::copy_n(rest.begin(), count, out.begin());
    return count;
  };
  const Result<WorldReader> reader = WorldReader::open("the saved world", size, std::move(read), generator);
  return reader ? reader->world() : reader.status();
}

}  // namespace isohull
