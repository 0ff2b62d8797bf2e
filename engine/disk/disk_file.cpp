#include "disk/disk_file.hpp"

#include <cerrno>

namespace isohull::detail::store {

template <class Work>
auto DiskFile::locked(const char* verb, const Work& work) {
  const std::lock_guard lock(mutex_);
  try {
    return work();
  } catch (const Failure& failure) {
    fail(failure.status.code(),
         std::string("cannot ") + verb + " " + name_ + ": " + failure.status.message());
  }
}

DiskFile::DiskFile(const std::filesystem::path& path, Mode mode) : name_(name_of(path)) {
  locked(mode == Mode::read ? "read" : "write", [&] {
    std::error_code absent;
    if (std::filesystem::exists(path, absent) && !std::filesystem::is_regular_file(path, absent))
      fail(ErrorCode::io, "a world must be a regular file, not a directory, pipe or device");
    file_.reset(open_file(path, mode == Mode::read ? "rb" : "r+b"));
    if (!file_ && errno == ENOENT && mode == Mode::update_or_create) file_.reset(open_file(path, "w+bx"));
    if (!file_) fail_with_errno();
    if (mode == Mode::read) return;
    if (!lock_.emplace(path, file_.get()).is_held()) fail(ErrorCode::io, "another writer has it open");
    had_a_name_ = !has_lost_its_name(file_.get());
  });
}

void DiskFile::require_own() const {
  if (is_inherited())
    fail(ErrorCode::io,
         "this process inherited the open file through a fork, and only its parent may write to it");
}

void DiskFile::require_lasting() {
  locked("write", [&] {
    require_own();
    if (had_a_name_ && has_lost_its_name(file_.get()))
      fail(ErrorCode::io, "the file was removed or replaced while it was open");
  });
}

void DiskFile::forget_read_ahead() {
  locked("read", [&] { window_.clear(); });
}

bool DiskFile::is_at(const std::filesystem::path& path) {
  return locked("write", [&] { return leads_to(path, file_.get()); });
}

std::uint64_t DiskFile::length() {
  return locked("read", [&] { return size_on_disk(file_.get()); });
}

/// Small blocks are mostly read in order, and calls into the system would cost more than all other work on
/// them.
std::string DiskFile::read(std::uint64_t offset, std::size_t size) {
  constexpr std::size_t read_ahead = 16384;
  return locked("read", [&] {
    if (offset >= window_start_ && offset + size <= window_start_ + window_.size())
      return window_.substr(static_cast<std::size_t>(offset - window_start_), size);
    std::string bytes(std::max(size, read_ahead), '\0');
    std::size_t filled = 0;
    while (filled < size) {
      const std::size_t count = read_at(file_.get(), offset + filled, std::span(bytes).subspan(filled));
      if (count == 0) fail(ErrorCode::corrupt, "the file was cut short while it was open");
      filled += count;
    }
    bytes.resize(filled);
    if (size >= read_ahead) return bytes;
    window_ = std::move(bytes);
    window_start_ = offset;
    return window_.substr(0, size);
  });
}

void DiskFile::write(std::uint64_t offset, std::string_view bytes) {
  constexpr std::size_t most_kept_bytes = 16 << 20;
  locked("write", [&] {
    if (unsynced_bytes_ > most_kept_bytes) sync_while_locked();
    write_whole(offset, bytes);
    if (!keeps_writes_) return;
    unsynced_.push_back({offset, std::string(bytes)});
    unsynced_bytes_ += bytes.size();
  });
}

void DiskFile::write_whole(std::uint64_t offset, std::string_view bytes) {
  require_own();
  window_.clear();
  for (std::size_t done = 0; done < bytes.size();)
    done += write_at(file_.get(), offset + done, bytes.substr(done));
}

void DiskFile::cut(std::uint64_t length) {
  locked("write", [&] {
    require_own();
    window_.clear();
    cut_to_length(file_.get(), length);
    std::erase_if(unsynced_, [&](const Write& write) { return write.offset >= length; });
  });
}

void DiskFile::sync() {
  locked("write", [&] { sync_while_locked(); });
}

void DiskFile::sync_while_locked() {
  const auto write_again = [this] {
    for (const Write& write : unsynced_) write_whole(write.offset, write.bytes);
  };
  if (has_sync_failed_ && !keeps_writes_) fail(ErrorCode::io, "an earlier write did not reach the disk");
  if (has_sync_failed_) write_again();
  const Status status = guarded([this] { make_durable(file_.get()); });
  has_sync_failed_ = !status;
  if (!status) static_cast<void>(guarded(write_again));  // So that the blocks can be read until the next try.
  require(status);
  unsynced_.clear();
  unsynced_bytes_ = 0;
}

OpenBytes open_on_disk(const std::filesystem::path& path, Access access) {
  if (access == Access::read) return {std::make_shared<DiskFile>(path, DiskFile::Mode::read)};
  const auto file = std::make_shared<DiskFile>(path, DiskFile::Mode::update);
  file->keep_unsynced_writes();
  return {file, file.get()};
}

}  // namespace isohull::detail::store
