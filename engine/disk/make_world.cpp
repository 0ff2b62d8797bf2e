#include "disk/make_world.hpp"

#include "bake/engine_state.hpp"
#include "disk/page_pipeline.hpp"
#include "disk/world_writer.hpp"
#include "generate/probes.hpp"

namespace isohull::detail::store {
namespace {

PackedPage bake_page(const TileWorkshop& workshop, const Settings& settings, const PlainShapes& plain,
                     std::uint32_t number, const TileReader& read) {
  PagePacker packer(settings, number);
  TileWindow window(workshop, settings.layout(), read);
  (settings.tiles_of(number) & settings.region_tiles()).for_each_tile([&](TileCoord tile) {
    std::string shapes = bake_shapes(window, settings.layout(), plain, tile);
    TileRecord record;
    record.set_content(window.content(tile));
    packer.add(tile, std::move(record), std::move(shapes), plain);
  });
  return packer.finish();
}

}  // namespace

void bake_pages(const TileWorkshop& workshop, Executor& executor, const std::filesystem::path& path,
                const Settings& settings, std::optional<std::uint64_t> fingerprint, const Monitor& monitor,
                const std::function<TileReader(std::uint32_t)>& reader_for) {
  const std::vector<std::uint32_t> pages = settings.planned_pages();
  const PlainShapes plain(workshop, settings.layout());
  WorldWriter writer(path, settings, pages.size(), note_of_new_world(fingerprint.value_or(0)),
                     {.resumes = fingerprint.has_value()});
  run_pages(
      executor, pages, writer.pages_done(), monitor,
      [&](std::uint32_t page) {
        return
            [&, page, read = reader_for(page)] { return bake_page(workshop, settings, plain, page, read); };
      },
      [&](std::uint32_t page, PackedPage packed) { writer.add(page, std::move(packed)); });
  writer.finish();
}

}  // namespace isohull::detail::store

namespace isohull {

using namespace detail;
using namespace detail::store;

Status generate_world(Engine& engine, const std::filesystem::path& path, const WorldPlan& plan,
                      const Generator& generator, const Monitor& monitor) {
  return EngineState::run(engine, [&](EngineState& state) {
    require_usable(generator);
    const Settings settings = settings_for(plan, generator);
    GeneratedTiles tiles(plan.world, generator);
    bake_pages(state.workshop(), state.executor, path, settings, fingerprint_of(generator, plan.world.bounds),
               monitor,
               [&](std::uint32_t) { return [&](TileCoord tile) { return require(tiles.read(tile)); }; });
  });
}

}  // namespace isohull
