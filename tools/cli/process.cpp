#include "process.hpp"

#include "command.hpp"

namespace isohull::cli {

int exit_status_of(const std::function<Status()>& work) {
  try {
    work().throw_if_failed();
    return 0;
  } catch (const std::bad_alloc&) {
    std::fputs("isohull: out of memory\n", stderr);
  } catch (const std::exception& error) {
    if (std::ferror(stdout) != 0) end_if_pipe_was_closed();
    std::fprintf(stderr, "isohull: %s\n", error.what());
  }
  return failure_exit;
}

}  // namespace isohull::cli
