#include "simplify/best_vertices.hpp"

#include <limits>
#include <queue>

#include "geometry/predicates.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

constexpr double no_limit = std::numeric_limits<double>::infinity();
/// The search goes on only while it could bring the error down to this share of the best so far.
constexpr double worthwhile_share = 0.97;
/// Errors are squared distances in the units of vertices, so one under this is too small to matter.
constexpr double least_error = 1;

}  // namespace

std::span<const std::uint32_t> VertexChooser::choose(std::span<const Vertex> ring, std::uint32_t count) {
  assert(count >= 3 && count < ring.size());
  size_ = static_cast<std::uint32_t>(ring.size());
  count_ = count;
  points_.clear();
  for (int lap = 0; lap < 3; ++lap) points_.append(ring);

  best_.clear();
  for (std::uint64_t vertex = 0; vertex < count; ++vertex)
    best_.push_back(static_cast<std::uint32_t>(vertex * size_ / count));
  best_error_ = 0;
  for (std::size_t chord = 0; chord < count; ++chord)
    best_error_ = std::max(best_error_, error_of(best_[chord], chord_end(chord)));

  // A poor starting point costs one extra chord at most, which matters little on a long ring. So long rings
  // try fewer.
  constexpr std::uint32_t most_starts = 32;
  constexpr std::uint32_t vertices_to_visit = 1 << 15;
  const std::uint32_t starts = std::clamp(vertices_to_visit / size_, 1U, std::min(size_, most_starts));
  for (std::uint32_t start = 0; start < starts; ++start) try_start(start * size_ / starts);
  for (std::uint32_t start = 0; start < std::min(starts, count) && starts < size_; ++start)
    try_start(best_[best_.size() / 2] % size_);

  use_spare_vertices();
  for (std::size_t vertex = best_.size(); vertex > 1; --vertex) settle(vertex - 1);
  return best_;
}

/// It stops at the first point whose error is over `enough`.
VertexChooser::Farthest VertexChooser::farthest(std::uint32_t from, std::uint32_t to, double enough) const {
  const Vertex axis = points_[to] - points_[from];
  const std::int64_t length = dot(axis, axis);
  const double scale = 1 / static_cast<double>(length);
  Farthest found{0, from + 1};
  for (std::uint32_t index = from + 1; index < to && found.error <= enough; ++index) {
    const Vertex offset = points_[index] - points_[from];
    const std::int64_t along = dot(axis, offset);
    const auto across = static_cast<double>(cross(axis, offset));
    const auto beyond = static_cast<double>(along - std::clamp<std::int64_t>(along, 0, length));
    const double error = (across * across + beyond * beyond) * scale;
    if (error > found.error) found = {error, index};
  }
  return found;
}

double VertexChooser::error_of(std::uint32_t from, std::uint32_t to) const {
  return farthest(from, to, no_limit).error;
}

/// Finds how far a chord from `from` can go within the tolerance, up to `limit`. It doubles its step until a
/// chord does not fit, and then halves it.
std::uint32_t VertexChooser::reach(std::uint32_t from, std::uint32_t limit, double tolerance) const {
  const auto fits = [&](std::uint32_t to) { return farthest(from, to, tolerance).error <= tolerance; };
  if (fits(limit)) return limit;
  std::uint32_t end = from + 1;
  std::uint32_t step = 1;
  for (; end + step < limit && fits(end + step); step *= 2) end += step;
  for (step /= 2; step > 0; step /= 2) {
    if (end + step < limit && fits(end + step)) end += step;
  }
  return end;
}

/// Goes round the ring with the longest chords that the tolerance allows. If that takes few enough vertices,
/// they become the best so far, and it returns true.
bool VertexChooser::walk(std::uint32_t start, double tolerance) {
  trial_.clear();
  double error = 0;
  for (std::uint32_t from = start; from < start + size_;) {
    if (trial_.size() == count_) return false;
    trial_.push_back(from);
    const std::uint32_t to = reach(from, std::min(start + size_, from + size_ - 1), tolerance);
    error = std::max(error, error_of(std::exchange(from, to), to));
  }
  best_.swap(trial_);
  best_error_ = error;
  return true;
}

void VertexChooser::try_start(std::uint32_t start) {
  if (best_error_ < least_error || !walk(start, best_error_ * worthwhile_share)) return;
  for (double too_low = 0; best_error_ >= least_error && too_low < best_error_ * worthwhile_share;) {
    const double tolerance = (too_low + best_error_) / 2;
    if (!walk(start, tolerance)) too_low = tolerance;
  }
}

std::uint32_t VertexChooser::chord_end(std::size_t chord) const {
  return chord + 1 < best_.size() ? best_[chord + 1] : best_[0] + size_;
}

/// Adds vertices until there are as many as were asked for. Each splits the chord that then has the greatest
/// error.
void VertexChooser::use_spare_vertices() {
  struct Split {
    double error;
    std::uint32_t from;
    std::uint32_t at;
    std::uint32_t to;

    auto operator<=>(const Split&) const = default;
  };
  if (best_.size() == count_) return;
  std::priority_queue<Split> splits;
  const auto offer = [&](std::uint32_t from, std::uint32_t to) {
    if (to - from < 2) return;
    const Farthest found = farthest(from, to, no_limit);
    splits.push({found.error, from, found.index, to});
  };
  for (std::size_t chord = 0; chord < best_.size(); ++chord) offer(best_[chord], chord_end(chord));
  while (best_.size() < count_) {
    const Split split = splits.top();
    splits.pop();
    best_.push_back(split.at);
    offer(split.from, split.at);
    offer(split.at, split.to);
  }
  sort_items(best_);
}

/// A walk makes each chord as long as it can, so its vertices lie a little past the ring's real corners. This
/// moves one back for as long as that reduces the error.
void VertexChooser::settle(std::size_t vertex) {
  constexpr int most_steps = 32;
  const auto error_at = [&](std::uint32_t index) {
    return std::max(error_of(best_[vertex - 1], index), error_of(index, chord_end(vertex)));
  };
  double error = error_at(best_[vertex]);
  for (int step = 0; step < most_steps && best_[vertex] - 1 > best_[vertex - 1]; ++step) {
    const double lesser = error_at(best_[vertex] - 1);
    if (lesser >= error) return;
    error = lesser;
    --best_[vertex];
  }
}

}  // namespace isohull::detail
