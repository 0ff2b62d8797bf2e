#include "tiles/message.hpp"

namespace isohull::detail::wire {
namespace {

constexpr std::uint8_t message_version = 1;
constexpr std::size_t message_head_size = 2;

std::uint32_t short_checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(checksum(0, bytes));
}

}  // namespace

std::vector<std::byte> seal(MessageKind kind, std::string_view body) {
  std::string message;
  put(message, kind.letter, message_version);
  message += body;
  put(message, short_checksum(message));
  return copy_of_bytes(message);
}

Reader unseal(MessageKind kind, std::span<const std::byte> message) {
  const std::string_view bytes = as_text(message);
  std::uint32_t expected = 0;
  const auto refuse = [&](ErrorCode code, const char* before, const char* after) {
    fail(code, before + std::string(kind.name) + after);
  };
  if (bytes.empty() || bytes[0] != kind.letter) refuse(ErrorCode::corrupt, "these bytes are not ", "");
  if (bytes.size() < message_head_size + sizeof(expected)) refuse(ErrorCode::corrupt, "", " is truncated");

  Reader reader(bytes, kind.name);
  const std::string_view checked = reader.take(bytes.size() - sizeof(expected));
  reader.get(expected);
  const auto version = static_cast<std::uint8_t>(bytes[1]);
  if (short_checksum(checked) != expected || version == 0)
    refuse(ErrorCode::corrupt, "", " is truncated or damaged");
  if (version > message_version) refuse(ErrorCode::unsupported, "", " comes from a newer isohull");
  return reader.over(checked.substr(message_head_size));
}

void Allowance::spend(std::uint64_t bytes) {
  if (bytes > left_) {
    fail(ErrorCode::too_large,
         "that takes more than the limit of " + std::to_string(limit_) + " bytes of samples and materials");
  }
  left_ -= bytes;
}

}  // namespace isohull::detail::wire
