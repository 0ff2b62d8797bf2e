// What Windows does in place of process_posix.cpp. isohull.manifest makes the arguments UTF-8.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>

#include "command.hpp"
#include "paths.hpp"

#ifdef __MINGW32__
/// Windows' shells leave it to the program to expand *.png. For MSVC, setargv.obj does that.
extern "C" {
int _dowildcard = 1;
}
#endif

namespace isohull::cli {
namespace {

UINT callers_code_page = 0;

/// The console outlives us.
void restore_console() { SetConsoleOutputCP(callers_code_page); }

/// Windows calls it on a thread of its own, and then ends the process.
BOOL WINAPI clean_up(DWORD) {
  discard_unfinished_files();
  restore_console();
  return FALSE;
}

/// Resolves links and short names, and spells the name as it is stored.
std::filesystem::path final_path(HANDLE file) {
  if (GetFileType(file) != FILE_TYPE_DISK) return {};
  constexpr DWORD longest_path = 32768;
  std::wstring path(longest_path, L'\0');
  path.resize(GetFinalPathNameByHandleW(file, path.data(), longest_path, FILE_NAME_NORMALIZED));
  return path;
}

}  // namespace

void prepare_process() {
  if (_fileno(stdout) >= 0) _setmode(_fileno(stdout), _O_BINARY);
  callers_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(restore_console);
  SetConsoleCtrlHandler(clean_up, TRUE);
}

void keep_freed_memory() {}

void end_if_pipe_was_closed() {}

bool is_error_stream_a_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

std::filesystem::path true_name_of(const std::string& path) {
  const HANDLE file = CreateFileW(path_of(path).c_str(), 0, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {};
  std::filesystem::path name = final_path(file);
  CloseHandle(file);
  // Some virtual drives cannot say.
  std::error_code error;
  if (name.empty() && std::filesystem::is_regular_file(path_of(path), error))
    return std::filesystem::canonical(path_of(path), error);
  return name;
}

std::filesystem::path true_name_of_standard_input() { return final_path(GetStdHandle(STD_INPUT_HANDLE)); }

std::string without_case(const std::string& name) {
  std::wstring wide = path_of(name).native();
  CharLowerBuffW(wide.data(), static_cast<DWORD>(wide.size()));
  return std::filesystem::path(wide).string();
}

}  // namespace isohull::cli
