// Writes a region of a world file as shapes, pictures or samples.
#include <fmt/format.h>

#include <cmath>

#include "isohull/world_picture.hpp"
#include "output.hpp"
#include "paths.hpp"
#include "running.hpp"
#include "threaded_engine.hpp"

namespace isohull::cli {
namespace {

constexpr std::int64_t most_zoomed_pixels = std::int64_t{1} << 28;

/// Once each pixel of a preview costs about a tile, a smaller one is much quicker to make.
int preview_step_for(Rect area) {
  const int side = std::max({area.width, area.height, 1});
  return (side - 1) / (side > 32 * largest_preview ? largest_preview / 4 : largest_preview) + 1;
}

ProgressLine tile_rows() { return ProgressLine(true, "rows of tiles"); }

/// Takes every `step`th sample, and draws it `factor` pixels wide.
std::string colour_png(const WorldFile& file, Rect area, int step, int factor) {
  const std::int64_t columns = (area.width - 1) / step + 1;
  const std::int64_t width = columns * factor;
  const std::int64_t height = std::int64_t{(area.height - 1) / step + 1} * factor;
  if (width * height > most_zoomed_pixels) {
    Status(ErrorCode::too_large,
           fmt::format("the picture would have {} x {} px, and may have 268,435,456 in all; "
                       "choose a smaller --zoom or --region",
                       width, height))
        .throw_if_failed();
  }
  std::vector<std::uint8_t> rgba = *file.colours(area, step, tile_rows().monitor());
  if (factor > 1) {
    constexpr std::int64_t pixel_bytes = sizeof(Rgba);
    std::vector<std::uint8_t> enlarged;
    enlarged.reserve(static_cast<std::size_t>(width * height * pixel_bytes));
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; ++x) {
        const auto pixel = rgba.begin() + (y / factor * columns + x / factor) * pixel_bytes;
        enlarged.insert(enlarged.end(), pixel, pixel + pixel_bytes);
      }
    }
    rgba = std::move(enlarged);
  }
  std::string png = to_png(Colours{rgba.data(), static_cast<int>(width), static_cast<int>(height)});
  if (png.empty())
    Status(ErrorCode::too_large, "a PNG may have at most 1,000,000 px a side").throw_if_failed();
  return png;
}

}  // namespace

Status ExportCommand::run() const {
  const WorldFile file = *WorldFile::open(path_of(world));
  const Rect area = region.value_or(file.plan().region.value_or(Rect{}));
  if (region) validate_plan({file.plan().world, region}).throw_if_failed();
  const auto at_least_one = [](double value) { return std::max(static_cast<int>(std::lround(value)), 1); };
  const int step = at_least_one(1 / zoom.value_or(1));
  const int preview_step = zoom ? step : preview_step_for(area);
  const bool is_coloured = zoom || file.has_colours() || !file.named_materials().empty();
  const ThreadAllowance allowance(engine_options.threads);
  ThreadedEngine engine(engine_options);
  std::optional<Geometry> geometry;
  const auto content_for = [&](const std::string& path) {
    const std::string format = format_of(path);
    if (path == materials) return *file.materials_png(area, step, tile_rows().monitor());
    if (format == ".pgm") return to_pgm(*file.image(area, step, tile_rows().monitor()));
    if (format == ".png" && is_coloured)
      return colour_png(file, area, preview_step, at_least_one(zoom.value_or(1)));
    std::optional<Image> backdrop;
    if (format == ".png" || format == ".svg")
      backdrop = *file.image(area, preview_step, tile_rows().monitor());
    // From this far out, outlines would only hide the ground.
    if (format == ".png" && backdrop && preview_step > 2) return to_png(*backdrop);
    if (!geometry) geometry = *file.shapes(engine, area, tile_rows().monitor());
    return render(path, *geometry, {world, backdrop ? &*backdrop : nullptr});
  };
  if (Status status = write_outputs(outputs, content_for); !status) return status;
  say("{}: {} x {} px at {},{}\n{}", world, area.width, area.height, area.x, area.y,
      geometry ? describe(*geometry) : "");
  return {};
}

}  // namespace isohull::cli
