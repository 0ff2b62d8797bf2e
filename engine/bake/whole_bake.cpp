#include "bake/whole_bake.hpp"

#include "simplify/floors.hpp"

namespace isohull {
namespace {

/// About how many traced points make one job: enough to outweigh a task, few enough to stay in cache.
constexpr std::size_t points_per_job = 16384;
/// A ring with more points than this is shared among jobs.
constexpr std::size_t giant_ring = 4 * points_per_job;

/// Tiles that lie side by side are traced as one, because memory is fastest read in long rows. The result of
/// a whole bake does not depend on the tiles, so tiny ones also grow until they are few enough to keep.
TileGrid choose_grid(const Field& field, int tile) {
  constexpr int most_cells = 1 << 19;
  constexpr std::size_t most_tiles = 1 << 16;
  for (;; tile *= 2) {
    const int side_by_side = std::max(1, std::min(tile / 4, most_cells / (tile * tile)));
    const TileGrid grid(field.width(), field.height(), tile * side_by_side, tile);
    if (grid.count() <= most_tiles || tile >= 2048) return grid;
  }
}

}  // namespace

void WholeBake::run(const Request& request, Executor& executor, const Cancellation* cancellation,
                    GeometryStorage& out) {
  request_ = &request;
  executor_ = &executor;
  out_ = &out;
  executor.run(*this, request.is_worth_threads(), cancellation);
  if (!request.emits(Emit::contours)) out.contours.clear();
}

std::size_t WholeBake::begin_stage(std::size_t stage) {
  switch (stage) {
    case trace:
      return cut_into_tiles();
    case simplify_stitched:
      return stitch();
    case finish:
      return repair_and_nest();
    case decompose:
      remove_dropped_contours();
      return wants_shapes() ? shapes_.plan(*request_, out_->contours, out_->dropped) : 0;
    default:
      if (wants_shapes()) shapes_.finish(*executor_, group_count_, *out_);
      return 0;
  }
}

void WholeBake::run_job(std::size_t stage, std::size_t job) {
  if (stage == trace) trace_tile(job);
  if (stage == simplify_stitched) gather_and_simplify(*groups_[tiles_.size() + job]);
  if (stage == finish) finish_contours(job);
  if (stage == decompose) shapes_.run_job(*request_, job);
}

WholeBake::RingGroup& WholeBake::new_group() {
  if (group_count_ == groups_.size()) groups_.push_back(std::make_unique<RingGroup>());
  RingGroup& group = *groups_[group_count_++];
  group.batch.reset(group.draft);
  group.share_count = group.first_ring = group.stitched_count = 0;
  group.dropped = {};
  return group;
}

std::size_t WholeBake::cut_into_tiles() {
  grid_ = choose_grid(request_->field, request_->options.tile);
  tiles_ = first_of(all_tiles_, grid_.count());
  group_count_ = 0;
  for (MarchedTile& tile : tiles_) tile.outlines = &new_group().draft.traced;
  return tiles_.size();
}

void WholeBake::trace_tile(std::size_t tile) {
  const auto scratch = scratch_.lease();
  RingGroup& group = *groups_[tile];
  TileTrace& traced = tiles_[tile].trace;
  const CellRect cells = grid_.cells(tile);
  scratch->marcher.march(request_->kernels, request_->field, request_->rule, cells, group.draft.traced,
                         traced);
  scratch->marcher.look_left(cells.right < request_->field.width(), traced);
  group.first_ring = traced.fragments.size();
  simplify_rings(group, *scratch);
}

std::size_t WholeBake::stitch() {
  stitcher_.stitch(grid_, tiles_);
  const std::span<const StitchedRing> rings = stitcher_.rings();
  RingGroup* group = nullptr;
  std::size_t points = 0;
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    if (group == nullptr || points + rings[ring].edges > points_per_job) {
      group = &new_group();
      group->first_stitched = ring;
      points = 0;
    }
    ++group->stitched_count;
    points += rings[ring].edges;
  }
  return group_count_ - tiles_.size();
}

void WholeBake::gather_and_simplify(RingGroup& group) {
  constexpr std::size_t pieces_per_job = 64;
  Outlines& traced = group.draft.traced;
  traced.clear();
  const auto rings = stitcher_.rings().subspan(group.first_stitched, group.stitched_count);
  for (const StitchedRing& ring : rings) {
    Vertex* points = traced.points.room(ring.edges + 1);
    const std::size_t grain = ring.edges > giant_ring ? pieces_per_job : ring.piece_count;
    executor_->for_ranges(ring.piece_count, grain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t piece = begin; piece < end; ++piece) stitcher_.gather(tiles_, ring, piece, points);
    });
    traced.points.end_at(points + ring.edges + 1);
    traced.end_path();
  }
  rings[0].edges > giant_ring ? simplify_giant_ring(group) : simplify_rings(group, *scratch_.lease());
}

void WholeBake::simplify_rings(RingGroup& group, Scratch& scratch) {
  const Outlines& traced = group.draft.traced;
  if (group.first_ring == traced.paths.size()) return;
  Loop serial;
  group.draft.prepare(request_->kernels, group.first_ring, serial);
  scratch.simplifier.start(request_->kernels, request_->tolerance, group.batch);
  std::size_t planned = 0;
  for (const Span ring : traced.paths.view(group.first_ring, traced.paths.size() - group.first_ring)) {
    if (request_->drops(traced.view(ring), group.dropped)) continue;
    scratch.simplifier.plan(ring);
    planned += ring.edges();
    if (planned < points_per_job / 4) continue;
    scratch.simplifier.refine();
    planned = 0;
  }
  scratch.simplifier.refine();
}

void WholeBake::simplify_giant_ring(RingGroup& group) {
  const Outlines& traced = group.draft.traced;
  const Span ring = traced.paths[0];
  group.draft.prepare(request_->kernels, 0, *executor_);
  if (request_->drops(traced.view(ring), group.dropped)) return;

  group.share_count = (ring.edges() + points_per_job - 1) / points_per_job;
  if (group.shares.size() < group.share_count) group.shares.resize(group.share_count);
  std::vector<Buffer<Span>> floors(group.share_count);
  executor_->for_ranges(ring.edges(), points_per_job, [&](std::size_t begin, std::size_t end) {
    find_floors(traced, ring, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end),
                floors[begin / points_per_job]);
  });
  for (std::size_t share = 1; share < floors.size(); ++share) floors[0].append(floors[share]);

  const auto planner = scratch_.lease();
  Buffer<Span>& spans = planner->spans;
  planner->simplifier.start(request_->kernels, request_->tolerance, group.batch);
  planner->simplifier.plan(ring, floors[0]);
  planner->simplifier.refine_long_spans(spans);

  executor_->for_each(group.share_count, [&](std::size_t share) {
    const auto scratch = scratch_.lease();
    group.shares[share].reset(group.draft);
    scratch->simplifier.start(request_->kernels, request_->tolerance, group.shares[share]);
    const std::size_t end = spans.size() * (share + 1) / group.share_count;
    for (std::size_t i = spans.size() * share / group.share_count; i < end; ++i) {
      scratch->simplifier.add(spans[i]);
    }
    scratch->simplifier.refine();
  });
}

std::size_t WholeBake::repair_and_nest() {
  batches_.clear();
  std::size_t traced_points = 0;
  for (std::size_t index = 0; index < group_count_; ++index) {
    RingGroup& group = *groups_[index];
    if (index < tiles_.size()) traced_points += group.draft.traced.points.size();
    if (!group.batch.new_vertices.empty()) batches_.push_back(&group.batch);
    for (std::size_t share = 0; share < group.share_count; ++share) batches_.push_back(&group.shares[share]);
    out_->dropped += group.dropped;
  }
  repair_.run(request_->kernels, request_->tolerance, request_->field_area(), traced_points, batches_,
              *executor_);
  nester_.nest(grid_, tiles_, stitcher_, *executor_, out_->contours);
  if (out_->blocks.size() < group_count_) out_->blocks.resize(group_count_);
  return group_count_;
}

void WholeBake::finish_contours(std::size_t group_index) {
  const RingGroup& group = *groups_[group_index];
  const Outlines& traced = group.draft.traced;
  const auto contour_of = [&](std::size_t path) -> Contour& {
    const PathId id = group.stitched_count > 0
                          ? stitcher_.rings()[group.first_stitched + path].top
                          : PathId{static_cast<std::uint32_t>(group_index), static_cast<std::uint32_t>(path)};
    return out_->contours[nester_.contour_of(id)];
  };
  if (group.first_ring == traced.paths.size()) return;

  // The block may move as it grows, so the contours get their views only afterwards.
  const auto scratch = scratch_.lease();
  Buffer<Vertex>& block = out_->blocks[group_index];
  Buffer<std::uint32_t>& sizes = scratch->sizes;
  block.clear();
  sizes.clear();
  for (std::size_t path = group.first_ring; path < traced.paths.size(); ++path) {
    const std::size_t first = block.size();
    const std::size_t size = group.draft.append_corners(request_->kernels, traced.paths[path], block);
    if (size > 0 && request_->emits(Emit::hulls) && !contour_of(path).hole) {
      scratch->hull.append(request_->kernels, block.view(first, size), block);
    }
    sizes.push_back(static_cast<std::uint32_t>(size));
    sizes.push_back(static_cast<std::uint32_t>(block.size() - first - size));
  }
  const Vertex* next = block.data();
  const std::uint32_t* size = sizes.data();
  for (std::size_t path = group.first_ring; path < traced.paths.size(); ++path, size += 2) {
    Contour& contour = contour_of(path);
    contour.points = {next, size[0]};
    contour.hull = {next + size[0], size[1]};
    next += size[0] + size[1];
  }
}

/// A ring is larger than all inside it, so no contour that stays has a dropped parent.
void WholeBake::remove_dropped_contours() {
  if (out_->dropped.shapes == 0) return;
  Buffer<Contour>& contours = out_->contours;
  std::vector<std::int32_t> new_index(contours.size());
  std::size_t count = 0;
  for (std::size_t index = 0; index < contours.size(); ++index) {
    new_index[index] = static_cast<std::int32_t>(count);
    if (!contours[index].points.empty()) contours[count++] = contours[index];
  }
  contours.resize(count);
  for (Contour& contour : contours) {
    if (contour.parent != Contour::no_parent)
      contour.parent = new_index[static_cast<std::size_t>(contour.parent)];
  }
}

}  // namespace isohull
