#include "debris/islands.hpp"

namespace isohull::detail {
namespace {

/// Bounds the memory that is kept between calls, at about 4 KB a tile.
constexpr std::size_t most_tiles_kept = 2048;

bool starts_earlier(const Range& a, const Range& b) {
  return std::pair(a.top, a.left) < std::pair(b.top, b.left);
}

Range moved(Range range, const Range& square) {
  return {range.left + square.left, range.top + square.top, range.right + square.left,
          range.bottom + square.top};
}

}  // namespace

void sort_by_first_sample(std::vector<Island>& islands) {
  std::ranges::sort(islands,
                    [](const Island& a, const Island& b) { return starts_earlier(a.runs[0], b.runs[0]); });
}

bool is_too_large(std::uint64_t area, Range bounds, const Anchors& anchors) {
  return area > anchors.max_area || std::max(bounds.width(), bounds.height()) > anchors.max_side;
}

std::vector<Island> IslandFinder::find(const Kernels& kernels, std::span<const Rect> areas,
                                       const Anchors& anchors) {
  start(kernels, anchors);
  for (const Rect area : areas) visit_runs(Range::of(area).grown(1, 1), [](Range, PieceNumber) {});
  std::vector<Island> islands;
  for (PieceNumber number = 0; number < pieces_.size(); ++number) {
    if (!pieces_[number].is_held) islands.push_back(collect(number));
  }
  sort_by_first_sample(islands);
  if (known_.size() > most_tiles_kept) known_ = decltype(known_)();
  return islands;
}

void IslandFinder::start(const Kernels& kernels, const Anchors& anchors, const TileMap* replaced) {
  if (anchors.materials != anchors_.materials || known_.size() > most_tiles_kept) {
    known_ = decltype(known_)();
    uniform_parts_.clear();
  }
  kernels_ = &kernels;
  anchors_ = anchors;
  replaced_ = replaced;
  first_search_of_call_ = ++search_;
  pieces_.clear();
  reached_.clear();
}

void IslandFinder::visit_runs(Range area, const std::function<void(Range, PieceNumber)>& visit) {
  layout_.tiles_of(area).for_each_tile([&](TileCoord tile) {
    Known* known = look_at(tile);
    if (known == nullptr) return;
    const Range& square = known->square;
    for (const TileParts::Run& run : known->parts->runs_from(static_cast<int>(area.top - square.top))) {
      if (square.top + run.y >= area.bottom) break;
      const Range inside = moved({run.begin, run.y, run.end, run.y + 1}, square) & area;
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
    known.content = samples_.find(tile);
    if (known.content != nullptr && replaced_ != nullptr && replaced_->contains(tile))
      known.content = &replaced_->at(tile);
    if (known.content != nullptr && (!known.parts || known.digest != TileData::digest_of(*known.content)))
      label(known);
  }
  return known.content != nullptr ? &known : nullptr;
}

void IslandFinder::label(Known& known) {
  const std::uint64_t digest = TileData::digest_of(*known.content);
  known.square = layout_.square_of(known.tile) & layout_.samples();
  // Taken out of `known` until it is whole again, in case memory runs out.
  std::shared_ptr<TileParts> parts = std::move(known.parts);
  const bool is_shared = known.content->is_uniform() && known.square == layout_.square_of(known.tile);
  if (is_shared && uniform_parts_.contains(digest)) {
    parts = uniform_parts_[digest];
  } else {
    if (parts.use_count() != 1) parts = std::make_shared<TileParts>();
    parts->width = static_cast<int>(known.square.width());
    parts->height = static_cast<int>(known.square.height());
    parts->label(*kernels_, layout_, *known.content, anchors_.materials, scratch_);
    if (is_shared) uniform_parts_[digest] = parts;
  }
  known.searches.assign(parts->parts.size(), 0);
  known.digest = digest;
  known.parts = std::move(parts);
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
  piece_.bounds = piece_.bounds | moved(part.bounds, node.known->square);
  const Range world = layout_.samples();
  piece_.is_held |= part.has_anchor_material || is_too_large(piece_.area, piece_.bounds, anchors_) ||
                    (anchors_.left_edge && piece_.bounds.left == world.left) ||
                    (anchors_.right_edge && piece_.bounds.right == world.right) ||
                    (anchors_.top_edge && piece_.bounds.top == world.top) ||
                    (anchors_.bottom_edge && piece_.bounds.bottom == world.bottom);
}

void IslandFinder::cross(const Known& from, Side side, const TileParts::Contact& contact) {
  const bool is_upright = side == left_side || side == right_side;
  const int step = side == left_side || side == top_side ? -1 : 1;
  const TileCoord tile{from.tile.column + (is_upright ? step : 0), from.tile.row + (is_upright ? 0 : step)};
  if (!layout_.tiles().contains(Range::of(tile))) return;
  Known* beyond = look_at(tile);
  if (beyond == nullptr) {
    piece_.is_held = true;
    return;
  }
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
    piece_.is_held |= known == nullptr;
    if (known == nullptr) return layout_.emptiest();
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
        island.runs.push_back(moved({run.begin, run.y, run.end, run.y + 1}, known->square));
    }
  }
  std::iter_swap(island.runs.begin(),
                 std::min_element(island.runs.begin(), island.runs.end(), starts_earlier));
  return island;
}

}  // namespace isohull::detail
