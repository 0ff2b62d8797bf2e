#include "points/crossings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

std::optional<Point> meeting_of(const SweptEdge& a, const SweptEdge& b) {
  for (const Point end : {b.left, b.right}) {
    if (a.passes_through(end)) return end;
  }
  for (const Point end : {a.left, a.right}) {
    if (b.passes_through(end)) return end;
  }
  return crossing_of(a, b);
}

/// In the order of their left ends, and from the lowest up where those are the same.
std::vector<SweptEdge> in_sweep_order(std::span<const FreeEdge> edges) {
  std::vector<SweptEdge> swept;
  for (const auto& [from, to] : edges) {
    const bool runs_right = LeftFirst()(from, to);
    swept.push_back({runs_right ? from : to, runs_right ? to : from, runs_right});
  }
  sort_stably(swept, [](const SweptEdge& a, const SweptEdge& b) {
    if (a.left != b.left) return LeftFirst()(a.left, b.left);
    const int side = a.side_of(b.right);
    return side != 0 ? side > 0 : LeftFirst()(a.right, b.right);
  });
  const auto are_same = [](const SweptEdge& a, const SweptEdge& b) {
    return a.left == b.left && a.right == b.right;
  };
  swept.erase(std::unique(swept.begin(), swept.end(), are_same), swept.end());
  return swept;
}

/// printf would write a comma for the point in some locales, and add 5 KB to the WebAssembly module.
std::string twelve_digits_of(double number) {
  constexpr double least_of_twelve_digits = 1e11;
  constexpr int farthest_point = 16;
  if (number == 0) return "0";
  if (!std::isfinite(number)) return "infinity";
  int exponent = 0;
  double size = std::abs(number);
  for (; size >= 10 * least_of_twelve_digits; ++exponent) size /= 10;
  for (; size < least_of_twelve_digits; --exponent) size *= 10;
  std::string digits = std::to_string(std::llround(size));
  for (; digits.back() == '0'; ++exponent) digits.pop_back();

  const std::string sign = number < 0 ? "-" : "";
  const auto places = static_cast<std::size_t>(std::abs(exponent));
  if (places > farthest_point) return sign + digits + "e" + std::to_string(exponent);
  if (exponent >= 0) return sign + digits + std::string(places, '0');
  if (digits.size() <= places) digits = std::string(places + 1 - digits.size(), '0') + digits;
  const std::size_t whole = digits.size() - places;
  return sign + digits.substr(0, whole) + "." + digits.substr(whole);
}

}  // namespace

std::optional<Point> crossing_of(const SweptEdge& a, const SweptEdge& b) {
  if (a.side_of(b.left) * a.side_of(b.right) >= 0 || b.side_of(a.left) * b.side_of(a.right) >= 0)
    return std::nullopt;
  const auto height = [&](Point point) {
    return std::abs((b.right.x - b.left.x) * (point.y - b.left.y) -
                    (b.right.y - b.left.y) * (point.x - b.left.x));
  };
  const double share = height(a.left) / (height(a.left) + height(a.right));
  if (!std::isfinite(share)) return a.left;
  return Point{std::lerp(a.left.x, a.right.x, share), std::lerp(a.left.y, a.right.y, share)};
}

EdgeSweep sweep_edges(std::vector<FreeEdge> edges) {
  const std::vector<SweptEdge> swept = in_sweep_order(std::exchange(edges, {}));
  std::vector<std::size_t> ending(swept.size());
  std::iota(ending.begin(), ending.end(), 0);
  sort_stably(ending, LeftFirst(), [&](std::size_t edge) { return swept[edge].right; });

  std::set<const SweptEdge*, LowerFirst> line;
  std::vector<decltype(line)::iterator> places(swept.size());
  EdgeSweep found;
  const auto check_with_edge_below = [&](decltype(line)::iterator upper) {
    if (!found.meeting && upper != line.begin() && upper != line.end())
      found.meeting = meeting_of(**std::prev(upper), **upper);
  };
  std::size_t next = 0;
  // Most edges start where another has just ended, and take its place without a search.
  auto likely_place = line.end();
  for (auto ended = ending.begin(); ended != ending.end() && !found.meeting;) {
    if (next == swept.size() || !LeftFirst()(swept[next].left, swept[*ended].right)) {
      likely_place = line.erase(places[*ended++]);
      check_with_edge_below(likely_place);
      continue;
    }
    const SweptEdge& edge = swept[next];
    const auto place = line.insert(likely_place, &edge);
    if (*place != &edge) return {meeting_of(**place, edge).value_or(edge.left), std::nullopt};
    places[next++] = place;
    check_with_edge_below(place);
    likely_place = std::next(place);
    check_with_edge_below(likely_place);
    const bool is_solid_below = place != line.begin() && (*std::prev(place))->runs_right;
    if (!found.misplaced && is_solid_below == edge.runs_right) found.misplaced = edge.left;
  }
  return found;
}

void remove_repeats(std::vector<Point>& points, bool is_closed) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (is_closed && points.size() > 1 && points.back() == points[0]) points.pop_back();
}

void append_edges(std::span<const Point> line, bool is_closed, std::vector<FreeEdge>& edges) {
  for (std::size_t end = 1; end < line.size(); ++end) edges.push_back({line[end - 1], line[end]});
  if (is_closed && line.size() > 1) edges.push_back({line.back(), line[0]});
}

std::string to_text(Point point) {
  return '(' + twelve_digits_of(point.x) + ", " + twelve_digits_of(point.y) + ')';
}

}  // namespace isohull::detail
