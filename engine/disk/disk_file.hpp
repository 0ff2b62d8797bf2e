#pragma once

#include <optional>
#include <vector>

#include "exec/fork_safe_mutex.hpp"
#include "geometry/failure.hpp"
#include "isohull/world_file.hpp"
#include "platform/file.hpp"
#include "store/file_bytes.hpp"

namespace isohull::detail::store {

/// Reads and writes at offsets, from any thread. Failures are thrown, and name the file. A forked child
/// may read, but not write.
class DiskFile final : public ByteSource, public ByteSink {
 public:
  /// All but `read` take the writer's lock.
  enum class Mode { read, update, update_or_create };

  DiskFile(const std::filesystem::path& path, Mode mode);

  const std::string& name() const override { return name_; }
  /// For a writer: whether the path leads to this file.
  bool is_at(const std::filesystem::path& path);
  bool is_inherited() const override { return process_id() != opener_; }
  void require_lasting() override;
  /// Takes the owner and the permissions of another file, if that exists.
  void take_access_of(const std::filesystem::path& other) { copy_access(other, file_.get()); }
  std::uint64_t length() override;
  std::string read(std::uint64_t offset, std::size_t size) override;
  void forget_read_ahead() override;
  void write(std::uint64_t offset, std::string_view bytes) override;
  void cut(std::uint64_t length) override;
  /// When this fails, the system may have thrown away all that was written since it last succeeded, and will
  /// not say so again. So later calls fail too, unless `keep_unsynced_writes` was called.
  void sync() override;
  /// From now on, writes are also kept in memory until they are on the disk, and are made again after a
  /// failure.
  void keep_unsynced_writes() { keeps_writes_ = true; }

 private:
  template <class Work>
  auto locked(const char* verb, const Work& work);

  void require_own() const;
  void write_whole(std::uint64_t offset, std::string_view bytes);
  void sync_while_locked();

  struct Write {
    std::uint64_t offset;
    std::string bytes;
  };

  std::string name_;
  File file_{nullptr, [](std::FILE* file) { return std::fclose(file); }};
  std::optional<WriterLock> lock_;
  std::uint64_t opener_ = process_id();
  /// Some file systems count no names for any file.
  bool had_a_name_ = false;
  ForkSafeMutex mutex_;
  /// The bytes that were read last. A write empties it.
  std::string window_;
  std::uint64_t window_start_ = 0;

  bool keeps_writes_ = false;
  bool has_sync_failed_ = false;
  std::vector<Write> unsynced_;
  std::size_t unsynced_bytes_ = 0;
};

/// For a `Container`.
OpenBytes open_on_disk(const std::filesystem::path& path, Access access);

}  // namespace isohull::detail::store
