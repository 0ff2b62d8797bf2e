// Triangulates rings of baked vertices, as sweep_line.hpp explains.
#pragma once

#include "convex/sweep_line.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {

class Sweep {
 public:
  /// The mesh must hold only rings. No triangle is flat, even where boundary vertices are collinear.
  void triangulate(Mesh& mesh);
  /// The same, but it does nothing and returns false if two vertices are at one place.
  bool triangulate_if_apart(Mesh& mesh);

 private:
  struct Event {
    std::int64_t time;
    std::int32_t x;
    HalfEdge corner;

    bool is_at(const Event& other) const { return time == other.time && x == other.x; }
  };

  struct Grid {
    static std::int64_t time_of(Vertex v) {
      return sweep_slant.y * std::int64_t{v.y} + sweep_slant.x * std::int64_t{v.x};
    }
    static bool is_earlier(Vertex a, Vertex b) {
      return time_of(a) != time_of(b) ? time_of(a) < time_of(b) : a.x < b.x;
    }
    static std::int64_t turn(Vertex a, Vertex b, Vertex c) { return detail::turn(a, b, c); }
  };

  void list_events(Mesh& mesh);
  void pass_events();
  void part_touching_corners(Event& first, Event& second);

  Mesh* mesh_ = nullptr;
  Buffer<Event> events_;
  SweepLine<Grid> line_;
};

}  // namespace isohull::detail
