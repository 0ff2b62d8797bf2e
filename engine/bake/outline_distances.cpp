#include "bake/outline_distances.hpp"

#include <cmath>

#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

constexpr std::array<Vertex, 4> corner_ways{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
/// A run of this many px is surely a side, and not a step of a slope or a curve.
constexpr int surely_a_side = 3;

constexpr std::int32_t centre_of_sample(int index) { return index * units_per_pixel + half_pixel; }

Vertex mirrored(Vertex point, Vertex mirror) { return {point.x * mirror.x, point.y * mirror.y}; }

/// A cell, by its line and its place along that.
Vertex on_line(int line, int along, bool on_rows) {
  return on_rows ? Vertex{along, line} : Vertex{line, along};
}

}  // namespace

int OutlineDistances::reach_of(double grow) {
  constexpr int read_beside_outlines = 2;
  return static_cast<int>(std::ceil(std::abs(grow))) + read_beside_outlines + surely_a_side;
}

bool OutlineDistances::measure(const Request& request, Rect block) {
  request_ = &request;
  const Rect field{0, 0, request.field.width(), request.field.height()};
  window_ = common_part(widened(block, reach_of(request.options.grow)), widened(field, 1));
  block_ = {block.x - window_.x, block.y - window_.y, block.width, block.height};
  if (!read_window()) return false;

  nearest_.assign(index_in_block(0, block.height), {INT64_MAX, 0});
  for (Buffer<Corner>& corners : corners_) corners.clear();
  for (const bool on_rows : {true, false}) {
    list_crossings(on_rows);
    spread_crossings(on_rows);
  }
  for (std::size_t way = 0; way < corner_ways.size(); ++way) spread_corners(corners_[way], corner_ways[way]);
  return true;
}

/// Whether the outline passes through the window.
bool OutlineDistances::read_window() {
  const Request& request = *request_;
  samples_.assign(index_in_window({0, window_.height}), NAN);
  is_solid_.assign(samples_.size(), 0);
  const Rect inside = common_part(window_, {0, 0, request.field.width(), request.field.height()});
  if (inside.width == 0) return false;
  const FieldPart part = request.samples_of({.left = inside.x,
                                             .top = inside.y,
                                             .right = inside.x + inside.width - 1,
                                             .bottom = inside.y + inside.height - 1},
                                            drawn_);
  std::size_t solid_count = 0;
  for (int y = inside.y; y < inside.y + inside.height; ++y) {
    std::size_t index = index_in_window({inside.x - window_.x, y - window_.y});
    for (int x = inside.x; x < inside.x + inside.width; ++x, ++index) {
      const double sample = sample_at(part.samples, x - part.left, y - part.top);
      samples_[index] = static_cast<float>(sample);
      is_solid_[index] = request.rule.is_solid(sample) ? 1 : 0;
      solid_count += is_solid_[index];
    }
  }
  return solid_count > 0 && solid_count < samples_.size();
}

bool OutlineDistances::is_in_window(Cell cell) const {
  return cell.x >= 0 && cell.y >= 0 && cell.x < window_.width && cell.y < window_.height;
}

std::size_t OutlineDistances::index_in_window(Cell cell) const {
  return static_cast<std::size_t>(std::ptrdiff_t{cell.y} * window_.width + cell.x);
}

std::size_t OutlineDistances::index_in_block(int x, int y) const {
  return static_cast<std::size_t>(std::ptrdiff_t{y} * block_.width + x);
}

std::uint8_t OutlineDistances::material_between(Cell cell, Cell other) const {
  if (!request_->options.with_materials) return 0;
  const Cell solid = is_solid_at(cell) ? cell : other;
  return request_->materials.at(window_.x + solid.x, window_.y + solid.y);
}

/// Where the outline passes between a sample and its neighbour, along the axis of the step.
std::int32_t OutlineDistances::crossing_beyond(Cell cell, Cell step) const {
  const bool is_forward = step.x + step.y > 0;
  const Cell first = is_forward ? cell : cell + step;
  const Cell second = is_forward ? cell + step : cell;
  const std::int32_t start = centre_of_sample(step.x != 0 ? first.x : first.y);
  if (request_->options.outline == OutlineStyle::blocky || !is_in_window(first) || !is_in_window(second))
    return start + half_pixel;
  return start +
         request_->rule.crossing_offset(samples_[index_in_window(first)], samples_[index_in_window(second)]);
}

void OutlineDistances::offer(Cell cell, std::int64_t squared_distance, std::uint8_t material) {
  Nearest& nearest = nearest_[index_in_block(cell.x - block_.x, cell.y - block_.y)];
  if (squared_distance < nearest.squared_distance) nearest = {squared_distance, material};
}

void OutlineDistances::list_crossings(bool on_rows) {
  crossings_.clear();
  line_ends_.clear();
  cursors_.clear();
  const Cell step = on_line(0, 1, on_rows);
  const auto [length, lines] = on_line(window_.height, window_.width, on_rows);
  const bool finds_corners = on_rows && request_->options.outline != OutlineStyle::smooth;
  for (int line = 0; line < lines; ++line) {
    cursors_.push_back(crossings_.size());
    for (int along = 0; along + 1 < length; ++along) {
      const Cell cell = on_line(line, along, on_rows);
      if (is_solid_[index_in_window(cell)] == is_solid_[index_in_window(cell + step)]) continue;
      crossings_.push_back({crossing_beyond(cell, step), material_between(cell, cell + step)});
      if (!finds_corners) continue;
      const bool points_right = is_growing_side(cell);
      add_corners(points_right ? cell : cell + step, points_right ? 1 : -1);
    }
    line_ends_.push_back(crossings_.size());
  }
}

/// From each line's crossing that is nearest to `place`, which never goes back.
void OutlineDistances::find_envelope(std::int64_t place) {
  const auto gap_to = [&](std::size_t crossing) { return std::abs(crossings_[crossing].along - place); };
  const auto is_hidden = [](const Parabola& before, const Parabola& middle, const Parabola& after) {
    return (middle.at(0) - before.at(0)) * ((after.centre - middle.centre) / units_per_pixel) >=
           (after.at(0) - middle.at(0)) * ((middle.centre - before.centre) / units_per_pixel);
  };
  const std::int64_t farthest = std::int64_t{reach_of(request_->options.grow)} * units_per_pixel;
  envelope_.clear();
  for (std::size_t line = 0; line < line_ends_.size(); ++line) {
    std::size_t& cursor = cursors_[line];
    if (cursor == line_ends_[line]) continue;
    while (cursor + 1 < line_ends_[line] && gap_to(cursor + 1) <= gap_to(cursor)) ++cursor;
    const std::int64_t gap = gap_to(cursor);
    if (gap > farthest) continue;
    const Parabola parabola{centre_of_sample(static_cast<int>(line)), gap * gap, crossings_[cursor].material};
    while (envelope_.size() > 1 && is_hidden(envelope_[envelope_.size() - 2], envelope_.back(), parabola))
      envelope_.pop_back();
    envelope_.push_back(parabola);
  }
}

void OutlineDistances::spread_crossings(bool on_rows) {
  const auto [first_along, first_line] = on_line(block_.y, block_.x, on_rows);
  const auto [length, lines] = on_line(block_.height, block_.width, on_rows);
  for (int along = first_along; along < first_along + length; ++along) {
    find_envelope(centre_of_sample(along));
    if (envelope_.empty()) continue;
    const Parabola* lowest = envelope_.begin();
    for (int line = first_line; line < first_line + lines; ++line) {
      const std::int64_t place = centre_of_sample(line);
      while (lowest + 1 != envelope_.end() && lowest[1].at(place) <= lowest->at(place)) ++lowest;
      offer(on_line(line, along, on_rows), lowest->at(place), lowest->material);
    }
  }
}

/// How many px the outline runs straight from a corner, up to `surely_a_side`. A run that ends in another
/// such corner is a side however short it is.
int OutlineDistances::run_behind(Cell cell, Cell outwards, Cell back) const {
  const std::int32_t crossing = crossing_beyond(cell, outwards);
  for (int length = 1; length < surely_a_side; ++length) {
    cell = cell + back;
    if (is_growing_side(cell + outwards)) return length;
    if (!is_growing_side(cell)) break;
    if (crossing_beyond(cell, outwards) != crossing) return length;
  }
  return surely_a_side;
}

/// The outline passes between the sample and its neighbour on that side.
void OutlineDistances::add_corners(Cell cell, int sideways) {
  for (std::size_t way = 0; way < corner_ways.size(); ++way) {
    const Cell mirror = corner_ways[way];
    const Cell across{mirror.x, 0};
    const Cell upright{0, mirror.y};
    if (mirror.x != sideways || is_growing_side(cell + upright)) continue;
    if (request_->options.outline == OutlineStyle::sharp) {
      const int level_run = run_behind(cell, upright, Cell{} - across);
      const int upright_run = run_behind(cell, across, Cell{} - upright);
      if (std::min(level_run, upright_run) == 1 || std::max(level_run, upright_run) < surely_a_side) continue;
    }
    const Vertex point{crossing_beyond(cell, across), crossing_beyond(cell, upright)};
    corners_[way].push_back(
        {mirrored(cell + mirror, mirror), mirrored(point, mirror), material_between(cell, cell + across)});
  }
}

/// Each sample takes the best corner of its own and of the three samples before it.
void OutlineDistances::spread_corners(Buffer<Corner>& corners, Cell mirror) {
  const Cell one = mirrored({block_.x, block_.y}, mirror);
  const Cell other = mirrored({block_.x + block_.width - 1, block_.y + block_.height - 1}, mirror);
  const Cell first{std::min(one.x, other.x), std::min(one.y, other.y)};
  const Cell last{std::max(one.x, other.x), std::max(one.y, other.y)};
  corners.end_at(std::remove_if(corners.begin(), corners.end(), [&](const Corner& corner) {
    return corner.first.x > last.x || corner.first.y > last.y;
  }));
  if (corners.empty()) return;
  sort_items(corners, {}, [](const Corner& corner) { return std::pair(corner.first.y, corner.first.x); });
  const int left = std::ranges::min(corners, {}, [](const Corner& corner) { return corner.first.x; }).first.x;

  owners_.assign(static_cast<std::size_t>(last.x - left) + 1, nullptr);
  const Corner* next = corners.begin();
  for (Cell cell = next->first; cell.y <= last.y; ++cell.y) {
    const Corner* beside = nullptr;
    const Corner* diagonal = nullptr;
    for (cell.x = left; cell.x <= last.x; ++cell.x) {
      const Cell sample = mirrored(cell, mirror);
      const Vertex centre = mirrored({centre_of_sample(sample.x), centre_of_sample(sample.y)}, mirror);
      const Corner*& owner = owners_[static_cast<std::size_t>(cell.x - left)];
      const Corner* const own = next != corners.end() && next->first == cell ? next++ : nullptr;
      const std::array candidates{own, diagonal, beside, owner};
      diagonal = owner;
      std::int64_t least = INT64_MAX;
      for (const Corner* corner : candidates) {
        if (corner == nullptr) continue;
        const std::int64_t distance = std::max(centre.x - corner->point.x, centre.y - corner->point.y);
        if (distance >= least) continue;
        least = distance;
        owner = corner;
      }
      beside = owner;
      if (owner != nullptr && cell.x >= first.x && cell.y >= first.y && !is_growing_side(sample))
        offer(sample, least * least, owner->material);
    }
  }
}

}  // namespace isohull::detail
