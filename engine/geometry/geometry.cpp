#include "isohull/geometry.hpp"

#include "geometry/digest.hpp"
#include "geometry/storage.hpp"

namespace isohull {

using namespace detail;

namespace {

/// A new or moved-from Geometry has no storage, and reads as empty.
const GeometryStorage& content(const std::unique_ptr<GeometryStorage>& storage) noexcept {
  static const GeometryStorage empty;
  return storage ? *storage : empty;
}

/// A forked child would wait for ever for a static that another thread had begun to make.
[[maybe_unused]] const GeometryStorage& made_while_loading = content(nullptr);

}  // namespace

Geometry::Geometry() = default;
Geometry::Geometry(Geometry&& other) noexcept = default;
Geometry& Geometry::operator=(Geometry&& other) noexcept = default;
Geometry::~Geometry() = default;

int Geometry::width() const { return content(storage_).width; }
int Geometry::height() const { return content(storage_).height; }
Rect Geometry::area() const { return content(storage_).area; }
const Options& Geometry::options() const { return content(storage_).options; }
std::span<const Contour> Geometry::contours() const { return content(storage_).contours; }
std::span<const Polygon> Geometry::polygons() const { return content(storage_).polygons; }
std::span<const Chain> Geometry::chains() const { return content(storage_).chains; }
std::span<const Triangles> Geometry::triangles() const { return content(storage_).triangles; }
std::size_t Geometry::rings_over_max_points() const { return content(storage_).rings_over_max_points; }
Dropped Geometry::dropped() const { return content(storage_).dropped.in_pixels(); }

std::uint64_t Geometry::hash() const {
  return options().per_tile ? digest_sum(content(storage_)) : digest_in_order(content(storage_));
}

}  // namespace isohull
