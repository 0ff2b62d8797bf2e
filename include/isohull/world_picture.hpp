/// @file
/// A world that looks like a picture, in one call. See docs/worlds.md.
#pragma once

#include <filesystem>
#include <string>

#include "isohull/image.hpp"
#include "isohull/world.hpp"

namespace isohull {

/// The pixels of an image that was read with `ImageOptions::keeps_colours`, or none. Values that have no
/// black and white, such as heights, have none either. They are valid while any copy of the image lives.
Colours colours_of(const Image& image);

/// A world of the image's samples, with its materials and its colours if it has them. It takes the image's
/// level, and ignores `Options::level`. It fails as `World::from_field` does.
Result<World> world_from_image(const Image& image, const Options& options = {});

/// Decides what is solid as `Image::from_pixels` does, and keeps the colours. `Options::level` is in the
/// picture's own values, and overrules `ImageOptions::level`. It fails as the two steps do.
Result<World> world_from_pixels(const Pixels& pixels, const Options& options = {},
                                const ImageOptions& reading = {});

/// The same for a file, as `read_image` reads it, with the materials of `ImageOptions::materials`. Link
/// isohull::io for this.
Result<World> read_world_picture(const std::filesystem::path& path, const Options& options = {},
                                 const ImageOptions& reading = {});

/// The pixels as a PNG with alpha. It is empty if there are none, or a side is over 1,000,000 px. Link
/// isohull::io for this.
std::string to_png(const Colours& colours);

}  // namespace isohull
