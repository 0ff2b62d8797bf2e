// What all messages share: a kind, a version and a checksum round their body, and a limit on what they unpack
// to. docs/formats.md has the formats.
#pragma once

#include "tiles/bytes.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail::wire {

struct MessageKind {
  char letter;
  const char* name;  ///< For errors, with its article.
  /// The newest. Earlier ones are read too.
  std::uint8_t version = 1;

  /// For writing a message that holds nothing of the later versions.
  constexpr MessageKind in_version(std::uint8_t earlier) const { return {letter, name, earlier}; }
};

inline constexpr MessageKind edit_message{'E', "an encoded edit", 2};
inline constexpr MessageKind debris_message{'D', "an encoded piece of debris", 2};
inline constexpr MessageKind join_message{'J', "a join message", 3};
inline constexpr MessageKind repair_request{'Q', "a repair request"};
inline constexpr MessageKind repair_answer{'A', "a repair answer", 2};

/// The most samples of an encoded stamp or piece of debris: a square of 4,096 px.
inline constexpr std::uint64_t most_patch_samples = 1 << 24;

std::vector<std::byte> seal(MessageKind kind, std::string_view body);
/// Reads the body. It throws unless the message is whole, of that kind, and of a version that we know.
Reader unseal(MessageKind kind, std::span<const std::byte> message);
/// Of a message that `unseal` has taken.
inline std::uint8_t version_of(std::span<const std::byte> message) {
  return static_cast<std::uint8_t>(message[1]);
}

/// How often the outline passes between two samples of a plane. Baking costs about that many steps.
std::uint64_t outline_length(const Layout& layout, std::span<const std::uint8_t> samples, std::size_t width);

/// Counts the samples and materials that one call handles, and the outlines that they make. A few bytes can
/// stand for very many, so spend before allocating or baking. Each call throws if too little is left.
class Allowance {
 public:
  static constexpr std::uint64_t usual_bytes = 1 << 28;

  /// The limit on outlines grows with the bytes.
  explicit Allowance(std::uint64_t bytes = usual_bytes) : Allowance(bytes, bytes) {}
  Allowance(std::uint64_t bytes, std::uint64_t outline_cost)
      : limit_(bytes), left_(bytes), outline_limit_(outline_cost), outline_left_(outline_cost) {}
  static Allowance unlimited() { return Allowance(UINT64_MAX); }

  void spend(std::uint64_t bytes);
  void spend_on_ground_outline(std::uint64_t length);
  void spend_on_debris_outline(std::uint64_t length);
  bool limits_outlines() const { return outline_limit_ != UINT64_MAX; }
  std::uint64_t limit() const { return limit_; }

 private:
  void spend_on_outline(std::uint64_t length, std::uint64_t cost_of_a_step, const char* what);

  std::uint64_t limit_;
  std::uint64_t left_;
  std::uint64_t outline_limit_;
  std::uint64_t outline_left_;
};

}  // namespace isohull::detail::wire
