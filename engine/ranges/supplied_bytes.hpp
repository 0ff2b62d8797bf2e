#pragma once

#include <map>
#include <optional>

#include "exec/fork_safe_mutex.hpp"
#include "isohull/world_reader.hpp"
#include "store/file_bytes.hpp"

namespace isohull::detail::store {

/// The parts of a file that a caller has fetched, all from one version of it. Reading any other part throws.
class SuppliedBytes final : public ByteSource {
 public:
  explicit SuppliedBytes(std::string name) : name_(std::move(name)) {}

  const std::string& name() const override { return name_; }
  std::uint64_t length() override;
  std::string read(std::uint64_t offset, std::size_t size) override;

  /// Throws unless the reply is the one that was asked for.
  void add(ByteRange asked, const RangeReply& reply);
  void forget();
  /// From the first byte of the range that it lacks to the range's end, or the file's. It may be empty.
  ByteRange lacking(ByteRange range);
  /// What the latest read that failed had asked for, once.
  std::optional<ByteRange> take_failed_read();

 private:
  /// The bytes that one part has from `offset` on.
  std::string_view held_at(std::uint64_t offset) const;
  [[noreturn]] void fail_to_read(ByteRange range);
  [[noreturn]] void refuse(const std::string& problem) const;

  const std::string name_;
  ForkSafeMutex mutex_;
  /// Unset until the first reply.
  std::optional<std::uint64_t> length_;
  std::string version_;
  /// By offset. None overlaps another.
  std::map<std::uint64_t, std::string> parts_;
  std::optional<ByteRange> failed_read_;
};

}  // namespace isohull::detail::store
