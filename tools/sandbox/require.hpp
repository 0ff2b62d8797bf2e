// The sandbox stops at any failure, and says what it was.
#pragma once

#include <isohull/status.hpp>
#include <stdexcept>

namespace sandbox {

inline void require(const isohull::Status& status) {
  if (!status) throw std::runtime_error(status.message());
}

template <class T>
T require(isohull::Result<T> result) {
  require(result.status());
  return *std::move(result);
}

}  // namespace sandbox
