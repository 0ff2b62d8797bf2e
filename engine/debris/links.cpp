#include "debris/links.hpp"

#include <set>

#include "debris/marking.hpp"
#include "debris/tile_parts.hpp"

namespace isohull::detail {
namespace {

/// A change that spans more is a new landscape, and no link.
constexpr std::int64_t most_linked_samples = 1 << 26;
/// Stray pixels of a map that a girder runs into become part of it, or else they would hold it up.
constexpr int side_of_a_speck = 4;

/// At the usual level, samples that share a corner are connected.
TileParts parts_of_mask(Range window, std::span<const std::uint8_t> mask) {
  return parts_of_window(require(Layout::make({})), window, mask);
}

/// Turns the fresh samples into a mask of those that have become solid.
void mask_growth(SolidBytes is_solid, std::span<const std::uint8_t> old, std::span<std::uint8_t> fresh) {
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    const bool was_empty = !is_solid(old[index]);
    const bool has_grown = was_empty & is_solid(fresh[index]);
    fresh[index] = has_grown ? UINT8_MAX : 0;
  }
}

/// Calls `visit(part)` for each run of `parts` that touches `run`, if only at a corner.
template <class Visit>
void visit_touching(const TileParts& parts, const TileParts::Run& run, const Visit& visit) {
  for (int y = run.y - 1; y <= run.y + 1; ++y) {
    const TileParts::Run* other = std::partition_point(
        parts.runs.begin(), parts.runs.end(),
        [&](const auto& each) { return std::pair(each.y, each.end) < std::pair(y, run.begin); });
    for (; other != parts.runs.end() && other->y == y && other->begin <= run.end; ++other) visit(other->part);
  }
}

/// Whether new ground is a bar that stands well out from a side of an island, which is much wider than it.
bool is_pole(Range bounds, std::uint64_t area, Range island) {
  constexpr std::int64_t widths_out = 3;
  constexpr std::int64_t widths_across = 2;
  const std::int64_t width = static_cast<std::int64_t>(area) / std::max(bounds.width(), bounds.height());
  const auto stands_out = [&](std::int64_t out, std::int64_t across) {
    return out > std::max<std::int64_t>(widths_out * width, side_of_a_speck) &&
           across > widths_across * width;
  };
  return stands_out(std::max(island.top - bounds.top, bounds.bottom - island.bottom), island.width()) ||
         stands_out(std::max(island.left - bounds.left, bounds.right - island.right), island.height());
}

/// What one connected part of the new ground touches.
struct Neighbours {
  std::set<std::uint32_t> bodies;
  std::set<std::uint32_t> specks;
  bool has_link = false;
  bool has_edge = false;
};

/// The ground in a window before the change. Its parts count from the window's corner.
class OldGround {
 public:
  /// The finder must have been started on the same tiles.
  OldGround(const Layout& layout, const TileLookup& tiles, Range window, IslandFinder& islets)
      : window_(window),
        inner_(layout.samples().grown(-1, -1)),
        islets_(islets),
        samples_(gather_samples(layout, tiles, window)) {
    if ((layers_in(layout, tiles, window) & bit_of(Layer::marks)) == 0) {
      bodies_ = parts_of_window(layout, window, samples_);
      return;
    }
    const std::vector<std::uint8_t> marks = gather_layer(layout, tiles, window, Layer::marks);
    std::vector<std::uint8_t> of_bodies = samples_;
    std::vector<std::uint8_t> of_links(samples_.size());
    for (std::size_t index = 0; index < marks.size(); ++index) {
      if ((marks[index] & link_mark) == 0) continue;
      of_bodies[index] = layout.emptiest();
      of_links[index] = UINT8_MAX;
    }
    bodies_ = parts_of_window(layout, window, of_bodies);
    links_ = parts_of_mask(window, of_links);
  }

  std::span<const std::uint8_t> samples() const { return samples_; }
  const TileParts& bodies() const { return bodies_; }
  /// Whether there is only one body, and it is no islet.
  bool is_plain() { return links_.parts.empty() && bodies_.parts.size() == 1 && !islet_of(0); }

  void note_neighbours(const TileParts::Run& run, Neighbours& near) const {
    visit_touching(links_, run, [&](std::uint32_t) { near.has_link = true; });
    visit_touching(bodies_, run, [&](std::uint32_t body) {
      const Range& bounds = bodies_.parts[body].bounds;
      std::set<std::uint32_t>& kind =
          std::max(bounds.width(), bounds.height()) <= side_of_a_speck ? near.specks : near.bodies;
      kind.insert(body);
    });
  }

  /// The mark for a part of the new ground, or 0.
  std::uint8_t mark_for(const Neighbours& near, const TileParts::Part& added, LinkFinder::Cause cause) {
    if (near.has_link || near.bodies.size() > 1) return link_mark;
    if (near.bodies.empty()) return near.has_edge || added.area > largest_islet ? 0 : built_mark;
    const std::uint32_t body = *near.bodies.begin();
    if (near.has_edge && !reaches_the_edge(body)) return link_mark;
    const std::optional<IslandFinder::PieceNumber> islet = islet_of(body);
    if (!islet) return 0;
    if (cause == LinkFinder::Cause::stamp || islets_.marked_runs(*islet, built_mark).empty())
      return link_mark;
    const Range bounds = moved(added.bounds, window_.left, window_.top);
    return added.area > largest_islet || is_pole(bounds, added.area, islets_.piece(*islet).bounds)
               ? 0
               : built_mark;
  }

 private:
  Range first_sample_of(std::uint32_t body) const {
    const std::span runs = bodies_.runs_from(static_cast<int>(bodies_.parts[body].bounds.top));
    const TileParts::Run& run = *std::ranges::find(runs, body, &TileParts::Run::part);
    return Range::at(run.begin, run.y);
  }

  /// Nothing if the body is held, or is too large for one.
  std::optional<IslandFinder::PieceNumber> islet_of(std::uint32_t body) {
    std::optional<IslandFinder::PieceNumber> islet;
    islets_.visit_runs(moved(first_sample_of(body), window_.left, window_.top),
                       [&](Range, IslandFinder::PieceNumber piece) {
                         if (!islets_.piece(piece).is_held) islet = piece;
                       });
    return islet;
  }

  bool reaches_the_edge(std::uint32_t body) const {
    return !inner_.contains(moved(bodies_.parts[body].bounds, window_.left, window_.top));
  }

  Range window_;
  /// The world without its outermost samples.
  Range inner_;
  IslandFinder& islets_;
  std::vector<std::uint8_t> samples_;
  TileParts bodies_;
  TileParts links_;
};

}  // namespace

void LinkFinder::mark_links(Range changed) {
  if (changed.is_empty() || changed.count() > most_linked_samples) return;
  // It is wide enough that no speck which the new ground touches reaches its border.
  const Range window = changed.grown(side_of_a_speck + 1, side_of_a_speck + 1);
  layout_.tiles_of(window).for_each_tile([&](TileCoord tile) {
    if (samples_.find(tile) == nullptr && samples_.knows(Range::of(tile)))
      earlier_.emplace(tile, require(samples_.peek(tile)));
  });
  const TileLookup before = [this](TileCoord tile) {
    const auto old = earlier_.find(tile);
    return old != earlier_.end() ? &old->second : samples_.find(tile);
  };
  islets_.start(*find_kernels(Isa::automatic), {.max_area = largest_islet}, IslandFinder::Goal::islets,
                before);
  OldGround old(layout_, before, window, islets_);
  const Range inner = layout_.samples().grown(-1, -1);
  if (inner.contains(changed) && old.is_plain()) return;

  std::vector<std::uint8_t> is_new = gather_samples(layout_, loaded_tiles(samples_), window);
  mask_growth(layout_.solid_bytes(), old.samples(), is_new);
  const TileParts added = parts_of_mask(window, is_new);
  const auto in_world = [&](const TileParts::Run& run) {
    return moved({run.begin, run.y, run.end, run.y + 1}, window.left, window.top);
  };
  std::vector<Neighbours> neighbours(added.parts.size());
  for (const TileParts::Run& run : added.runs) {
    neighbours[run.part].has_edge |= !inner.contains(in_world(run));
    old.note_neighbours(run, neighbours[run.part]);
  }

  std::vector<std::uint8_t> of_added(added.parts.size());
  std::vector<std::uint8_t> of_specks(old.bodies().parts.size());
  for (std::size_t part = 0; part < of_added.size(); ++part) {
    of_added[part] = old.mark_for(neighbours[part], added.parts[part], cause_);
    for (const std::uint32_t speck : neighbours[part].specks) of_specks[speck] |= of_added[part];
  }
  for (std::size_t part = 0; part < of_added.size(); ++part) {
    for (const std::uint32_t speck : neighbours[part].specks) of_added[part] |= of_specks[speck];
  }
  MarkWriter marks(layout_, samples_);
  for (const TileParts::Run& run : added.runs) {
    if (of_added[run.part] != 0) marks.set(in_world(run), of_added[run.part]);
  }
  for (const TileParts::Run& run : old.bodies().runs) {
    if (of_specks[run.part] != 0) marks.set(in_world(run), of_specks[run.part]);
  }
  marks.write();
}

}  // namespace isohull::detail
