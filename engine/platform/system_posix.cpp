#ifndef _WIN32

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "platform/system.hpp"

namespace isohull::detail {

void* SharedLibrary::load(const char* name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL); }
void* SharedLibrary::look_up(const char* symbol) const { return dlsym(handle_, symbol); }

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file != nullptr) fcntl(fileno(file), F_SETFD, FD_CLOEXEC);  // A child must not keep our lock.
  return file;
}

std::FILE* open_nameless_file() { return std::tmpfile(); }

std::FILE* binary_standard_input() { return stdin; }

bool names_stream(const std::filesystem::path& path) {
  return path.native().starts_with("/dev/std") || path.native().starts_with("/dev/fd/");
}

bool can_rewind_to_here(std::FILE* file) { return ftello(file) == 0; }

void seek(std::FILE* file, std::uint64_t position) {
  if (fseeko(file, static_cast<off_t>(position), SEEK_SET) != 0) fail_with_errno();
}

std::uint64_t position_in(std::FILE* file) {
  const off_t position = ftello(file);
  if (position < 0) fail_with_errno();
  return static_cast<std::uint64_t>(position);
}

std::uint64_t length_of(std::FILE* file) {
  if (fseeko(file, 0, SEEK_END) != 0) fail_with_errno();
  const std::uint64_t length = position_in(file);
  seek(file, 0);
  return length;
}

void cut_to_length(std::FILE* file, std::uint64_t length) {
  if (ftruncate(fileno(file), static_cast<off_t>(length)) != 0) fail_with_errno();
}

void make_durable(std::FILE* file) {
  if (std::fflush(file) != 0 || fsync(fileno(file)) != 0) fail_with_errno();
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (error) return error;
  if (const int folder = open((to.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return {};
}

void discard_file(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

bool try_lock(std::FILE* file) { return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

bool leads_to(const std::filesystem::path& path, std::FILE* file) {
  struct stat opened {};
  struct stat named {};
  return fstat(fileno(file), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace isohull::detail

#endif
