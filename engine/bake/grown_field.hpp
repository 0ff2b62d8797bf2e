// `Options::grow` moves no vertex. It makes new samples from the distance to the outline, and those are baked
// like any others, so parts merge, split and vanish with no special case, and every guarantee holds.
#pragma once

#include "bake/outline_distances.hpp"
#include "exec/executor.hpp"

namespace isohull::detail {

/// Only the blocks that the new outline passes through take memory.
class GrownField final : public DrawnField {
 public:
  GrownField(const Request& original, Executor& executor, const Cancellation* cancellation);

  /// Where it lies in the original field, which it surrounds.
  Rect place() const { return place_; }
  /// Bakes it as `original` asked. The request must not outlive it.
  Request request(const Request& original) const;

  void draw(Rect area, std::uint8_t* samples) const override;
  std::vector<Rect> used_areas() const override;

 private:
  struct Block {
    Rect area;
    /// Empty if all are `uniform`.
    std::vector<std::uint8_t> samples{};
    std::uint8_t uniform = 0;
  };

  void list_blocks(const Request& original);
  void fill(Block& block, const Request& original, OutlineDistances& distances);

  Rect place_;
  int block_side_;
  /// Row by row. Those that are left out are empty.
  std::vector<Block> blocks_;
  Buffer<std::uint8_t> materials_;
};

}  // namespace isohull::detail
