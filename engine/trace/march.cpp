#include "trace/march.hpp"

#include <bit>
#include <cstring>

#include "trace/straight_runs.hpp"

namespace isohull::detail {
namespace {

constexpr std::uint32_t followed = 1U << 31;
constexpr std::uint32_t at_seam = 1U << 30;

/// Whether a ring is a hole, given its first passage. In its first cell, a ring passes between the bottom and
/// the right side. A hole leaves by the bottom, and an outer ring by the right.
bool starts_hole(Passage first) { return passage::exit(first) == downward; }

/// Whether most passages go straight through their cells. It looks at only a few of them.
bool are_mostly_straight(std::span<const Passage> passages) {
  constexpr std::size_t worth_asking = 1024;
  constexpr std::size_t asked = 32;
  constexpr std::size_t needed = 28;
  if (passages.size() < worth_asking) return false;
  std::size_t straight = 0;
  for (std::size_t i = 0; i < asked; ++i) {
    const Passage some = passages[i * (passages.size() / asked)];
    straight += passage::entry(some) == passage::exit(some) ? 1 : 0;
  }
  return straight >= needed;
}

/// The point must be there. Looking for it afterwards is quicker than a branch at each step of a walk.
Vertex* find_point(Vertex* points, Vertex wanted) {
  while (std::bit_cast<std::uint64_t>(*points) != std::bit_cast<std::uint64_t>(wanted)) ++points;
  return points;
}

}  // namespace

void Marcher::survey(const Kernels& kernels, const FieldPart& field, SolidRule rule, CellRect cells) {
  survey_.read(kernels, field, rule, cells);
  start(survey_.findings(), field, rule, cells);
}

void Marcher::start(const Findings& findings, const FieldPart& field, SolidRule rule, CellRect cells) {
  findings_ = findings;
  field_ = field;
  rule_ = rule;
  cells_ = cells;
  is_hard_edged_ = findings.is_hard_edged;
}

void Marcher::link(const Kernels& kernels, StraightRuns runs) {
  const std::span<const Passage> passages = findings_.passages;
  assert(passages.size() < at_seam);
  unfollowed_ = passages.size();
  first_passages_.clear();
  shortens_runs_ = runs == StraightRuns::may_be_shortened && is_hard_edged() && are_mostly_straight(passages);
  exit_counts_ = {};
  for (Buffer<std::uint32_t>& list : entrances_) list.clear();
  if (passages.empty()) return;

  const std::size_t room = passages.size() + list_slack;
  next_.resize(room);
  for (Buffer<std::uint32_t>& list : upright_lists_) list.resize(room);
  UprightMoves ends{upright_lists_[0].data(), upright_lists_[1].data(), upright_lists_[2].data(),
                    upright_lists_[3].data()};
  kernels.link_sideways(passages.data(), passages.size(), next_.data(), ends);
  link_upright(ends);
  if (cells_.left >= 0 || cells_.right < field_.width) find_side_seams();
}

/// Links the passages that go up or down. Apart from those that cross the top and bottom seams, the k-th that
/// leaves a cell one way leads to the k-th that enters a cell that way.
void Marcher::link_upright(const UprightMoves& ends) {
  using List = std::span<const std::uint32_t>;
  List leaving_down(upright_lists_[0].data(), ends.leaving_down);
  List entering_down(upright_lists_[1].data(), ends.entering_down);
  List leaving_up(upright_lists_[2].data(), ends.leaving_up);
  List entering_up(upright_lists_[3].data(), ends.entering_up);

  const Passage* passages = findings_.passages.data();
  const auto take_top_row = [&](List& list) {
    std::size_t count = 0;
    while (count < list.size() && passage::row(passages[list[count]]) == 0) ++count;
    return std::exchange(list, list.subspan(count)).first(count);
  };
  entrances_[downward].append(take_top_row(entering_down));
  for (const std::uint32_t index : take_top_row(leaving_up)) leave_by_seam(index, upward);

  assert(leaving_down.size() >= entering_down.size() && entering_up.size() >= leaving_up.size());
  std::uint32_t* next = next_.data();
  for (std::size_t k = 0; k < entering_down.size(); ++k) next[leaving_down[k]] = entering_down[k];
  for (std::size_t k = 0; k < leaving_up.size(); ++k) next[leaving_up[k]] = entering_up[k];

  entrances_[upward].append(entering_up.subspan(leaving_up.size()));
  for (const std::uint32_t index : leaving_down.subspan(entering_down.size())) leave_by_seam(index, downward);
}

void Marcher::find_side_seams() {
  const std::uint32_t leftmost = findings_.column_at(cells_.left);
  const std::uint32_t rightmost = findings_.column_at(cells_.right - 1);
  const std::uint32_t inner_columns = std::max(rightmost - leftmost, 1U) - 1;
  const std::span<const Passage> passages = findings_.passages;
  for (std::uint32_t index = 0; index < passages.size(); ++index) {
    const Passage some = passages[index];
    // One unsigned comparison passes over all that lie between the two seams.
    if (passage::column(some) - (leftmost + 1) < inner_columns) continue;
    if (passage::column(some) == leftmost) {
      if (passage::entry(some) == rightward) entrances_[rightward].push_back(index);
      if (passage::exit(some) == leftward) leave_by_seam(index, leftward);
    }
    if (passage::column(some) == rightmost) {
      if (passage::entry(some) == leftward) entrances_[leftward].push_back(index);
      if (passage::exit(some) == rightward) leave_by_seam(index, rightward);
    }
  }
}

void Marcher::leave_by_seam(std::uint32_t index, Heading heading) {
  next_[index] = at_seam | exit_counts_[heading]++;
}

/// The vertex by which a passage enters its cell. That is usually the exit of the passage before, but at a
/// seam that passage is in another tile, so this works it out from the samples.
Vertex Marcher::entrance_of(Passage entering) const {
  const Heading heading = passage::entry(entering);
  const int x = findings_.x_of(entering) + (heading == leftward ? 1 : 0);
  const int y = cells_.top + static_cast<int>(passage::row(entering)) + (heading == upward ? 1 : 0);
  const Vertex along{heading % 2, 1 - heading % 2};
  const auto sample = [this](int column, int row) {
    return sample_at(field_.samples, column - field_.left, row - field_.top);
  };
  const int offset = rule_.crossing_offset(sample(x, y), sample(x + along.x, y + along.y));
  return {sample_centre(x) + along.x * offset, sample_centre(y) + along.y * offset};
}

/// Follows the links from a passage, and writes the vertex at which each passage leaves its cell. A ring ends
/// when it is back at `start`, and a fragment when it reaches a seam.
template <bool IsRing>
Marcher::Walk Marcher::walk(std::uint32_t start, Vertex* out) {
  std::uint32_t* const next = next_.data();
  const Vertex* const exits = findings_.exits;
  const std::uint32_t label = followed | static_cast<std::uint32_t>(first_passages_.size());
  Walk walk{out, {}, start, start};
  std::uint64_t lowest_key = ~std::uint64_t{0};
  std::uint32_t index = start;
  do {
    const auto key = std::bit_cast<std::uint64_t>(exits[index]);
    lowest_key = std::min(lowest_key, key);
    *walk.end++ = std::bit_cast<Vertex>(key);
    if constexpr (!IsRing) walk.first_passage = std::min(walk.first_passage, index);
    walk.last_passage = index;
    index = std::exchange(next[index], label);
    assert((index & followed) == 0);
  } while (IsRing ? index != start : index < at_seam);
  walk.lowest = std::bit_cast<Vertex>(lowest_key);
  walk.exit_rank = index & (at_seam - 1);
  unfollowed_ -= static_cast<std::size_t>(walk.end - out);
  return walk;
}

void Marcher::follow_fragments(Outlines& out, TileTrace& trace, FragmentUse use) {
  trace.fragments.clear();
  out.has_long_edges |= shortens_runs_;
  const std::span<const Passage> passages = findings_.passages;
  for (const Heading heading : {rightward, downward, leftward, upward}) {
    for (const std::uint32_t start : entrances_[heading]) {
      Vertex* const first = out.points.room(unfollowed_ + 1);
      *first = entrance_of(passages[start]);
      is_hard_edged_ &= is_midpoint(*first);
      Walk found = walk<false>(start, first + 1);
      if (shortens_runs_ && use == FragmentUse::stitched) {
        found.end = shorten_straight_runs(first + 1, found.end);
        found.lowest = *std::ranges::min_element(first + 1, found.end, {}, scan_key);
      }
      out.points.end_at(found.end);
      out.end_path();
      first_passages_.push_back(found.first_passage);

      // Only stitching asks for the smallest vertex.
      const bool seeks_lowest = use == FragmentUse::stitched && scan_key(found.lowest) < scan_key(*first);
      const Vertex* lowest = seeks_lowest ? find_point(first, found.lowest) : first;
      const Passage top = passages[found.first_passage];
      const Vertex cell_from_outside{findings_.x_of(top) + 1,
                                     cells_.top + static_cast<int>(passage::row(top)) + 1};
      trace.fragments.push_back({.lowest = scan_key(*lowest),
                                 .first_cell = scan_key(cell_from_outside),
                                 .lowest_offset = static_cast<std::uint32_t>(lowest - first),
                                 .exit_rank = found.exit_rank,
                                 .exit = passage::exit(passages[found.last_passage])});
    }
    trace.first_with_heading[heading + 1U] = static_cast<std::uint32_t>(trace.fragments.size());
  }
}

/// Passages are listed row by row, so the first that has not been followed is in the first cell of a ring.
/// Following starts with the vertex on that cell's right side, which in a black-and-white image is the ring's
/// smallest. If another turns out to be smaller, the ring is rotated.
void Marcher::follow_rings(Outlines& out) {
  constexpr std::size_t shortest_ring = 4;
  Vertex* first = out.points.room(unfollowed_ + unfollowed_ / shortest_ring);
  out.has_long_edges |= shortens_runs_;
  const std::uint32_t* next = next_.data();
  for (std::uint32_t index = 0; unfollowed_ > 0; ++index) {
    while ((next[index] & followed) != 0) ++index;
    const Walk found = walk<true>(starts_hole(findings_.passages[index]) ? index + 1 : index, first);
    if (found.lowest != *first) start_ring_at(first, find_point(first, found.lowest), found.end);
    Vertex* const last = shortens_runs_ ? shorten_straight_runs(first, found.end) : found.end;
    *last = *first;
    first = last + 1;
    out.points.end_at(first);
    out.end_path();
    first_passages_.push_back(index);
  }
}

/// std::rotate, which moves one vertex at a time, takes several times as long.
void Marcher::start_ring_at(Vertex* first, Vertex* lowest, Vertex* end) {
  ring_start_.clear();
  ring_start_.append({first, lowest});
  std::ranges::copy(ring_start_, std::copy(lowest, end, first));
}

std::uint32_t Marcher::path_of(std::size_t index) const {
  assert((next_[index] & followed) != 0);
  return next_[index] & ~followed;
}

/// Passages are listed row by row, so the nearest outline to the left of a cell is the passage before it in
/// the list, if that is in the same row.
void Marcher::look_left(TileTrace& trace) const {
  const std::span<const Passage> passages = findings_.passages;
  trace.left_views.resize(first_passages_.size());
  for (std::size_t path = 0; path < first_passages_.size(); ++path) {
    const std::uint32_t index = first_passages_[path];
    const std::uint32_t row = passage::row(passages[index]);
    const bool sees_path = index > 0 && passage::row(passages[index - 1]) == row;
    trace.left_views[path] = {(sees_path ? path_of(index - 1) : row) & (at_seam - 1), sees_path,
                              starts_hole(passages[index])};
  }

  if (cells_.right == field_.width) return;
  trace.rightmost_paths.assign(static_cast<std::size_t>(cells_.bottom - cells_.top), TileTrace::no_path);
  for (std::size_t index = 0; index < passages.size(); ++index) {
    trace.rightmost_paths[passage::row(passages[index])] = path_of(index);
  }
}

}  // namespace isohull::detail
