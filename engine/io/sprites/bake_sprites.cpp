// A frame is too small to share among threads, so each job takes a run of them, with an engine of its own.
#include "bake/engine_state.hpp"
#include "io/image.hpp"
#include "io/sprites/frames.hpp"

namespace isohull::detail {
namespace {

/// The frame as it was before packing. That is a view of the sheet, or else a copy in `scratch`, with `empty`
/// where it was trimmed.
template <class T>
Field unpacked(const ImageData& sheet, const SpriteFrame& frame, T empty, Buffer<std::uint8_t>& scratch) {
  const T* samples = reinterpret_cast<const T*>(sheet.samples.data());
  const FrameWalk walk(frame, sheet.width);
  const Rect whole = frame.untrimmed;
  if (whole.width == 0 || whole.height == 0) return {samples, whole.width, whole.height};
  if (!frame.is_rotated && whole == Rect{0, 0, frame.rect.width, frame.rect.height})
    return {samples + walk.start, whole.width, whole.height, sheet.width};

  const auto count = static_cast<std::size_t>(std::int64_t{whole.width} * whole.height);
  scratch.resize(count * sizeof(T));
  T* copy = reinterpret_cast<T*>(scratch.data());
  std::fill_n(copy, count, empty);
  for (int y = std::max(whole.y, 0); y < std::min(whole.y + whole.height, frame.rect.height); ++y) {
    T* row = copy + std::int64_t{y - whole.y} * whole.width;
    for (int x = std::max(whole.x, 0); x < std::min(whole.x + whole.width, frame.rect.width); ++x)
      row[x - whole.x] = samples[walk.at(x, y)];
  }
  return {copy, whole.width, whole.height};
}

struct FrameBaker {
  Geometry bake(const Image& image, const SpriteFrame& frame, Options options) {
    const ImageData& sheet = ImageData::of(image);
    options.level = options.level.value_or(image.level());
    const Field field = with_type(sheet.type, [&]<class T>(T) {
      return unpacked(sheet, frame, static_cast<T>(options.invert ? sheet.range.high : sheet.range.low),
                      samples);
    });
    Geometry geometry;
    require(sheet.materials
                ? engine->bake_with_materials(
                      field, unpacked(*sheet.materials, frame, std::uint8_t{0}, materials), options, geometry)
                : engine->bake(field, options, geometry));
    return geometry;
  }

  std::optional<Engine> engine;
  Buffer<std::uint8_t> samples;
  Buffer<std::uint8_t> materials;
};

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Status bake_sprites(Engine& engine, Sprites& sprites, const Options& options) {
  constexpr std::int64_t pixels_per_job = 1 << 16;
  constexpr std::int64_t least_cost_in_pixels = 1 << 10;
  return guarded([&] {
    require(validate(options));
    require(EngineState::check(engine));
    std::vector<std::pair<const Image*, SpriteFrame*>> frames;
    std::vector<std::size_t> job_starts;
    std::int64_t pixels = pixels_per_job;
    for (SpriteSheet& sheet : sprites.sheets) {
      for (SpriteFrame& frame : sheet.frames) {
        if (pixels >= pixels_per_job) {
          job_starts.push_back(frames.size());
          pixels = 0;
        }
        pixels += least_cost_in_pixels + std::int64_t{frame.untrimmed.width} * frame.untrimmed.height;
        frames.emplace_back(&sheet.image, &frame);
      }
    }
    job_starts.push_back(frames.size());

    std::vector<Geometry> baked(frames.size());
    const EngineOptions alone{.threads = 1, .isa = EngineState::of(engine).options.isa};
    Pool<FrameBaker> bakers;
    require(engine.for_each(job_starts.size() - 1, [&](std::size_t job) {
      const auto baker = bakers.lease();
      if (!baker->engine) baker->engine.emplace(alone);
      for (std::size_t index = job_starts[job]; index < job_starts[job + 1]; ++index)
        baked[index] = baker->bake(*frames[index].first, *frames[index].second, options);
    }));
    for (std::size_t index = 0; index < frames.size(); ++index)
      frames[index].second->geometry = std::move(baked[index]);
  });
}

}  // namespace isohull
