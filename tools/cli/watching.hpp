// --watch. It asks for the times and sizes of files by their names, which works on every system and file
// system, and also sees a save that replaces the file.
#pragma once

#include "command.hpp"

namespace isohull::cli {

/// Runs the work now, and again whenever a file that it read has changed. Only a signal ends it.
[[noreturn]] void keep_running(const Watch& watch, const std::function<Status()>& work);

}  // namespace isohull::cli
