// What all messages share: a kind, a version and a checksum round their body, and a limit on what they unpack
// to. docs/messages.md has the formats.
#pragma once

#include "tiles/bytes.hpp"

namespace isohull::detail::wire {

struct MessageKind {
  char letter;
  const char* name;  ///< For errors, with its article.
};

inline constexpr MessageKind edit_message{'E', "an encoded edit"};
inline constexpr MessageKind debris_message{'D', "an encoded piece of debris"};
inline constexpr MessageKind join_message{'J', "a join message"};
inline constexpr MessageKind repair_request{'Q', "a repair request"};
inline constexpr MessageKind repair_answer{'A', "a repair answer"};

/// The most samples of an encoded stamp or piece of debris: a square of 4,096 px.
inline constexpr std::uint64_t most_patch_samples = 1 << 24;

std::vector<std::byte> seal(MessageKind kind, std::string_view body);
/// Reads the body. It throws unless the message is whole, of that kind, and of a version that we know.
Reader unseal(MessageKind kind, std::span<const std::byte> message);

/// Counts the samples and materials that one call handles. A few bytes can stand for very many, so spend
/// before allocating.
class Allowance {
 public:
  explicit Allowance(std::uint64_t bytes) : limit_(bytes), left_(bytes) {}

  /// Throws if that is more than is left.
  void spend(std::uint64_t bytes);
  std::uint64_t limit() const { return limit_; }

 private:
  std::uint64_t limit_;
  std::uint64_t left_;
};

}  // namespace isohull::detail::wire
