// Reads the values of a recipe. All of this throws a Failure that names the place and what is wrong there.
#pragma once

#include <optional>

#include "recipe/source.hpp"

namespace isohull::detail::recipe {

using Words = std::vector<std::string_view>;

/// Splits at spaces.
Words words_in(std::string_view text);

std::string member_path(const std::string& path, std::string_view key);
std::string item_path(const std::string& path, std::size_t index);

/// In quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// Says that there is no such `what`, and which of the known words may have been meant.
std::string unknown(std::string_view what, std::string_view word, const Words& known);

[[noreturn]] void refuse_at(const std::string& path, const std::string& problem);
[[noreturn]] void refuse_as_large(const std::string& path, const std::string& problem);

/// A value, which must outlive this, and the way to it, such as `define.hills.of[1]`.
class Place {
 public:
  Place(const Tree& tree, std::string path) : tree_(&tree), path_(std::move(path)) {}

  const Tree& tree() const { return *tree_; }
  const std::string& path() const { return path_; }
  bool is(Tree::Kind kind) const { return tree_->kind == kind; }

  const std::string& text() const;
  /// The index of its text among the words, which spaces part.
  std::size_t choice(std::string_view words) const;
  std::vector<Place> items(std::size_t least, std::size_t most) const;
  std::vector<Place> members() const;

  /// Refuses any other key.
  void allow(std::string_view keys) const;
  std::optional<Place> find(std::string_view key) const;
  /// It must be there.
  Place operator[](std::string_view key) const;
  bool flag(std::string_view key, bool if_missing) const;
  /// The `choice` of a member, or 0 if it is missing.
  std::size_t choice(std::string_view key, std::string_view words) const;

  [[noreturn]] void refuse(const std::string& problem) const { refuse_at(path_, problem); }

 private:
  const std::vector<Tree>& member_trees() const;

  const Tree* tree_;
  std::string path_;
};

}  // namespace isohull::detail::recipe
