// The steps from tracing to Douglas-Peucker, for whole rings and for tiles alike:
//
//   label materials ─ give the outline its style ─ find rings under min_area ─ pin ─ plan
//
// Smooth outlines without materials take only the last step.
#pragma once

#include "bake/request.hpp"
#include "style/materials.hpp"
#include "style/sharp.hpp"

namespace isohull::detail {

/// Scratch memory, reusable from draft to draft.
class Drafter {
 public:
  /// Call it once `draft.traced` is complete. With `min_area`, `small_areas` gets an entry for each path, for
  /// `count_small_rings`; without, it is emptied.
  void prepare(const Request& request, Draft& draft, Buffer<std::int64_t>& small_areas, Loop& loop);

  /// Plans a path of the draft that was prepared last. Paths must come in order.
  void plan(Simplifier& simplifier, Span path) {
    if (!has_pins_) return simplifier.plan(path);
    simplifier.plan_between(path, take_pins(path));
  }

 private:
  void pin(const Request& request, Draft& draft, std::span<const std::int64_t> small_areas);
  std::span<const std::uint32_t> take_pins(Span path);

  MaterialLabeller labeller_;
  Sharpener sharpener_;
  Outlines blocky_;
  Buffer<Span> runs_;
  bool has_pins_ = false;
  Buffer<std::uint32_t> pins_;
  const std::uint32_t* next_pin_ = nullptr;
};

/// `small_areas` is from `Drafter::prepare`.
inline bool is_dropped(std::span<const std::int64_t> small_areas, std::size_t path) {
  return !small_areas.empty() && small_areas[path] != 0;
}

}  // namespace isohull::detail
