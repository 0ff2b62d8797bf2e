// Where the bytes of a world file are: on a disk, in memory, or on another machine.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace isohull::detail::store {

/// Any thread may call it. Failures are thrown, and name the file.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  virtual const std::string& name() const = 0;
  virtual std::uint64_t length() = 0;
  /// Gives exactly that many bytes.
  virtual std::string read(std::uint64_t offset, std::size_t size) = 0;
  /// Makes the next read see what another process has overwritten.
  virtual void forget_read_ahead() {}
};

/// What saving to a file takes.
class ByteSink {
 public:
  virtual ~ByteSink() = default;
  virtual void write(std::uint64_t offset, std::string_view bytes) = 0;
  virtual void cut(std::uint64_t length) = 0;
  /// Makes all writes durable.
  virtual void sync() = 0;
  /// Whether it was opened by a process that this one was forked from.
  virtual bool is_inherited() const = 0;
  /// Throws if it is inherited, or if what is written to it could never be opened again.
  virtual void require_lasting() = 0;
};

struct OpenBytes {
  std::shared_ptr<ByteSource> source;
  /// The same file, or null if that is only to be read.
  ByteSink* sink = nullptr;
};

}  // namespace isohull::detail::store
