// `Options::grow` in a world. The ground is grown once, so shapes follow the samples that edits and queries
// use.
#pragma once

#include <vector>

#include "isohull/colours.hpp"
#include "isohull/field.hpp"
#include "isohull/options.hpp"

namespace isohull::detail {

/// The samples that a bake with `Options::grow` traces, cut to the size of the field.
class GrownGround {
 public:
  /// The fields must be uint8, and of the colours' size. Materials and colours may be absent.
  GrownGround(const Field& samples, const Options& shapes, const Field& materials, const Colours& colours);

  /// The options that give the grown shapes from these samples. Their `grow` is 0.
  const Options& shapes() const { return shapes_; }
  Field samples() const { return {samples_.data(), width_, height_}; }
  Field materials() const { return materials_.empty() ? Field() : Field(materials_.data(), width_, height_); }
  Colours colours() const { return rgba_.empty() ? Colours() : Colours{rgba_.data(), width_, height_}; }

 private:
  std::vector<std::uint8_t> grow(const Field& samples, const Options& shapes, const Field& labels);
  void carry_colours(const Field& samples, const Options& shapes, const Colours& colours);

  int width_;
  int height_;
  Options shapes_;
  std::vector<std::uint8_t> samples_;
  std::vector<std::uint8_t> materials_;
  std::vector<std::uint8_t> rgba_;
};

}  // namespace isohull::detail
