/// @file
/// How calls report failure. A call that fails changes none of its outputs.
#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>

namespace isohull {

/// The kind of a failure. The message of its `Status` names the cause.
enum class ErrorCode {
  ok,                ///< There was no failure.
  invalid_argument,  ///< An option or an input value is outside its range.
  too_large,         ///< The input is past a documented limit.
  degenerate,        ///< The points enclose no area.
  unsupported,       ///< This machine or build cannot do what was asked.
  cancelled,         ///< A `Cancellation` stopped the work.
  out_of_memory,     ///< There was not enough memory.
  io,                ///< A file could not be read or written.
  corrupt,           ///< A file's content is not what its format requires.
};

/// Success, or a code and a message that names the cause.
class [[nodiscard]] Status {
 public:
  /// Success.
  Status() = default;
  /// A failure, such as one that your own `TileSource` returns.
  Status(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}

  /// Whether the call succeeded.
  bool ok() const { return code_ == ErrorCode::ok; }
  /// The same as `ok`.
  explicit operator bool() const { return ok(); }
  /// The kind of failure, or `ErrorCode::ok`.
  ErrorCode code() const { return code_; }
  /// The cause, in UTF-8 and in words for people. It is empty after a success.
  const std::string& message() const { return message_; }

  /// Throws a `StatusError` unless the call succeeded. It is for callers who prefer exceptions.
  void throw_if_failed() const;

 private:
  ErrorCode code_ = ErrorCode::ok;
  std::string message_;
};

/// A failed status as an exception. It is thrown only by `Status::throw_if_failed` and by dereferencing a
/// `Result`.
class StatusError : public std::bad_optional_access {
 public:
  /// Keeps the status.
  explicit StatusError(Status status) : status_(std::move(status)) {}

  /// The failure that was thrown.
  const Status& status() const { return status_; }
  /// Its message.
  const char* what() const noexcept override { return status_.message().c_str(); }

 private:
  Status status_;
};

/// A value, or the status that says why there is none. Dereferencing a failure throws a `StatusError`.
template <class T>
class [[nodiscard]] Result {
 public:
  /// A success.
  Result(T value) : value_(std::move(value)) {}
  /// A failure. The status must not be a success.
  Result(Status failure) : status_(std::move(failure)) { assert(!status_.ok()); }

  /// Whether there is a value.
  bool ok() const { return value_.has_value(); }
  /// The same as `ok`.
  explicit operator bool() const { return ok(); }
  /// Why there is no value, or success if there is one.
  const Status& status() const { return status_; }

  /// The value. After a failure it throws a `StatusError`, as do the four below.
  T& operator*() & { return value_of(*this); }
  /// The value, to read.
  const T& operator*() const& { return value_of(*this); }
  /// The value, moved out.
  T operator*() && { return std::move(value_of(*this)); }
  /// A member of the value.
  T* operator->() { return &value_of(*this); }
  /// A member of the value, to read.
  const T* operator->() const { return &value_of(*this); }

 private:
  template <class Self>
  static auto& value_of(Self& result) {
    if (!result.ok()) result.status_.throw_if_failed();
    return result.value_.value();
  }

  std::optional<T> value_;
  Status status_;
};

}  // namespace isohull
