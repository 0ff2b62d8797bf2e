#include "points/boundary.hpp"

#include <deque>
#include <map>
#include <set>

#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

class BoundarySweep {
 public:
  BoundarySweep(std::span<const FreeEdge> edges, SolidSide side) : sign_(side == SolidSide::left ? 1 : 0) {
    for (const auto& [from, to] : edges) {
      const bool runs_right = LeftFirst()(from, to);
      events_[runs_right ? from : to].push_back({runs_right ? to : from, runs_right ? 1 : -1});
      events_.try_emplace(runs_right ? to : from);
    }
  }

  Boundary run() {
    for (auto& [here, starts] : events_) {
      pass(here, std::move(starts));
      if (found_.crossing || found_.misplaced) return found_;
    }
    list_walks();
    return std::move(found_);
  }

 private:
  /// Edges from an event's point to a later one. Those that run the other way count as negative.
  struct Start {
    Point end;
    int count;
  };
  struct Edge : SweptEdge {
    Edge* next = nullptr;
    /// An edge of the same part, as in union-find. Null for the part's leader.
    Edge* leader = nullptr;
  };
  using Line = std::set<Edge*, LowerFirst>;

  void pass(Point here, std::vector<Start> starts) {
    // Anticlockwise round the point: first those that start, from the lowest, and then those that end.
    std::vector<Edge*> ending;
    auto above = line_.lower_bound(here);
    for (; above != line_.end() && (*above)->side_of(here) == 0; above = line_.erase(above)) {
      Edge& edge = **above;
      if (edge.right != here) starts.push_back({edge.right, edge.runs_right ? sign_ : -sign_});
      edge.right = here;
      ending.push_back(&edge);
    }
    Edge* below = above != line_.begin() ? *std::prev(above) : nullptr;
    std::vector<Edge*> around;
    for (const Start& start : without_overlaps(here, std::move(starts))) {
      Edge& edge = add_edge(here, start, below);
      line_.insert(above, &edge);
      around.push_back(&edge);
      below = &edge;
    }
    if (above != line_.end()) check_crossing(below, **above);
    around.insert(around.end(), ending.rbegin(), ending.rend());
    link(here, around);
  }

  /// From the lowest. Of edges that run together only the shortest start here, and the rest of each is left
  /// for later.
  std::vector<Start> without_overlaps(Point here, std::vector<Start> starts) {
    const auto side_of = [here](const Start& a, const Start& b) {
      return a.end == b.end ? 0 : orientation(here, a.end, b.end);
    };
    sort_stably(starts, [&](const Start& a, const Start& b) {
      const int side = side_of(a, b);
      return side != 0 ? side > 0 : LeftFirst()(b.end, a.end);
    });
    std::vector<Start> apart;
    for (const Start& start : starts) {
      if (apart.empty() || side_of(apart.back(), start) != 0) {
        apart.push_back(start);
        continue;
      }
      Start& longer = apart.back();
      if (longer.end != start.end && longer.count != 0) events_[start.end].push_back(longer);
      longer = {start.end, longer.count + start.count};
    }
    std::erase_if(apart, [](const Start& start) { return start.count == 0; });
    return apart;
  }

  Edge& add_edge(Point here, Start start, Edge* below) {
    if (sign_ == 0) sign_ = start.count > 0 ? 1 : -1;
    Edge& edge = edges_.emplace_back(Edge{{here, start.end, start.count * sign_ > 0}});
    const bool is_solid_below = below != nullptr && below->runs_right;
    if (std::abs(start.count) != 1 || is_solid_below == edge.runs_right) found_.misplaced = here;
    if (is_solid_below) unite(*below, edge);
    check_crossing(below, edge);
    return edge;
  }

  void check_crossing(const Edge* lower, const Edge& upper) {
    if (lower != nullptr && !found_.crossing) found_.crossing = crossing_of(*lower, upper);
  }

  /// A wedge of solid runs anticlockwise from an edge that leaves to one that arrives.
  static void link(Point here, std::span<Edge* const> around) {
    for (std::size_t index = 0; index < around.size(); ++index) {
      Edge& edge = *around[index];
      if (edge.runs_right == (edge.left == here)) continue;
      edge.next = around[(index + around.size() - 1) % around.size()];
      unite(edge, *edge.next);
    }
  }

  static Edge& leader_of(Edge& member) {
    Edge* edge = &member;
    for (; edge->leader != nullptr; edge = edge->leader) {
      if (edge->leader->leader != nullptr) edge->leader = edge->leader->leader;
    }
    return *edge;
  }

  static void unite(Edge& one, Edge& other) {
    Edge& leader = leader_of(one);
    if (Edge& follower = leader_of(other); &follower != &leader) follower.leader = &leader;
  }

  void list_walks() {
    std::map<const Edge*, std::size_t> parts;
    for (Edge& first : edges_) {
      if (first.next == nullptr) continue;
      Boundary::Walk& walk = found_.walks.emplace_back();
      walk.part = parts.try_emplace(&leader_of(first), parts.size()).first->second;
      for (Edge* edge = first.runs_right ? &first : first.next; edge->next != nullptr;) {
        walk.points.push_back(edge->runs_right ? edge->left : edge->right);
        edge = std::exchange(edge->next, nullptr);
      }
    }
  }

  /// -1 if all edges are to be turned round, and 0 until the first tells.
  int sign_;
  std::map<Point, std::vector<Start>, LeftFirst> events_;
  std::deque<Edge> edges_;
  Line line_;
  Boundary found_;
};

}  // namespace

Boundary find_boundary(std::span<const FreeEdge> edges, SolidSide side) {
  return BoundarySweep(edges, side).run();
}

}  // namespace isohull::detail
