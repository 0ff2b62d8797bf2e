// From paths to sheets and their frames.
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <map>
#include <set>

#include "formats/read/image.hpp"
#include "formats/sprites/frames.hpp"
#include "text/quoting.hpp"

namespace isohull::detail {
namespace {

namespace fs = std::filesystem;

/// A picture to read, and what came of that.
struct SheetJob {
  fs::path file;
  /// Relative to the folder that it was found in.
  fs::path short_name;
  std::optional<std::vector<SpriteFrame>> atlas_frames{};
  std::string name{};
  std::optional<SpriteSheet> sheet{};
  Status status{};
};

bool is_named_as_picture(const fs::path& file) {
  constexpr auto known =
      std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".tga", ".gif",
                                       ".webp", ".qoi", ".exr", ".npy", ".pbm", ".pgm", ".ppm"});
  return std::ranges::find(known, extension_of(file)) != known.end();
}

std::vector<fs::path> pictures_in(const fs::path& folder) {
  std::vector<fs::path> pictures;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry.depth() > max_nesting)
      fail(ErrorCode::too_large, fmt::format("its folders are nested over {} deep", max_nesting));
    std::error_code unknown;
    if (name_of(entry->path().filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_named_as_picture(entry->path()) && !entry->is_directory(unknown)) {
      pictures.push_back(entry->path());
      check_frame_count(pictures.size());
    }
  }
  if (error) fail(ErrorCode::io, error.message());
  if (pictures.empty()) fail(ErrorCode::io, "the folder holds no pictures");
  std::ranges::sort(pictures);
  return pictures;
}

/// A packer may write the path that the picture had on the artist's machine. Game engines look beside the
/// atlas.
fs::path find_picture(const fs::path& atlas, const fs::path& named) {
  std::error_code absent;
  if (named.empty() || fs::exists(named, absent)) return named;
  const fs::path beside = atlas.parent_path() / named.filename();
  return fs::exists(beside, absent) ? beside : named;
}

/// `picture`, if it is given, takes the place of the one that the atlas names.
void add_atlas(const fs::path& atlas, const fs::path& picture, std::vector<SheetJob>& jobs) {
  std::vector<AtlasPage> pages = read_atlas(atlas);
  if (!picture.empty() && pages.size() > 1)
    std::erase_if(pages,
                  [&](const AtlasPage& page) { return page.picture.filename() != picture.filename(); });
  naming_file(atlas, [&] {
    if (pages.empty()) fail(ErrorCode::invalid_argument, "none of its textures is " + name_of(picture));
    std::map<fs::path, std::size_t> job_of_picture;  // Pages that name one picture read it once.
    for (AtlasPage& page : pages) {
      const fs::path file = picture.empty() ? find_picture(atlas, page.picture) : picture;
      if (file.empty())
        fail(ErrorCode::corrupt, "it does not name its picture; give that, and this file with --atlas");
      const auto [known, is_new] = job_of_picture.try_emplace(one_name_for(file), jobs.size());
      if (is_new) jobs.push_back({file, file.filename(), std::vector<SpriteFrame>()});
      std::ranges::move(page.frames, std::back_inserter(jobs[known->second].atlas_frames.value()));
    }
  });
}

void add_jobs(const fs::path& path, const SheetOptions& options, std::vector<SheetJob>& jobs) {
  std::error_code absent;
  if (!options.atlas.empty()) return add_atlas(options.atlas, path, jobs);
  if (extension_of(path) == ".json") return add_atlas(path, "", jobs);
  if (!fs::is_directory(path, absent)) return jobs.push_back({path, path == "-" ? "stdin" : path.filename()});
  naming_file(path, [&] {
    for (const fs::path& file : pictures_in(path)) jobs.push_back({file, file.lexically_relative(path)});
  });
}

/// A picture that an atlas cuts up is not also a frame by itself, as `art/*` would make it.
void remove_repeated_pictures(std::vector<SheetJob>& jobs) {
  std::set<fs::path> listed;
  for (const SheetJob& job : jobs) {
    if (job.atlas_frames) listed.insert(job.file.lexically_normal());
  }
  std::erase_if(jobs, [&](const SheetJob& job) {
    return !job.atlas_frames && !listed.insert(job.file.lexically_normal()).second;
  });
}

/// A picture is named without its extension, or where two would then share a name, by its whole path.
void name_sheets(std::vector<SheetJob>& jobs) {
  std::map<std::string, int> takers;
  for (SheetJob& job : jobs) {
    job.name = portable_name_of(job.short_name.replace_extension());
    ++takers[job.name];
  }
  for (SheetJob& job : jobs) {
    if (takers[job.name] > 1) job.name = portable_name_of(job.file.lexically_normal());
  }
}

std::vector<SpriteFrame> numbered_frames(const Field& picture, const SpriteGrid& grid,
                                         const std::string& name) {
  std::vector<SpriteFrame> frames;
  for (const FramePlace& place : require(grid_frames(picture.width(), picture.height(), grid)))
    frames.push_back({place, fmt::format("{}_{}", name, frames.size())});
  return frames;
}

void check_atlas_frames(const Field& picture, std::span<const SpriteFrame> frames, std::uint64_t max_pixels) {
  std::uint64_t pixels = 0;
  for (const SpriteFrame& frame : frames) {
    if (!is_within_sheet(frame, picture)) {
      fail(ErrorCode::corrupt,
           fmt::format(R"(frame "{}" of the atlas reaches outside this picture, which is {} x {} px)",
                       frame.name, picture.width(), picture.height()));
    }
    pixels += pixels_in(frame.rect);
    if (pixels > max_pixels)
      fail(ErrorCode::too_large,
           fmt::format("its frames have over {} pixels together (--max-pixels raises that)", max_pixels));
  }
}

SpriteSheet read_sheet(SheetJob& job, const SheetOptions& options) {
  SpriteSheet sheet{job.file,
                    require(read_image(job.file, alpha_by_default(options.image), options.keeps_colours))};
  const Field picture = sheet.image.field();
  naming_file(job.file, [&] {
    if (job.atlas_frames) {
      sheet.frames = std::move(*job.atlas_frames);
      check_atlas_frames(picture, sheet.frames, options.image.max_pixels);
    } else if (options.grid) {
      sheet.grid = options.grid;
      sheet.frames = numbered_frames(picture, *options.grid, job.name);
    } else {
      const Rect whole{0, 0, picture.width(), picture.height()};
      sheet.frames.push_back({{whole, false, whole}, job.name});
    }
  });
  return sheet;
}

void check_sheet_options(const SheetOptions& options, std::size_t path_count) {
  const auto refuse = [](const char* problem) { fail(ErrorCode::invalid_argument, problem); };
  if (!options.atlas.empty() && options.grid) refuse("give a grid or an atlas, not both");
  if (!options.atlas.empty() && path_count != 1) refuse("an atlas goes with one picture");
  if (options.grid) check_grid(*options.grid);
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Sprites> read_sprites(Engine& engine, std::span<const std::filesystem::path> paths,
                             const SheetOptions& options) {
  return guarded([&] {
    check_sheet_options(options, paths.size());
    Sprites sprites;
    std::vector<SheetJob> jobs;
    for (const std::filesystem::path& path : paths) {
      if (Status status = guarded([&] { add_jobs(path, options, jobs); }); !status)
        sprites.failures.push_back(status);
    }
    remove_repeated_pictures(jobs);
    name_sheets(jobs);

    std::atomic<std::uint64_t> frame_count = 0;
    require(engine.for_each(jobs.size(), [&](std::size_t index) {
      if (frame_count > max_frames) return;
      SheetJob& job = jobs[index];
      job.status = guarded([&] { job.sheet = read_sheet(job, options); });
      if (job.sheet) frame_count += job.sheet->frames.size();
    }));
    check_frame_count(frame_count);

    UniqueNames names;
    for (SheetJob& job : jobs) {
      sprites.pictures.push_back(job.file);
      if (!job.sheet) {
        sprites.failures.push_back(job.status);
        continue;
      }
      for (SpriteFrame& frame : job.sheet->frames) frame.name = names.take(valid_utf8(frame.name));
      sprites.sheets.push_back(std::move(*job.sheet));
    }
    return sprites;
  });
}

}  // namespace isohull
