#include "store/saved_debris.hpp"

namespace isohull::detail::store {
namespace {

/// Calls `use(pieces, allowance)`, and names the file in any failure.
template <class Use>
auto with_stored_pieces(std::string_view list, const std::string& file_name, const Use& use) {
  auto result = guarded([&] {
    Allowance allowance = allowance_of_a_save();
    return use(read_debris_list({list, "the list of debris"}, allowance), allowance);
  });
  const Status& status = result.status();
  if (status.code() == ErrorCode::corrupt) fail_as_damaged(file_name, status.message());
  if (!status) fail(status.code(), file_name + ": " + status.message());
  return *std::move(result);
}

}  // namespace

std::string stored_debris(Container& file) {
  if (file.layout().tiles().is_empty() || !file.note().may_have_debris) return {};
  const TileRecord record = file.record(file.entry(tile_of_debris(file.layout())));
  const std::string* section = record.find(TileRecord::debris);
  return section != nullptr ? *section : std::string();
}

void require_storable(std::string_view list, const std::string& file_name) {
  Allowance allowance = allowance_of_a_save();
  if (const Status status = guarded([&] {
        read_debris_list({list, "the list of debris"}, allowance);
      });
      !status) {
    fail(status.code(),
         file_name + ": cannot save the live debris: " + status.message() + "; stamp or discard some pieces");
  }
}

void store_debris(Container& file, std::string_view list) {
  if (list == stored_debris(file)) return;
  file.update(tile_of_debris(file.layout()), false, [&](TileRecord& record) {
    if (list.empty()) return record.remove(TileRecord::debris);
    record.set(TileRecord::debris, std::string(list));
  });
}

std::vector<Debris> load_debris(Engine& engine, const Container& file, std::string_view list) {
  return with_stored_pieces(list, file.name(), [&](const auto& pieces, Allowance& allowance) {
    return bake_debris(engine, file.layout(), pieces, allowance);
  });
}

std::size_t check_stored_debris(const Layout& layout, const TileRecord& record,
                                const std::string& file_name) {
  const std::string* list = record.find(TileRecord::debris);
  if (list == nullptr) return 0;
  return with_stored_pieces(*list, file_name, [&](const auto& pieces, Allowance& allowance) {
    check_debris(layout, pieces, allowance);
    return pieces.size();
  });
}

}  // namespace isohull::detail::store
