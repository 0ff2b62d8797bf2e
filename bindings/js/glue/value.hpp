// JavaScript's values, as C++ sees them during one call. src/runtime.ts is the other side of this file.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "isohull/point.hpp"
#include "isohull/status.hpp"

namespace isohull::js {

[[noreturn]] inline void fail(ErrorCode code, std::string message) {
  throw StatusError({code, std::move(message)});
}

inline void require(Status status) {
  if (!status) throw StatusError(std::move(status));
}

template <class T>
T require(Result<T> result) {
  return *std::move(result);
}

/// `missing` is `undefined` or `null`.
enum class Kind { missing, boolean, number, bigint, text, list, uint8, uint16, float32, object, other };

/// What a JavaScript `Handle` owns.
struct Native {
  explicit Native(const void* its_type) : type(its_type) {}
  virtual ~Native() = default;
  /// The address of `Owned<T>::marker`, which spares the module the code of `dynamic_cast`.
  const void* type;
};

template <class T>
struct Owned final : Native {
  static inline char marker = 0;
  explicit Owned(T given) : Native(&marker), value(std::move(given)) {}
  T value;
};

/// Text that lives as long as the program, so that JavaScript need decode it only once.
using Word = std::string_view;

class Value {
 public:
  using Member = std::pair<const char*, Value>;

  /// `undefined`.
  Value() = default;
  Value(bool flag);
  Value(double number);
  template <std::integral Whole>
  Value(Whole number) : Value(static_cast<double>(number)) {}
  Value(const char*) = delete;

  /// Messages call it by that name.
  static Value at(int slot, Word name);
  static Value null();
  static Value word(Word word);
  static Value text(std::string_view text);
  static Value bigint(std::uint64_t number);
  /// 16 hexadecimal digits.
  static Value digest(std::uint64_t number);
  static Value bytes(std::span<const std::byte> bytes);
  static Value pair(double x, double y);
  /// A list of pairs, in px.
  static Value points(std::span<const Vertex> points);
  static Value list(std::initializer_list<Value> items = {});
  /// Members that are `undefined` are left out.
  static Value object(std::initializer_list<Member> members);
  static Value handle(std::unique_ptr<Native> native);
  template <class T>
  static Value own(T value) {
    return handle(std::make_unique<Owned<T>>(std::move(value)));
  }

  int slot() const { return slot_; }
  Kind kind() const;
  bool is_missing() const { return kind() == Kind::missing; }
  /// Of a list or a typed array.
  std::size_t length() const;
  void set(Word key, Value value) const;
  void set(const char* key, Value value) const;
  void set(int index, Value value) const;
  void push(Value item) const;
  /// What a method of this object returns.
  Value call(Word method, std::initializer_list<Value> arguments) const;

  // These throw a StatusError that names the value, if it is of another kind.

  Value operator[](Word key) const;
  /// For a literal key. A call of it takes less code.
  Value operator[](const char* key) const;
  bool flag() const;
  double number() const;
  std::uint64_t uint64() const;
  std::string string() const;
  std::vector<Value> items() const;
  std::vector<std::string> keys() const;
  /// Of an object, in the order of its keys.
  std::vector<Value> values() const;
  template <class T>
  T& native() const {
    return static_cast<Owned<T>&>(unwrapped(&Owned<T>::marker)).value;
  }

  /// Copies a part of a typed array, which must have that part.
  void copy_bytes(std::size_t first, std::span<std::byte> out) const;

  [[noreturn]] void refuse(std::string_view problem) const;

 private:
  static Value unnamed(int slot);
  Word name() const;
  Native& unwrapped(const void* type) const;

  /// Its place in the runtime's table, which is emptied after the call. As its only member, it needs no
  /// memory.
  int slot_ = 0;
};

}  // namespace isohull::js
