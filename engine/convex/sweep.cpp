#include "convex/sweep.hpp"

#include "geometry/cancellation_scope.hpp"
#include "geometry/predicates.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {

void Sweep::triangulate(Mesh& mesh) {
  list_events(mesh);
  for (std::size_t i = 1; i < events_.size(); ++i) {
    if (events_[i - 1].is_at(events_[i])) part_touching_corners(events_[i - 1], events_[i]);
  }
  pass_events();
}

bool Sweep::triangulate_if_apart(Mesh& mesh) {
  list_events(mesh);
  if (std::ranges::adjacent_find(events_, &Event::is_at) != events_.end()) return false;
  pass_events();
  return true;
}

void Sweep::list_events(Mesh& mesh) {
  mesh_ = &mesh;
  events_.clear();
  for (HalfEdge edge = 0; edge < mesh.half_edge_count(); edge += 2) {
    events_.push_back({Grid::time_of(mesh.origin(edge)), mesh.origin(edge).x, edge});
  }
  sort_items(events_,
             [](const Event& a, const Event& b) { return a.time != b.time ? a.time < b.time : a.x < b.x; });
}

void Sweep::pass_events() {
  line_.start(*mesh_);
  CancellationCountdown countdown;
  for (const Event& event : events_) {
    countdown.step();
    line_.pass(event.corner);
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
  if (Grid::is_earlier(after(second), here)) std::swap(first, second);
}

}  // namespace isohull::detail
