// How the programs start and end, and what they say on standard error.
#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <functional>

#include "isohull/status.hpp"

namespace isohull::cli {

/// Call it first, before any thread starts. From then on a signal leaves no unfinished file behind.
void prepare_process();

/// Runs the work, prints its failure, and gives the exit status.
int exit_status_of(const std::function<Status()>& work);

/// Prints to standard error. A run does not fail just because nobody listens there.
template <class... Values>
void say(fmt::format_string<Values...> format, Values&&... values) {
  const std::string text = fmt::format(format, std::forward<Values>(values)...);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace isohull::cli
