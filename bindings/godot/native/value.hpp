// Godot's Variant, through the C interface that Godot itself writes. Methods are called by name, so nothing
// here depends on the hashes of one release's methods.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isohull/physics.hpp"

namespace isohull::godot {

/// Call it before anything else here.
void connect_to_godot(GDExtensionInterfaceGetProcAddress find);
/// Gives back the names that were kept.
void disconnect_from_godot();

/// A function of Godot's interface. `Function` is the type that its header gives for that name.
GDExtensionInterfaceFunctionPtr function_named(const char* name);
template <class Function>
Function godot_function(const char* name) {
  return reinterpret_cast<Function>(function_named(name));
}

/// A StringName that lasts until `disconnect_from_godot`. Any thread may ask.
GDExtensionStringNamePtr string_name(const char* literal);

[[noreturn]] void refuse(const std::string& message);

/// The layout of a Transform2D.
struct Transform {
  Meters x{1, 0};
  Meters y{0, 1};
  Meters origin{};
};

/// A Variant. Asking it for what it does not hold throws a `StatusError`.
class Value {
 public:
  Value() = default;
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(Value other) noexcept;
  ~Value();

  Value(bool flag);
  template <std::integral Whole>
  Value(Whole whole) {
    const auto wide = static_cast<std::int64_t>(whole);
    become(GDEXTENSION_VARIANT_TYPE_INT, &wide);
  }
  Value(double number);
  Value(const char* text) = delete;
  Value(const std::string& text);
  Value(Point point);
  Value(Rect area);
  Value(const Transform& transform);
  Value(std::span<const std::byte> bytes);
  Value(std::span<const Meters> points);
  Value(const std::vector<Value>& items);

  /// What a variable of that type starts as.
  static Value empty(GDExtensionVariantType type);
  static Value copy_of(GDExtensionConstVariantPtr variant);
  static Value singleton(const char* name);
  /// A PackedByteArray, for `bytes_to_fill`.
  static Value byte_array(std::size_t size);

  GDExtensionVariantType type() const;
  bool is_nil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
  bool flag() const;
  std::int64_t whole() const;
  /// The same, if it is in that range. `what` is for the message.
  int whole_between(int least, int most, const char* what) const;
  double number() const;
  std::string text() const;
  Point point() const;
  Rect rect() const;
  Transform transform() const;
  /// They are valid while the array lives and does not change.
  std::span<const std::byte> bytes() const;
  std::span<std::uint8_t> bytes_to_fill();
  /// The address of what it holds, such as a String.
  void* content() const;

  /// Of any kind of array.
  Value at(std::size_t index) const;
  std::vector<Value> items() const;
  /// The entry of a Dictionary, or nil.
  Value operator[](const char* literal) const;
  void set(const char* literal, const Value& value);

  template <class... Arguments>
  Value call(const char* literal, const Arguments&... arguments) const {
    return call_with(literal, std::array<GDExtensionConstVariantPtr, sizeof...(Arguments)>{
                                  static_cast<const Value&>(arguments).storage_.data()...});
  }

  /// Copies it into a variant of Godot's that is nil.
  void copy_to(GDExtensionVariantPtr variant) const;

 private:
  void become(GDExtensionVariantType type, const void* content);
  template <class Content>
  const Content& as(GDExtensionVariantType wanted) const;
  std::size_t size() const;
  Value call_with(const char* literal, std::span<const GDExtensionConstVariantPtr> arguments) const;

  /// As in Godot's usual builds, whose vectors are floats. All zeros are nil, and a variant may be moved.
  mutable std::array<std::uint64_t, 3> storage_{};
};

}  // namespace isohull::godot
