#include "convex/rectangles.hpp"

#include "geometry/sorting.hpp"

namespace isohull::detail {

EdgeKind RectangleCutter::Side::kind() const {
  if (edges.empty()) return EdgeKind::internal;
  assert(std::ranges::count(edges, edges[0].kind, &Edge::kind) == std::ssize(edges));
  return edges[0].kind;
}

void RectangleCutter::Side::show_surface(LongestEdge& longest) const {
  if (kind() != EdgeKind::surface) return;
  for (const Edge& edge : edges)
    longest.consider(std::min(edge.high, high) - std::max(edge.low, low), edge.material);
}

/// The change of material that is nearest the middle, of those at least `margin` from both ends.
std::optional<std::int32_t> RectangleCutter::Side::middle_change(std::int32_t margin) const {
  const std::int32_t middle = low + (high - low) / 2;
  std::optional<std::int32_t> best;
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const std::int32_t at = edges[i].low;
    if (edges[i].material == edges[i - 1].material || at - low < margin || high - at < margin) continue;
    if (!best || std::abs(at - middle) < std::abs(*best - middle)) best = at;
  }
  return best;
}

RectangleCutter::Side RectangleCutter::side_along(std::span<const Edge> edges, std::int32_t line,
                                                  std::int32_t low, std::int32_t high) {
  const auto first = std::ranges::partition_point(
      edges, [&](const Edge& edge) { return edge.line != line ? edge.line < line : edge.high <= low; });
  const auto end = std::find_if(first, edges.end(),
                                [&](const Edge& edge) { return edge.line != line || edge.low >= high; });
  return {{first, end}, low, high};
}

void RectangleCutter::cut(const Mesh& rings, int max_vertices, const std::optional<Box2dLimits>& limits,
                          TileCoord tile, Pieces& out, DropCount& dropped) {
  max_vertices_ = max_vertices;
  limits_ = limits ? &*limits : nullptr;
  tile_ = tile;
  out_ = &out;
  dropped_ = &dropped;
  has_materials_ = rings.has_materials();
  list_edges(rings);
  open_.clear();
  boxes_.clear();
  for (const Edge* first = level_.begin(); first != level_.end();) {
    const Edge* end = first;
    while (end != level_.end() && end->line == first->line) ++end;
    pass_row({std::exchange(first, end), end});
  }
  assert(open_.empty());
  if (limits && limits->shortest_gap() >= half_pixel) strips_.absorb(boxes_, dropped);
  for (const Box& box : boxes_) add_by_material(box);
}

void RectangleCutter::list_edges(const Mesh& rings) {
  level_.clear();
  upright_.clear();
  for (HalfEdge edge = 0; edge < rings.half_edge_count(); edge += 2) {
    const Vertex from = rings.origin(edge);
    const Vertex to = rings.target(edge);
    assert(from.x == to.x || from.y == to.y);
    if (from.y == to.y) {
      level_.push_back(
          {from.y, std::min(from.x, to.x), std::max(from.x, to.x), rings.kind(edge), rings.material(edge)});
    } else {
      upright_.push_back(
          {from.x, std::min(from.y, to.y), std::max(from.y, to.y), rings.kind(edge), rings.material(edge)});
    }
  }
  for (Buffer<Edge>* edges : {&level_, &upright_})
    sort_items(*edges, {}, [](const Edge& edge) { return std::pair(edge.line, edge.low); });
}

/// Moves the sweep past the level edges of one line. Each edge turns solid to empty or empty to solid. It
/// closes the rectangles that the edges touch, and lists the left and right ends of both. An end that occurs
/// twice cancels out, and new rectangles open between the pairs of ends that remain.
void RectangleCutter::pass_row(std::span<const Edge> row) {
  const std::int32_t y = row[0].line;
  ends_.clear();
  for (const Edge& edge : row) {
    ends_.append(std::array{edge.low, edge.high});
    auto open = open_.upper_bound(edge.low);
    if (open != open_.begin() && std::prev(open)->second.right >= edge.low) --open;
    for (; open != open_.end() && open->first <= edge.high; open = open_.erase(open)) {
      ends_.append(std::array{open->first, open->second.right});
      boxes_.push_back({{open->first, open->second.top}, {open->second.right, y}});
    }
  }
  sort_items(ends_);
  std::size_t odd = 0;
  for (const std::int32_t end : ends_) {
    if (odd > 0 && ends_[odd - 1] == end) {
      --odd;
    } else {
      ends_[odd++] = end;
    }
  }
  for (std::size_t i = 0; i < odd; i += 2) open_[ends_[i]] = {ends_[i + 1], y};
}

/// Adds the rectangle, after cutting it up until each side has one material and opposite sides have the same.
/// Two sides that meet at a corner may still differ.
void RectangleCutter::add_by_material(const Box& box) {
  const auto [low, high] = box;
  const Side top = side_along(level_, low.y, low.x, high.x);
  const Side right = side_along(upright_, high.x, low.y, high.y);
  const Side bottom = side_along(level_, high.y, low.x, high.x);
  const Side left = side_along(upright_, low.x, low.y, high.y);
  if (const auto x = has_materials_ ? find_cut(top, bottom, left, right) : std::nullopt) {
    add_by_material({low, {*x, high.y}});
    add_by_material({{*x, low.y}, high});
  } else if (const auto y = has_materials_ ? find_cut(left, right, top, bottom) : std::nullopt) {
    add_by_material({low, {high.x, *y}});
    add_by_material({{low.x, *y}, high});
  } else {
    add_rectangle(box, {top, right, bottom, left});
  }
}

/// Where to cut across two opposite sides, if anywhere. That is where the material of one changes. Failing
/// that, it is their middle, if the two other sides have different materials. Both parts are at least a pixel
/// wide, which Box2D accepts.
std::optional<std::int32_t> RectangleCutter::find_cut(const Side& one, const Side& opposite,
                                                      const Side& start, const Side& end) const {
  if (const auto change = one.middle_change(units_per_pixel)) return change;
  if (const auto change = opposite.middle_change(units_per_pixel)) return change;
  if (start.kind() != EdgeKind::surface || end.kind() != EdgeKind::surface) return std::nullopt;
  LongestEdge longest;
  start.show_surface(longest);
  end.show_surface(longest);
  const std::int32_t pixels = (one.high - one.low) / units_per_pixel;
  if (!longest.is_mixed() || pixels < 2) return std::nullopt;
  return one.low + pixels / 2 * units_per_pixel;
}

/// The sides go round from the top.
void RectangleCutter::add_rectangle(const Box& box, const std::array<Side, 4>& sides) {
  const auto material_of = [&](std::initializer_list<std::size_t> chosen) {
    LongestEdge longest;
    for (const std::size_t side : chosen) sides[side].show_surface(longest);
    return longest.material();
  };
  const std::array<Vertex, 4> corners{{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
  const std::array kinds{sides[0].kind(), sides[1].kind(), sides[2].kind(), sides[3].kind()};
  if (max_vertices_ > 3) {
    add_piece(corners, {{kinds[0], kinds[1], kinds[2], kinds[3]}, tile_, 4, material_of({0, 1, 2, 3})});
    return;
  }
  add_piece(std::array{corners[0], corners[1], corners[2]},
            {{kinds[0], kinds[1], EdgeKind::internal}, tile_, 3, material_of({0, 1})});
  add_piece(std::array{corners[0], corners[2], corners[3]},
            {{EdgeKind::internal, kinds[2], kinds[3]}, tile_, 3, material_of({2, 3})});
}

void RectangleCutter::add_piece(std::span<const Vertex> points, const Pieces::Piece& piece) {
  if (limits_ != nullptr && !limits_->accepts(points)) {
    *dropped_ += {1, twice_area(points)};
    return;
  }
  out_->pieces.push_back(piece);
  out_->points.append(points);
}

}  // namespace isohull::detail
