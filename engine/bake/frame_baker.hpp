// Bakes one frame of a sheet as it was before packing. What a packer trimmed away costs nothing, except for a
// narrow margin round what it kept. All of this throws a Failure.
#pragma once

#include "bake/frames.hpp"
#include "geometry/buffer.hpp"

namespace isohull::detail {

/// The part of the untrimmed frame that is baked, from that frame's top left. No shape can lie outside it.
Rect window_of(const FrameOfSheet& frame, const Options& options);

/// Scratch memory and an engine of one thread, reusable from frame to frame.
class FrameBaker {
 public:
  /// The options must be valid.
  Geometry bake(const FrameOfSheet& frame, Options options, Isa isa, const Cancellation* cancellation);

 private:
  Field samples_of(const FrameOfSheet& frame, Rect window);

  std::optional<Engine> engine_;
  Buffer<std::uint8_t> samples_;
  Buffer<std::uint8_t> materials_;
};

}  // namespace isohull::detail
