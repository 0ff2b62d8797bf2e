#include "shapes/shape_store.hpp"

#include "geometry/digest.hpp"

namespace isohull::detail {
namespace {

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

ShapeStore ShapeStore::fork() {
  ShapeStore other(layout_);
  other.baked_ = baked_.fork();
  other.shown_ = shown_.fork();
  other.solid_example_ = solid_example_;
  return other;
}

void ShapeStore::set_baked(TileCoord tile, std::shared_ptr<const TileShapes> shapes) {
  if (!shapes->batch.chains.outlines().paths.empty() || shapes->batch.dropped.shapes > 0) {
    return baked_.set(tile, {Kind::outlined, std::move(shapes)});
  }
  if (shapes->polygons.empty()) return baked_.set(tile, {Kind::empty, nullptr});
  solid_example_ = std::move(shapes);
  baked_.set(tile, {Kind::solid, nullptr});
}

/// The first solid tile is baked, as the example for the others.
bool ShapeStore::set_plain(TileCoord tile, Plainness plainness) {
  const bool has_polygons =
      plainness == Plainness::solid && has(layout_.options().shapes.emit, Emit::polygons);
  if (plainness == Plainness::unknown || (has_polygons && !solid_example_)) return false;
  baked_.set(tile, {has_polygons ? Kind::solid : Kind::empty, nullptr});
  return true;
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
std::shared_ptr<const ShapeStore::Chains> ShapeStore::chains_of(const Baked& baked, const Shown& old) const {
  if (baked.kind != Kind::outlined) return nullptr;
  const std::vector<Chain> linked = link_ghosts(
      layout_, *baked.shapes, [this](TileCoord near) -> const TileShapes& { return *baked_[near].shapes; });
  if (linked.empty()) return nullptr;
  const auto has_same_ghosts = [](const Chain& chain, const Identified<Chain>& before) {
    return chain.prev == before.shape.prev && chain.next == before.shape.next;
  };
  if (baked == old.baked && std::ranges::equal(linked, *old.chains, has_same_ghosts)) return old.chains;
  auto chains = std::make_shared<Chains>();
  chains->reserve(linked.size());
  for (const Chain& chain : linked) chains->push_back({digest(chain), chain});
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

}  // namespace isohull::detail
