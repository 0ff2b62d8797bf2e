// A recipe as it was written, and as world files store it: a tree of values, and the pictures that it names.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "isohull/recipe.hpp"

namespace isohull::detail::recipe {

/// Stored worlds rely on a recipe's samples. A change to what any recipe makes needs a new version, and the
/// old one must go on working.
inline constexpr int format_version = 1;

inline constexpr double largest_number = 1e9;
inline constexpr int deepest_nesting = 64;
inline constexpr std::size_t most_source_bytes = 1 << 20;
inline constexpr int largest_picture = 512;
inline constexpr std::size_t most_picture_pixels = 1 << 20;
/// Once it is encoded. A pixel takes at most five.
inline constexpr std::size_t most_recipe_bytes = 8 << 20;

struct Tree {
  enum class Kind : std::uint8_t { number, text, list, object };

  Kind kind = Kind::number;
  std::string key{};  ///< Of a member of an object.
  double number = 0;
  std::string text{};
  /// An object's are sorted by key.
  std::vector<Tree> children{};
};

struct Picture {
  int width = 0;
  int height = 0;
  /// Each is opaque, or all 0.
  std::vector<Rgba> pixels;
};

struct Source {
  Tree root;
  std::map<std::string, Picture> pictures{};
};

/// Leaves out nulls and notes.
Tree tree_of(const Document& document);

std::string encode(const Source& source);
Source decode(std::string_view bytes);

}  // namespace isohull::detail::recipe
