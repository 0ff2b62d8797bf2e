// The standard library reports the failure of a mutex or a clock with printf and the text of every errno,
// which would add several KB to the download. Neither can fail in a module of one thread, so the linker sends
// them here.
#include <cstdlib>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker prescribes the name.
extern "C" [[noreturn]] void __wrap__ZNSt3__220__throw_system_errorEiPKc(int /*code*/, const char* /*what*/) {
  std::abort();
}
