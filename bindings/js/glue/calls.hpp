// What JavaScript can call. Each call takes one object of named arguments, and may throw a StatusError.
#pragma once

#include "isohull/engine.hpp"
#include "isohull/queries.hpp"
#include "value.hpp"

namespace isohull::js {

struct Call {
  Word name;
  Value (*run)(Value arguments);
};

std::span<const Call> bake_calls();
std::span<const Call> world_calls();
std::span<const Call> debris_calls();
std::span<const Call> terrain_calls();
std::span<const Call> scene_calls();
std::span<const Call> lockstep_calls();
std::span<const Call> net_calls();
std::span<const Call> reader_calls();
std::span<const Call> surface_calls();

/// The result of a call that has none.
inline Value done(Status status) {
  require(std::move(status));
  return {};
}

/// That of the argument `world`.
const Surface& surface_in(Value arguments);

/// The module's only one, which keeps its scratch memory from call to call.
Engine& engine();

}  // namespace isohull::js
