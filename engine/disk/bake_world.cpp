// A world file from an image file. It is the only part of this folder that needs the decoders.
#include <deque>

#include "bake/engine_state.hpp"
#include "disk/make_world.hpp"
#include "formats/read/byte_rows.hpp"
#include "formats/read/material_rows.hpp"
#include "isohull/io.hpp"
#include "isohull/world_picture.hpp"
#include "tiles/sample_store.hpp"

namespace isohull {

using namespace detail;
using namespace detail::store;

namespace {

/// Cuts an image into rows of tiles as they are needed, and lets go of those above.
class ImageBand {
 public:
  /// `materials` may be null.
  ImageBand(ByteRows& rows, MaterialRows* materials, const Layout& layout)
      : rows_(rows), materials_(materials), layout_(layout) {}

  /// A reader that keeps its rows alive. Each call's `tiles` must start no higher than the last one's.
  TileReader reader_for(Range tiles) {
    while (first_row_ + std::ssize(band_) < tiles.bottom) read_row_of_tiles();
    for (; first_row_ < tiles.top; ++first_row_) band_.pop_front();
    return [band = band_, top = first_row_](TileCoord tile) {
      return band.at(static_cast<std::size_t>(tile.row - top))->at(static_cast<std::size_t>(tile.column));
    };
  }

  /// Whether any sample so far was on that side.
  bool has_seen(bool solid) const {
    return lowest_ <= highest_ && (layout_.is_solid(lowest_) == solid || layout_.is_solid(highest_) == solid);
  }

 private:
  void read_row_of_tiles() {
    const auto row = static_cast<std::int32_t>(first_row_ + std::ssize(band_));
    const int size = layout_.tile_size();
    std::vector<TilePlanes> planes(static_cast<std::size_t>(layout_.tiles().width()),
                                   TileData::unpack(Tile(), size));
    std::vector<std::uint8_t> samples(planes.size() * static_cast<std::size_t>(size));
    if (materials_ != nullptr) {
      for (TilePlanes& tile : planes) tile.materials.resize(tile.samples.size());
    }
    const std::span inside(samples.data(), static_cast<std::size_t>(rows_.width()));
    const auto share_out = [&](int y, std::vector<std::uint8_t> TilePlanes::*plane) {
      for (std::size_t column = 0; column < planes.size(); ++column)
        std::copy_n(&samples[column * static_cast<std::size_t>(size)], size,
                    &(planes[column].*plane)[planes[column].index(0, y)]);
    };
    for (int y = 0; y < std::min(size, rows_.height() - row * size); ++y) {
      rows_.read(inside);
      note_extremes(inside);
      share_out(y, &TilePlanes::samples);
      if (materials_ == nullptr) continue;
      materials_->read(inside);
      share_out(y, &TilePlanes::materials);
    }
    auto tiles = std::make_shared<std::vector<Tile>>();
    for (TilePlanes& tile : planes)
      tiles->push_back(normalised(layout_, {static_cast<std::int32_t>(tiles->size()), row}, std::move(tile)));
    band_.push_back(std::move(tiles));
  }

  void note_extremes(std::span<const std::uint8_t> samples) {
    std::uint8_t lowest = lowest_;  // Locals, so that the loop is vectorised.
    std::uint8_t highest = highest_;
    for (const std::uint8_t sample : samples) {
      lowest = std::min(lowest, sample);
      highest = std::max(highest, sample);
    }
    lowest_ = lowest;
    highest_ = highest;
  }

  ByteRows& rows_;
  MaterialRows* materials_;
  const Layout& layout_;
  std::deque<std::shared_ptr<const std::vector<Tile>>> band_;
  std::int64_t first_row_ = 0;
  std::uint8_t lowest_ = 255;
  std::uint8_t highest_ = 0;
};

/// Only a whole image has its colours, and can be grown.
BakedImage bake_whole_image(EngineState& state, const std::filesystem::path& path, const Image& image,
                            const Options& shapes, const Monitor& monitor) {
  const Image bytes = image.to_bytes(shapes.invert);
  const World world = require(world_from_image(image, shapes));
  const Settings settings({world.options()}, "");
  const auto reader_for = [&](std::uint32_t) -> TileReader {
    return [&](TileCoord tile) { return world.tile(tile).value(); };
  };
  bake_pages(state.workshop(), state.executor, path, settings, std::nullopt, monitor, reader_for);
  const auto& samples = ImageData::of(bytes).samples;
  const SolidRule rule{bytes.level(), shapes.invert};
  const auto is_solid = [&](std::uint8_t sample) { return rule.is_solid(sample); };
  return {image.channel(),
          image.level(),
          std::any_of(samples.begin(), samples.end(), is_solid),
          !std::all_of(samples.begin(), samples.end(), is_solid),
          {image.warnings().begin(), image.warnings().end()},
          image.is_colourful()};
}

}  // namespace

Result<BakedImage> bake_world(Engine& engine, const std::filesystem::path& path,
                              const std::filesystem::path& image, const ImageOptions& reading,
                              const Options& shapes, const Monitor& monitor) {
  BakedImage baked;
  const Status status = EngineState::run(engine, [&](EngineState& state) {
    require(validate(shapes));
    ImageOptions chosen = reading;
    if (shapes.level) chosen.level = shapes.level;
    if (chosen.keeps_colours || shapes.grow != 0) {
      baked = bake_whole_image(state, path, require(read_image(image, chosen)), shapes, monitor);
      return;
    }
    ByteRows rows(image, chosen, shapes.invert);
    WorldOptions world{{0, 0, rows.width(), rows.height()}, shapes};
    world.shapes.level = rows.level();
    std::optional<MaterialRows> materials;
    if (!reading.materials.empty()) {
      materials.emplace(reading, rows.stored_size());
      world.shapes.with_materials = true;
    }
    const Settings settings({world}, "");
    ImageBand band(rows, materials ? &*materials : nullptr, settings.layout());
    bake_pages(state.workshop(), state.executor, path, settings, std::nullopt, monitor,
               [&](std::uint32_t page) {
                 return band.reader_for(settings.layout().needed_for(settings.tiles_of(page)));
               });
    baked = {rows.channel(),       rows.file_level(), band.has_seen(true),
             band.has_seen(false), rows.warnings(),   rows.is_colourful()};
  });
  return status ? Result(baked) : status;
}

}  // namespace isohull
