#include "ranges/supplied_bytes.hpp"

#include <algorithm>
#include <utility>

#include "store/bytes.hpp"

namespace isohull::detail::store {

std::uint64_t SuppliedBytes::length() {
  const std::lock_guard lock(mutex_);
  if (!length_) fail_to_read({});
  return *length_;
}

std::string_view SuppliedBytes::held_at(std::uint64_t offset) const {
  const auto after = parts_.upper_bound(offset);
  if (after == parts_.begin()) return {};
  const auto& [start, bytes] = *std::prev(after);
  if (offset - start >= bytes.size()) return {};
  return std::string_view(bytes).substr(static_cast<std::size_t>(offset - start));
}

std::string SuppliedBytes::read(std::uint64_t offset, std::size_t size) {
  const std::lock_guard lock(mutex_);
  std::string bytes;
  while (bytes.size() < size) {
    const std::string_view held = held_at(offset + bytes.size());
    if (held.empty()) fail_to_read({offset, size});
    bytes += held.substr(0, size - bytes.size());
  }
  return bytes;
}

void SuppliedBytes::add(ByteRange asked, const RangeReply& reply) {
  const std::lock_guard lock(mutex_);
  if (length_ && (reply.file_size != *length_ || reply.version != version_))
    refuse("the file has changed since it was opened; open it again");
  const std::uint64_t expected =
      std::min(asked.size, reply.file_size - std::min(reply.file_size, asked.offset));
  if (reply.offset != asked.offset || reply.bytes.size() != expected) {
    if (reply.offset == 0 && reply.bytes.size() == reply.file_size)
      refuse("the host ignores ranges, and sent the whole file");
    refuse("the reply has " + std::to_string(reply.bytes.size()) + " bytes from byte " +
           std::to_string(reply.offset) + ", and should have " + std::to_string(expected) + " from byte " +
           std::to_string(asked.offset));
  }
  length_ = reply.file_size;
  version_ = reply.version;

  const std::string_view bytes = as_text(reply.bytes);
  for (std::size_t done = 0; done < bytes.size();) {
    const std::uint64_t offset = reply.offset + done;
    if (held_at(offset).empty()) {
      const auto next = parts_.upper_bound(offset);
      const std::uint64_t room = next != parts_.end() ? next->first - offset : bytes.size();
      parts_[offset] =
          bytes.substr(done, static_cast<std::size_t>(std::min<std::uint64_t>(room, bytes.size())));
    }
    done += held_at(offset).size();
  }
}

void SuppliedBytes::forget() {
  const std::lock_guard lock(mutex_);
  parts_.clear();
}

ByteRange SuppliedBytes::lacking(ByteRange range) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t end = std::min(range.offset + range.size, length_.value_or(UINT64_MAX));
  std::uint64_t offset = range.offset;
  while (offset < end && !held_at(offset).empty()) offset += held_at(offset).size();
  return offset < end ? ByteRange{offset, end - offset} : ByteRange();
}

std::optional<ByteRange> SuppliedBytes::take_failed_read() {
  const std::lock_guard lock(mutex_);
  return std::exchange(failed_read_, std::nullopt);
}

void SuppliedBytes::fail_to_read(ByteRange range) {
  failed_read_ = range;
  refuse("that part of the file has not been fetched yet");
}

void SuppliedBytes::refuse(const std::string& problem) const { fail(ErrorCode::io, name_ + ": " + problem); }

}  // namespace isohull::detail::store
