#include "debris/severed.hpp"

#include "debris/harmless_carve.hpp"
#include "debris/marking.hpp"
#include "debris/verdict.hpp"

namespace isohull::detail {
namespace {

using Goal = IslandFinder::Goal;
using PieceNumber = IslandFinder::PieceNumber;

/// Calls `visit(run)` on each run of samples that differ between two states of a tile.
template <class Visit>
void visit_changed_runs(const Layout& layout, TileCoord tile, const Tile& old, const Tile& fresh,
                        const Visit& visit) {
  const Range square = layout.square_of(tile) & layout.samples();
  std::vector<std::uint8_t> old_row(static_cast<std::size_t>(square.width()));
  std::vector<std::uint8_t> fresh_row(old_row.size());
  for (std::int64_t y = square.top; y < square.bottom; ++y) {
    TileData::copy_samples(old, 0, y - square.top, old_row);
    TileData::copy_samples(fresh, 0, y - square.top, fresh_row);
    if (old_row == fresh_row) continue;
    auto old_end = old_row.begin();
    auto fresh_end = fresh_row.begin();
    while (true) {
      const auto [old_begin, fresh_begin] = std::mismatch(old_end, old_row.end(), fresh_end);
      if (old_begin == old_row.end()) break;
      std::tie(old_end, fresh_end) =
          std::mismatch(old_begin, old_row.end(), fresh_begin, std::not_equal_to());
      visit(Range{square.left + (old_begin - old_row.begin()), y, square.left + (old_end - old_row.begin()),
                  y + 1});
    }
  }
}

/// Calls `visit(run)` on each run of links that were of a body in the old state, because a carve emptied them
/// and a fill has made them as solid as they were.
template <class Visit>
void visit_refilled_runs(const Layout& layout, TileCoord tile, const Tile& old, const Tile& fresh,
                         const Visit& visit) {
  if (std::ranges::equal(marks_of(old), marks_of(fresh))) return;
  visit_marked_runs(layout, tile, fresh, link_mark, visit);
}

/// The old state of a tile, with bodies wherever the fresh one has scars.
Tile with_scars_healed(const Layout& layout, const Tile& old, const Tile& fresh) {
  TilePlanes planes = TileData::unpack(old, layout.tile_size());
  const std::span scars = marks_of(fresh);
  const std::span marks = planes.layers.add(Layer::marks, planes.samples.size());
  for (std::size_t index = 0; index < scars.size(); ++index) {
    if ((scars[index] & scar_mark) == 0) continue;
    planes.samples[index] = UINT8_MAX - layout.emptiest();
    marks[index] = (scars[index] & held_scar_mark) != 0 ? anchor_mark : 0;
  }
  return TileData::pack(std::move(planes));
}

/// One call of `find_severed`.
class SeveringSearch {
 public:
  SeveringSearch(const Kernels& kernels, const Layout& layout, SampleStore& samples, const Anchors& anchors,
                 IslandFinder& now, IslandFinder& before, TilesByCoord earlier)
      : kernels_(kernels),
        layout_(layout),
        samples_(samples),
        anchors_(anchors),
        now_(now),
        before_(before),
        earlier_(std::move(earlier)),
        marks_(layout, samples) {}

  /// Finds what was edited, and loads the tiles in and beside that.
  void add_edits() {
    const auto add = [this](Range run) { changes_.push_back(run); };
    for (const auto& [tile, old] : earlier_) {
      require(samples_.load(tile));
      const Tile* fresh = samples_.find(tile);
      if (fresh == nullptr) continue;
      visit_changed_runs(layout_, tile, old, *fresh, add);
      visit_refilled_runs(layout_, tile, old, *fresh, add);
    }
    const Vicinity vicinity(layout_, changes_);
    for (const TileCoord tile : vicinity.tiles()) require(samples_.load(tile));
  }

  /// Whether the edits are near the waiting tiles, or may have severed something.
  bool may_concern(std::span<const TileCoord> waiting) {
    const Vicinity vicinity(layout_, changes_);
    if (std::ranges::any_of(waiting, [&](TileCoord tile) { return vicinity.contains(tile, 1); })) return true;
    const Verdict verdict = judge(vicinity, Vicinity::radii.front());
    return !verdict.is_final() || !verdict.severed().empty();
  }

  /// Opens the cases that earlier searches could not decide.
  void add_waiting(std::span<const TileCoord> waiting) {
    for (const TileCoord tile : waiting) {
      const Tile& fresh = *samples_.find(tile);
      Tile healed = with_scars_healed(layout_, *earlier_tiles_(tile), fresh);
      earlier_[tile] = std::move(healed);
      visit_marked_runs(layout_, tile, fresh, waiting_marks, [this](Range run) {
        changes_.push_back(run);
        marks_.clear(run, waiting_marks);
      });
    }
  }

  SeveredGround finish() {
    if (changes_.empty()) return {};
    find_severed_bodies();
    marks_.write();
    find_severed_links();
    marks_.write();
    sort_by_first_sample(found_.islands);
    return std::move(found_);
  }

 private:
  Verdict judge(const Vicinity& vicinity, int radius) {
    now_.start(kernels_, anchors_, Goal::bodies, vicinity.confine(tiles_, radius));
    before_.start(kernels_, anchors_, Goal::bodies, vicinity.confine(earlier_tiles_, radius));
    return {changes_, radius == Vicinity::everywhere ? &anchors_ : nullptr, now_, before_};
  }

  void find_severed_bodies() {
    const Vicinity vicinity(layout_, changes_);
    const auto is_loaded = [this](TileCoord tile) { return samples_.find(tile) != nullptr; };
    const bool is_all_in_sight = std::ranges::all_of(vicinity.tiles(), is_loaded);
    for (const int radius : Vicinity::radii) {
      Verdict verdict = judge(vicinity, radius);
      for (const Range& run : is_all_in_sight ? std::span<const Range>() : changes_) {
        if (!samples_.are_loaded(layout_.tiles_of(run.grown(1, 1)))) verdict.doubt(run);
      }
      if (verdict.is_final() || radius == Vicinity::everywhere) return carry_out(verdict);
    }
  }

  void carry_out(Verdict& verdict) {
    const auto leave_scars = [&](std::span<const Range> runs) {
      if (verdict.is_final()) return;
      for (const Range& run : runs)
        verdict.visit_scars(run, [this](Range scar, std::uint8_t marks) { marks_.set(scar, marks); });
    };
    leave_scars(changes_);
    for (const PieceNumber number : verdict.severed()) {
      if (reports_as_too_large(number)) continue;
      Island body = now_.collect(number);
      leave_scars(body.runs);
      if (has_links_near(body.bounds)) {
        for (const Range& run : body.runs) marks_.set(run, link_mark);
        changes_.push_back(body.runs[0]);
      } else {
        found_.islands.push_back(std::move(body));
      }
    }
  }

  void find_severed_links() {
    const Vicinity vicinity(layout_, changes_);
    if (std::ranges::none_of(vicinity.tiles(), [this](TileCoord tile) { return has_links(tile); })) return;
    now_.start(kernels_, anchors_, Goal::links, tiles_);
    std::vector<Range> seeds;  // By piece.
    for (const Range& change : changes_) {
      now_.visit_runs(change.grown(1, 1), [&](Range run, PieceNumber piece) {
        if (piece == seeds.size()) seeds.push_back(run);
      });
    }
    for (PieceNumber number = 0; number < seeds.size(); ++number) {
      if (now_.piece(number).is_held) continue;
      if (now_.piece(number).is_open) {
        marks_.set(seeds[number], waiting_link_mark);
      } else if (!reports_as_too_large(number)) {
        found_.islands.push_back(now_.collect(number));
      }
    }
  }

  bool reports_as_too_large(PieceNumber number) {
    const IslandFinder::Piece& piece = now_.piece(number);
    if (!is_too_large(piece.area, piece.bounds, anchors_)) return false;
    found_.too_large.push_back({piece.bounds.to_rect(), piece.area});
    return true;
  }

  bool has_links(TileCoord tile) const {
    const Tile* content = samples_.find(tile);
    return content != nullptr && has_marks(marks_of(*content), link_mark);
  }

  bool has_links_near(Range bounds) const {
    bool has_any = false;
    layout_.tiles_of(bounds.grown(1, 1)).for_each_tile([&](TileCoord tile) {
      has_any = has_any || has_links(tile);
    });
    return has_any;
  }

  const Kernels& kernels_;
  const Layout& layout_;
  SampleStore& samples_;
  const Anchors& anchors_;
  IslandFinder& now_;
  IslandFinder& before_;
  TilesByCoord earlier_;
  TileLookup tiles_ = loaded_tiles(samples_);
  TileLookup earlier_tiles_ = [this](TileCoord tile) {
    const Tile* fresh = samples_.find(tile);
    const auto old = earlier_.find(tile);
    return fresh != nullptr && old != earlier_.end() ? &old->second : fresh;
  };
  std::vector<Range> changes_;  ///< Runs.
  MarkWriter marks_;
  SeveredGround found_;
};

}  // namespace

std::vector<Island> LooseGroundFinder::find_islands(const Kernels& kernels, std::span<const Rect> areas,
                                                    const Anchors& anchors) {
  now_.start(kernels, anchors, Goal::islands, loaded_tiles(samples_));
  for (const Rect area : areas) now_.visit_runs(Range::of(area).grown(1, 1), [](Range, PieceNumber) {});
  std::vector<Island> islands;
  for (PieceNumber number = 0; number < now_.piece_count(); ++number) {
    const IslandFinder::Piece& piece = now_.piece(number);
    if (!piece.is_held && !is_mainland(piece.area, anchors)) islands.push_back(now_.collect(number));
  }
  sort_by_first_sample(islands);
  now_.trim();
  return islands;
}

/// Many maps are one island that touches no edge. It then stands in for the edges.
bool LooseGroundFinder::is_mainland(std::uint64_t area, const Anchors& anchors) {
  const bool edges_hold = anchors.left_edge || anchors.right_edge || anchors.top_edge || anchors.bottom_edge;
  if (area <= largest_islet || !edges_hold) return false;
  std::uint64_t all = 0;
  samples_.freeze().visit(layout_.tiles(), [&](Range tiles, const TileSlot& slot) {
    if (slot.is_loaded) tiles.for_each_tile([&](TileCoord tile) { all += now_.area_in(tile); });
  });
  return 2 * area > all;
}

SeveredGround LooseGroundFinder::find_severed(const Kernels& kernels, const TilesByCoord& earlier,
                                              const Anchors& anchors) {
  if (earlier.empty() && !has_undecided_ground()) return {};
  if (samples_.waiting_tiles().empty() && is_harmless_carve(kernels, layout_, samples_, earlier, anchors))
    return {};
  SeveringSearch search(kernels, layout_, samples_, anchors, now_, before_, earlier);
  search.add_edits();
  const std::vector<TileCoord> waiting(samples_.waiting_tiles().begin(), samples_.waiting_tiles().end());
  if (!waiting.empty() && (samples_.arrivals() != arrivals_at_search_ || search.may_concern(waiting)))
    search.add_waiting(waiting);
  SeveredGround found = search.finish();
  now_.trim();
  before_.trim();
  return found;
}

bool LooseGroundFinder::has_undecided_ground() const {
  return samples_.arrivals() != arrivals_at_search_ && !samples_.waiting_tiles().empty();
}

}  // namespace isohull::detail
