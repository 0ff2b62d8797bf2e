// A frame is too small to share among threads, so each job takes a run of them, with an engine of its own.
#include "bake/frames.hpp"

#include <limits>
#include <map>

#include "bake/engine_state.hpp"
#include "bake/frame_baker.hpp"
#include "geometry/geometry_builder.hpp"

namespace isohull::detail {
namespace {

/// The frames of a call, by their indices. Packers store equal pictures once, so many frames may share a
/// rectangle.
struct FramePlan {
  /// A frame whose rectangle an earlier one has too.
  struct Repeat {
    std::size_t frame;
    std::size_t original;
  };

  /// The first frame on each rectangle.
  std::vector<std::size_t> originals;
  std::vector<Repeat> repeats;
};

FramePlan plan_frames(std::span<const FrameOfSheet> frames) {
  FramePlan plan;
  std::map<std::array<int, 5>, std::size_t> first_on_rectangle;
  std::uint64_t covered = 0;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const auto& [sheet, place] = frames[index];
    if (index > 0 && sheet != frames[index - 1].sheet) {
      first_on_rectangle.clear();
      covered = 0;
    }
    // Frames usually come row by row, so with y first, a new one belongs at the end.
    const std::array rectangle{place.rect.y, place.rect.x, place.rect.width, place.rect.height,
                               place.is_rotated ? 1 : 0};
    const std::size_t first =
        first_on_rectangle.try_emplace(first_on_rectangle.end(), rectangle, index)->second;
    if (first != index) {
      plan.repeats.push_back({index, first});
      continue;
    }
    plan.originals.push_back(index);
    covered += pixels_in(place.rect);
    const std::uint64_t sheet_pixels = pixels_in({0, 0, sheet->samples.width(), sheet->samples.height()});
    if (covered > std::max(max_frame_overlap * sheet_pixels, max_added_pixels)) {
      fail(ErrorCode::too_large, "the frames overlap so much that they cover their sheet over " +
                                     std::to_string(max_frame_overlap) + " times, which is the limit");
    }
  }
  return plan;
}

void check_windows(std::span<const FrameOfSheet> frames, const Options& options) {
  std::uint64_t sum = 0;
  for (const FrameOfSheet& frame : frames) {
    const std::uint64_t window = pixels_in(window_of(frame, options));
    const std::uint64_t added = window - std::min(window, pixels_in(frame.place.rect));
    sum += added;
    if (added > max_added_pixels || sum > 2 * max_frame_pixels) {
      fail(
          ErrorCode::too_large,
          "too much of what was trimmed from the frames would have to be baked; the level or invert makes it "
          "solid, or "
          "the tile or the scale is very large");
    }
  }
}

/// A shape that was dropped counts as one.
std::uint64_t vertices_of(const Geometry& geometry) {
  std::uint64_t count = geometry.dropped().shapes;
  const auto add = [&count](const auto& shapes) {
    for (const auto& shape : shapes) count += shape.points.size();
  };
  add(geometry.contours());
  add(geometry.polygons());
  add(geometry.chains());
  add(geometry.triangles());
  return count;
}

void check_repeats(const FramePlan& plan, std::span<const Geometry> baked) {
  std::uint64_t vertices = 0;
  for (const FramePlan::Repeat& repeat : plan.repeats) {
    vertices += vertices_of(baked[repeat.original]);
    if (vertices > max_repeated_vertices) {
      fail(ErrorCode::too_large, "the frames that repeat another's rectangle have over " +
                                     std::to_string(max_repeated_vertices) +
                                     " vertices together, which is the limit");
    }
  }
}

/// Where each job starts in `chosen`, and then the size of that.
std::vector<std::size_t> plan_frame_jobs(std::span<const FrameOfSheet> frames,
                                         std::span<const std::size_t> chosen) {
  constexpr std::uint64_t pixels_per_job = 1 << 16;
  constexpr std::uint64_t least_cost_in_pixels = 1 << 10;
  std::vector<std::size_t> starts;
  std::uint64_t pixels = pixels_per_job;
  for (std::size_t turn = 0; turn < chosen.size(); ++turn) {
    if (pixels >= pixels_per_job) {
      starts.push_back(turn);
      pixels = 0;
    }
    pixels += least_cost_in_pixels + pixels_in(frames[chosen[turn]].place.rect);
  }
  starts.push_back(chosen.size());
  return starts;
}

double lowest_sample(SampleType type) {
  return type == SampleType::float32 ? -std::numeric_limits<double>::infinity() : 0;
}

/// For frames on one rectangle.
bool are_packed_alike(const FramePlace& one, const FramePlace& other) {
  return untrimmed_of(one) == untrimmed_of(other) && one.is_half_turned == other.is_half_turned &&
         one.mesh == other.mesh;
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
    pixels += pixels_in(frames[index].rect);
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
  check_windows(frames, options);
  const FramePlan plan = plan_frames(frames);
  std::vector<Geometry> baked(frames.size());
  Pool<FrameBaker> bakers;
  const auto bake_chosen = [&](std::span<const std::size_t> chosen) {
    const std::vector<std::size_t> starts = plan_frame_jobs(frames, chosen);
    const auto bake_run = [&](std::size_t job) {
      const auto baker = bakers.lease();
      for (const std::size_t index : chosen.subspan(starts[job], starts[job + 1] - starts[job]))
        baked[index] = baker->bake(frames[index], options, isa, cancellation);
    };
    require(engine.for_each(starts.size() - 1, bake_run, cancellation));
  };
  bake_chosen(plan.originals);

  check_repeats(plan, baked);
  std::vector<std::size_t> trimmed_otherwise;
  for (const auto [frame, original] : plan.repeats) {
    if (are_packed_alike(frames[frame].place, frames[original].place)) {
      baked[frame] = moved_copy(baked[original], {}, baked[original].area());
    } else {
      trimmed_otherwise.push_back(frame);
    }
  }
  if (!trimmed_otherwise.empty()) bake_chosen(trimmed_otherwise);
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
    const Sheet source{sheet, materials, sheet.level(), lowest_sample(sheet.type())};
    std::vector<FrameOfSheet> list;
    list.reserve(frames.size());
    for (const FramePlace& place : frames) list.push_back({&source, place});
    return bake_each(engine, list, options, cancellation);
  });
}

}  // namespace isohull
