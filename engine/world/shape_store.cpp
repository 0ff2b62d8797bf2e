#include "world/shape_store.hpp"

#include "geometry/digest.hpp"

namespace isohull {
namespace {

constexpr std::size_t tiles_worth_threads = 8;

/// Calls `report` on the shapes of `listed` that are not among `others`.
template <class Shape, class Report>
void for_each_missing(std::span<const Identified<Shape>> listed, std::span<const Identified<Shape>> others,
                      const Report& report) {
  constexpr std::size_t few = 64;  // For these a scan without branches beats a sort.
  if (others.size() <= few) {
    for (const Identified<Shape>& shape : listed) {
      if (std::ranges::count(others, shape.id, &Identified<Shape>::id) == 0) report(shape);
    }
    return;
  }
  std::vector<ShapeId> ids;
  ids.reserve(others.size());
  for (const Identified<Shape>& other : others) ids.push_back(other.id);
  std::ranges::sort(ids);
  for (const Identified<Shape>& shape : listed) {
    if (!std::ranges::binary_search(ids, shape.id)) report(shape);
  }
}

/// Reports the shapes that are in only one of the two lists.
template <class Shape>
void report_difference(std::span<const Identified<Shape>> old, std::span<const Identified<Shape>> fresh,
                       std::vector<RemovedShape>& removed, std::vector<Identified<Shape>>& added) {
  if (old.data() == fresh.data()) return;
  for_each_missing(old, fresh, [&](const Identified<Shape>& gone) {
    removed.push_back({gone.id, gone.shape.tile});
  });
  for_each_missing(fresh, old, [&](const Identified<Shape>& shape) { added.push_back(shape); });
}

}  // namespace

void ShapeStore::commit(EngineState& engine, SampleStore& samples, std::size_t max_tiles, Changes& changes) {
  take_note(samples);
  std::vector<Job> jobs = plan(samples, max_tiles);
  engine.executor.run_jobs(jobs.size(), jobs.size() >= tiles_worth_threads, [&](std::size_t job) {
    jobs[job].shapes = bake_tile(engine, layout_, jobs[job].tile, jobs[job].inputs);
  });
  for (Job& job : jobs) set_baked(job.tile, classify(std::move(job.shapes)));

  changes.removed.clear();
  changes.polygons.clear();
  changes.chains.clear();
  changes.owners.clear();
  changes.redraw = std::exchange(to_redraw_, {});
  std::ranges::sort(to_show_, RowByRow());
  to_show_.erase(std::unique(to_show_.begin(), to_show_.end()), to_show_.end());
  for (const TileCoord tile : to_show_) {
    // If it must wait, baking that neighbour will list it again.
    if (!awaits_neighbour(tile)) show(tile, changes);
  }
  constexpr std::size_t usual_size = 1024;
  to_show_.clear();
  if (to_show_.capacity() > usual_size) to_show_.shrink_to_fit();
  changes.tiles_left = to_bake_.size();
}

void ShapeStore::take_note(SampleStore& samples) {
  for (const auto& [tile, changed] : samples.take_touched()) {
    if (changed.is_empty()) offered_.erase(tile);
    if (!changed.is_empty()) to_redraw_.push_back(changed.to_rect());
    // A tile's first row and column also belong to the outlines of the tiles before it.
    const Range affected =
        layout_.tiles_of((changed.is_empty() ? layout_.square_of(tile) : changed).grown(1, 0));
    affected.for_each_tile([&](TileCoord stale) { to_bake_.insert(stale); });
  }
}

/// Settles at once the tiles that need no baking; they do not count towards the limit.
std::vector<ShapeStore::Job> ShapeStore::plan(const SampleStore& samples, std::size_t max_tiles) {
  std::vector<Job> jobs;
  for (auto next = to_bake_.begin(); next != to_bake_.end() && (max_tiles == 0 || jobs.size() < max_tiles);) {
    const TileCoord tile = *next++;
    TileInputs inputs;
    bool is_loaded = true;
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      const Tile* content = samples.find(input_of(tile, input));
      if (content != nullptr) inputs[input] = *content;
      is_loaded &= content != nullptr || !layout_.tiles().contains(Range::of(input_of(tile, input)));
    }
    if (std::optional<Baked> baked = is_loaded ? without_baking(tile, inputs) : Baked()) {
      set_baked(tile, std::move(*baked));
    } else {
      jobs.push_back({tile, std::move(inputs), nullptr});
    }
  }
  return jobs;
}

std::optional<ShapeStore::Baked> ShapeStore::without_baking(TileCoord tile, const TileInputs& inputs) {
  const auto offer = offered_.extract(tile);
  if (offer && offer.mapped()->recipe == recipe_of(layout_, tile, inputs)) return classify(offer.mapped());
  const auto are_all = [&](bool solid) {
    return std::ranges::all_of(inputs, [&](const Tile& input) {
      return input.is_uniform() && layout_.is_solid(input.sample(0, 0)) == solid;
    });
  };
  if (are_all(false)) return Baked{Kind::empty, nullptr};
  if (!are_all(true) || !layout_.tiles().contains(Range::of(tile).grown(1, 1))) return std::nullopt;
  if (!has(layout_.options().shapes.emit, Emit::polygons)) return Baked{Kind::empty, nullptr};
  return solid_example_ ? std::optional(Baked{Kind::solid, nullptr}) : std::nullopt;
}

ShapeStore::Baked ShapeStore::classify(std::shared_ptr<const TileShapes> shapes) {
  if (!shapes->batch.chains.outlines().paths.empty() || shapes->batch.dropped.shapes > 0) {
    return {Kind::outlined, std::move(shapes)};
  }
  if (shapes->polygons.empty()) return {Kind::empty, nullptr};
  solid_example_ = std::move(shapes);
  return {Kind::solid, nullptr};
}

void ShapeStore::set_baked(TileCoord tile, Baked baked) {
  (Range::of(tile).grown(1, 1) & layout_.tiles()).for_each_tile([&](TileCoord near) {
    to_show_.push_back(near);
  });
  baked_.set(tile, std::move(baked));
  to_bake_.erase(tile);
}

bool ShapeStore::awaits_neighbour(TileCoord tile) const {
  bool awaits = false;
  if (!to_bake_.empty())
    Range::of(tile).grown(1, 1).for_each_tile([&](TileCoord near) { awaits |= to_bake_.contains(near); });
  return awaits;
}

void ShapeStore::show(TileCoord tile, Changes& changes) {
  bool is_known = true;
  baked_.visit(Range::of(tile).grown(1, 1),
               [&](Range, const Baked& near) { is_known &= near.kind != Kind::unknown; });
  const Shown& old = shown_[tile];
  Shown fresh{is_known ? baked_[tile] : Baked(), nullptr};
  fresh.chains = chains_of(fresh.baked, old);
  if (fresh == old) return;
  report(tile, old, fresh, changes);
  shown_.set(tile, std::move(fresh));
}

/// Gives the old list itself if nothing in it has changed.
std::shared_ptr<const ShapeStore::Chains> ShapeStore::chains_of(const Baked& baked, const Shown& old) {
  if (baked.kind != Kind::outlined || !has(layout_.options().shapes.emit, Emit::chains)) return nullptr;
  const ChainSet& set = baked.shapes->batch.chains;
  chain_scratch_.resize(set.size());
  set.write([this](TileCoord near) -> const ChainSet& { return baked_[near].shapes->batch.chains; },
            chain_scratch_.data());
  const auto has_same_ghosts = [](const Chain& chain, const Identified<Chain>& before) {
    return chain.prev == before.shape.prev && chain.next == before.shape.next;
  };
  if (baked == old.baked &&
      std::equal(chain_scratch_.begin(), chain_scratch_.end(), old.chains->begin(), has_same_ghosts)) {
    return old.chains;
  }
  auto chains = std::make_shared<Chains>();
  chains->reserve(set.size());
  for (const Chain& chain : chain_scratch_) chains->push_back({digest(chain), chain});
  return chains;
}

std::shared_ptr<const TileShapes> ShapeStore::shapes_of(TileCoord tile, const Baked& baked) const {
  return baked.kind == Kind::solid ? move_solid_tile(layout_, *solid_example_, tile) : baked.shapes;
}

void ShapeStore::report(TileCoord tile, const Shown& old, const Shown& fresh, Changes& changes) const {
  const std::shared_ptr<const TileShapes> old_shapes = shapes_of(tile, old.baked);
  const std::shared_ptr<const TileShapes> fresh_shapes = shapes_of(tile, fresh.baked);
  const auto polygons = [](const auto& shapes) {
    return shapes ? shapes->polygons : std::span<const Identified<Polygon>>();
  };
  const auto chains = [](const Shown& shown) {
    return shown.chains ? *shown.chains : std::span<const Identified<Chain>>();
  };
  report_difference(polygons(old_shapes), polygons(fresh_shapes), changes.removed, changes.polygons);
  report_difference(chains(old), chains(fresh), changes.removed, changes.chains);
  if (fresh_shapes) changes.owners.push_back(fresh_shapes);
}

void ShapeStore::list(Range tiles, Changes& changes, DropCount& dropped) const {
  std::vector<TileCoord> listed;
  shown_.visit(tiles, [&](Range range, const Shown& shown) {
    if (shown.baked.kind >= Kind::solid) range.for_each_tile([&](TileCoord tile) { listed.push_back(tile); });
    if (shown.baked.shapes) dropped += shown.baked.shapes->batch.dropped;
  });
  std::ranges::sort(listed, RowByRow());
  for (const TileCoord tile : listed) report(tile, {}, shown_[tile], changes);
}

const Outlines* ShapeStore::outlines_of(TileCoord tile) const {
  const Baked& baked = shown_[tile].baked;
  return baked.shapes ? &baked.shapes->batch.chains.outlines() : nullptr;
}

}  // namespace isohull
