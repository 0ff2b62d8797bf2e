#include "store/disk_file.hpp"

#include <cerrno>

namespace isohull::store {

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
    // A buffer would hold on to a failed write, and read more than a block.
    std::setvbuf(file_.get(), nullptr, _IONBF, 0);
    if (mode != Mode::read && !try_lock(file_.get(), path)) fail(ErrorCode::io, "another writer has it open");
  });
}

std::uint64_t DiskFile::length() {
  return locked("read", [&] { return length_of(file_.get()); });
}

std::string DiskFile::read(std::uint64_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  locked("read", [&] {
    seek(file_.get(), offset);
    if (std::fread(bytes.data(), 1, size, file_.get()) < size)
      require(short_read(file_.get(), "a block is missing"));
  });
  return bytes;
}

void DiskFile::write(std::uint64_t offset, std::string_view bytes) {
  locked("write", [&] {
    seek(file_.get(), offset);
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) < bytes.size()) fail_with_errno();
  });
}

void DiskFile::cut(std::uint64_t length) {
  locked("write", [&] { cut_to_length(file_.get(), length); });
}

void DiskFile::sync() {
  locked("write", [&] { make_durable(file_.get()); });
}

}  // namespace isohull::store
