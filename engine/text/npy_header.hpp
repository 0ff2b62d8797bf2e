// The start of a NumPy file, which is text that a JSON parser can read.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace isohull::detail {

struct NpyHeader {
  /// Such as "<f4".
  std::string type;
  std::vector<std::uint64_t> shape;
  bool is_by_columns = false;
};

/// Leaves the file at its first number. It throws a Failure.
NpyHeader read_npy_header(std::FILE* file);

}  // namespace isohull::detail
