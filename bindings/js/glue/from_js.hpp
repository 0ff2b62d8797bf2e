// Arguments. All of this throws a StatusError that names what is wrong.
#pragma once

#include <optional>

#include "isohull/isohull.hpp"
#include "isohull/option_table.hpp"
#include "isohull/physics.hpp"
#include "value.hpp"

namespace isohull::js {

/// In the order of `Edit::Operation`.
inline constexpr std::array<Word, 3> operation_words{"carve", "fill", "paint"};

void read(Value value, bool& out);
void read(Value value, double& out);
void read(Value value, int& out);
void read(Value value, std::uint8_t& out);
void read(Value value, std::uint64_t& out);
void read(Value value, std::string& out);
void read(Value value, Point& out);
void read(Value value, Rect& out);
void read(Value value, Rgba& out);
void read(Value value, Emit& out);
void read(Value value, RoundedPolygon& out);
void read(Value value, Anchors& out);
void read(Value value, Edit& out);
void read(Value value, std::vector<std::byte>& out);

/// The place of a string among the words that it may be.
std::size_t choice(Value value, std::span<const Word> words);

template <WordOption Enum>
void read(Value value, Enum& out) {
  out = static_cast<Enum>(choice(value, words_of(out)));
}

template <class T>
void read(Value value, std::optional<T>& out) {
  if (!value.is_missing()) read(value, out.emplace());
}

template <class T>
void read(Value value, std::vector<T>& out) {
  for (const Value item : value.items()) read(item, out.emplace_back());
}

template <class T>
T as(Value value) {
  T out{};
  read(value, out);
  return out;
}

template <class T>
T as(Value value, T if_missing) {
  return value.is_missing() ? std::move(if_missing) : as<T>(value);
}

/// An object whose members are all optional, or none at all. It notices one that is misspelt.
class Settings {
 public:
  explicit Settings(Value object) : object_(object) {}

  Value operator[](Word key);
  Value operator[](const char* key) { return (*this)[Word(key)]; }
  template <class Key, class T>
  void take(Key key, T& out) {
    if (const Value value = (*this)[key]; !value.is_missing()) read(value, out);
  }
  Options take_options(Options defaults = {});
  /// Call it last.
  void refuse_others() const;

 private:
  Value object_;
  std::vector<Word> known_;
};

}  // namespace isohull::js
