// Lists of debris as bytes, for saves and late joins. docs/messages.md has the format.
#pragma once

#include "tiles/layout.hpp"
#include "tiles/message.hpp"

namespace isohull::detail::wire {

inline constexpr std::size_t most_debris_list_bytes = 16 << 20;

// Both spend the same, so a list that could be encoded can be decoded.

std::string encode_debris_list(const Layout& layout, std::span<const Debris> list, Allowance& allowance);
std::vector<Debris> decode_debris_list(Engine& engine, const Layout& layout, Reader list,
                                       Allowance& allowance);

}  // namespace isohull::detail::wire
