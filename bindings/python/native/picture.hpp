#pragma once

#include "convert.hpp"
#include "isohull/io.hpp"

namespace isohull::python {

using PictureTuple = Typed<"isohull._types.Picture", nb::tuple>;

/// A `Picture` of _types.py: an array, a path or a file's bytes, and how to read it. Make and destroy it with
/// the GIL. The rest needs none.
class Picture {
 public:
  Picture(const nb::tuple& given, std::optional<double> level);

  /// Empty unless it is a path.
  const std::filesystem::path& path() const { return path_; }
  /// Whether it is an array that is not known to come from an image.
  bool is_plain_array() const { return array_.is_given() && pixels_.white == 0; }
  /// Reads it by its alpha unless its options choose otherwise.
  void treat_as_sprites();
  /// The image may be a view of the array.
  Image read(const Cancellation* cancellation) const;

  ImageOptions options;

 private:
  Samples array_;
  Pixels pixels_;
  std::filesystem::path path_;
  std::optional<std::span<const std::byte>> file_;
  nb::object source_;
};

}  // namespace isohull::python
