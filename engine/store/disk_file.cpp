#include "store/disk_file.hpp"

#include <cerrno>

namespace isohull::detail::store {

template <class Work>
auto DiskFile::locked(const char* verb, const Work& work) {
  const std::lock_guard lock(mutex_);
  try {
    return work();
  } catch (const Failure& failure) {
    if (file_) std::clearerr(file_.get());
    fail(failure.status.code(),
         std::string("cannot ") + verb + " " + name_ + ": " + failure.status.message());
  }
}

DiskFile::DiskFile(const std::filesystem::path& path, Mode mode) : name_(name_of(path)) {
  locked(mode == Mode::read ? "read" : "write", [&] {
    std::error_code absent;
    if (std::filesystem::exists(path, absent) && !std::filesystem::is_regular_file(path, absent))
      fail(ErrorCode::io, "a world must be a regular file, not a directory, pipe or device");
    file_.reset(open_file(path, mode == Mode::read ? "rb" : mode == Mode::create ? "w+bx" : "r+b"));
    if (!file_ && errno == ENOENT && mode == Mode::update_or_create) file_.reset(open_file(path, "w+bx"));
    if (!file_) fail_with_errno();
    // A buffer would hold on to a failed write, and seeking would empty it.
    std::setvbuf(file_.get(), nullptr, _IONBF, 0);
    if (mode != Mode::read && !(try_lock(file_.get()) && leads_to(path, file_.get())))
      fail(ErrorCode::io, "another writer has it open");
  });
}

bool DiskFile::is_at(const std::filesystem::path& path) {
  return locked("write", [&] { return leads_to(path, file_.get()); });
}

std::uint64_t DiskFile::length() {
  return locked("read", [&] { return length_of(file_.get()); });
}

/// Small blocks are mostly read in order, and calls into the system would cost more than all other work on
/// them.
std::string DiskFile::read(std::uint64_t offset, std::size_t size) {
  constexpr std::size_t read_ahead = 16384;
  return locked("read", [&] {
    if (offset >= window_start_ && offset + size <= window_start_ + window_.size())
      return window_.substr(static_cast<std::size_t>(offset - window_start_), size);
    std::string bytes(std::max(size, read_ahead), '\0');
    seek(file_.get(), offset);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_.get()));
    if (bytes.size() < size) require(short_read(file_.get(), "a block is missing"));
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
    write_at(offset, bytes);
    if (!keeps_writes_) return;
    unsynced_.push_back({offset, std::string(bytes)});
    unsynced_bytes_ += bytes.size();
  });
}

void DiskFile::write_at(std::uint64_t offset, std::string_view bytes) {
  window_.clear();
  seek(file_.get(), offset);
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) < bytes.size()) fail_with_errno();
}

void DiskFile::cut(std::uint64_t length) {
  locked("write", [&] {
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
    for (const Write& write : unsynced_) write_at(write.offset, write.bytes);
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

}  // namespace isohull::detail::store
