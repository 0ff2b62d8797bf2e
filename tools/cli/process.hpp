// How the programs start and end, what they say on standard error, and what they ask of the system.
#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <filesystem>
#include <functional>

#include "isohull/status.hpp"

namespace isohull::cli {

/// Call it first, before any thread starts. From then on a signal leaves no unfinished file behind.
void prepare_process();

/// Asks the allocator to keep what is freed, for work that needs as much again and again. The system takes
/// longer to hand out fresh memory than a bake takes to read it.
void keep_freed_memory();

/// Ends the process quietly, where that is the custom for output that nobody reads.
void end_if_pipe_was_closed();

bool is_error_stream_a_terminal();

/// The same for every way of naming one file. Empty for what is not an existing regular file.
std::filesystem::path true_name_of(const std::string& path);
std::filesystem::path true_name_of_standard_input();

/// For comparing names, because some file systems take those that differ only in case for the same.
std::string without_case(const std::string& name);

/// Runs the work, prints its failure, and gives the exit status.
int exit_status_of(const std::function<Status()>& work);

/// From now on, `say` prints only the lines of errors and warnings. Call it before any thread starts.
void keep_quiet();
bool is_kept_quiet();

/// Prints to standard error. A run does not fail just because nobody listens there.
void always_say(std::string_view text);
void say_unless_quiet(std::string_view text);

template <class... Values>
void say(fmt::format_string<Values...> format, Values&&... values) {
  say_unless_quiet(fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace isohull::cli
