#include "simplify/douglas_peucker.hpp"

#include <array>
#include <cmath>

#include "simplify/floors.hpp"

namespace isohull {
namespace {

Chord make_chord(const Vertex* points, Span span, const Farthest& farthest) {
  const Vertex from = points[span.first];
  const Vertex to = points[span.last];
  const float depth =
      std::sqrt(static_cast<float>(farthest.remoteness) / static_cast<float>(squared_distance(from, to)));
  constexpr float rounded_up = 1 + 0x1p-20F;
  return {span, from, to, farthest.index, static_cast<std::uint32_t>(depth * rounded_up) + 2, 0};
}

}  // namespace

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
  const Outlines& traced = batch_->draft->traced;
  floors_.clear();
  if (path.edges() > 2 * shortest_floor || !traced.is_ring(path)) {
    find_floors(traced, path, path.first, path.last, floors_);
  }
  plan(path, floors_);
}

void Simplifier::plan(Span path, std::span<const Span> floors) {
  const bool is_ring = points_[path.first] == points_[path.last];
  batch_->keep(path.first);
  if (is_ring && floors.empty()) {
    if (path.edges() <= Draft::long_span) return short_rings_.push_back(path);
    const std::uint32_t opposite = find_farthest(path).index;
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
  if (!is_ring) batch_->keep(path.last);
  if (!is_ring && floors.empty() && are_on_one_seam(points_[path.first], points_[path.last])) {
    return split(path, find_farthest(path).index);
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

void Simplifier::split(Span span, std::uint32_t index) {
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

/// Splits each queued ring at the point farthest from its first, and then takes the first step on its halves.
void Simplifier::open_rings() {
  const std::size_t rings = short_rings_.size();
  found_.resize(2 * rings);
  kernels_->farthest_in_spans(points_, short_rings_.data(), rings, found_.data());
  next_spans_.resize(2 * rings);
  for (std::size_t i = 0; i < rings; ++i) {
    batch_->keep(found_[i].index);
    next_spans_[2 * i] = {short_rings_[i].first, found_[i].index};
    next_spans_[2 * i + 1] = {found_[i].index, short_rings_[i].last};
  }
  short_rings_.clear();
  kernels_->farthest_in_spans(points_, next_spans_.data(), 2 * rings, found_.data());
  for (std::size_t i = 0; i < 2 * rings; i += 2) {
    settle_halves(next_spans_[i], found_[i], next_spans_[i + 1], found_[i + 1]);
  }

  for (std::size_t i = 0; i < halves_.size(); i += 2) {
    settle_halves(halves_[i], find_farthest(halves_[i]), halves_[i + 1], find_farthest(halves_[i + 1]));
  }
  halves_.clear();
}

void Simplifier::settle_halves(Span out, const Farthest& on_way_out, Span back, const Farthest& on_way_back) {
  if (strays(out, on_way_out) || strays(back, on_way_back)) {
    settle(out, on_way_out);
    settle(back, on_way_back);
  } else {
    keep_whole(out);
    keep_whole(back);
  }
}

void Simplifier::keep_whole(Span span) {
  for (std::uint32_t index = span.first + 1; index < span.last; ++index) {
    if (turn(points_[index - 1], points_[index], points_[index + 1]) != 0) batch_->keep(index);
  }
}

inline void Simplifier::settle(Span span, const Farthest& farthest) {
  if (strays(span, farthest)) {
    split(span, farthest.index);
  } else if (farthest.remoteness > 0) {
    batch_->chords.push_back(make_chord(points_, span, farthest));
  }
}

void Simplifier::split_long_spans() {
  while (!long_spans_.empty()) {
    const Span span = long_spans_.back();
    long_spans_.pop_back();
    settle(span, find_farthest(span));
  }
}

/// `settle` for one generation of spans. Every outcome is written, and then counted or overwritten.
void Simplifier::split_short_spans() {
  const std::size_t count = short_spans_.size();
  found_.resize(count);
  kernels_->farthest_in_spans(points_, short_spans_.data(), count, found_.data());

  next_spans_.clear();
  Span* next = next_spans_.room(2 * count);
  Chord* chord = batch_->chords.room(count);
  Vertex* vertex = batch_->new_vertices.room(count);
  std::uint8_t* kept = batch_->draft->kept.data();
  for (std::size_t i = 0; i < count; ++i) {
    const Span span = short_spans_[i];
    const Farthest found = found_[i];
    const std::uint32_t index = found.index;
    const std::uint8_t splits = strays(span, found) ? 1 : 0;
    *vertex = points_[index];
    vertex += splits;
    *next = {span.first, index};
    next += splits & (index - span.first > 1 ? 1 : 0);
    *next = {index, span.last};
    next += splits & (span.last - index > 1 ? 1 : 0);
    *chord = make_chord(points_, span, found);
    chord += (1 - splits) & (found.remoteness > 0 ? 1 : 0);
    kept[index] = splits;
  }
  next_spans_.end_at(next);
  batch_->chords.end_at(chord);
  batch_->new_vertices.end_at(vertex);
  short_spans_.swap(next_spans_);
}

Farthest Simplifier::find_farthest(Span span) const {
  if (span.edges() < 2) return {0, span.first};
  const Vertex from = points_[span.first];
  const Vertex to = points_[span.last];
  const auto scan = [&](std::size_t begin, std::size_t end) {
    return kernels_->farthest_from_chord(points_, static_cast<std::uint32_t>(begin),
                                         static_cast<std::uint32_t>(end), from, to);
  };
  if (span.edges() <= Draft::long_span) return scan(span.first + 1, span.last);
  const Segment chord(from, to);
  const std::size_t index = batch_->draft->boxes.farthest(
      points_, chord, span.first + 1, span.last,
      [&](std::size_t begin, std::size_t end) { return scan(begin, end).index; });
  return {static_cast<double>(chord.remoteness(points_[index])), static_cast<std::uint32_t>(index)};
}

inline bool Simplifier::strays(Span span, const Farthest& farthest) const {
  const std::int64_t length = squared_distance(points_[span.first], points_[span.last]);
  const std::int64_t allowed = tolerance_.units * tolerance_.units;
  // Rounding keeps order, so against an exact remoteness the rounded limit decides correctly.
  const double limit = static_cast<double>(allowed) * static_cast<double>(length);
  const double doubt = farthest.remoteness * (2 * remoteness_error);
  if (limit >= exact_remoteness / 2 && std::abs(farthest.remoteness - limit) <= doubt) [[unlikely]] {
    const Segment chord(points_[span.first], points_[span.last]);
    return chord.remoteness(points_[farthest.index]) > Int128{allowed} * length;
  }
  return farthest.remoteness > limit;
}

}  // namespace isohull
