#include "store/saved_debris.hpp"

#include "debris/debris_codec.hpp"

namespace isohull::detail::store {
namespace {

constexpr std::string_view debris_section = "DBRS";
constexpr std::uint64_t most_unpacked_debris = 1 << 28;

TileCoord first_tile(const Container& file) {
  const Rect tiles = file.layout().tiles().to_rect();
  return {tiles.x, tiles.y};
}

std::string stored_debris(Container& file) {
  if (file.layout().tiles().is_empty()) return {};
  const TileRecord record = file.record(file.entry(first_tile(file)));
  const std::string* section = record.find(debris_section);
  return section != nullptr ? *section : std::string();
}

}  // namespace

std::vector<Debris> load_debris(Engine& engine, Container& file) {
  const std::string list = stored_debris(file);
  Allowance allowance(most_unpacked_debris);
  Result<std::vector<Debris>> debris = guarded([&] {
    return decode_debris_list(engine, file.layout(), {list, "the list of debris"}, allowance);
  });
  const Status& status = debris.status();
  if (status.code() == ErrorCode::corrupt) fail_as_damaged(file.name(), status.message());
  if (!status) fail(status.code(), file.name() + ": " + status.message());
  return *std::move(debris);
}

void store_debris(Container& file, std::span<const Debris> debris) {
  file.require_writable();
  Allowance allowance(most_unpacked_debris);
  const std::string list = encode_debris_list(file.layout(), debris, allowance);
  if (list == stored_debris(file)) return;
  file.update(first_tile(file), false, [&](TileRecord& record) {
    if (list.empty()) return record.remove(debris_section);
    record.set(debris_section, list);
  });
}

}  // namespace isohull::detail::store
