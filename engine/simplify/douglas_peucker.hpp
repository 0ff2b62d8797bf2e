// Ramer (1972) and Douglas and Peucker (1973), over traced outlines.
//
// Spans are split breadth first, many at a time. They do not depend on one another, so the processor overlaps
// their work, and no branch depends on whether a span splits.
#pragma once

#include <span>

#include "simplify/draft.hpp"

namespace isohull::detail {

/// The largest distance that a simplified outline may stray, in 1/256 px.
struct Tolerance {
  static Tolerance from_pixels(double epsilon);

  std::int64_t units = 0;
};

/// A queue of spans, and scratch memory. Plan some paths or add some spans, then refine.
class Simplifier {
 public:
  void start(const Kernels& kernels, Tolerance tolerance, ChordBatch& batch);

  /// Keeps the points that a path must keep whatever the tolerance, and queues the spans between them.
  /// `floors` must be the path's floors.
  void plan(Span path, std::span<const Span> floors);
  /// The same, finding the floors itself.
  void plan(Span path);
  /// The same, but it keeps the given inner points in place of the ends of floors. Their indices must ascend,
  /// and they must already be marked in the draft's `fates`.
  void plan_between(Span path, std::span<const std::uint32_t> pins);

  /// Queues a span whose ends are kept.
  void add(Span span);
  /// Keeps a span's farthest point whatever the tolerance, and queues both halves. It must have an inner
  /// point.
  void split(Span span) { split_at(span, find_farthest(span)); }

  /// Splits all that is queued until it is within tolerance. The batch gets the chords and the kept points.
  void refine();
  /// Refines only the long spans, and hands over the rest to be shared among other jobs.
  void refine_long_spans(Buffer<Span>& rest);

 private:
  TracedPoints traced_points() const { return {points_, batch_->draft->traced.has_long_edges}; }
  bool is_whole_diamond(Span ring) const;
  void keep_diamond(Span ring);
  void open_rings();
  void split_long_spans();
  void split_short_spans();
  void split_at(Span span, std::uint32_t index);
  void keep_open(Span half);
  void settle_halves(Span out, Deviation on_way_out, Span back, Deviation on_way_back);
  void settle(Span span, Deviation deviation);
  std::uint32_t find_farthest(Span span) const;
  Deviation measure(Span span) const;

  const Kernels* kernels_ = nullptr;
  ChordBatch* batch_ = nullptr;
  const Vertex* points_ = nullptr;
  Tolerance tolerance_;

  Buffer<Span> short_rings_;
  /// Pairs of spans, each of which makes up a whole ring. At least one of a pair must be split, or the ring
  /// would collapse to a line.
  Buffer<Span> halves_;
  Buffer<Span> long_spans_;
  Buffer<Span> short_spans_;
  Buffer<Span> next_spans_;
  Buffer<Span> floors_;
  Buffer<Deviation> found_;
};

}  // namespace isohull::detail
