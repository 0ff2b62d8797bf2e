#include "shapes/commit_job.hpp"

#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

// Lists start with room for a crater, because growing them step by step is a good part of its cost.
constexpr std::size_t usual_tiles = 4;
constexpr std::size_t usual_tiles_with_neighbours = 16;
constexpr std::size_t usual_shapes = 16;

Changes with_usual_room(Changes changes) {
  changes.removed.reserve(2 * usual_shapes);
  changes.polygons.reserve(usual_shapes);
  changes.chains.reserve(usual_shapes / 2);
  changes.redraw.reserve(usual_tiles);
  changes.redraw_tiles.reserve(usual_tiles);
  changes.owners.reserve(2 * usual_tiles);
  return changes;
}

/// Takes the memory of a list, unless it is that of a great change.
template <class T>
std::vector<T> emptied(std::vector<T>& list) {
  constexpr std::size_t most_kept = 8 * usual_shapes;
  if (list.capacity() > most_kept) return {};
  list.clear();
  return std::exchange(list, {});
}

Changes spare_lists_of(Changes& old) {
  return {.removed = emptied(old.removed),
          .polygons = emptied(old.polygons),
          .chains = emptied(old.chains),
          .redraw = emptied(old.redraw),
          .owners = {},
          .triangles = emptied(old.triangles),
          .redraw_tiles = emptied(old.redraw_tiles)};
}

bool has_neighbour_among(TileCoord tile, std::span<const TileCoord> sorted) {
  bool is_found = false;
  Range::of(tile).grown(1, 1).for_each_tile(
      [&](TileCoord near) { is_found |= std::ranges::binary_search(sorted, near, RowByRow()); });
  return is_found;
}

}  // namespace

CommitJob::CommitJob(const Layout& layout, SampleStore& samples, OfferedShapes& offered, ShapeStore& shapes,
                     std::shared_ptr<Backlog> backlog, std::size_t max_tiles, Emit wanted)
    : layout_(layout),
      samples_(samples.freeze()),
      old_shapes_(shapes.fork()),
      backlog_(std::move(backlog)),
      max_tiles_(max_tiles),
      wanted_(wanted) {
  assert(!backlog_->is_borrowed);
  backlog_->is_borrowed = true;
  samples.hand_over_touched(backlog_->touched);
  for (const auto& [tile, newer] : offered) backlog_->offered.erase(tile);
  backlog_->offered.merge(offered);
}

void CommitJob::run(const TileWorkshop& workshop, Executor& executor, const Cancellation* cancellation) {
  if (has_run()) return;
  Outcome outcome{old_shapes_.fork(), with_usual_room(std::exchange(backlog_->spare_lists, {})),
                  std::nullopt};
  mark_stale_tiles(outcome.changes);
  outcome.new_round = start_round();
  const Round& earlier = backlog_->round;
  const std::span<const TileCoord> tiles = outcome.new_round ? *outcome.new_round : earlier.left();
  std::vector<TileJob> jobs = plan(tiles, outcome.new_round ? samples_ : earlier.samples.value(), outcome);

  constexpr std::size_t tiles_worth_threads = 8;
  executor.run_jobs(jobs.size(), jobs.size() >= tiles_worth_threads, cancellation, [&](std::size_t job) {
    jobs[job].shapes = bake_tile(workshop, layout_, jobs[job].tile, jobs[job].inputs,
                                 old_shapes_.baked_shapes(jobs[job].tile), wanted_);
  });
  for (TileJob& job : jobs) outcome.shapes.set_baked(job.tile, std::move(job.shapes));

  const std::span<const TileCoord> left = tiles.subspan(outcome.renewed);
  show_renewed(tiles.first(outcome.renewed), left, outcome);
  outcome.changes.tiles_left = left.size() + (outcome.new_round ? 0 : backlog_->stale.size());
  outcome_ = std::move(outcome);
}

/// Doing this twice changes the backlog no more than once, so a commit that fails need not undo it.
void CommitJob::mark_stale_tiles(Changes& changes) {
  for (const auto& [tile, touch] : backlog_->touched) {
    const bool was_unloaded = touch.redrawn.is_empty();
    if (was_unloaded) {
      backlog_->offered.erase(tile);
    } else {
      changes.redraw.push_back(area_to_redraw(layout_, tile, samples_[tile].content, touch).to_rect());
      changes.redraw_tiles.push_back(tile);
    }
    const Range affected = layout_.tiles_reading(was_unloaded ? layout_.square_of(tile) : touch.reshaped);
    affected.for_each_tile([&](TileCoord stale) { backlog_->stale.insert(stale); });
  }
}

/// A round that is under way is replaced only if this commit can finish everything.
std::optional<std::vector<TileCoord>> CommitJob::start_round() const {
  const std::span<const TileCoord> left = backlog_->round.left();
  const std::size_t most_tiles = left.size() + backlog_->stale.size();
  if (!left.empty() && max_tiles_ != 0 && most_tiles > max_tiles_) return std::nullopt;
  std::vector<TileCoord> tiles;
  tiles.reserve(most_tiles);
  std::ranges::set_union(left, backlog_->stale, std::back_inserter(tiles), RowByRow());
  return tiles;
}

/// Settles at once the tiles that need no baking; they do not count towards the limit.
std::vector<CommitJob::TileJob> CommitJob::plan(std::span<const TileCoord> tiles,
                                                const SparseGrid<TileSlot>& samples, Outcome& outcome) const {
  std::vector<TileJob> jobs;
  jobs.reserve(usual_tiles);
  for (const TileCoord tile : tiles) {
    if (max_tiles_ != 0 && jobs.size() == max_tiles_) break;
    ++outcome.renewed;
    bool are_all_loaded = true;
    TileInputs inputs = gather_inputs(layout_, tile, [&](TileCoord input) {
      const TileSlot& slot = samples[input];
      are_all_loaded &= slot.is_loaded;
      return slot.content;
    });
    if (!are_all_loaded) {
      outcome.shapes.set_unknown(tile);
    } else if (!settle_without_baking(tile, inputs, outcome.shapes)) {
      jobs.push_back({tile, std::move(inputs), nullptr});
    }
  }
  return jobs;
}

bool CommitJob::settle_without_baking(TileCoord tile, const TileInputs& inputs, ShapeStore& shapes) const {
  const auto offer = backlog_->offered.find(tile);
  if (offer == backlog_->offered.end() || offer->second.recipe != recipe_of(layout_, tile, inputs)) {
    return shapes.set_plain(tile, plainness_of(layout_, tile, inputs), inputs[0].material(0, 0));
  }
  shapes.set_baked(tile, offer->second.shapes);
  return true;
}

/// Those neighbours of a renewed tile that may get other ghosts are shown again too.
void CommitJob::show_renewed(std::span<const TileCoord> renewed, std::span<const TileCoord> left,
                             Outcome& outcome) const {
  const bool may_tiles_be_waiting = !backlog_->round.left().empty();
  std::vector<TileCoord> tiles;
  tiles.reserve(usual_tiles_with_neighbours);
  for (const TileCoord tile : renewed) {
    const ShapeStore::View before = old_shapes_.view_of(tile);
    const ShapeStore::View after = outcome.shapes.view_of(tile);
    (Range::of(tile).grown(1, 1) & layout_.tiles()).for_each_tile([&](TileCoord near) {
      const int columns = near.column - tile.column;
      const int rows = near.row - tile.row;
      const bool sees_change =
          before.is_known != after.is_known ||
          before.borders.seen_from(columns, rows) != after.borders.seen_from(columns, rows);
      if (near == tile || sees_change || may_tiles_be_waiting) tiles.push_back(near);
    });
  }
  sort_items(tiles, RowByRow());
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
  for (const TileCoord tile : tiles) {
    // If it must wait, renewing that neighbour will list it again.
    if (left.empty() || !has_neighbour_among(tile, left)) outcome.shapes.show(tile, wanted_, outcome.changes);
  }
}

void CommitJob::publish(ShapeStore& shapes, Changes& changes) {
  assert(backlog_);
  Outcome& outcome = outcome_.value();
  std::swap(shapes, outcome.shapes);
  std::swap(changes, outcome.changes);
  backlog_->spare_lists = spare_lists_of(outcome.changes);
  backlog_->touched.clear();
  Round& round = backlog_->round;
  if (outcome.new_round) {
    round = {std::nullopt, std::move(*outcome.new_round), 0};
    backlog_->stale.clear();
  }
  for (const TileCoord tile : round.left().first(outcome.renewed)) backlog_->offered.erase(tile);
  round.done += outcome.renewed;
  if (round.left().empty()) {
    round = {};
  } else if (outcome.new_round) {
    round.samples = std::move(samples_);
  }
  give_back();
}

void CommitJob::give_back() {
  if (backlog_) backlog_->is_borrowed = false;
  backlog_.reset();
}

}  // namespace isohull::detail
