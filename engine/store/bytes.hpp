// A world file writes its numbers as messages do.
#pragma once

#include "tiles/bytes.hpp"

namespace isohull::detail::store {

using namespace wire;

}  // namespace isohull::detail::store
