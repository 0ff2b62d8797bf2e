#pragma once

#include <memory>

namespace isohull::detail {

/// If so, the object may be changed in place, even if another thread had it a moment ago.
template <class T>
bool is_sole_owner(const std::shared_ptr<T>& pointer) {
  if (pointer.use_count() != 1) return false;
  // Reading the count orders nothing. Giving up a copy does: all that other owners did comes before it.
  std::shared_ptr<T> copy = pointer;
  copy.reset();
  return true;
}

}  // namespace isohull::detail
