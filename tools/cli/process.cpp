#include "process.hpp"

#include "command.hpp"

namespace isohull::cli {
namespace {

bool says_only_trouble = false;

}  // namespace

void keep_quiet() { says_only_trouble = true; }
bool is_kept_quiet() { return says_only_trouble; }

void always_say(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void say_unless_quiet(std::string_view text) {
  if (!says_only_trouble) return always_say(text);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    if (line.starts_with("warning: ") || line.starts_with("isohull: ")) always_say(line);
    text.remove_prefix(line.size());
  }
}

int exit_status_of(const std::function<Status()>& work) {
  try {
    work().throw_if_failed();
    return 0;
  } catch (const Exit& exit) {
    return exit.status;
  } catch (const std::bad_alloc&) {
    std::fputs("isohull: out of memory\n", stderr);
  } catch (const std::exception& error) {
    if (std::ferror(stdout) != 0) end_if_pipe_was_closed();
    std::fprintf(stderr, "isohull: %s\n", error.what());
  }
  return failure_exit;
}

}  // namespace isohull::cli
