#include "formats/maps/join_parts.hpp"

#include <tuple>
#include <unordered_map>

#include "geometry/geometry_builder.hpp"

namespace isohull::detail {
namespace {

/// A shape of a part, and the place among all contours of the one that it goes with.
struct Ranked {
  std::int64_t rank;
  std::size_t part;
  std::size_t index;

  auto operator<=>(const Ranked&) const = default;
};

class PartJoiner {
 public:
  PartJoiner(std::span<const BakedPart> parts, GeometryBuilder& builder)
      : parts_(parts), builder_(builder), ranks_(parts.size()) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const std::span<const Contour> contours = parts[part].geometry.contours();
      ranks_[part].resize(contours.size());
      for (std::size_t index = 0; index < contours.size(); ++index) contours_.push_back({0, part, index});
    }
    std::ranges::sort(contours_, {}, [&](const Ranked& contour) {
      const auto& [place, geometry] = parts[contour.part];
      const Point start = geometry.contours()[contour.index].points[0].pixels();
      return std::tuple(start.y + place.y, start.x + place.x, contour.index);
    });
    std::int32_t rank = 0;
    for (const Ranked& contour : contours_) ranks_[contour.part][contour.index] = rank++;
  }

  void add_contours() {
    for (const auto& [rank, part, index] : contours_) {
      Contour contour = parts_[part].geometry.contours()[index];
      if (contour.parent != Contour::no_parent)
        contour.parent = ranks_[part][static_cast<std::size_t>(contour.parent)];
      builder_.add(contour, parts_[part].place);
    }
  }

  /// Shapes do not name their contour, but they have its vertices. One that has none, because fitting moved
  /// them all, stays after the shape before it.
  template <class Shape>
  void add_in_order(std::span<const Shape> (Geometry::*list)() const, bool goes_with_outer_ring) {
    std::vector<Ranked> shapes;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      const std::span<const Shape> own = (parts_[part].geometry.*list)();
      if (own.empty()) continue;
      const auto rank_at = ranks_by_vertex(part, goes_with_outer_ring);
      std::int32_t rank = ranks_[part].at(0);
      for (std::size_t index = 0; index < own.size(); ++index) {
        for (const Vertex point : own[index].points) {
          if (const auto found = rank_at.find(scan_key(point)); found != rank_at.end())
            rank = std::max(rank, found->second);
        }
        shapes.push_back({rank, part, index});
      }
    }
    std::ranges::sort(shapes);
    for (const auto& [rank, part, index] : shapes)
      builder_.add((parts_[part].geometry.*list)()[index], parts_[part].place);
  }

 private:
  /// Where rings touch, a vertex goes with the first.
  std::unordered_map<std::uint64_t, std::int32_t> ranks_by_vertex(std::size_t part,
                                                                  bool of_outer_rings) const {
    std::unordered_map<std::uint64_t, std::int32_t> rank_at;
    const std::span<const Contour> contours = parts_[part].geometry.contours();
    for (std::size_t index = 0; index < contours.size(); ++index) {
      const Contour& contour = contours[index];
      const std::int32_t rank =
          ranks_[part][of_outer_rings && contour.hole ? static_cast<std::size_t>(contour.parent) : index];
      for (const Vertex point : contour.points) rank_at.emplace(scan_key(point), rank);
    }
    return rank_at;
  }

  std::span<const BakedPart> parts_;
  GeometryBuilder& builder_;
  std::vector<Ranked> contours_;
  /// By part and contour.
  std::vector<std::vector<std::int32_t>> ranks_;
};

}  // namespace

Geometry join_parts(std::span<BakedPart> parts, Rect area, const Options& options) {
  GeometryBuilder builder(area, options);
  PartJoiner joiner(parts, builder);
  if (has(options.emit, Emit::contours)) joiner.add_contours();
  joiner.add_in_order(&Geometry::polygons, true);
  joiner.add_in_order(&Geometry::chains, false);
  joiner.add_in_order(&Geometry::triangles, true);
  for (BakedPart& part : parts) builder.add_counts(part.geometry);
  return builder.finish();
}

}  // namespace isohull::detail
