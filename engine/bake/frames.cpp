// A frame is too small to share among threads, so each job takes a run of them, with an engine of its own.
#include "bake/frames.hpp"

#include <limits>
#include <utility>

#include "bake/engine_state.hpp"
#include "bake/request.hpp"

namespace isohull::detail {
namespace {

Rect untrimmed_of(const FramePlace& frame) {
  if (frame.untrimmed.width != 0 || frame.untrimmed.height != 0) return frame.untrimmed;
  return {0, 0, frame.rect.width, frame.rect.height};
}

std::int64_t pixels_of(const FramePlace& frame) {
  const Rect whole = untrimmed_of(frame);
  return std::int64_t{whole.width} * whole.height;
}

/// The frame as it was before packing. That is a view of the sheet, or else a copy in `scratch`, with `empty`
/// where it was trimmed.
template <class T>
Field unpacked(const Field& sheet, const FramePlace& frame, double empty, Buffer<std::uint8_t>& scratch) {
  const T* samples = static_cast<const T*>(sheet.samples());
  const FrameWalk walk(frame, sheet.row_stride(), sheet.sample_stride());
  const Rect whole = untrimmed_of(frame);
  if (whole.width == 0 || whole.height == 0) return {samples, whole.width, whole.height};
  if (!frame.is_rotated && whole == Rect{0, 0, frame.rect.width, frame.rect.height}) {
    const Field view(samples + walk.start, whole.width, whole.height, walk.down, walk.right);
    return walk.down == 0 ? view.with_first_row_repeated() : view;
  }

  if (std::cmp_greater(pixels_of(frame), std::numeric_limits<std::size_t>::max() / sizeof(T)))
    throw std::bad_alloc();
  const auto count = static_cast<std::size_t>(pixels_of(frame));
  scratch.resize(count * sizeof(T));
  T* copy = reinterpret_cast<T*>(scratch.data());
  std::fill_n(copy, count, static_cast<T>(empty));
  for (int y = std::max(whole.y, 0); y < std::min(whole.y + whole.height, frame.rect.height); ++y) {
    T* row = copy + std::ptrdiff_t{y - whole.y} * whole.width;
    for (int x = std::max(whole.x, 0); x < std::min(whole.x + whole.width, frame.rect.width); ++x)
      row[x - whole.x] = samples[walk.at(x, y)];
  }
  return {copy, whole.width, whole.height};
}

class FrameBaker {
 public:
  Geometry bake(const FrameOfSheet& frame, Options options, Isa isa, const Cancellation* cancellation) {
    if (!engine_) engine_.emplace(EngineOptions{.threads = 1, .isa = isa});
    const Sheet& sheet = *frame.sheet;
    if (!options.level) options.level = sheet.level;
    const Field samples = samples_of(sheet, frame.place);
    Geometry geometry;
    Field materials;
    if (sheet.materials.samples() != nullptr)
      materials = unpacked<std::uint8_t>(sheet.materials, frame.place, 0, materials_);
    require(engine_->bake(samples, materials, options, geometry, cancellation));
    return geometry;
  }

 private:
  Field samples_of(const Sheet& sheet, const FramePlace& place) {
    const Field& field = sheet.samples;
    if (field.type() == SampleType::uint8) return unpacked<std::uint8_t>(field, place, sheet.empty, samples_);
    if (field.type() == SampleType::uint16)
      return unpacked<std::uint16_t>(field, place, sheet.empty, samples_);
    return unpacked<float>(field, place, sheet.empty, samples_);
  }

  std::optional<Engine> engine_;
  Buffer<std::uint8_t> samples_;
  Buffer<std::uint8_t> materials_;
};

/// The first frame of each job, and then the number of frames.
std::vector<std::size_t> plan_frame_jobs(std::span<const FrameOfSheet> frames) {
  constexpr std::int64_t pixels_per_job = 1 << 16;
  constexpr std::int64_t least_cost_in_pixels = 1 << 10;
  std::vector<std::size_t> starts;
  std::int64_t pixels = pixels_per_job;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    if (pixels >= pixels_per_job) {
      starts.push_back(index);
      pixels = 0;
    }
    pixels += least_cost_in_pixels + pixels_of(frames[index].place);
  }
  starts.push_back(frames.size());
  return starts;
}

double emptiest_sample(SampleType type, bool invert) {
  if (type == SampleType::float32) return std::numeric_limits<double>::quiet_NaN();
  if (!invert) return 0;
  return type == SampleType::uint8 ? UINT8_MAX : UINT16_MAX;
}

void check_places(std::span<const FramePlace> frames, const Field& sheet) {
  check_frame_count(frames.size());
  std::uint64_t pixels = 0;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const auto refuse = [index](const std::string& problem) {
      fail(ErrorCode::invalid_argument, "frame " + std::to_string(index) + problem);
    };
    if (!is_within_sheet(frames[index], sheet)) {
      refuse(" reaches outside the sheet, which is " + std::to_string(sheet.width()) + " x " +
             std::to_string(sheet.height()) + " px");
    }
    const auto [x, y, width, height] = frames[index].untrimmed;
    if (std::min(width, height) < 0 || std::min(x, y) < -max_field_side ||
        std::max({x, y, width, height}) > max_field_side)
      refuse(" has an untrimmed size that is negative, or a size or an offset of over 4194304 px");
    pixels += static_cast<std::uint64_t>(pixels_of(frames[index]));
    if (pixels > max_frame_pixels)
      fail(ErrorCode::too_large,
           "the frames have over " + std::to_string(max_frame_pixels) + " pixels together");
  }
}

}  // namespace

void check_grid(const SpriteGrid& grid) {
  const auto [width, height, margin, spacing] = grid;
  if (std::min(width, height) < 1 || std::min(margin, spacing) < 0 ||
      std::max({width, height, margin, spacing}) > max_field_side) {
    fail(ErrorCode::invalid_argument,
         "a grid's size must be from 1 to 4194304 px, and its margin and spacing from 0 to that");
  }
}

void check_frame_count(std::uint64_t count) {
  if (count > max_frames)
    fail(ErrorCode::too_large,
         "there are over " + std::to_string(max_frames) + " frames, which is the limit");
}

bool is_within_sheet(const FramePlace& frame, const Field& sheet) {
  const auto [x, y, width, height] = frame.rect;
  const int columns = frame.is_rotated ? height : width;
  const int rows = frame.is_rotated ? width : height;
  return std::min({x, y, width, height}) >= 0 && columns <= sheet.width() - x && rows <= sheet.height() - y;
}

std::vector<Geometry> bake_each(Engine& engine, std::span<const FrameOfSheet> frames, const Options& options,
                                const Cancellation* cancellation) {
  require(isohull::validate(options));
  require(EngineState::check(engine));
  const Isa isa = EngineState::of(engine).options.isa;
  const std::vector<std::size_t> starts = plan_frame_jobs(frames);
  std::vector<Geometry> baked(frames.size());
  Pool<FrameBaker> bakers;
  const auto bake_run = [&](std::size_t job) {
    const auto baker = bakers.lease();
    for (std::size_t index = starts[job]; index < starts[job + 1]; ++index)
      baked[index] = baker->bake(frames[index], options, isa, cancellation);
  };
  require(engine.for_each(starts.size() - 1, bake_run, cancellation));
  return baked;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<std::vector<FramePlace>> grid_frames(int width, int height, const SpriteGrid& grid) {
  return guarded([&] {
    check_grid(grid);
    const auto size = [](int across, int down) {
      return std::to_string(across) + " x " + std::to_string(down);
    };
    if (std::max(width, height) > max_field_side)
      fail(ErrorCode::too_large,
           "the picture is " + size(width, height) + " px, and a side may be at most 4194304");
    const int columns = frames_along(std::max(width, 0), grid.width, grid);
    const int rows = frames_along(std::max(height, 0), grid.height, grid);
    if (columns == 0 || rows == 0) {
      fail(ErrorCode::invalid_argument, "the picture is " + size(width, height) +
                                            " px, which holds no frame of " + size(grid.width, grid.height));
    }
    check_frame_count(static_cast<std::uint64_t>(std::int64_t{columns} * rows));
    std::vector<FramePlace> frames;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column)
        frames.push_back({frame_at(column, row, grid), false, {0, 0, grid.width, grid.height}});
    }
    return frames;
  });
}

Result<std::vector<Geometry>> bake_frames(Engine& engine, const Field& sheet,
                                          std::span<const FramePlace> frames, const Options& options,
                                          const Field& materials, const Cancellation* cancellation) {
  return guarded([&] {
    require(detail::validate(sheet));
    if (materials.samples() != nullptr) require(validate_materials(materials, sheet));
    check_places(frames, sheet);
    const Sheet source{sheet, materials, std::nullopt, emptiest_sample(sheet.type(), options.invert)};
    std::vector<FrameOfSheet> list;
    list.reserve(frames.size());
    for (const FramePlace& place : frames) list.push_back({&source, place});
    return bake_each(engine, list, options, cancellation);
  });
}

}  // namespace isohull
