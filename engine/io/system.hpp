// What the standard library lacks for large and shared files, and for libraries. These throw a Failure with
// the system's reason.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>

namespace isohull::detail {

/// Null, with errno set, on failure. Unlike std::fopen it takes any name on Windows too.
std::FILE* open_file(const std::filesystem::path& path, const char* mode);

void seek(std::FILE* file, std::uint64_t position);
std::uint64_t position_in(std::FILE* file);
/// Leaves the position at the start.
std::uint64_t length_of(std::FILE* file);
void cut_to_length(std::FILE* file, std::uint64_t length);
/// Returns when what was written would outlast a power cut.
void make_durable(std::FILE* file);
/// The same for a file's name, as far as the system allows.
void make_name_durable(const std::filesystem::path& path);

/// False if another writer has the file, or if `path` no longer leads to it. Closing the file unlocks it.
bool try_lock(std::FILE* file, const std::filesystem::path& path);

/// A library that is loaded at run time, and stays loaded.
class SharedLibrary {
 public:
  /// `purpose` is for the message if it is missing.
  SharedLibrary(const std::string& name, const std::string& purpose);

  template <class Function>
  Function* find(const char* symbol) const {
    return reinterpret_cast<Function*>(address_of(symbol));
  }

 private:
  void* address_of(const char* symbol) const;

  void* handle_;
};

/// Throws the reason in errno.
[[noreturn]] void fail_with_errno();

}  // namespace isohull::detail
