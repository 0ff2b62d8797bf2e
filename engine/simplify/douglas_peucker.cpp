#include "simplify/douglas_peucker.hpp"

#include <array>
#include <cmath>

#include "simplify/floors.hpp"

namespace isohull::detail {

Tolerance Tolerance::from_pixels(double epsilon) {
  constexpr double beyond_any_field = 0x1p31;
  return {static_cast<std::int64_t>(std::min(epsilon * units_per_pixel, beyond_any_field))};
}

void Simplifier::start(const Kernels& kernels, Tolerance tolerance, ChordBatch& batch) {
  kernels_ = &kernels;
  tolerance_ = tolerance;
  batch_ = &batch;
  points_ = batch.draft->traced.points.data();
  for (Buffer<Span>* queue : {&short_rings_, &halves_, &long_spans_, &short_spans_}) queue->clear();
}

void Simplifier::plan(Span path) {
  if (is_whole_diamond(path)) return keep_diamond(path);
  floors_.clear();
  find_floors(batch_->draft->traced, path, floors_);
  plan(path, floors_);
}

void Simplifier::plan_between(Span path, std::span<const std::uint32_t> pins) {
  if (pins.empty() && is_whole_diamond(path)) return keep_diamond(path);
  if (pins.empty()) return plan(path, {});
  const bool is_ring = points_[path.first] == points_[path.last];
  batch_->keep(path.first, starts_path);
  for (const std::uint32_t pin : pins) batch_->new_vertices.push_back(points_[pin]);
  batch_->draft->fates[path.last] = ends_path;
  if (!is_ring) batch_->keep(path.last, ends_path);
  if (is_ring && pins.size() == 1) {
    halves_.append(std::array{Span{path.first, pins[0]}, Span{pins[0], path.last}});
    return;
  }
  std::uint32_t from = path.first;
  for (const std::uint32_t pin : pins) add({std::exchange(from, pin), pin});
  add({from, path.last});
}

inline void Simplifier::keep_diamond(Span ring) {
  batch_->new_vertices.append({points_ + ring.first, ring.edges()});
  std::ranges::copy(std::array{starts_path, kept, kept, kept, ends_path}, &batch_->draft->fates[ring.first]);
}

/// Whether this is the ring of four points round a single sample, as wide on the left as on the right. Its
/// two halves are then equally far from the line between its top and bottom, so all four points are kept at
/// any tolerance. Half of the rings in a noisy mask are like this, and need no measuring.
inline bool Simplifier::is_whole_diamond(Span ring) const {
  constexpr std::uint32_t diamond_edges = 4;
  if (ring.edges() != diamond_edges) return false;
  const Vertex* corners = points_ + ring.first;
  return corners[0] == corners[diamond_edges] && corners[1].x + corners[3].x == 2 * corners[0].x &&
         squared_distance(corners[0], corners[2]) > squared_distance(corners[0], corners[1]);
}

void Simplifier::plan(Span path, std::span<const Span> floors) {
  const bool is_ring = points_[path.first] == points_[path.last];
  batch_->keep(path.first, starts_path);
  batch_->draft->fates[path.last] = ends_path;
  if (is_ring && floors.empty()) {
    if (path.edges() <= Draft::long_span) return short_rings_.push_back(path);
    const std::uint32_t opposite = find_farthest(path);
    batch_->keep(opposite);
    halves_.append(std::array{Span{path.first, opposite}, Span{opposite, path.last}});
    return;
  }

  // A floor's own span is straight, so only the spans between floors are queued.
  const std::size_t kept_before = batch_->new_vertices.size();
  std::uint32_t from = path.first;
  for (const Span floor : floors) {
    if (floor.first != from) batch_->keep(floor.first);
    if (floor.last != path.last) batch_->keep(floor.last);
    from = floor.last;
  }
  if (!is_ring) batch_->keep(path.last, ends_path);
  if (!is_ring && floors.empty() && are_on_one_seam(points_[path.first], points_[path.last])) {
    return split(path);
  }
  if (is_ring && batch_->new_vertices.size() == kept_before + 1) {
    const std::uint32_t other_end = floors[0].first == path.first ? floors[0].last : floors[0].first;
    halves_.append(std::array{Span{path.first, other_end}, Span{other_end, path.last}});
    return;
  }
  from = path.first;
  for (const Span floor : floors) {
    add({from, floor.first});
    from = floor.last;
  }
  add({from, path.last});
}

void Simplifier::add(Span span) {
  Buffer<Span>& queue = span.edges() > Draft::long_span ? long_spans_ : short_spans_;
  Span* end = queue.room(1);
  *end = span;
  queue.end_at(end + (span.edges() > 1 ? 1 : 0));
}

void Simplifier::split_at(Span span, std::uint32_t index) {
  assert(span.first < index && index < span.last);
  batch_->keep(index);
  add({span.first, index});
  add({index, span.last});
}

void Simplifier::refine() {
  open_rings();
  split_long_spans();
  while (!short_spans_.empty()) split_short_spans();
}

void Simplifier::refine_long_spans(Buffer<Span>& rest) {
  open_rings();
  split_long_spans();
  rest.swap(short_spans_);
  short_spans_.clear();
}

/// Cuts each queued ring in two at the point farthest from its first. Then it measures both halves of every
/// ring, and splits them as needed.
void Simplifier::open_rings() {
  const std::size_t rings = short_rings_.size();
  found_.resize(2 * rings);
  kernels_->measure_spans(traced_points(), short_rings_.data(), rings, always_split, found_.data());
  next_spans_.resize(2 * rings);
  for (std::size_t i = 0; i < rings; ++i) {
    batch_->keep(found_[i].farthest);
    next_spans_[2 * i] = {short_rings_[i].first, found_[i].farthest};
    next_spans_[2 * i + 1] = {found_[i].farthest, short_rings_[i].last};
  }
  short_rings_.clear();
  kernels_->measure_spans(traced_points(), next_spans_.data(), 2 * rings, tolerance_.units, found_.data());
  for (std::size_t i = 0; i < 2 * rings; i += 2) {
    settle_halves(next_spans_[i], found_[i], next_spans_[i + 1], found_[i + 1]);
  }

  for (std::size_t i = 0; i < halves_.size(); i += 2) {
    settle_halves(halves_[i], measure(halves_[i]), halves_[i + 1], measure(halves_[i + 1]));
  }
  halves_.clear();
}

void Simplifier::settle_halves(Span out, Deviation on_way_out, Span back, Deviation on_way_back) {
  if (on_way_out.strays || on_way_back.strays) {
    settle(out, on_way_out);
    settle(back, on_way_back);
  } else {
    keep_open(out);
    keep_open(back);
  }
}

/// If both halves of a ring are within the tolerance, the ring would collapse to a line. So each keeps its
/// farthest point anyway.
void Simplifier::keep_open(Span half) {
  if (half.edges() == 2) {
    batch_->keep(half.first + 1);
  } else if (half.edges() > 2) {
    split(half);
  }
}

inline void Simplifier::settle(Span span, Deviation deviation) {
  if (deviation.strays) {
    split_at(span, deviation.farthest);
  } else if (deviation.depth > 0) {
    batch_->chords.push_back({span, points_[span.first], points_[span.last], deviation.depth});
  }
}

void Simplifier::split_long_spans() {
  while (!long_spans_.empty()) {
    const Span span = long_spans_.back();
    long_spans_.pop_back();
    settle(span, measure(span));
  }
}

/// Does what `settle` does, for all queued short spans at once and without branches. It writes the results of
/// both outcomes, and moves the end of a list past an entry only if that outcome applies.
void Simplifier::split_short_spans() {
  assert(std::ranges::all_of(short_spans_, [](Span span) { return span.edges() <= longest_scan; }));
  const std::size_t count = short_spans_.size();
  found_.resize(count);
  kernels_->measure_spans(traced_points(), short_spans_.data(), count, tolerance_.units, found_.data());

  next_spans_.clear();
  Span* next = next_spans_.room(2 * count);
  Chord* chord = batch_->chords.room(count);
  Vertex* vertex = batch_->new_vertices.room(count);
  std::uint8_t* const fates = batch_->draft->fates.data();
  const Vertex* const points = points_;
  const Deviation* found = found_.data();
  for (const Span span : short_spans_) {
    const Deviation deviation = *found++;
    const std::uint8_t splits = deviation.strays ? 1 : 0;
    const std::uint32_t index = deviation.farthest;
    assert(span.first < index && index < span.last);
    *vertex = points[index];
    vertex += splits;
    *next = {span.first, index};
    next += splits & (index - span.first > 1 ? 1 : 0);
    *next = {index, span.last};
    next += splits & (span.last - index > 1 ? 1 : 0);
    *chord = {span, points[span.first], points[span.last], deviation.depth};
    chord += (1 - splits) & (deviation.depth > 0 ? 1 : 0);
    fates[index] = splits * kept;
  }
  next_spans_.end_at(next);
  batch_->chords.end_at(chord);
  batch_->new_vertices.end_at(vertex);
  short_spans_.swap(next_spans_);
}

/// The span must have an inner point.
std::uint32_t Simplifier::find_farthest(Span span) const {
  const Vertex from = points_[span.first];
  const Vertex to = points_[span.last];
  const auto scan = [&](std::size_t begin, std::size_t end) {
    return kernels_->farthest_from_chord(traced_points(), static_cast<std::uint32_t>(begin),
                                         static_cast<std::uint32_t>(end), from, to);
  };
  if (span.edges() <= Draft::long_span) return scan(span.first + 1, span.last);
  return static_cast<std::uint32_t>(
      batch_->draft->boxes.farthest(points_, Segment(from, to), span.first + 1, span.last, scan));
}

Deviation Simplifier::measure(Span span) const {
  if (span.edges() > Draft::long_span) {
    const std::uint32_t farthest = find_farthest(span);
    return measure_exactly(points_, &farthest, 1, points_[span.first], points_[span.last], tolerance_.units);
  }
  Deviation deviation{};
  kernels_->measure_spans(traced_points(), &span, 1, tolerance_.units, &deviation);
  return deviation;
}

}  // namespace isohull::detail
