// Divides paths among jobs, and copies them.
#pragma once

#include "geometry/outlines.hpp"

namespace isohull::detail {

/// Splits a list of paths into shares of about the same number of points. A path is never split, so a share
/// after a long path may be empty.
class PathShares {
 public:
  /// Indices of paths, `end` excluded.
  struct Paths {
    std::size_t begin;
    std::size_t end;
  };

  explicit PathShares(const Outlines& outlines) : paths_(outlines.paths), points_(outlines.points.size()) {}

  std::size_t count() const { return (points_ + points_per_share - 1) / points_per_share; }
  Paths operator[](std::size_t share) const { return {first_path_of(share), first_path_of(share + 1)}; }

 private:
  static constexpr std::size_t points_per_share = 4096;

  std::size_t first_path_of(std::size_t share) const {
    const auto first = std::ranges::lower_bound(paths_, share * points_per_share, {}, &Span::first);
    return static_cast<std::size_t>(first - paths_.begin());
  }

  std::span<const Span> paths_;
  std::size_t points_;
};

/// Appends some points with their materials, and ends no path.
inline void append_points(const Outlines& from, Span points, Outlines& to) {
  to.points.append(from.view(points));
  if (from.has_materials()) to.materials.append(from.materials.view(points.first, points.edges() + 1));
}

}  // namespace isohull::detail
