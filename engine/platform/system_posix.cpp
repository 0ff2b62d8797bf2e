#ifndef _WIN32

#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <map>
#include <memory>
#include <vector>

#include "exec/fork_safe_mutex.hpp"
#include "platform/system.hpp"

namespace isohull::detail {
namespace {

/// A lock belongs to an open file, which a forked child shares, and would keep after its parent has gone. So
/// each lock opens the file for itself, and a child closes those.
struct LockingFiles {
  ForkSafeMutex mutex;
  std::map<const WriterLock*, int> descriptors;
};

/// It is made while the library loads, and never destroyed, because a static object may close a world while
/// the process exits.
LockingFiles& locking_files() {
  static LockingFiles& files = *new LockingFiles();
  return files;
}

void close_locking_files() {
  for (auto& [lock, descriptor] : locking_files().descriptors) {
    if (descriptor >= 0) close(descriptor);
    descriptor = -1;
  }
}

int register_closing() noexcept {
  locking_files();  // A child may not allocate.
  return pthread_atfork(nullptr, nullptr, close_locking_files);
}

[[maybe_unused]] const int closing_registration = register_closing();

/// Returns false only if another writer has the lock.
bool set_lock(int descriptor, bool is_locked) {
#ifdef F_OFD_SETLK
  struct flock range {};
  range.l_type = is_locked ? F_WRLCK : F_UNLCK;
  range.l_whence = SEEK_SET;
  range.l_start = static_cast<off_t>(WriterLock::locked_byte);
  range.l_len = 1;
  return fcntl(descriptor, F_OFD_SETLK, &range) == 0 || (errno != EAGAIN && errno != EACCES);
#else
  return flock(descriptor, is_locked ? LOCK_EX | LOCK_NB : LOCK_UN) == 0 || errno != EWOULDBLOCK;
#endif
}

bool flush_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  // On Apple's systems, fsync leaves the data in the drive's cache, which may write it in any order.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
  if (errno != ENOTSUP && errno != EINVAL && errno != ENOTTY) return false;
#endif
  return fsync(descriptor) == 0;
}

struct stat status_of(std::FILE* file) {
  struct stat status {};
  if (fstat(fileno(file), &status) != 0) fail_with_errno();
  return status;
}

template <class Transfer>
std::size_t bytes_moved_by(const Transfer& transfer) {
  ssize_t count = transfer();
  while (count < 0 && errno == EINTR) count = transfer();
  if (count < 0) fail_with_errno();
  return static_cast<std::size_t>(count);
}

void copy_access_list([[maybe_unused]] const std::filesystem::path& from, [[maybe_unused]] int to) {
#ifdef __linux__
  constexpr const char* name = "system.posix_acl_access";
  constexpr std::size_t longest_attribute = 65536;
  std::vector<char> list(longest_attribute);
  const ssize_t size = getxattr(from.c_str(), name, list.data(), list.size());
  if (size > 0) fsetxattr(to, name, list.data(), static_cast<std::size_t>(size), 0);
#endif
}

}  // namespace

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file != nullptr) fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
  return file;
}

std::FILE* open_nameless_file() { return std::tmpfile(); }

std::FILE* binary_standard_input() { return stdin; }

bool names_stream(const std::filesystem::path& path) {
  return path.native().starts_with("/dev/std") || path.native().starts_with("/dev/fd/");
}

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t large_page = 2 << 20;
  if (std::align(large_page, large_page, memory, size) != nullptr)
    madvise(memory, size / large_page * large_page, MADV_HUGEPAGE);
#endif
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

std::size_t read_at(std::FILE* file, std::uint64_t offset, std::span<char> bytes) {
  return bytes_moved_by(
      [&] { return pread(fileno(file), bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
}

std::size_t write_at(std::FILE* file, std::uint64_t offset, std::string_view bytes) {
  return bytes_moved_by(
      [&] { return pwrite(fileno(file), bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
}

std::uint64_t size_on_disk(std::FILE* file) { return static_cast<std::uint64_t>(status_of(file).st_size); }

bool has_lost_its_name(std::FILE* file) { return status_of(file).st_nlink == 0; }

void copy_access(const std::filesystem::path& from, std::FILE* to) {
  constexpr mode_t permission_bits = 07777;
  constexpr auto same_owner = static_cast<uid_t>(-1);
  struct stat model {};
  if (stat(from.c_str(), &model) != 0) return;
  // Only root may give a file away, but anybody may give it to a group of their own.
  for (const uid_t owner : {model.st_uid, same_owner}) {
    if (fchown(fileno(to), owner, model.st_gid) == 0) break;
  }
  fchmod(fileno(to), model.st_mode & permission_bits);
  copy_access_list(from, fileno(to));
}

std::uint64_t process_id() { return static_cast<std::uint64_t>(getpid()); }

void cut_to_length(std::FILE* file, std::uint64_t length) {
  if (ftruncate(fileno(file), static_cast<off_t>(length)) != 0) fail_with_errno();
}

void make_durable(std::FILE* file) {
  if (std::fflush(file) != 0 || !flush_to_disk(fileno(file))) fail_with_errno();
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (error) return error;
  if (const int folder = open((to.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    flush_to_disk(folder);
    close(folder);
  }
  return {};
}

void discard_file(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

WriterLock::WriterLock(const std::filesystem::path& path, std::FILE* file) {
  LockingFiles& files = locking_files();
  const std::lock_guard lock(files.mutex);
  int& descriptor = files.descriptors[this];
  descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) {
    files.descriptors.erase(this);
    fail_with_errno();
  }
  // A writer that compacts may have put another file there meanwhile.
  is_held_ = set_lock(descriptor, true) && leads_to(path, file);
}

WriterLock::~WriterLock() {
  LockingFiles& files = locking_files();
  const std::lock_guard lock(files.mutex);
  const int descriptor = files.descriptors.extract(this).mapped();
  if (descriptor < 0) return;
  set_lock(descriptor, false);  // A child that was only just forked may not have closed its copy yet.
  close(descriptor);
}

bool leads_to(const std::filesystem::path& path, std::FILE* file) {
  struct stat opened {};
  struct stat named {};
  return fstat(fileno(file), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace isohull::detail

#endif
