#include <stdexcept>

#include "calls.hpp"
#include "linkage.hpp"

using namespace isohull;
using namespace isohull::js;

namespace {

Word name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::too_large:
      return "too_large";
    case ErrorCode::degenerate:
      return "degenerate";
    case ErrorCode::unsupported:
      return "unsupported";
    case ErrorCode::out_of_memory:
      return "out_of_memory";
    case ErrorCode::corrupt:
      return "corrupt";
    case ErrorCode::io:
      return "io";
    default:
      return "invalid_argument";
  }
}

int failure(ErrorCode code, std::string_view message) {
  return -Value::object({{"code", Value::word(name_of(code))}, {"message", Value::text(message)}}).slot();
}

}  // namespace

Engine& js::engine() {
  static Engine only({.threads = 1});
  return only;
}

/// An object with the address of each call.
ISOHULL_EXPORT(listCalls) int list_calls() {
  const Value addresses = Value::object({});
  for (const std::span<const Call> calls :
       {bake_calls(), world_calls(), debris_calls(), terrain_calls(), scene_calls(), lockstep_calls(),
        net_calls(), reader_calls(), surface_calls()}) {
    for (const Call& call : calls) addresses.set(call.name, reinterpret_cast<std::uintptr_t>(&call));
  }
  return addresses.slot();
}

/// Gives the slot of the result, or minus that of an object with a code and a message.
ISOHULL_EXPORT(run) int run_call(const Call* call, int arguments) {
  try {
    return call->run(Value::at(arguments, "arguments")).slot();
  } catch (const StatusError& error) {
    return failure(error.status().code(), error.what());
  } catch (const std::bad_alloc&) {
    return failure(ErrorCode::out_of_memory, "out of memory");
  } catch (const std::length_error& error) {
    return failure(ErrorCode::too_large, error.what());
  }
}

ISOHULL_EXPORT(release) void release_native(Native* native) { delete native; }
