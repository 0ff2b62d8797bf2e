// What all systems share. The rest is in system_posix.cpp and system_windows.cpp.
#include "platform/system.hpp"

#include <cerrno>
#include <system_error>

#include "geometry/failure.hpp"

namespace isohull::detail {

void fail_with_errno() { fail(ErrorCode::io, std::generic_category().message(errno)); }

}  // namespace isohull::detail
