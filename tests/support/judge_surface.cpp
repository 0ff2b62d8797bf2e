#include "support/judge_surface.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace isohull::test {
namespace {

using Complex = std::complex<double>;

Complex complex_of(Point point) { return {point.x, point.y}; }

/// The first place in [0, end] at which `has_passed` holds. It must hold from there to the end.
template <class HasPassed>
double bisect(double end, const HasPassed& has_passed) {
  double begin = 0;
  for (int step = 0; step < 45; ++step) {
    const double middle = (begin + end) / 2;
    if (has_passed(middle)) {
      end = middle;
    } else {
      begin = middle;
    }
  }
  return end;
}

}  // namespace

SurfaceJudge::SurfaceJudge(const Geometry& geometry) {
  for (const Chain& chain : geometry.chains()) add(chain.points, chain.loop, chain.materials);
}

void SurfaceJudge::add(std::span<const Vertex> points, bool is_closed,
                       std::span<const std::uint8_t> materials) {
  for (std::size_t end = 1; end < points.size() + (is_closed ? 1 : 0); ++end) {
    edges_.push_back({complex_of(points[end - 1].pixels()), complex_of(points[end % points.size()].pixels()),
                      materials.empty() ? std::uint8_t{0} : materials[end - 1]});
  }
}

/// In the frame in which the edge runs from 0 to 1.
double SurfaceJudge::Edge::distance(Complex point) const {
  const Complex local = (point - from) / (to - from);
  return std::abs((local - std::clamp(local.real(), 0.0, 1.0)) * (to - from));
}

/// By the winding number.
bool SurfaceJudge::is_inside(Point point) const {
  double turned = 0;
  for (const Edge& edge : edges_)
    turned += std::arg((edge.to - complex_of(point)) / (edge.from - complex_of(point)));
  return turned > std::numbers::pi;
}

double SurfaceJudge::distance(Point point) const {
  double least = HUGE_VAL;
  for (const Edge& edge : edges_) least = std::min(least, edge.distance(complex_of(point)));
  return least;
}

bool SurfaceJudge::has_material_at(Point point, std::uint8_t material) const {
  return std::ranges::any_of(edges_, [&](const Edge& edge) {
    return edge.material == material && edge.distance(complex_of(point)) < 1e-6;
  });
}

std::optional<double> SurfaceJudge::first_entry(Point from, Point to) const {
  std::optional<double> first;
  const Complex way = complex_of(to) - complex_of(from);
  for (const Edge& edge : edges_) {
    const Complex a = (edge.from - complex_of(from)) / way;
    const Complex b = (edge.to - complex_of(from)) / way;
    if (a.imag() <= 0 || b.imag() > 0) continue;
    const double fraction = std::lerp(a.real(), b.real(), a.imag() / (a.imag() - b.imag()));
    if (fraction >= 0 && fraction <= first.value_or(1)) first = fraction;
  }
  return first;
}

/// The distance to one edge falls and then rises, so two bisections find where it first is the radius.
std::optional<double> SurfaceJudge::first_touch(Point from, Point to, double radius) const {
  std::optional<double> first;
  const Complex way = complex_of(to) - complex_of(from);
  for (const Edge& edge : edges_) {
    const auto gap_at = [&](double fraction) {
      return edge.distance(complex_of(from) + fraction * way) - radius;
    };
    const double end = first.value_or(1);
    if (gap_at(0) + gap_at(end) > end * std::abs(way)) continue;
    const double nearest =
        bisect(end, [&](double at) { return gap_at(at) <= 0 || gap_at(at + 1e-7) > gap_at(at); });
    if (gap_at(nearest) <= 0) first = bisect(nearest, [&](double at) { return gap_at(at) <= 0; });
  }
  return first;
}

/// Clips each edge to the four sides in turn.
bool SurfaceJudge::has_edge_in_box(Point centre, Point half_size, double angle) const {
  return std::ranges::any_of(edges_, [&](const Edge& edge) {
    Complex a = (edge.from - complex_of(centre)) * std::polar(1.0, -angle);
    Complex b = (edge.to - complex_of(centre)) * std::polar(1.0, -angle);
    for (const double side : {half_size.x, half_size.y, half_size.x, half_size.y}) {
      if (a.real() > b.real()) std::swap(a, b);
      if (a.real() > side) return false;
      if (b.real() > side) b = a + (b - a) * (side - a.real()) / (b.real() - a.real());
      a *= Complex(0, 1);
      b *= Complex(0, 1);
    }
    return true;
  });
}

}  // namespace isohull::test
