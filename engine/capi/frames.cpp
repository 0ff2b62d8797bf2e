#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

IsohullStatus isohull_grid_frames(int32_t width, int32_t height, const IsohullGrid* grid,
                                  IsohullFramePlaces** result) {
  return give(result, [&](Keeper& keeper) {
    const std::vector<FramePlace> places = require(grid_frames(width, height, to_grid(given(grid, "grid"))));
    return IsohullFramePlaces{keeper.array(places, from_place), places.size()};
  });
}

IsohullStatus isohull_bake_frames(IsohullEngine* engine, const IsohullField* sheet,
                                  const IsohullOptions* options, const IsohullFramePlace* places,
                                  size_t count, IsohullShapes* const* shapes) {
  return call([&] {
    for (IsohullShapes* handle : given(shapes, count, "shapes")) given(handle, "one of the shapes");
    const std::vector<FramePlace> frames =
        converted(given(places, count, "places"), [](const IsohullFramePlace& place) {
          return FramePlace{.rect = to_rect(place.rect),
                            .is_rotated = place.is_rotated != 0,
                            .untrimmed = to_rect(place.untrimmed)};
        });
    const EngineOrDefault chosen(engine);
    std::vector<Geometry> baked =
        require(bake_frames(chosen, to_field(sheet, "sheet"), frames, to_sprite_options(options),
                            materials_of(sheet), chosen.cancellation()));
    for (std::size_t index = 0; index < count; ++index) {
      shapes[index]->geometry = std::move(baked[index]);
      shapes[index]->take_geometry();
    }
  });
}
