#include "capi/results.hpp"

namespace isohull::detail::capi {
namespace {

/// Lies directly before each result.
struct alignas(std::max_align_t) ResultHeader {
  Keeper keeper;
};

}  // namespace

const char* const* Keeper::texts(std::span<const std::string> list) {
  return array(list, [this](const std::string& content) { return text(content); });
}

IsohullBytes Keeper::bytes(std::string content) {
  const std::string& kept = keep(std::move(content));
  return {kept.c_str(), kept.size()};
}

IsohullBytes Keeper::bytes(std::span<const std::byte> content) {
  return bytes(std::string(std::string_view(reinterpret_cast<const char*>(content.data()), content.size())));
}

void* allocate_result(Keeper keeper, std::size_t size) {
  auto* const header = new (::operator new(sizeof(ResultHeader) + size)) ResultHeader{std::move(keeper)};
  return header + 1;
}

}  // namespace isohull::detail::capi

void isohull_free(void* result) {
  if (result == nullptr) return;
  auto* const header = static_cast<isohull::detail::capi::ResultHeader*>(result) - 1;
  std::destroy_at(header);
  ::operator delete(header);
}
