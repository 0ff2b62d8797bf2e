#include "convex/sweep.hpp"

#include "geometry/cancellation_scope.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {
namespace {

/// The sweep line slants at an odd angle. Level rows of vertices are common, and a level line would join them
/// by fans that take a quadratic number of flips to undo.
std::int64_t time_of(Vertex v) { return 987 * std::int64_t{v.y} + 610 * std::int64_t{v.x}; }

bool is_earlier(Vertex a, Vertex b) { return time_of(a) != time_of(b) ? time_of(a) < time_of(b) : a.x < b.x; }

}  // namespace

bool Sweep::LeftToRight::operator()(const Region& region, Vertex vertex) const {
  return turn(region.left_end, region.left_start, vertex) > 0;
}

bool Sweep::LeftToRight::operator()(const Region& a, const Region& b) const {
  return is_earlier(b.left_start, a.left_start) ? !(*this)(b, a.left_start) : (*this)(a, b.left_start);
}

void Sweep::triangulate(Mesh& mesh) {
  mesh_ = &mesh;
  events_.clear();
  for (HalfEdge edge = 0; edge < mesh.half_edge_count(); edge += 2) {
    events_.push_back({time_of(mesh.origin(edge)), mesh.origin(edge).x, edge});
  }
  std::sort(events_.begin(), events_.end(),
            [](const Event& a, const Event& b) { return a.time != b.time ? a.time < b.time : a.x < b.x; });
  for (std::size_t i = 1; i < events_.size(); ++i) {
    if (events_[i - 1].time == events_[i].time && events_[i - 1].x == events_[i].x)
      part_touching_corners(events_[i - 1], events_[i]);
  }
  regions_.clear();
  region_of_.resize(events_.size());
  CancellationCountdown countdown;
  for (const Event& event : events_) {
    countdown.step();
    pass(event.corner);
  }
}

/// Where two solid pixels meet diagonally, two corners lie at one place. This relinks their edges so that
/// each pixel has a convex corner of its own. It also puts first the corner whose edges the sweep has already
/// reached, so that its region ends before the other's starts.
void Sweep::part_touching_corners(Event& first, Event& second) {
  const auto before = [this](const Event& event) { return mesh_->origin(mesh_->prev(event.corner)); };
  const auto after = [this](const Event& event) { return mesh_->target(event.corner); };
  const Vertex here = mesh_->origin(first.corner);
  if (turn(before(first), here, after(first)) < 0) mesh_->trade_incoming_edges(first.corner, second.corner);
  assert(turn(before(first), here, after(first)) > 0 && turn(before(second), here, after(second)) > 0);
  if (is_earlier(after(second), here)) std::swap(first, second);
}

void Sweep::set_right(Regions::iterator region, HalfEdge edge) {
  region->right = edge;
  region_of_[edge / 2] = region;
}

/// Moves the sweep line past one vertex. Diagonals join only vertices that have been passed, so this one
/// still has just the corner of its ring.
void Sweep::pass(HalfEdge corner) {
  const HalfEdge incoming = mesh_->prev(corner);
  const Vertex before = mesh_->origin(incoming);
  const Vertex here = mesh_->origin(corner);
  const Vertex after = mesh_->target(corner);
  const bool ends_right_edge = is_earlier(before, here);
  const bool ends_left_edge = is_earlier(after, here);
  const bool is_convex = turn(before, here, after) > 0;

  if (ends_right_edge && ends_left_edge) {
    const auto left = region_of_[incoming / 2];
    const auto right = region_of_[corner / 2];
    if (!is_convex) {  // Two regions merge.
      clip_backward(corner);
      set_right(left, right->right);
    }
    left->latest = clip_forward(corner);
    regions_.erase(right);
  } else if (ends_right_edge) {
    const auto region = region_of_[incoming / 2];
    clip_backward(corner);
    region->latest = corner;
    set_right(region, corner);
  } else if (ends_left_edge) {
    const auto region = region_of_[incoming / 2] = region_of_[corner / 2];
    region->left_start = here;
    region->left_end = before;
    region->latest = clip_forward(corner);
  } else if (is_convex) {
    const auto region = region_of_[incoming / 2] = regions_.insert({here, before, corner, corner}).first;
    set_right(region, corner);
  } else {
    split_region(incoming, corner);
  }
}

void Sweep::split_region(HalfEdge incoming, HalfEdge outgoing) {
  const Vertex here = mesh_->origin(outgoing);
  const auto beyond = regions_.lower_bound(here);
  const auto left = std::prev(beyond);
  const HalfEdge bridge = mesh_->connect(outgoing, left->latest);
  const auto right = regions_.insert(beyond, {here, mesh_->origin(incoming), 0, clip_forward(bridge)});
  region_of_[incoming / 2] = right;
  set_right(right, left->right);
  clip_backward(outgoing);
  left->latest = outgoing;
  set_right(left, outgoing);
}

/// Cuts off the ears that follow a corner, and returns what is left of the corner.
HalfEdge Sweep::clip_forward(HalfEdge corner) {
  const Vertex here = mesh_->origin(corner);
  while (true) {
    const HalfEdge ear = mesh_->next(corner);
    const HalfEdge far = mesh_->next(ear);
    if (mesh_->next(far) == corner || !is_earlier(mesh_->origin(far), here) ||
        turn(here, mesh_->origin(ear), mesh_->origin(far)) <= 0) {
      return corner;
    }
    corner = mesh_->connect(corner, far);
  }
}

void Sweep::clip_backward(HalfEdge corner) {
  const Vertex here = mesh_->origin(corner);
  while (true) {
    const HalfEdge ear = mesh_->prev(corner);
    const HalfEdge far = mesh_->prev(ear);
    if (!is_earlier(mesh_->origin(far), here) || turn(mesh_->origin(far), mesh_->origin(ear), here) <= 0)
      return;
    mesh_->connect(far, corner);
  }
}

}  // namespace isohull::detail
