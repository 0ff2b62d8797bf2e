#include "bake/frame_baker.hpp"

#include <limits>
#include <utility>

#include "bake/engine_state.hpp"
#include "geometry/geometry_builder.hpp"

namespace isohull::detail {
namespace {

/// The samples of `window`, upright. That is a view of the sheet, or else a copy in `scratch`, with `empty`
/// where the frame was trimmed.
template <class T>
Field unpacked(const Field& sheet, const FramePlace& frame, Rect window, double empty,
               Buffer<std::uint8_t>& scratch) {
  const T* samples = static_cast<const T*>(sheet.samples());
  const FrameWalk walk(frame, sheet.row_stride(), sheet.sample_stride());
  const Rect whole = untrimmed_of(frame);
  // From the top left of what was kept.
  const Rect wanted{whole.x + window.x, whole.y + window.y, window.width, window.height};
  if (wanted.width == 0 || wanted.height == 0) return {samples, wanted.width, wanted.height};
  if (!frame.is_rotated && !frame.is_half_turned && frame.mesh.empty() &&
      wanted == Rect{0, 0, frame.rect.width, frame.rect.height}) {
    const Field view(samples + walk.start, wanted.width, wanted.height, walk.down, walk.right);
    return walk.down == 0 ? view.with_first_row_repeated() : view;
  }

  if (pixels_in(wanted) > std::numeric_limits<std::size_t>::max() / sizeof(T)) throw std::bad_alloc();
  const auto count = static_cast<std::size_t>(pixels_in(wanted));
  scratch.resize(count * sizeof(T));
  T* copy = reinterpret_cast<T*>(scratch.data());
  std::fill_n(copy, count, static_cast<T>(empty));
  const FrameMask mask(frame);
  const int left = std::max(wanted.x, 0);
  const int right = std::min(wanted.x + wanted.width, frame.rect.width);
  for (int y = std::max(wanted.y, 0); y < std::min(wanted.y + wanted.height, frame.rect.height); ++y) {
    T* row = copy + std::ptrdiff_t{y - wanted.y} * wanted.width;
    for (int x = left; x < right; ++x) {
      if (mask.holds(x, y)) row[x - wanted.x] = samples[walk.at(x, y)];
    }
  }
  return {copy, wanted.width, wanted.height};
}

/// Box2D's floats must hold every point of the untrimmed frame, and not only those of the window.
std::optional<Box2dLimits> limits_in(Rect whole, const Options& options) {
  if (options.pixels_per_meter == 0) return std::nullopt;
  return Box2dLimits(options.pixels_per_meter,
                     options.per_tile ? options.tile + 1 : std::max(whole.width, whole.height));
}

bool is_trimmed_part_solid(const Sheet& sheet, const Options& options) {
  const double level = options.level.value_or(sheet.level.value_or(default_level(sheet.samples.type())));
  return SolidRule{level, options.invert}.is_solid(sheet.empty);
}

}  // namespace

Rect window_of(const FrameOfSheet& frame, const Options& options) {
  // Scanning this many empty pixels is about as quick as moving the shapes afterwards.
  constexpr std::uint64_t few_pixels = 1 << 14;
  constexpr int read_beside_outlines = 2;
  const Rect kept = frame.place.rect;
  const Rect whole = untrimmed_of(frame.place);
  if (pixels_in(whole) <= pixels_in(kept) + few_pixels || is_trimmed_part_solid(*frame.sheet, options))
    return {0, 0, whole.width, whole.height};

  const std::optional<Box2dLimits> limits = limits_in(whole, options);
  const int drift = limits ? static_cast<int>(std::ceil(limits->longest_drift() / units_per_pixel)) : 0;
  const int margin = read_beside_outlines + drift;
  const int seam_spacing = options.per_tile ? options.tile : 1;
  const int left = std::clamp(-whole.x - margin, 0, whole.width) / seam_spacing * seam_spacing;
  const int top = std::clamp(-whole.y - margin, 0, whole.height) / seam_spacing * seam_spacing;
  const int right = std::clamp(kept.width - whole.x + margin, left, whole.width);
  const int bottom = std::clamp(kept.height - whole.y + margin, top, whole.height);
  return {left, top, right - left, bottom - top};
}

Geometry FrameBaker::bake(const FrameOfSheet& frame, Options options, Isa isa,
                          const Cancellation* cancellation) {
  if (!engine_) engine_.emplace(EngineOptions{.threads = 1, .isa = isa});
  const Sheet& sheet = *frame.sheet;
  if (!options.level) options.level = sheet.level;
  require(isohull::validate(options));
  const Rect whole = untrimmed_of(frame.place);
  const Rect window = window_of(frame, options);
  const Field samples = samples_of(frame, window);
  Field materials;
  if (sheet.materials.samples() != nullptr) {
    materials = unpacked<std::uint8_t>(sheet.materials, frame.place, window, 0, materials_);
    options.with_materials = true;
  }

  Geometry geometry;
  require(EngineState::run(*engine_, [&](EngineState& state) {
    Request request(*state.kernels, samples, options, materials);
    request.fit_within(std::max(whole.width, whole.height));
    state.bake(request, cancellation, geometry);
  }));
  const Rect area{0, 0, whole.width, whole.height};
  return window == area ? std::move(geometry) : moved_copy(geometry, window, area);
}

Field FrameBaker::samples_of(const FrameOfSheet& frame, Rect window) {
  const Field& field = frame.sheet->samples;
  const double empty = frame.sheet->empty;
  if (field.type() == SampleType::uint8)
    return unpacked<std::uint8_t>(field, frame.place, window, empty, samples_);
  if (field.type() == SampleType::uint16)
    return unpacked<std::uint16_t>(field, frame.place, window, empty, samples_);
  return unpacked<float>(field, frame.place, window, empty, samples_);
}

}  // namespace isohull::detail
