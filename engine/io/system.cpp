#include "io/system.hpp"

#include <cerrno>
#include <cstring>
#include <system_error>

#include "geometry/failure.hpp"

#ifdef _WIN32
#include <io.h>
#include <sys/locking.h>
#define NOMINMAX
#include <windows.h>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace isohull::detail {
namespace {

#ifdef _WIN32
int seek_from(std::FILE* file, std::int64_t offset, int origin) { return _fseeki64(file, offset, origin); }
std::int64_t tell(std::FILE* file) { return _ftelli64(file); }
int resize(std::FILE* file, std::int64_t length) { return _chsize_s(_fileno(file), length); }
int write_through(std::FILE* file) { return _commit(_fileno(file)); }
void* load_library(const char* name) { return LoadLibraryA(name); }
void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}
#else
int seek_from(std::FILE* file, std::int64_t offset, int origin) { return fseeko(file, offset, origin); }
std::int64_t tell(std::FILE* file) { return ftello(file); }
int resize(std::FILE* file, std::int64_t length) { return ftruncate(fileno(file), length); }
int write_through(std::FILE* file) { return fsync(fileno(file)); }
void* load_library(const char* name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL); }
void* find_symbol(void* library, const char* name) { return dlsym(library, name); }
#endif

void check(int result) {
  if (result != 0) fail_with_errno();
}

}  // namespace

void fail_with_errno() { fail(ErrorCode::io, std::generic_category().message(errno)); }

SharedLibrary::SharedLibrary(const std::string& name, const std::string& purpose)
    : handle_(load_library(name.c_str())) {
  if (handle_ == nullptr)
    fail(ErrorCode::unsupported, purpose + " needs the library " + name + ", which is not installed");
}

void* SharedLibrary::address_of(const char* symbol) const {
  void* address = find_symbol(handle_, symbol);
  if (address == nullptr) fail(ErrorCode::unsupported, std::string("an installed library lacks ") + symbol);
  return address;
}

void seek(std::FILE* file, std::uint64_t position) {
  check(seek_from(file, static_cast<std::int64_t>(position), SEEK_SET));
}

std::uint64_t position_in(std::FILE* file) {
  const std::int64_t position = tell(file);
  if (position < 0) fail_with_errno();
  return static_cast<std::uint64_t>(position);
}

std::uint64_t length_of(std::FILE* file) {
  check(seek_from(file, 0, SEEK_END));
  const std::uint64_t length = position_in(file);
  seek(file, 0);
  return length;
}

void cut_to_length(std::FILE* file, std::uint64_t length) {
  check(resize(file, static_cast<std::int64_t>(length)));
}

void make_durable(std::FILE* file) {
  check(std::fflush(file));
  check(write_through(file));
}

#ifdef _WIN32

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
  return _wfopen(path.c_str(), std::wstring(mode, mode + std::strlen(mode)).c_str());
}

void make_name_durable(const std::filesystem::path&) {}

/// Windows keeps readers out of a locked range, so the range lies past any real content.
bool try_lock(std::FILE* file, const std::filesystem::path&) {
  return _lseeki64(_fileno(file), std::int64_t{1} << 43, SEEK_SET) >= 0 &&
         _locking(_fileno(file), _LK_NBLCK, 1) == 0;
}

#else

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file != nullptr) fcntl(fileno(file), F_SETFD, FD_CLOEXEC);  // A child must not keep our lock.
  return file;
}

void make_name_durable(const std::filesystem::path& path) {
  const int folder = open((path.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

/// Some cluster file systems have no locks, and there a writer goes ahead without.
bool try_lock(std::FILE* file, const std::filesystem::path& path) {
  if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat opened {};
  struct stat named {};
  return fstat(fileno(file), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

#endif

}  // namespace isohull::detail
