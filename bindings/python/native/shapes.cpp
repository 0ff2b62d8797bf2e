#include "shapes.hpp"

namespace isohull::python {
namespace {

class PointViews {
 public:
  /// NumPy wraps bytes in a third of the time that it takes over nanobind's arrays, which a sprite notices.
  explicit PointViews(std::size_t count) {
    static constinit Imported ndarray{"numpy", "ndarray"};
    const nb::bytes memory(static_cast<const void*>(nullptr), count * sizeof(Point));
    points_ = reinterpret_cast<Point*>(PyBytes_AsString(memory.ptr()));
    array_ = ndarray.get()(nb::make_tuple(count, 2), nb::none(), memory);
  }

  nb::object add(std::span<const Vertex> vertices) {
    const Py_ssize_t first = used_;
    for (const Vertex vertex : vertices) points_[used_++] = vertex.pixels();
    PyObject* view = PySequence_GetSlice(array_.ptr(), first, used_);
    if (view == nullptr) throw nb::python_error();
    return nb::steal(view);
  }

 private:
  Point* points_ = nullptr;
  Py_ssize_t used_ = 0;
  nb::object array_;
};

nb::object materials_of(std::span<const std::uint8_t> materials, nb::handle owner) {
  return materials.empty() ? nb::none() : view_of(materials.data(), {materials.size()}, owner);
}

nb::object if_any(ShapeId id) { return id == no_shape ? nb::none() : nb::cast(id); }

/// Makes the records of one list.
struct Lister {
  nb::object operator()(const Contour& contour) {
    const nb::object parent = contour.parent == Contour::no_parent ? nb::none() : nb::cast(contour.parent);
    const bool lacks_hull = contour.hull.empty() && !contour.hole;
    return record("Contour", points.add(contour.points), contour.hole, parent,
                  lacks_hull ? nb::none() : points.add(contour.hull), materials_of(contour.materials, owner));
  }

  nb::object operator()(const Polygon& polygon, ShapeId id = no_shape) {
    constexpr std::array names{"surface", "seam", "internal"};
    nb::list edges;
    for (std::size_t edge = 0; edge < polygon.points.size(); ++edge) {
      const auto kind = static_cast<std::size_t>(polygon.edges[edge]);
      if (!edge_kinds[kind]) edge_kinds[kind] = nb::str(names[kind]);
      edges.append(edge_kinds[kind]);
    }
    return record("Polygon", points.add(polygon.points), nb::tuple(edges), polygon.material, polygon.tile,
                  if_any(id));
  }

  nb::object operator()(const Chain& chain, ShapeId id = no_shape) {
    return record("Chain", points.add(chain.points), chain.loop, chain.prev.pixels(), chain.next.pixels(),
                  materials_of(chain.materials, owner), chain.tile, if_any(id));
  }

  nb::object operator()(const Triangles& mesh, ShapeId id = no_shape) {
    return record("Triangles", points.add(mesh.points),
                  view_of(mesh.indices.data(), {mesh.indices.size() / 3, 3}, owner), mesh.tile, if_any(id));
  }

  template <class Shape>
  nb::object operator()(const Identified<Shape>& identified) {
    return (*this)(identified.shape, identified.id);
  }

  PointViews points;
  nb::handle owner;
  std::array<nb::object, 3> edge_kinds{};
};

template <class Shape>
std::size_t count_points(const Shape& shape) {
  return shape.points.size();
}

std::size_t count_points(const Contour& contour) { return contour.points.size() + contour.hull.size(); }

template <class Shape>
std::size_t count_points(const Identified<Shape>& identified) {
  return count_points(identified.shape);
}

}  // namespace

template <class Shape>
nb::list list_of(std::span<const Shape> shapes, nb::handle owner) {
  nb::list records;
  if (shapes.empty()) return records;
  std::size_t count = 0;
  for (const Shape& shape : shapes) count += count_points(shape);
  Lister lister{PointViews(count), owner};
  for (const Shape& shape : shapes) records.append(lister(shape));
  return records;
}

template nb::list list_of(std::span<const Contour>, nb::handle);
template nb::list list_of(std::span<const Polygon>, nb::handle);
template nb::list list_of(std::span<const Chain>, nb::handle);
template nb::list list_of(std::span<const Triangles>, nb::handle);

Record<"Changes"> record_of(Changes changes, Emit emit) {
  static constinit Imported type{"isohull._records", "Changes"};
  const auto [kept, owner] = hand_over(std::move(changes));
  nb::list removed;
  for (const RemovedShape& shape : kept->removed) removed.append(shape.id);
  const auto if_emitted = [emit, keeper = nb::handle(owner)](Emit kind, const auto& shapes) -> nb::object {
    return has(emit, kind) ? nb::object(list_of(std::span(shapes), keeper)) : nb::none();
  };
  return type.get()(removed, if_emitted(Emit::polygons, kept->polygons),
                    if_emitted(Emit::chains, kept->chains), if_emitted(Emit::triangles, kept->triangles),
                    kept->redraw, kept->tiles_left);
}

Record<"EditReport"> record_of(const EditReport& report) {
  nb::dict removed;
  for (std::size_t material = 0; material < report.removed.size(); ++material) {
    if (report.removed[material] > 0) removed[nb::int_(material)] = report.removed[material];
  }
  return record("EditReport", removed, report.added, report.changed, report.damaged);
}

std::optional<Record<"Hit">> record_of(const std::optional<Hit>& hit) {
  if (!hit) return std::nullopt;
  return record("Hit", hit->point, hit->normal, hit->fraction, hit->distance, hit->material, hit->tile,
                if_any(hit->shape), if_any(hit->polygon));
}

}  // namespace isohull::python
