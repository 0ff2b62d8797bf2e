// Giving a world file another generator, and dropping the stored tiles that its generator can make again.
#include <set>

#include "bake/engine_state.hpp"
#include "disk/disk_file.hpp"
#include "disk/page_pipeline.hpp"
#include "disk/world_writer.hpp"
#include "edit/painting.hpp"
#include "generate/blend.hpp"
#include "generate/probes.hpp"
#include "store/stored_world.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail::store {
namespace {

using TileSet = std::set<TileCoord, RowByRow>;

/// The tiles of the world that lie within the width of a blend of these.
Range tiles_near(const Layout& layout, Range tiles) {
  return layout.tiles_of(Range::of(layout.area_of(tiles)).grown(blend_width, blend_width));
}

void copy_into(Patch& patch, const Layout& layout, TileCoord tile, const Tile& content) {
  const Range square = layout.square_of(tile);
  const Range part = square & patch.area();
  for (std::int64_t y = part.top; y < part.bottom; ++y) {
    for (std::int64_t x = part.left; x < part.right; ++x) {
      const auto column = static_cast<int>(x - square.left);
      const auto row = static_cast<int>(y - square.top);
      patch.samples()[patch.index(x, y)] = content.sample(column, row);
      patch.materials()[patch.index(x, y)] = content.material(column, row);
    }
  }
}

/// Makes the tiles that lead from a file's stored ground over into a new generator's.
class Blender {
 public:
  Blender(StoredWorld& world, const Generator& new_generator)
      : world_(world), layout_(world.layout()), fresh_(layout_.options(), new_generator) {}

  /// Those among `tiles` that are not stored, and must differ from the new generator's.
  TilesByCoord blend(Range tiles) {
    constexpr std::int64_t block_pixels = 512;
    const std::int64_t block_side = std::max<std::int64_t>(block_pixels / layout_.tile_size(), 1);
    TilesByCoord blended;
    for (std::int64_t top = tiles.top; top < tiles.bottom; top += block_side) {
      for (std::int64_t left = tiles.left; left < tiles.right; left += block_side)
        blend_block(Range{left, top, left + block_side, top + block_side} & tiles, blended);
    }
    return blended;
  }

 private:
  void blend_block(Range block, TilesByCoord& blended) {
    bool is_all_stored = true;
    block.for_each_tile([&](TileCoord tile) { is_all_stored = is_all_stored && world_.has_samples(tile); });
    if (is_all_stored) return;
    TileSet kept;
    Range wanted;
    tiles_near(layout_, block).for_each_tile([&](TileCoord tile) {
      if (!world_.has_samples(tile)) return;
      kept.insert(tile);
      wanted = wanted | (tiles_near(layout_, Range::of(tile)) & block);
    });
    if (wanted.is_empty()) return;

    const Patch ground = blended_ground(wanted, kept);
    wanted.for_each_tile([&](TileCoord tile) {
      if (kept.contains(tile)) return;
      TilePlanes planes = TileData::unpack(Tile(), layout_.tile_size());
      paste(ground.field_of(ground.samples()), ground.field_of(ground.materials()), ground.area(),
            layout_.square_of(tile), planes);
      const Tile content = normalised(layout_, tile, std::move(planes));
      if (!TileData::are_equal(content, require(fresh_.read(tile)))) blended[tile] = content;
    });
  }

  Patch blended_ground(Range tiles, const TileSet& kept) {
    const Range area = Range::of(layout_.area_of(tiles)).grown(blend_width, blend_width) & layout_.samples();
    Patch old(area, layout_.emptiest());
    Patch fresh(area, layout_.emptiest());
    std::vector<OldSample> old_kinds(old.samples().size(), OldSample::unknown);
    layout_.tiles_of(area).for_each_tile([&](TileCoord tile) {
      copy_into(fresh, layout_, tile, require(fresh_.read(tile)));
      if (!kept.contains(tile) && !world_.can_generate()) return;
      copy_into(old, layout_, tile, world_.content(tile));
      const Range part = layout_.square_of(tile) & area;
      for (std::int64_t y = part.top; y < part.bottom; ++y)
        std::fill_n(&old_kinds[old.index(part.left, y)], part.width(),
                    kept.contains(tile) ? OldSample::kept : OldSample::known);
    });
    blend_ground(layout_, old, old_kinds, fresh);
    return fresh;
  }

  StoredWorld& world_;
  const Layout& layout_;
  GeneratedTiles fresh_;
};

struct CarriedPage {
  PackedPage packed;
  std::vector<TileCoord> blended;
};

/// No shapes are carried over, because those depend on the generator's tiles beside them.
CarriedPage carry_page_over(StoredWorld& world, const Generator& new_generator, std::uint32_t number) {
  CarriedPage carried;
  PagePacker packer(world.settings(), number);
  Page page = world.page(number);
  const TilesByCoord blended = Blender(world, new_generator).blend(page.tiles);
  page.tiles.for_each_tile([&](TileCoord tile) {
    TileRecord record = world.record(page[tile]);
    if (const auto found = blended.find(tile); found != blended.end()) {
      record.set_content(found->second);
      carried.blended.push_back(tile);
    }
    packer.add_without_shapes(tile, std::move(record));
  });
  carried.packed = packer.finish();
  return carried;
}

PackedPage prune_page(StoredWorld& world, std::uint32_t number) {
  PagePacker packer(world.settings(), number);
  Page page = world.page(number);
  page.tiles.for_each_tile([&](TileCoord tile) {
    TileRecord record = world.record(page[tile]);
    if (record.find(TileRecord::samples) != nullptr && world.is_as_generated(tile)) {
      record.remove_content();
    }
    packer.add_without_shapes(tile, std::move(record));
  });
  return packer.finish();
}

std::vector<std::uint32_t> pages_near_stored_ones(StoredWorld& world) {
  std::set<std::uint32_t> pages;
  for (const std::uint32_t number : world.present_pages()) {
    const Range near = tiles_near(world.layout(), world.settings().tiles_of(number));
    for (const std::uint32_t page : world.settings().pages_of(near)) pages.insert(page);
  }
  return {pages.begin(), pages.end()};
}

}  // namespace
}  // namespace isohull::detail::store

namespace isohull {

using namespace detail;
using namespace detail::store;

Status change_generator(Engine& engine, const std::filesystem::path& path, const Generator& old_generator,
                        const Generator& new_generator, const Monitor& monitor,
                        std::vector<TileCoord>* blended) {
  return EngineState::run(engine, [&](EngineState& state) {
    require_usable(new_generator);
    StoredWorld world(open_on_disk(path, Access::write), old_generator);
    world.require_merged();
    const Settings settings = settings_for(world.settings().plan(), new_generator, world.settings().kind());
    SaveNote note = world.note();
    note.geometry_version = current_geometry;
    note.fingerprint = fingerprint_of(new_generator, settings.plan().world.bounds);
    const std::vector<std::uint32_t> pages = pages_near_stored_ones(world);
    WorldWriter writer(path, settings, pages.size(), note, {.rewrites_target = true});
    std::vector<TileCoord> all_blended;
    run_pages(
        state.executor, pages, 0, monitor,
        [&](std::uint32_t page) { return [&, page] { return carry_page_over(world, new_generator, page); }; },
        [&](std::uint32_t page, CarriedPage carried) {
          writer.add(page, std::move(carried.packed));
          all_blended.insert(all_blended.end(), carried.blended.begin(), carried.blended.end());
        });
    writer.finish();
    put_in_order(all_blended);
    if (blended != nullptr) *blended = std::move(all_blended);
  });
}

Status prune_world(Engine& engine, const std::filesystem::path& path, const Generator& generator,
                   const Monitor& monitor) {
  return EngineState::run(engine, [&](EngineState& state) {
    StoredWorld world(open_on_disk(path, Access::write), generator);
    world.require_merged();
    world.require_generator();
    const std::vector<std::uint32_t> pages = world.present_pages();
    WorldWriter writer(path, world.settings(), pages.size(), world.note(), {.rewrites_target = true});
    run_pages(
        state.executor, pages, 0, monitor,
        [&](std::uint32_t page) { return [&, page] { return prune_page(world, page); }; },
        [&](std::uint32_t page, PackedPage packed) { writer.add(page, std::move(packed)); });
    writer.finish();
  });
}

}  // namespace isohull
