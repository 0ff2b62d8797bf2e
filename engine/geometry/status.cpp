#include "isohull/status.hpp"

namespace isohull {

// Not inline, so that games which are built without exceptions can include the header.
void Status::throw_if_failed() const {
  if (!ok()) throw StatusError(*this);
}

}  // namespace isohull
