// What the standard library lacks for large and shared files. These throw a Failure with
// the system's reason.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>

namespace isohull::detail {

/// Null, with errno set, on failure. Unlike std::fopen it takes any name on Windows too, and lets others
/// rename and remove the file. The mode "a" is only for streams.
std::FILE* open_file(const std::filesystem::path& path, const char* mode);
/// The same for a file that is gone once it is closed.
std::FILE* open_nameless_file();
std::FILE* binary_standard_input();

/// Whether it is a name such as /dev/stdout or NUL, whatever that leads to.
bool names_stream(const std::filesystem::path& path);
/// Asks for large pages behind memory that is about to be filled, where the system has them on request.
void prefer_large_pages(void* memory, std::size_t size);

/// Whether the file can seek, and is at its start.
bool can_rewind_to_here(std::FILE* file);

void seek(std::FILE* file, std::uint64_t position);
std::uint64_t position_in(std::FILE* file);
/// Leaves the position at the start.
std::uint64_t length_of(std::FILE* file);

// These neither use nor move the file's position, which forked processes share. The file must not be
// buffered.

/// Gives how many bytes it read. That may be fewer than were asked for, and is 0 at the end.
std::size_t read_at(std::FILE* file, std::uint64_t offset, std::span<char> bytes);
/// The same for writing.
std::size_t write_at(std::FILE* file, std::uint64_t offset, std::string_view bytes);
std::uint64_t size_on_disk(std::FILE* file);
/// Whether the file has been removed, or another has taken its place.
bool has_lost_its_name(std::FILE* file);
/// Gives the file the owner and the permissions of another, as far as this user may. The other need not
/// exist.
void copy_access(const std::filesystem::path& from, std::FILE* to);
std::uint64_t process_id();

void cut_to_length(std::FILE* file, std::uint64_t length);
/// Returns when what was written would outlast a power cut.
void make_durable(std::FILE* file);

/// Renames durably, as far as the system allows. Either file may be open, and `to` need not exist.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes the file if it can. It may be open.
void discard_file(const std::filesystem::path& path);

/// Keeps other writers from a file while it exists, in this process too. A forked child does not hold it. It
/// covers a byte past any real content, because Windows and SMB keep readers out of a locked range. Some
/// cluster file systems have no locks, and there a writer goes ahead without.
class WriterLock {
 public:
  static constexpr std::uint64_t locked_byte = std::uint64_t{1} << 62;

  /// `file` is open at `path`, and must outlive the lock.
  WriterLock(const std::filesystem::path& path, std::FILE* file);
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock();

  /// False if another writer has the file.
  bool is_held() const { return is_held_; }

 private:
  bool is_held_ = false;
};

bool leads_to(const std::filesystem::path& path, std::FILE* file);

/// Throws the reason in errno.
[[noreturn]] void fail_with_errno();

}  // namespace isohull::detail
