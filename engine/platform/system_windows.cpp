#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <random>
#include <string_view>

#include "platform/system.hpp"

namespace isohull::detail {
namespace {

/// As on other systems, an open file can then be read, renamed and removed. The C library's cannot.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE handle_of(std::FILE* file) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))); }

std::error_code last_windows_error() {
  const DWORD error = GetLastError();
  if (error == ERROR_SHARING_VIOLATION) return std::make_error_code(std::errc::device_or_resource_busy);
  return {static_cast<int>(error), std::system_category()};
}

int as_errno(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
      return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
      return EACCES;
    case ERROR_SHARING_VIOLATION:
      return EBUSY;
    case ERROR_DISK_FULL:
      return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
      return EINVAL;
    default:
      return EIO;
  }
}

bool is_folder(const std::filesystem::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

std::FILE* open_with(const std::filesystem::path& path, std::string mode, DWORD flags) {
  const bool must_be_new = std::erase(mode, 'x') > 0;
  DWORD access = mode.starts_with('r') ? GENERIC_READ : GENERIC_WRITE;
  if (mode.find('+') != mode.npos) access = GENERIC_READ | GENERIC_WRITE;
  DWORD disposition = OPEN_EXISTING;
  if (mode.starts_with('w')) disposition = must_be_new ? CREATE_NEW : CREATE_ALWAYS;
  if (mode.starts_with('a')) disposition = OPEN_ALWAYS;
  const HANDLE handle = CreateFileW(path.c_str(), access, share_all, nullptr, disposition, flags, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    const int reason = as_errno(GetLastError());
    errno = is_folder(path) ? EISDIR : reason;
    return nullptr;
  }
  const int number = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY | _O_NOINHERIT);
  if (number < 0) {
    CloseHandle(handle);
    return nullptr;
  }
  std::FILE* file = _fdopen(number, mode.c_str());
  if (file == nullptr) _close(number);
  return file;
}

std::wstring random_ending() { return L".isohull-" + std::to_wstring(std::random_device()()); }

bool move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}

OVERLAPPED place_at(std::uint64_t offset) {
  constexpr int bits_of_a_half = 32;
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> bits_of_a_half);
  return place;
}

DWORD at_most_a_call(std::size_t size) { return static_cast<DWORD>(std::min<std::size_t>(size, 1 << 30)); }

[[noreturn]] void fail_with_last_error() {
  errno = as_errno(GetLastError());
  fail_with_errno();
}

}  // namespace

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
  return open_with(path, mode, FILE_ATTRIBUTE_NORMAL);
}

/// std::tmpfile would make it at the top of the drive, where few users may write.
std::FILE* open_nameless_file() {
  std::error_code absent;
  return open_with(std::filesystem::temp_directory_path(absent) / random_ending(), "w+bx",
                   FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

std::FILE* binary_standard_input() {
  if (_fileno(stdin) >= 0) _setmode(_fileno(stdin), _O_BINARY);
  return stdin;
}

/// The full names of devices such as NUL, and of pipes, all start alike.
bool names_stream(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::absolute(path, error).native().starts_with(LR"(\\.\)");
}

/// Seeking in a pipe seems to succeed here.
void prefer_large_pages(void*, std::size_t) {}

bool can_rewind_to_here(std::FILE* file) {
  return GetFileType(handle_of(file)) == FILE_TYPE_DISK && _ftelli64(file) == 0;
}

void seek(std::FILE* file, std::uint64_t position) {
  if (_fseeki64(file, static_cast<std::int64_t>(position), SEEK_SET) != 0) fail_with_errno();
}

std::uint64_t position_in(std::FILE* file) {
  const std::int64_t position = _ftelli64(file);
  if (position < 0) fail_with_errno();
  return static_cast<std::uint64_t>(position);
}

std::uint64_t length_of(std::FILE* file) {
  if (_fseeki64(file, 0, SEEK_END) != 0) fail_with_errno();
  const std::uint64_t length = position_in(file);
  seek(file, 0);
  return length;
}

std::size_t read_at(std::FILE* file, std::uint64_t offset, std::span<char> bytes) {
  OVERLAPPED place = place_at(offset);
  DWORD count = 0;
  const bool is_read =
      ReadFile(handle_of(file), bytes.data(), at_most_a_call(bytes.size()), &count, &place) != 0;
  if (!is_read && GetLastError() != ERROR_HANDLE_EOF) fail_with_last_error();
  return count;
}

std::size_t write_at(std::FILE* file, std::uint64_t offset, std::string_view bytes) {
  OVERLAPPED place = place_at(offset);
  DWORD count = 0;
  if (WriteFile(handle_of(file), bytes.data(), at_most_a_call(bytes.size()), &count, &place) == 0)
    fail_with_last_error();
  return count;
}

std::uint64_t size_on_disk(std::FILE* file) {
  LARGE_INTEGER size{};
  if (GetFileSizeEx(handle_of(file), &size) == 0) fail_with_last_error();
  return static_cast<std::uint64_t>(size.QuadPart);
}

bool has_lost_its_name(std::FILE* file) {
  BY_HANDLE_FILE_INFORMATION opened{};
  return GetFileInformationByHandle(handle_of(file), &opened) != 0 && opened.nNumberOfLinks == 0;
}

/// A new file takes its rights from its folder here.
void copy_access(const std::filesystem::path&, std::FILE*) {}

std::uint64_t process_id() { return GetCurrentProcessId(); }

void cut_to_length(std::FILE* file, std::uint64_t length) {
  errno = _chsize_s(_fileno(file), static_cast<std::int64_t>(length));
  if (errno != 0) fail_with_errno();
}

void make_durable(std::FILE* file) {
  if (std::fflush(file) != 0 || _commit(_fileno(file)) != 0) fail_with_errno();
}

/// A file that is open or read-only cannot be replaced, but it can be moved out of the way. A crash between
/// the two moves leaves both files whole, under their other names.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (move_file(from, to)) return {};
  const std::error_code refusal = last_windows_error();
  if (is_folder(to)) return std::make_error_code(std::errc::is_a_directory);
  const std::filesystem::path aside = to.parent_path() / random_ending();
  if (!move_file(to, aside)) return GetLastError() == ERROR_FILE_NOT_FOUND ? refusal : last_windows_error();
  if (!move_file(from, to)) {
    const std::error_code error = last_windows_error();
    move_file(aside, to);
    return error;
  }
  discard_file(aside);
  return {};
}

void discard_file(const std::filesystem::path& path) {
  SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);  // A read-only file cannot be deleted.
  DeleteFileW(path.c_str());
}

WriterLock::WriterLock(const std::filesystem::path& path, std::FILE* file) {
  OVERLAPPED place = place_at(locked_byte);
  const DWORD how = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
  const bool is_free =
      LockFileEx(handle_of(file), how, 0, 1, 0, &place) != 0 || GetLastError() != ERROR_LOCK_VIOLATION;
  is_held_ = is_free && leads_to(path, file);
}

/// Closing the file unlocks it.
WriterLock::~WriterLock() = default;

bool leads_to(const std::filesystem::path& path, std::FILE* file) {
  const HANDLE handle = CreateFileW(path.c_str(), 0, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return false;
  BY_HANDLE_FILE_INFORMATION named{};
  BY_HANDLE_FILE_INFORMATION opened{};
  const bool are_known = GetFileInformationByHandle(handle, &named) != 0 &&
                         GetFileInformationByHandle(handle_of(file), &opened) != 0;
  CloseHandle(handle);
  return are_known && named.nFileIndexHigh == opened.nFileIndexHigh &&
         named.nFileIndexLow == opened.nFileIndexLow;
}

}  // namespace isohull::detail

#endif
