// How calls report failure. A call that fails changes none of its outputs.
#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>

namespace isohull {

enum class ErrorCode {
  ok,
  invalid_argument,  ///< An option or an input value is outside its range.
  too_large,         ///< The input is past a documented limit.
  degenerate,        ///< The points enclose no area.
  unsupported,       ///< This machine or build cannot do what was asked.
  cancelled,
  out_of_memory,
  io,       ///< A file could not be read or written.
  corrupt,  ///< A file's content is not what its format requires.
};

/// Success, or a code and a message that names the cause.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}

  bool ok() const { return code_ == ErrorCode::ok; }
  explicit operator bool() const { return ok(); }
  ErrorCode code() const { return code_; }
  const std::string& message() const { return message_; }

  /// For callers who prefer exceptions. It throws a `StatusError`.
  void throw_if_failed() const;

 private:
  ErrorCode code_ = ErrorCode::ok;
  std::string message_;
};

/// A failed status as an exception. It is thrown only by `Status::throw_if_failed` and by dereferencing a
/// `Result`.
class StatusError : public std::bad_optional_access {
 public:
  explicit StatusError(Status status) : status_(std::move(status)) {}

  const Status& status() const { return status_; }
  const char* what() const noexcept override { return status_.message().c_str(); }

 private:
  Status status_;
};

/// A value, or the status that says why there is none. Dereferencing a failure throws a `StatusError`.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Status failure) : status_(std::move(failure)) { assert(!status_.ok()); }

  bool ok() const { return value_.has_value(); }
  explicit operator bool() const { return ok(); }
  const Status& status() const { return status_; }

  T& operator*() & { return value_of(*this); }
  const T& operator*() const& { return value_of(*this); }
  T operator*() && { return std::move(value_of(*this)); }
  T* operator->() { return &value_of(*this); }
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
