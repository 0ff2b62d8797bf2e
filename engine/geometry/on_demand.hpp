#pragma once

#include <new>

#include "geometry/lazy.hpp"

namespace isohull::detail {

/// A value that a function makes when it is first asked for, by any number of threads at once.
template <class T>
class OnDemand {
 public:
  /// `make()` must give the same each time. Without memory for it, this throws `std::bad_alloc`.
  template <class Make>
  const T& get(const Make& make) const {
    const Made* made = made_.get(make);
    if (made == nullptr) throw std::bad_alloc();
    return made->value;
  }

  /// Null until it is made.
  const T* peek() const { return made_.peek() != nullptr ? &made_.peek()->value : nullptr; }

 private:
  struct Made {
    template <class Make>
    explicit Made(const Make& make) : value(make()) {}

    T value;
  };

  Lazy<Made> made_;
};

}  // namespace isohull::detail
