// The entry point of the GDExtension. It registers a `Level` as the class IsohullNative.
#include <exception>
#include <utility>

#include "level.hpp"

#ifdef _WIN32
#define ISOHULL_GODOT_EXPORT __declspec(dllexport)
#else
#define ISOHULL_GODOT_EXPORT __attribute__((visibility("default")))
#endif

namespace isohull::godot {
namespace {

constexpr const char* class_name = "IsohullNative";
constexpr const char* parent_name = "RefCounted";

GDExtensionObjectPtr create_level(void* /*class_data*/, GDExtensionBool /*notifies*/) {
  GDExtensionObjectPtr object = godot_function<GDExtensionInterfaceClassdbConstructObject2>(
      "classdb_construct_object2")(string_name(parent_name));
  godot_function<GDExtensionInterfaceObjectSetInstance>("object_set_instance")(
      object, string_name(class_name), new Level());
  return object;
}

void free_level(void* /*class_data*/, GDExtensionClassInstancePtr level) {
  delete static_cast<Level*>(level);
}

class BusyScope {
 public:
  explicit BusyScope(Level& level) : level_(level) {
    if (std::exchange(level.is_busy, true))
      refuse("the terrain is in the middle of another call; use call_deferred");
  }
  BusyScope(const BusyScope&) = delete;
  BusyScope& operator=(const BusyScope&) = delete;
  ~BusyScope() { level_.is_busy = false; }

 private:
  Level& level_;
};

/// However the method ends, the colliders are left complete.
Value run_and_flush(const Method& method, Level& level, Arguments arguments) {
  const BusyScope busy(level);
  Value result;
  std::exception_ptr failure;
  try {
    result = method.run(level, arguments);
  } catch (...) {
    failure = std::current_exception();
  }
  if (level.backend) level.backend->ground().flush();
  if (failure) std::rethrow_exception(failure);
  return result;
}

Value run_method(const Method& method, Level& level, std::span<const GDExtensionConstVariantPtr> variants) {
  try {
    if (variants.size() != method.argument_count)
      refuse("expected " + std::to_string(method.argument_count) + " arguments");
    std::vector<Value> arguments;
    arguments.reserve(variants.size());
    for (const GDExtensionConstVariantPtr variant : variants) arguments.push_back(Value::copy_of(variant));
    return run_and_flush(method, level, arguments);
  } catch (const std::exception& failure) {
    const std::string message = std::string("isohull: ") + failure.what();
    godot_function<GDExtensionInterfacePrintError>("print_error")(message.c_str(), method.name, class_name, 0,
                                                                  1);
    return Value::empty(method.result);
  }
}

void call_method(void* method, GDExtensionClassInstancePtr level, const GDExtensionConstVariantPtr* arguments,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  error->error = GDEXTENSION_CALL_OK;
  run_method(*static_cast<const Method*>(method), *static_cast<Level*>(level),
             {arguments, static_cast<std::size_t>(count)})
      .copy_to(result);
}

/// Scripts call a method with a variable number of arguments only with variants, so one way in is enough.
void register_method(GDExtensionClassLibraryPtr library, const Method& method) {
  const Value no_hint = std::string();
  GDExtensionPropertyInfo result{};
  result.type = method.result;
  result.name = result.class_name = string_name("");
  result.hint_string = no_hint.content();
  GDExtensionClassMethodInfo info{};
  info.name = string_name(method.name);
  info.method_userdata = const_cast<Method*>(&method);
  info.call_func = call_method;
  info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
  info.has_return_value = 1;
  info.return_value_info = &result;
  godot_function<GDExtensionInterfaceClassdbRegisterExtensionClassMethod>(
      "classdb_register_extension_class_method")(library, string_name(class_name), &info);
}

void register_class(void* library, GDExtensionInitializationLevel stage) {
  if (stage != GDEXTENSION_INITIALIZATION_SCENE) return;
  GDExtensionClassCreationInfo5 info{};
  info.is_exposed = 1;
  info.create_instance_func = create_level;
  info.free_instance_func = free_level;
  godot_function<GDExtensionInterfaceClassdbRegisterExtensionClass5>("classdb_register_extension_class5")(
      library, string_name(class_name), string_name(parent_name), &info);
  for (const Method& method : level_methods()) register_method(library, method);
}

void unregister_class(void* library, GDExtensionInitializationLevel stage) {
  if (stage != GDEXTENSION_INITIALIZATION_SCENE) return;
  godot_function<GDExtensionInterfaceClassdbUnregisterExtensionClass>("classdb_unregister_extension_class")(
      library, string_name(class_name));
  disconnect_from_godot();
}

}  // namespace
}  // namespace isohull::godot

extern "C" ISOHULL_GODOT_EXPORT GDExtensionBool
isohull_godot_start(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                    GDExtensionInitialization* initialization) {
  using namespace isohull::godot;
  connect_to_godot(find);
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, library, register_class, unregister_class};
  return 1;
}
