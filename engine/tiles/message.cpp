#include "tiles/message.hpp"

namespace isohull::detail::wire {
namespace {

constexpr std::size_t message_head_size = 2;

// What a pixel of outline costs, in bytes of the allowance. A piece of debris is decomposed whole, which is
// far more work than ground is in tiles.
constexpr std::uint64_t cost_of_ground_outline = 64;
constexpr std::uint64_t cost_of_debris_outline = 128;

std::uint32_t short_checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(checksum(0, bytes));
}

}  // namespace

std::vector<std::byte> seal(MessageKind kind, std::string_view body) {
  std::string message;
  put(message, kind.letter, kind.version);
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
  if (version > kind.version) refuse(ErrorCode::unsupported, "", " comes from a newer isohull");
  return reader.over(checked.substr(message_head_size));
}

std::uint64_t outline_length(const Layout& layout, std::span<const std::uint8_t> samples, std::size_t width) {
  const std::uint8_t last_below = layout.last_below();
  // It compares bytes and counts in 32 bits, so that the compiler vectorises it.
  const auto count_changes = [last_below](const std::uint8_t* from, const std::uint8_t* to,
                                          std::size_t count) {
    std::uint32_t changes = 0;
    for (std::size_t index = 0; index < count; ++index)
      changes += (from[index] > last_below) != (to[index] > last_below) ? 1U : 0U;
    return changes;
  };
  std::uint64_t length = 0;
  for (std::size_t start = 0; start < samples.size(); start += width) {
    const std::uint8_t* row = &samples[start];
    length += count_changes(row, row + 1, width - 1);
    if (start > 0) length += count_changes(row - width, row, width);
  }
  return length;
}

void Allowance::spend_on_ground_outline(std::uint64_t length) {
  spend_on_outline(length, cost_of_ground_outline, "ground");
}

void Allowance::spend_on_debris_outline(std::uint64_t length) {
  spend_on_outline(length, cost_of_debris_outline, "debris");
}

void Allowance::spend_on_outline(std::uint64_t length, std::uint64_t cost_of_a_step, const char* what) {
  if (length > outline_left_ / cost_of_a_step) {
    fail(ErrorCode::too_large, std::string("the outline of that ") + what + " is longer than the limit of " +
                                   std::to_string(outline_limit_ / cost_of_a_step) + " px in all");
  }
  outline_left_ -= length * cost_of_a_step;
}

void Allowance::spend(std::uint64_t bytes) {
  if (bytes > left_) {
    fail(ErrorCode::too_large,
         "that takes more than the limit of " + std::to_string(limit_) + " bytes of samples and materials");
  }
  left_ -= bytes;
}

}  // namespace isohull::detail::wire
