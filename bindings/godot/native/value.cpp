#include "value.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace isohull::godot {
namespace {

GDExtensionInterfaceGetProcAddress find_function = nullptr;

struct Api {
  GDExtensionInterfaceVariantNewCopy copy = godot_function<decltype(copy)>("variant_new_copy");
  GDExtensionInterfaceVariantDestroy destroy = godot_function<decltype(destroy)>("variant_destroy");
  GDExtensionInterfaceVariantConstruct construct = godot_function<decltype(construct)>("variant_construct");
  GDExtensionInterfaceVariantCall call = godot_function<decltype(call)>("variant_call");
  GDExtensionInterfaceVariantGetType type = godot_function<decltype(type)>("variant_get_type");
  GDExtensionInterfaceVariantGetIndexed get_indexed =
      godot_function<decltype(get_indexed)>("variant_get_indexed");
  GDExtensionInterfaceVariantGetNamed get_named = godot_function<decltype(get_named)>("variant_get_named");
  GDExtensionInterfaceVariantSetNamed set_named = godot_function<decltype(set_named)>("variant_set_named");
  GDExtensionInterfaceGetVariantFromTypeConstructor wrapper =
      godot_function<decltype(wrapper)>("get_variant_from_type_constructor");
  GDExtensionInterfaceGetVariantGetInternalPtrFunc content_getter =
      godot_function<decltype(content_getter)>("variant_get_ptr_internal_getter");
  GDExtensionInterfaceVariantGetPtrDestructor destructor =
      godot_function<decltype(destructor)>("variant_get_ptr_destructor");
  GDExtensionInterfaceStringNameNewWithUtf8Chars new_name =
      godot_function<decltype(new_name)>("string_name_new_with_utf8_chars");
  GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 new_string =
      godot_function<decltype(new_string)>("string_new_with_utf8_chars_and_len2");
  GDExtensionInterfaceStringToUtf8Chars to_utf8 = godot_function<decltype(to_utf8)>("string_to_utf8_chars");
  GDExtensionInterfacePackedByteArrayOperatorIndex byte_to_change =
      godot_function<decltype(byte_to_change)>("packed_byte_array_operator_index");
  GDExtensionInterfacePackedByteArrayOperatorIndexConst byte =
      godot_function<decltype(byte)>("packed_byte_array_operator_index_const");
  GDExtensionInterfacePackedVector2ArrayOperatorIndex vector_to_change =
      godot_function<decltype(vector_to_change)>("packed_vector2_array_operator_index");
};

const Api& api() {
  static const Api functions;
  return functions;
}

/// A String and a StringName are each one pointer.
using Text = void*;

std::mutex names_mutex;
std::unordered_map<const char*, Text> kept_names;

std::string name_of_type(GDExtensionVariantType type) {
  Value name = Value::empty(GDEXTENSION_VARIANT_TYPE_STRING);
  godot_function<GDExtensionInterfaceVariantGetTypeName>("variant_get_type_name")(type, name.content());
  return name.text();
}

}  // namespace

void connect_to_godot(GDExtensionInterfaceGetProcAddress find) { find_function = find; }

void disconnect_from_godot() {
  const std::scoped_lock lock(names_mutex);
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): they may be freed in any order.
  for (auto& [literal, name] : kept_names)
    api().destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(static_cast<void*>(&name));
  kept_names.clear();
}

GDExtensionInterfaceFunctionPtr function_named(const char* name) { return find_function(name); }

GDExtensionStringNamePtr string_name(const char* literal) {
  const std::scoped_lock lock(names_mutex);
  const auto [place, is_new] = kept_names.try_emplace(literal);
  void* name = static_cast<void*>(&place->second);
  if (is_new) api().new_name(name, literal);
  return name;
}

void refuse(const std::string& message) { throw StatusError({ErrorCode::invalid_argument, message}); }

Value::Value(const Value& other) { api().copy(storage_.data(), other.storage_.data()); }
Value::Value(Value&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
Value::~Value() { api().destroy(storage_.data()); }

Value& Value::operator=(Value other) noexcept {
  std::swap(storage_, other.storage_);
  return *this;
}

void Value::become(GDExtensionVariantType type, const void* content) {
  api().wrapper(type)(storage_.data(), const_cast<void*>(content));
}

Value::Value(bool flag) { become(GDEXTENSION_VARIANT_TYPE_BOOL, &flag); }
Value::Value(double number) { become(GDEXTENSION_VARIANT_TYPE_FLOAT, &number); }
Value::Value(Rect area) { become(GDEXTENSION_VARIANT_TYPE_RECT2I, &area); }
Value::Value(const Transform& transform) { become(GDEXTENSION_VARIANT_TYPE_TRANSFORM2D, &transform); }

Value::Value(Point point) {
  const Meters vector{static_cast<float>(point.x), static_cast<float>(point.y)};
  become(GDEXTENSION_VARIANT_TYPE_VECTOR2, &vector);
}

// An empty String owns nothing, so another may be made in its place.
Value::Value(const std::string& text) : Value(empty(GDEXTENSION_VARIANT_TYPE_STRING)) {
  api().new_string(content(), text.data(), static_cast<GDExtensionInt>(text.size()));
}

Value::Value(std::span<const std::byte> bytes) : Value(byte_array(bytes.size())) {
  std::ranges::copy(bytes, std::as_writable_bytes(bytes_to_fill()).begin());
}

Value::Value(std::span<const Meters> points) : Value(empty(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY)) {
  if (points.empty()) return;
  call("resize", points.size());
  std::ranges::copy(points, static_cast<Meters*>(api().vector_to_change(content(), 0)));
}

Value::Value(const std::vector<Value>& items) : Value(empty(GDEXTENSION_VARIANT_TYPE_ARRAY)) {
  for (const Value& item : items) call("push_back", item);
}

Value Value::empty(GDExtensionVariantType type) {
  Value made;
  GDExtensionCallError error{};
  api().construct(type, made.storage_.data(), nullptr, 0, &error);
  return made;
}

Value Value::copy_of(GDExtensionConstVariantPtr variant) {
  Value made;
  api().copy(made.storage_.data(), variant);
  return made;
}

Value Value::singleton(const char* name) {
  GDExtensionObjectPtr object =
      godot_function<GDExtensionInterfaceGlobalGetSingleton>("global_get_singleton")(string_name(name));
  Value made;
  made.become(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object));
  return made;
}

Value Value::byte_array(std::size_t size) {
  Value made = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (made.call("resize", size).whole() != 0) throw std::bad_alloc();
  return made;
}

GDExtensionVariantType Value::type() const { return api().type(storage_.data()); }
void* Value::content() const { return api().content_getter(type())(storage_.data()); }
void Value::copy_to(GDExtensionVariantPtr variant) const { api().copy(variant, storage_.data()); }

template <class Content>
const Content& Value::as(GDExtensionVariantType wanted) const {
  if (type() != wanted) refuse("expected " + name_of_type(wanted) + ", but got " + name_of_type(type()));
  return *static_cast<const Content*>(content());
}

bool Value::flag() const { return as<bool>(GDEXTENSION_VARIANT_TYPE_BOOL); }
std::int64_t Value::whole() const { return as<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT); }
Rect Value::rect() const { return as<Rect>(GDEXTENSION_VARIANT_TYPE_RECT2I); }
Transform Value::transform() const { return as<Transform>(GDEXTENSION_VARIANT_TYPE_TRANSFORM2D); }

int Value::whole_between(int least, int most, const char* what) const {
  const double given = number();
  if (!(given >= least && given <= most) || given != std::floor(given)) {
    refuse(std::string(what) + " must be a whole number from " + std::to_string(least) + " to " +
           std::to_string(most));
  }
  return static_cast<int>(given);
}

double Value::number() const {
  if (type() == GDEXTENSION_VARIANT_TYPE_INT) return static_cast<double>(whole());
  return as<double>(GDEXTENSION_VARIANT_TYPE_FLOAT);
}

Point Value::point() const {
  const auto [x, y] = as<Meters>(GDEXTENSION_VARIANT_TYPE_VECTOR2);
  return {x, y};
}

std::string Value::text() const {
  const void* string = static_cast<const void*>(&as<Text>(GDEXTENSION_VARIANT_TYPE_STRING));
  const GDExtensionInt length = api().to_utf8(string, nullptr, 0);
  std::string utf8(static_cast<std::size_t>(length), '\0');
  api().to_utf8(string, utf8.data(), length);
  return utf8;
}

std::size_t Value::size() const { return static_cast<std::size_t>(call("size").whole()); }

std::span<const std::byte> Value::bytes() const {
  const void* array = &as<std::byte>(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (size() == 0) return {};
  return std::as_bytes(std::span(api().byte(array, 0), size()));
}

std::span<std::uint8_t> Value::bytes_to_fill() {
  if (bytes().empty()) return {};
  return {api().byte_to_change(content(), 0), size()};
}

Value Value::at(std::size_t index) const {
  Value item;
  GDExtensionBool is_valid = 0;
  GDExtensionBool is_outside = 0;
  api().get_indexed(storage_.data(), static_cast<GDExtensionInt>(index), item.storage_.data(), &is_valid,
                    &is_outside);
  if (is_valid == 0 || is_outside != 0) refuse("expected an array with an item " + std::to_string(index));
  return item;
}

std::vector<Value> Value::items() const {
  std::vector<Value> all(size());
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = at(index);
  return all;
}

Value Value::operator[](const char* literal) const {
  Value entry;
  GDExtensionBool is_there = 0;
  api().get_named(storage_.data(), string_name(literal), entry.storage_.data(), &is_there);
  return entry;
}

void Value::set(const char* literal, const Value& value) {
  GDExtensionBool is_valid = 0;
  api().set_named(storage_.data(), string_name(literal), value.storage_.data(), &is_valid);
  assert(is_valid != 0);
}

Value Value::call_with(const char* literal, std::span<const GDExtensionConstVariantPtr> arguments) const {
  Value result;
  GDExtensionCallError error{};
  api().call(storage_.data(), string_name(literal), arguments.data(),
             static_cast<GDExtensionInt>(arguments.size()), result.storage_.data(), &error);
  if (error.error != GDEXTENSION_CALL_OK)
    refuse("a value of type " + name_of_type(type()) + " did not take a call of " + literal);
  return result;
}

}  // namespace isohull::godot
