// What all systems share. The rest is in system_posix.cpp and system_windows.cpp.
#include "platform/system.hpp"

#include <cerrno>
#include <system_error>

#include "geometry/failure.hpp"

namespace isohull::detail {

void fail_with_errno() { fail(ErrorCode::io, std::generic_category().message(errno)); }

SharedLibrary::SharedLibrary(const std::string& name, const std::string& purpose)
    : handle_(load(name.c_str())) {
  if (handle_ == nullptr)
    fail(ErrorCode::unsupported, purpose + " needs the library " + name + ", which is not installed");
}

void* SharedLibrary::address_of(const char* symbol) const {
  void* address = look_up(symbol);
  if (address == nullptr) fail(ErrorCode::unsupported, std::string("an installed library lacks ") + symbol);
  return address;
}

}  // namespace isohull::detail
