// From what scripts give to the library's types. Each throws a `StatusError` for what it cannot take.
#pragma once

#include "isohull/image.hpp"
#include "isohull/scene.hpp"
#include "value.hpp"

namespace isohull::godot {

/// The pixels of an Image in FORMAT_L8 or FORMAT_RGBA8.
class Picture {
 public:
  explicit Picture(const Value& image);

  const Pixels& pixels() const { return pixels_; }
  /// Its first channel.
  Field field() const;
  Colours colours() const;

 private:
  Value data_;
  Pixels pixels_;
};

/// From a Dictionary with the names of the options. An outline is its word, and `emit` its bits.
Options to_options(const Value& given, Options options = {});
/// From the entries `channel` and `key`.
ImageOptions to_image_options(const Value& given);
SceneOptions to_scene_options(const Value& given);
/// From a Dictionary with the keys of a line of an edits file, but for `colour`, which is 0xRRGGBBAA.
Edit to_edit(const Value& given);

}  // namespace isohull::godot
