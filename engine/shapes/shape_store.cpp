#include "shapes/shape_store.hpp"

#include <boost/container/small_vector.hpp>

#include "geometry/digest.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

/// Reports the shapes that are in only one of the two lists.
template <class Shape>
void report_difference(std::span<const Identified<Shape>> old, std::span<const Identified<Shape>> fresh,
                       std::vector<RemovedShape>& removed, std::vector<Identified<Shape>>& added) {
  if (old.data() == fresh.data()) return;
  // A hash table of indices of old shapes. Ids are digests, so their low bits serve as they are.
  constexpr std::size_t slots_per_shape = 4;
  constexpr std::size_t usual_slots = 256;
  constexpr std::uint32_t vacant = ~0U;
  boost::container::small_vector<std::uint32_t, usual_slots> table(
      std::bit_ceil(slots_per_shape * old.size() + 1), vacant);
  const auto slot_of = [&](ShapeId id) -> std::uint32_t& {
    std::size_t slot = id & (table.size() - 1);
    while (table[slot] != vacant && old[table[slot]].id != id) slot = (slot + 1) & (table.size() - 1);
    return table[slot];
  };
  for (std::uint32_t index = 0; index < old.size(); ++index) slot_of(old[index].id) = index;

  boost::container::small_vector<bool, usual_slots> stays(old.size(), false);
  for (const Identified<Shape>& shape : fresh) {
    if (const std::uint32_t index = slot_of(shape.id); index != vacant) {
      stays[index] = true;
    } else {
      added.push_back(shape);
    }
  }
  for (std::size_t index = 0; index < old.size(); ++index) {
    if (!stays[index]) removed.push_back({old[index].id, old[index].shape.tile});
  }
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
  const bool is_corner_solid = shapes->is_corner_solid;
  const std::span polygons(shapes->baked_polygons);
  const std::uint8_t material = polygons.empty() ? 0 : polygons[0].shape.material;
  const auto is_other = [&](const Identified<Polygon>& each) { return each.shape.material != material; };
  if (!shapes->batch.chains.outlines().paths.empty() || shapes->batch.dropped.shapes > 0 ||
      std::ranges::any_of(polygons, is_other)) {
    baked_.set(tile, {Kind::outlined, is_corner_solid, 0, std::move(shapes)});
  } else if (polygons.empty() && shapes->triangles.empty()) {
    baked_.set(tile, {Kind::empty, is_corner_solid, 0, nullptr});
  } else {
    solid_example_ = std::move(shapes);
    baked_.set(tile, {Kind::solid, is_corner_solid, material, nullptr});
  }
}

/// The first solid tile is baked, as the example for the others.
bool ShapeStore::set_plain(TileCoord tile, Plainness plainness, std::uint8_t material) {
  const Options& options = layout_.options().shapes;
  const bool is_solid = plainness == Plainness::solid;
  const bool has_shapes = is_solid && has(options.emit, Emit::polygons | Emit::triangles);
  if (plainness == Plainness::unknown || (has_shapes && !solid_example_)) return false;
  const bool shows_material = is_solid && options.with_materials && has(options.emit, Emit::polygons);
  baked_.set(tile, {has_shapes ? Kind::solid : Kind::empty, is_solid,
                    shows_material ? material : std::uint8_t{0}, nullptr});
  return true;
}

ShapeStore::View ShapeStore::view_of(TileCoord tile) const {
  const Baked& baked = baked_[tile];
  return {baked.kind != Kind::unknown, baked.shapes ? baked.shapes->borders : Borders()};
}

void ShapeStore::show(TileCoord tile, Emit wanted, Changes& changes) {
  bool is_known = true;
  baked_.visit(Range::of(tile).grown(1, 1),
               [&](Range, const Baked& near) { is_known &= near.kind != Kind::unknown; });
  const Shown& old = shown_[tile];
  Shown fresh{is_known ? baked_[tile] : Baked(), nullptr};
  fresh.chains = chains_of(fresh.baked, old);
  if (fresh == old) return;
  report(tile, old, fresh, wanted, changes);
  shown_.set(tile, std::move(fresh));
}

/// Gives the old list itself if nothing in it has changed.
std::shared_ptr<const ShapeStore::Chains> ShapeStore::chains_of(const Baked& baked, const Shown& old) const {
  if (baked.kind != Kind::outlined) return nullptr;
  const std::vector<Chain> linked =
      link_ghosts(layout_, *baked.shapes, [this](TileCoord near) -> const TileShapes& {
        assert(baked_[near].shapes);  // An outline that reaches a seam goes on across it.
        return *baked_[near].shapes;
      });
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
  return baked.kind == Kind::solid ? move_solid_tile(layout_, *solid_example_, tile, baked.material)
                                   : baked.shapes;
}

void ShapeStore::report(TileCoord tile, const Shown& old, const Shown& fresh, Emit wanted,
                        Changes& changes) const {
  const std::shared_ptr<const TileShapes> old_shapes = shapes_of(tile, old.baked);
  const std::shared_ptr<const TileShapes> fresh_shapes = shapes_of(tile, fresh.baked);
  const auto polygons = [](const auto& shapes) {
    return shapes ? shapes->polygons() : std::span<const Identified<Polygon>>();
  };
  const auto triangles = [](const auto& shapes) {
    return shapes ? shapes->triangles : std::span<const Identified<Triangles>>();
  };
  const auto chains = [](const Shown& shown) {
    return shown.chains ? *shown.chains : std::span<const Identified<Chain>>();
  };
  if (has(wanted, Emit::polygons))
    report_difference(polygons(old_shapes), polygons(fresh_shapes), changes.removed, changes.polygons);
  report_difference(chains(old), chains(fresh), changes.removed, changes.chains);
  report_difference(triangles(old_shapes), triangles(fresh_shapes), changes.removed, changes.triangles);
  if (fresh_shapes) changes.owners.push_back(fresh_shapes);
}

void ShapeStore::list(Range tiles, Emit wanted, Changes& changes) const {
  std::vector<TileCoord> listed;
  shown_.visit(tiles, [&](Range range, const Shown& shown) {
    const bool has_shapes = shown.baked.kind == Kind::solid || shown.baked.kind == Kind::outlined;
    if (has_shapes) range.for_each_tile([&](TileCoord tile) { listed.push_back(tile); });
  });
  sort_items(listed, RowByRow());
  for (const TileCoord tile : listed) report(tile, {}, shown_[tile], wanted, changes);
}

DropCount ShapeStore::dropped() const {
  DropCount all;
  shown_.visit(layout_.tiles(), [&](Range, const Shown& shown) {
    if (shown.baked.shapes) all += shown.baked.shapes->dropped();
  });
  return all;
}

bool ShapeStore::are_shown(Range tiles) const {
  bool are_all = true;
  shown_.visit(tiles, [&](Range, const Shown& shown) { are_all &= shown.baked.kind != Kind::unknown; });
  return are_all;
}

const Outlines* ShapeStore::outlines_of(TileCoord tile) const {
  const Baked& baked = shown_[tile].baked;
  return baked.shapes ? &baked.shapes->batch.chains.outlines() : nullptr;
}

}  // namespace isohull::detail
