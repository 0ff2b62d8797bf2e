#include "bake/ring_group.hpp"

#include "simplify/floors.hpp"

namespace isohull::detail {

Outlines& RingGroup::start(Scratch& scratch) {
  if (!work_) work_ = scratch.spare ? std::move(scratch.spare) : std::make_unique<Work>();
  work_->draft.traced.clear();
  work_->batch_count = 0;
  small_areas_.clear();
  return work_->draft.traced;
}

std::span<ChordBatch> RingGroup::batches() const {
  return work_ ? std::span(work_->batches).first(work_->batch_count) : std::span<ChordBatch>();
}

/// Returns the first of them.
ChordBatch& RingGroup::add_batches(std::size_t count) {
  const std::span<ChordBatch> added = first_of(work_->batches, work_->batch_count + count).last(count);
  work_->batch_count += count;
  for (ChordBatch& batch : added) batch.reset(work_->draft);
  return added[0];
}

void RingGroup::simplify(const Request& request, Scratch& scratch, Pool<Scratch>& pool, Loop& loop) {
  Draft& draft = work_->draft;
  scratch.drafter.prepare(request, draft, small_areas_, loop);
  traced_points_ = draft.traced.points.size();
  if (draft.traced.paths.size() == 1 && traced_points_ > points_per_job) {
    simplify_in_shares(request, scratch, pool, loop);
  } else if (traced_points_ > 0) {
    simplify_in_turn(request, scratch);
  }

  if (std::ranges::any_of(batches(), [](const ChordBatch& batch) { return !batch.chords.empty(); })) return;
  // Nesting needs the first point of every ring, and one that `min_area` removes has no corners.
  if (std::ranges::any_of(small_areas_, [](std::int64_t area) { return area != 0; })) return;
  draft.collect_corners(request.kernels, LastPoints::implied, scratch.indices, corners_);
  scratch.spare = std::move(work_);
}

void RingGroup::simplify_in_turn(const Request& request, Scratch& scratch) {
  Simplifier& simplifier = scratch.simplifier;
  const Outlines& traced = work_->draft.traced;
  simplifier.start(request.kernels, request.tolerance, add_batches(1));
  std::size_t planned = 0;
  for (std::size_t number = 0; number < traced.paths.size(); ++number) {
    if (is_dropped(small_areas_, number)) continue;
    const Span ring = traced.paths[number];
    scratch.drafter.plan(simplifier, ring);
    planned += ring.edges();
    if (planned < points_per_job / 2) continue;
    simplifier.refine();
    planned = 0;
  }
  simplifier.refine();
}

std::span<const Span> RingGroup::find_floors_in_shares(Scratch& scratch, Loop& loop) const {
  const Outlines& traced = work_->draft.traced;
  const Span ring = traced.paths[0];
  constexpr std::size_t points_per_search = 16 * points_per_job;
  const std::span<Buffer<Span>> floors = first_of(scratch.floors, (ring.edges() - 1) / points_per_search + 1);
  loop.for_ranges(ring.edges(), points_per_search, [&](std::size_t begin, std::size_t end) {
    Buffer<Span>& found = floors[begin / points_per_search];
    found.clear();
    find_ring_floors(traced, ring, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), found);
  });
  for (const Buffer<Span>& more : floors.subspan(1)) floors[0].append(more);
  return floors[0];
}

/// Douglas-Peucker splits the ring until its spans are short. Those no longer depend on one another.
void RingGroup::simplify_in_shares(const Request& request, Scratch& scratch, Pool<Scratch>& pool,
                                   Loop& loop) {
  if (is_dropped(small_areas_, 0)) return;
  const Span ring = work_->draft.traced.paths[0];

  constexpr std::size_t most_shares = 256;
  const std::size_t share_count = std::min(ring.edges() / points_per_job + 1, most_shares);
  Buffer<Span>& spans = scratch.spans;
  scratch.simplifier.start(request.kernels, request.tolerance, add_batches(1 + share_count));
  if (request.has_pins()) {
    scratch.drafter.plan(scratch.simplifier, ring);
  } else {
    scratch.simplifier.plan(ring, find_floors_in_shares(scratch, loop));
  }
  scratch.simplifier.refine_long_spans(spans);

  loop.for_each(share_count, [&](std::size_t share) {
    const auto helper = pool.lease();
    helper->simplifier.start(request.kernels, request.tolerance, batches()[1 + share]);
    const std::size_t end = spans.size() * (share + 1) / share_count;
    for (std::size_t i = spans.size() * share / share_count; i < end; ++i) helper->simplifier.add(spans[i]);
    helper->simplifier.refine();
  });
}

}  // namespace isohull::detail
