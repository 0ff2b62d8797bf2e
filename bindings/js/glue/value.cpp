#include "value.hpp"

#include <cmath>

#include "linkage.hpp"

// An int is the slot of a value.
ISOHULL_IMPORT(kind) int js_kind(int value);
ISOHULL_IMPORT(toNumber) double js_to_number(int value);
ISOHULL_IMPORT(toBigint) std::uint64_t js_to_bigint(int value);
ISOHULL_IMPORT(toUtf8) int js_to_utf8(int value);
ISOHULL_IMPORT(toNative) isohull::js::Native* js_to_native(int value);
ISOHULL_IMPORT(length) std::size_t js_length(int value);
ISOHULL_IMPORT(keys) int js_keys(int object);
ISOHULL_IMPORT(values) int js_values(int object);
ISOHULL_IMPORT(member) int js_member(int object, const char* key, std::size_t key_size);
ISOHULL_IMPORT(item) int js_item(int list, std::size_t index);
ISOHULL_IMPORT(invoke) int js_invoke(int object, const char* key, std::size_t key_size, int arguments);
ISOHULL_IMPORT(copy) void js_copy(int array, std::size_t first, void* out, std::size_t size);

ISOHULL_IMPORT(number) int js_number(double number);
ISOHULL_IMPORT(bigint) int js_bigint(std::uint64_t number);
ISOHULL_IMPORT(digest) int js_digest(std::uint64_t number);
ISOHULL_IMPORT(word) int js_word(const char* text, std::size_t size);
ISOHULL_IMPORT(text) int js_text(const char* text, std::size_t size);
ISOHULL_IMPORT(bytes) int js_bytes(const void* bytes, std::size_t size);
ISOHULL_IMPORT(pair) int js_pair(double x, double y);
ISOHULL_IMPORT(points) int js_points(const isohull::Vertex* points, std::size_t count);
ISOHULL_IMPORT(handle) int js_handle(isohull::js::Native* native);
ISOHULL_IMPORT(list) int js_list();
ISOHULL_IMPORT(object) int js_object();
ISOHULL_IMPORT(set) void js_set(int object, const char* key, std::size_t key_size, int value);
ISOHULL_IMPORT(setItem) void js_set_item(int object, int index, int value);
ISOHULL_IMPORT(push) void js_push(int list, int item);

namespace isohull::js {
namespace {

enum ConstantSlot { undefined_slot, null_slot, false_slot, true_slot };

/// By slot.
std::vector<Word> value_names;

}  // namespace

Value Value::unnamed(int slot) {
  Value value;
  value.slot_ = slot;
  return value;
}

Value Value::at(int slot, Word name) {
  const auto index = static_cast<std::size_t>(slot);
  if (index >= value_names.size()) value_names.resize(index + 1);
  value_names[index] = name;
  return unnamed(slot);
}

Word Value::name() const {
  const auto index = static_cast<std::size_t>(slot_);
  return index < value_names.size() ? value_names[index] : Word();
}

Value::Value(bool flag) : slot_(flag ? true_slot : false_slot) {}
Value::Value(double number) : slot_(js_number(number)) {}

Value Value::null() { return unnamed(null_slot); }
Value Value::word(Word word) { return unnamed(js_word(word.data(), word.size())); }
Value Value::text(std::string_view text) { return unnamed(js_text(text.data(), text.size())); }
Value Value::bigint(std::uint64_t number) { return unnamed(js_bigint(number)); }
Value Value::digest(std::uint64_t number) { return unnamed(js_digest(number)); }
Value Value::bytes(std::span<const std::byte> bytes) { return unnamed(js_bytes(bytes.data(), bytes.size())); }
Value Value::pair(double x, double y) { return unnamed(js_pair(x, y)); }
Value Value::points(std::span<const Vertex> points) {
  return unnamed(js_points(points.data(), points.size()));
}
Value Value::handle(std::unique_ptr<Native> native) { return unnamed(js_handle(native.release())); }

Value Value::list(std::initializer_list<Value> items) {
  const Value list = unnamed(js_list());
  for (const Value item : items) list.push(item);
  return list;
}

Value Value::object(std::initializer_list<Member> members) {
  const Value object = unnamed(js_object());
  for (const auto& [key, value] : members) object.set(key, value);
  return object;
}

Kind Value::kind() const { return static_cast<Kind>(js_kind(slot_)); }
std::size_t Value::length() const { return js_length(slot_); }
void Value::set(int index, Value value) const { js_set_item(slot_, index, value.slot_); }
void Value::push(Value item) const { js_push(slot_, item.slot_); }

Value Value::call(Word method, std::initializer_list<Value> arguments) const {
  return at(js_invoke(slot_, method.data(), method.size(), list(arguments).slot_), method);
}

void Value::set(Word key, Value value) const {
  if (value.slot_ != undefined_slot) js_set(slot_, key.data(), key.size(), value.slot_);
}

Value Value::operator[](Word key) const {
  if (kind() != Kind::object) refuse("must be an object");
  return at(js_member(slot_, key.data(), key.size()), key);
}

void Value::set(const char* key, Value value) const { set(Word(key), value); }
Value Value::operator[](const char* key) const { return (*this)[Word(key)]; }

bool Value::flag() const {
  if (kind() != Kind::boolean) refuse("must be true or false");
  return js_to_number(slot_) != 0;
}

double Value::number() const {
  if (kind() != Kind::number) refuse("must be a number");
  return js_to_number(slot_);
}

std::uint64_t Value::uint64() const {
  constexpr double first_inexact = 0x1p53;
  const bool is_big = kind() == Kind::bigint;
  const double near = is_big ? js_to_number(slot_) : number();
  const std::uint64_t low_bits = is_big ? js_to_bigint(slot_) : 0;
  if (is_big ? static_cast<double>(low_bits) != near
             : near < 0 || near >= first_inexact || near != std::floor(near))
    refuse("must be a whole number from 0 to 18446744073709551615, and from 2 ** 53 on, a bigint");
  return is_big ? low_bits : static_cast<std::uint64_t>(near);
}

std::string Value::string() const {
  if (kind() != Kind::text) refuse("must be a string");
  const int bytes = js_to_utf8(slot_);
  std::string text(js_length(bytes), '\0');
  js_copy(bytes, 0, text.data(), text.size());
  return text;
}

std::vector<Value> Value::items() const {
  if (kind() != Kind::list) refuse("must be an array");
  std::vector<Value> items(length());
  for (std::size_t index = 0; index < items.size(); ++index) items[index] = at(js_item(slot_, index), name());
  return items;
}

std::vector<std::string> Value::keys() const {
  if (kind() != Kind::object) refuse("must be an object");
  std::vector<std::string> keys;
  for (const Value key : at(js_keys(slot_), name()).items()) keys.push_back(key.string());
  return keys;
}

std::vector<Value> Value::values() const { return at(js_values(slot_), name()).items(); }

Native& Value::unwrapped(const void* type) const {
  Native* const native = js_to_native(slot_);
  if (native == nullptr || native->type != type) refuse("is not one that isohull made, or has been disposed");
  return *native;
}

void Value::copy_bytes(std::size_t first, std::span<std::byte> out) const {
  if (!out.empty()) js_copy(slot_, first, out.data(), out.size());
}

void Value::refuse(std::string_view problem) const {
  fail(ErrorCode::invalid_argument, std::string(name()).append(" ").append(problem));
}

}  // namespace isohull::js
