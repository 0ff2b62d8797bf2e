// Inside the library, code that can fail at many steps throws its Status. No public call lets one out.
#pragma once

#include <new>
#include <stdexcept>
#include <type_traits>

#include "isohull/status.hpp"

namespace isohull::detail {

struct Failure {
  Status status;
};

[[noreturn]] inline void fail(ErrorCode code, std::string message) {
  throw Failure{{code, std::move(message)}};
}

[[noreturn]] inline void fail_as_cancelled() { fail(ErrorCode::cancelled, "the work was cancelled"); }

inline void require(Status status) {
  if (!status) throw Failure{std::move(status)};
}

template <class T>
T require(Result<T> result) {
  require(result.status());
  return *std::move(result);
}

/// What `work` returns, or the status that it throws.
template <class Work, class Value = std::invoke_result_t<Work>>
auto guarded(const Work& work) -> std::conditional_t<std::is_void_v<Value>, Status, Result<Value>> {
  try {
    if constexpr (std::is_void_v<Value>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const Failure& failure) {
    return failure.status;
  } catch (const std::bad_alloc&) {
    return Status(ErrorCode::out_of_memory, "out of memory");
  } catch (const std::length_error& error) {
    return Status(ErrorCode::too_large, error.what());
  }
}

}  // namespace isohull::detail
