#include "bake/whole_bake.hpp"

#include "bake/small_rings.hpp"
#include "bake/tile_choice.hpp"

namespace isohull::detail {

void WholeBake::run(const Request& request, Executor& executor, const Cancellation* cancellation,
                    GeometryStorage& out) {
  request_ = &request;
  executor_ = &executor;
  out_ = &out;
  executor.run(request.is_worth_threads(), cancellation, [&] {
    cut_into_tiles();
    if (tiles_.size() == 1) run_in_turn();
    if (tiles_.size() > 1) run_graph();
  });
  if (!request.emits(Emit::contours)) out.contours.clear();
}

void WholeBake::cut_into_tiles() {
  grid_ = choose_tiles(*request_, executor_->concurrency());
  tiles_ = first_of(all_tiles_, grid_.count());
  first_of(inner_rings_, tiles_.size());
  stitches_ = first_of(all_stitches_, tiles_.empty() ? 0 : tiles_.size() - 1);
  first_of(joins_, stitches_.size());
}

/// One tile needs no graph, which would take a small sprite as long as a stage.
void WholeBake::run_in_turn() {
  trace_tile(0);
  untangle();
  nest();
  finish();
  make_shapes();
}

void WholeBake::run_graph() {
  const auto trace_job = [this](std::size_t tile) { trace_tile(tile); };
  const auto join_job = [this](std::size_t join) { join_tiles(join); };
  const auto simplify_job = [this](std::size_t join) { simplify_stitched(join); };
  const auto untangle_job = [this](std::size_t) { untangle(); };
  const auto nest_job = [this](std::size_t) { nest(); };
  const auto finish_job = [this](std::size_t) { finish(); };
  const auto shapes_job = [this](std::size_t) { make_shapes(); };

  graph_.clear();
  before_untangling_.clear();
  const Task all_joined = add_tasks_for(0, tiles_.size(), {trace_job, join_job, simplify_job});
  before_untangling_.push_back(all_joined);
  const Task untangled = graph_.add(untangle_job, 0, before_untangling_);
  const Task nested = graph_.add(nest_job, 0, {all_joined});
  const Task finished = graph_.add(finish_job, 0, {untangled, nested});
  graph_.add(shapes_job, 0, {finished});
  graph_.run(*executor_);
}

/// Returns the task after which the tiles from `begin` to `end` are joined.
WholeBake::Task WholeBake::add_tasks_for(std::size_t begin, std::size_t end, const TileJobs& jobs) {
  if (end - begin == 1) return graph_.add(jobs.trace, begin);
  const std::size_t middle = (begin + end) / 2;
  const Task first_run = add_tasks_for(begin, middle, jobs);
  const Task second_run = add_tasks_for(middle, end, jobs);
  const std::size_t join = middle - 1;
  joins_[join].runs = {begin, middle, end};
  const Task joined = graph_.add(jobs.join, join, {first_run, second_run});
  before_untangling_.push_back(graph_.add(jobs.simplify, join, {joined}));
  return joined;
}

Company WholeBake::company_of(TileRuns runs) const {
  return runs.end - runs.begin == tiles_.size() ? Company::alone : Company::shared;
}

void WholeBake::trace_tile(std::size_t index) {
  StageTimer timer(Stage::read, company_of({index, index, index + 1}));
  const auto marcher = marchers_.lease();
  const CellRect cells = grid_.cells(index);
  marcher->survey(request_->kernels, request_->samples_of(cells, marcher->drawn_samples), request_->rule,
                  cells);

  timer.go_on_to(Stage::trace);
  const auto scratch = scratch_.lease();
  MarchedTile& tile = tiles_[index];
  RingGroup& group = inner_rings_[index].group;
  inner_rings_[index].is_hard_edged = marcher->is_hard_edged();
  marcher->link(request_->kernels, request_->straight_runs());
  tile.fragments.clear();
  marcher->follow_fragments(tile.fragments, tile.trace, FragmentUse::stitched);
  tile.fragments.points.free_unused_room();  // It had room for the rings' points too.
  marcher->follow_rings(group.start(*scratch));
  marcher->look_left(tile.trace);
  tile.unlink(index);

  timer.go_on_to(Stage::simplify);
  group.simplify(*request_, *scratch, scratch_, *executor_);
  tile.rings = &group.rings();
}

/// Also deals the rings that close into groups of about one job each. A larger ring is alone in its group.
void WholeBake::join_tiles(std::size_t index) {
  Join& join = joins_[index];
  const StageTimer timer(Stage::stitch, company_of(join.runs));
  stitches_[index].join(grid_, tiles_, join.runs);

  join.groups = {};
  for (std::span<const StitchedRing> rest = stitches_[index].rings(); !rest.empty();) {
    std::size_t count = 1;
    for (std::size_t points = rest[0].edges; count < rest.size(); ++count) {
      points += rest[count].edges;
      if (points > points_per_job) break;
    }
    join.groups = first_of(join.all_groups, join.groups.size() + 1);
    join.groups.back().rings = rest.first(count);
    rest = rest.subspan(count);
  }
}

void WholeBake::simplify_stitched(std::size_t index) {
  const Join& join = joins_[index];
  const StageTimer timer(Stage::stitch, company_of(join.runs));
  executor_->for_each(join.groups.size(), [&](std::size_t job) {
    const auto scratch = scratch_.lease();
    RingGroup& group = join.groups[job].group;
    Outlines& traced = group.start(*scratch);
    for (const StitchedRing& ring : join.groups[job].rings) gather(stitches_[index], ring, traced);

    const StageTimer simplifying(Stage::simplify);
    group.simplify(*request_, *scratch, scratch_, *executor_);
  });
}

void WholeBake::gather(const Stitch& stitch, const StitchedRing& ring, Outlines& out) {
  constexpr std::size_t points_per_copy = 16 * points_per_job;
  const std::size_t grain = points_per_copy * ring.piece_count / ring.edges + 1;
  Vertex* points = out.points.room(ring.edges + 1);
  executor_->for_ranges(ring.piece_count, grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t piece = begin; piece < end; ++piece) stitch.gather(ring, piece, points);
  });
  out.points.end_at(points + ring.edges + 1);
  out.end_path();
  out.has_long_edges |= ring.has_long_edges;
}

void WholeBake::untangle() {
  const StageTimer timer(Stage::untangle, Company::alone);
  groups_.clear();
  batches_.clear();
  settled_.clear();
  Simplified all{request_->field_area(), {}, {}, 0, true, request_->options.outline == OutlineStyle::sharp};
  const auto add = [&](GroupPlace place) {
    if (place.group->traced_points() == 0) return;
    groups_.push_back(place);
    for (ChordBatch& batch : place.group->batches()) batches_.push_back(&batch);
    if (place.group->batches().empty()) settled_.push_back(place.group->rings().points);
    all.traced_points += place.group->traced_points();
  };
  for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
    add({&inner_rings_[tile].group, tile, nullptr});
    all.is_hard_edged &= inner_rings_[tile].is_hard_edged;
    if (tile == stitches_.size()) break;
    for (StitchedGroup& some : joins_[tile].groups) add({&some.group, 0, some.rings.data()});
  }
  all.batches = batches_;
  all.settled = settled_;
  untangler_.run(request_->kernels, request_->tolerance, all, *executor_);
}

void WholeBake::nest() {
  const StageTimer timer(Stage::nest, Company::alone);
  nester_.nest(grid_, tiles_, stitches_, *executor_, out_->contours);
}

void WholeBake::finish() {
  const StageTimer timer(Stage::hull, Company::alone);
  first_of(out_->blocks, 2 * (groups_.size() + 1));
  first_of(out_->material_blocks, groups_.size() + 1);
  small_areas_.resize(request_->options.min_area > 0 ? out_->contours.size() : 0);
  executor_->for_each(groups_.size(), [&](std::size_t index) { finish_group(index, *scratch_.lease()); });
  out_->dropped +=
      count_small_rings(small_areas_, [&](std::size_t ring) { return out_->contours[ring].parent; });
  // A ring is larger than all inside it, so no contour that stays has a dropped parent.
  if (out_->dropped.shapes > 0) remove_empty_contours(out_->contours);
  if (request_->options.outline == OutlineStyle::blocky) sort_contours(out_->contours);
  if (request_->options.max_points == 0) return;
  const StageTimer simplifying(Stage::simplify, Company::alone);
  budget_.run(*request_, *executor_, blocks_of(groups_.size()), *out_);
}

/// Each group has its own, and those after the last group's are for `max_points`.
ContourBlocks WholeBake::blocks_of(std::size_t group) const {
  return {out_->blocks[2 * group], out_->blocks[2 * group + 1], out_->material_blocks[group]};
}

void WholeBake::finish_group(std::size_t index, RingGroup::Scratch& scratch) {
  const GroupPlace place = groups_[index];
  const std::size_t first_inner = tiles_[place.tile].trace.fragments.size();
  const auto index_of = [&](std::size_t ring) {
    if (place.stitched != nullptr) return nester_.contour_of(place.stitched[ring].top);
    return nester_.contour_of({place.tile, static_cast<std::uint32_t>(first_inner + ring)});
  };
  place.group->finish(*request_, scratch, blocks_of(index),
                      [&](std::size_t ring) -> Contour& { return out_->contours[index_of(ring)]; });
  const std::span<const std::int64_t> areas = place.group->small_areas();
  for (std::size_t ring = 0; ring < areas.size(); ++ring) small_areas_[index_of(ring)] = areas[ring];
}

void WholeBake::make_shapes() {
  if (request_->emits(Emit::polygons | Emit::chains | Emit::triangles))
    shapes_.run(*request_, *executor_, 2 * (groups_.size() + 1), *out_);
}

}  // namespace isohull::detail
