#include "debris/islands.hpp"

#include "debris/marks.hpp"
#include "geometry/digest.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

/// Bounds the memory that is kept between calls, at about 4 KB a tile.
constexpr std::size_t most_tiles_kept = 2048;

Range moved_into(Range range, const Range& square) { return moved(range, square.left, square.top); }

}  // namespace

void sort_by_first_sample(std::vector<Island>& islands) {
  sort_items(islands, [](const Island& a, const Island& b) { return starts_earlier(a.runs[0], b.runs[0]); });
}

bool is_too_large(std::uint64_t area, Range bounds, const Anchors& anchors) {
  return area > anchors.max_area || std::max(bounds.width(), bounds.height()) > anchors.max_side;
}

void IslandFinder::start(const Kernels& kernels, const Anchors& anchors, Goal goal, TileLookup tiles) {
  if (anchors.materials != anchors_.materials) {
    known_ = decltype(known_)();
    uniform_parts_.clear();
  }
  trim();
  kernels_ = &kernels;
  anchors_ = anchors;
  goal_ = goal;
  tiles_ = std::move(tiles);
  first_search_of_call_ = ++search_;
  pieces_.clear();
  reached_.clear();
}

void IslandFinder::trim() {
  if (known_.size() > most_tiles_kept) known_ = decltype(known_)();
}

std::uint64_t IslandFinder::area_in(TileCoord tile) {
  const Known* known = look_at(tile);
  if (known == nullptr) return 0;
  std::uint64_t area = 0;
  for (const TileParts::Part& part : known->parts->parts) area += part.area;
  return area;
}

void IslandFinder::visit_runs(Range area, const std::function<void(Range, PieceNumber)>& visit) {
  layout_.tiles_of(area).for_each_tile([&](TileCoord tile) {
    Known* known = look_at(tile);
    if (known == nullptr) return;
    const Range& square = known->square;
    for (const TileParts::Run& run : known->parts->runs_from(static_cast<int>(area.top - square.top))) {
      if (square.top + run.y >= area.bottom) break;
      const Range inside = moved_into({run.begin, run.y, run.end, run.y + 1}, square) & area;
      if (inside.is_empty()) continue;
      if (known->searches[run.part] < first_search_of_call_) search_from({known, run.part});
      visit(inside, static_cast<std::size_t>(known->searches[run.part] - first_search_of_call_ - 1));
    }
  });
}

IslandFinder::Known* IslandFinder::look_at(TileCoord tile) {
  Known& known = known_[std::uint64_t{static_cast<std::uint32_t>(tile.row)} << 32 |
                        static_cast<std::uint32_t>(tile.column)];
  if (known.latest_call != first_search_of_call_) {
    known.latest_call = first_search_of_call_;
    known.tile = tile;
    known.content = tiles_(tile);
    if (known.content != nullptr) refresh(known);
  }
  return known.content != nullptr ? &known : nullptr;
}

void IslandFinder::refresh(Known& known) {
  known.square = layout_.square_of(known.tile) & layout_.samples();
  if (const TileParts* given = known_parts_ ? known_parts_(known.tile) : nullptr) {
    known.searches.assign(given->parts.size(), 0);
    known.parts = given;
    return;
  }
  std::uint64_t of_all = TileData::digest_of(*known.content);
  if (const std::span marks = marks_of(*known.content); !marks.empty())
    of_all = digest(of_all + static_cast<std::uint64_t>(goal_), std::as_bytes(marks));
  if (!known.own_parts || known.digest != of_all) label(known, of_all);
}

void IslandFinder::label(Known& known, std::uint64_t digest) {
  // Taken out of `known` until it is whole again, in case memory runs out.
  std::shared_ptr<TileParts> parts = std::move(known.own_parts);
  const bool is_shared = known.content->is_uniform() && known.square == layout_.square_of(known.tile);
  if (is_shared && uniform_parts_.contains(digest)) {
    parts = uniform_parts_[digest];
  } else {
    if (parts.use_count() != 1) parts = std::make_shared<TileParts>();
    parts->width = static_cast<int>(known.square.width());
    parts->height = static_cast<int>(known.square.height());
    parts->label(*kernels_, layout_, *known.content, anchors_.materials,
                 goal_ == Goal::bodies || goal_ == Goal::islets ? Links::empty : Links::solid, scratch_);
    if (is_shared) uniform_parts_[digest] = parts;
  }
  known.searches.assign(parts->parts.size(), 0);
  known.digest = digest;
  known.parts = parts.get();
  known.own_parts = std::move(parts);
}

/// Depth first and downwards, where anchors usually are.
void IslandFinder::search_from(Node seed) {
  ++search_;
  piece_ = {};
  piece_.first_node = reached_.size();
  unexplored_.clear();
  reach(seed);
  while (!unexplored_.empty() && !piece_.is_held) {
    const auto [known, part] = unexplored_.back();
    unexplored_.pop_back();
    for (const Side side : {top_side, right_side, left_side, bottom_side}) {
      for (const TileParts::Contact& contact : known->parts->contacts[side]) {
        if (contact.part == part && !piece_.is_held) cross(*known, side, contact);
      }
    }
  }
  piece_.end_node = reached_.size();
  pieces_.push_back(piece_);
  assert(pieces_.size() == search_ - first_search_of_call_);
}

void IslandFinder::reach(Node node) {
  std::uint64_t& search = node.known->searches[node.part];
  if (search == search_) return;
  // An earlier search that found an island left nothing of it to be reached, so this one found an anchor.
  piece_.is_held |= search >= first_search_of_call_;
  search = search_;
  reached_.push_back(node);
  unexplored_.push_back(node);
  const TileParts::Part& part = node.known->parts->parts[node.part];
  piece_.area += part.area;
  piece_.bounds = piece_.bounds | moved_into(part.bounds, node.known->square);
  piece_.is_held |= is_anchored(node) || (goal_ == Goal::links && part.has_body) ||
                    (gives_up_early() && is_too_large(piece_.area, piece_.bounds, anchors_));
}

bool IslandFinder::is_anchored(Node node) const {
  const TileParts& parts = *node.known->parts;
  const Range& square = node.known->square;
  const Range bounds = moved_into(parts.parts[node.part].bounds, square);
  const auto reaches_into = [&](Rect region) {
    const Range shared = Range::of(region) & bounds;
    if (shared.is_empty()) return false;
    for (const TileParts::Run& run : parts.runs_from(static_cast<int>(shared.top - square.top))) {
      if (square.top + run.y >= shared.bottom) break;
      if (run.part == node.part && square.left + run.begin < shared.right &&
          square.left + run.end > shared.left)
        return true;
    }
    return false;
  };
  const Range world = layout_.samples();
  return parts.parts[node.part].has_anchor || (anchors_.left_edge && bounds.left == world.left) ||
         (anchors_.right_edge && bounds.right == world.right) ||
         (anchors_.top_edge && bounds.top == world.top) ||
         (anchors_.bottom_edge && bounds.bottom == world.bottom) ||
         std::ranges::any_of(anchors_.regions, reaches_into);
}

void IslandFinder::leave_sight() {
  piece_.is_open = true;
  piece_.is_held |= gives_up_early();
}

void IslandFinder::cross(const Known& from, Side side, const TileParts::Contact& contact) {
  const bool is_upright = side == left_side || side == right_side;
  const int step = side == left_side || side == top_side ? -1 : 1;
  const TileCoord tile{from.tile.column + (is_upright ? step : 0), from.tile.row + (is_upright ? 0 : step)};
  if (!layout_.tiles().contains(Range::of(tile))) return;
  Known* beyond = look_at(tile);
  if (beyond == nullptr) return leave_sight();
  for (const TileParts::Contact& other : beyond->parts->contacts[side ^ 1]) {
    if (other.begin < contact.end && other.end > contact.begin) reach({beyond, other.part});
  }

  const Range& square = from.square;
  for (const auto& [end, along] : {std::pair(contact.begin, -1), {contact.end - 1, 1}}) {
    if (piece_.is_held) return;
    if (is_upright) {
      const std::int64_t x = step < 0 ? square.left : square.right - 1;
      cross_corner(x, square.top + end, x + step, square.top + end + along);
    } else {
      const std::int64_t y = step < 0 ? square.top : square.bottom - 1;
      cross_corner(square.left + end, y, square.left + end + along, y + step);
    }
  }
}

/// From a solid sample to a diagonal neighbour. If a third corner of their cell is solid they are connected
/// whatever the saddle rule says, and through that corner the search finds so.
void IslandFinder::cross_corner(std::int64_t x, std::int64_t y, std::int64_t to_x, std::int64_t to_y) {
  if (!layout_.samples().contains(Range::at(to_x, to_y))) return;
  const auto sample = [this](std::int64_t at_x, std::int64_t at_y) -> int {
    const Known* known = look_at(layout_.tile_at(at_x, at_y));
    if (known == nullptr) {
      leave_sight();
      return layout_.emptiest();
    }
    return known->content->sample(static_cast<int>(at_x - known->square.left),
                                  static_cast<int>(at_y - known->square.top));
  };
  const int target = sample(to_x, to_y);
  if (!layout_.is_solid(target) ||
      !layout_.rule().joins_saddle(target + sample(x, y) + sample(to_x, y) + sample(x, to_y)))
    return;
  Known* known = look_at(layout_.tile_at(to_x, to_y));
  if (const auto part = known->parts->part_at(static_cast<int>(to_x - known->square.left),
                                              static_cast<int>(to_y - known->square.top))) {
    reach({known, *part});
  }
}

Island IslandFinder::collect(PieceNumber number) const {
  const Piece& piece = pieces_[number];
  assert(!piece.is_held);
  Island island{piece.bounds, {}};
  for (std::size_t node = piece.first_node; node < piece.end_node; ++node) {
    const auto [known, part] = reached_[node];
    const Range& bounds = known->parts->parts[part].bounds;
    for (const TileParts::Run& run : known->parts->runs_from(static_cast<int>(bounds.top))) {
      if (run.y >= bounds.bottom) break;
      if (run.part == part)
        island.runs.push_back(moved_into({run.begin, run.y, run.end, run.y + 1}, known->square));
    }
  }
  std::iter_swap(island.runs.begin(),
                 std::min_element(island.runs.begin(), island.runs.end(), starts_earlier));
  return island;
}

std::vector<Range> IslandFinder::marked_runs(PieceNumber number, std::uint8_t wanted) const {
  const Piece& piece = pieces_[number];
  assert(!piece.is_held);
  std::vector<Range> runs;
  for (std::size_t index = piece.first_node; index < piece.end_node; ++index) {
    const Known& known = *reached_[index].known;
    const std::span marks = marks_of(*known.content);
    if (marks.empty()) continue;
    for (const TileParts::Run& run : known.parts->runs) {
      if (run.part != reached_[index].part) continue;
      const std::uint8_t* const row = marks.data() + std::ptrdiff_t{run.y} * layout_.tile_size();
      visit_marked_stretches(row, run.begin, run.end, wanted, [&](std::int64_t begin, std::int64_t end) {
        runs.push_back(moved_into({begin, run.y, end, run.y + 1}, known.square));
      });
    }
  }
  return runs;
}

}  // namespace isohull::detail
