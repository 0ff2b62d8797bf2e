// From paths to sheets and their frames.
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <map>
#include <set>

#include "formats/sprites/atlas_files.hpp"
#include "formats/sprites/frames.hpp"
#include "platform/file.hpp"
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
  double scale = 1;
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

/// Spine names an atlas .atlas.txt for Unity, and libGDX once named it .pack.
bool is_named_as_atlas(const fs::path& file) {
  constexpr auto known = std::to_array<std::string_view>({".json", ".atlas", ".xml", ".pack", ".txt"});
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
fs::path find_picture(const fs::path& atlas, const std::string& written) {
  std::error_code absent;
  const fs::path namesake = fs::path(atlas).replace_extension(".png");
  // Starling is handed the picture, so the name in its XML is often missing or stale.
  const bool has_namesake = extension_of(atlas) == ".xml" && fs::exists(namesake, absent);
  if (written.empty()) return has_namesake ? namesake : fs::path();
  fs::path named = path_beside(atlas, written);
  if (fs::exists(named, absent)) return named;
  fs::path beside = atlas.parent_path() / named.filename();
  if (fs::exists(beside, absent)) return beside;
  return has_namesake ? namesake : named;
}

bool has_atlas(const SheetOptions& options) { return !options.atlas.empty() || !options.atlas_text.empty(); }

/// `text`, unless it is empty, takes the place of the file.
std::string text_of_atlas(const fs::path& file, const std::string& text) {
  return text.empty() ? require(read_whole_file(file)) : text;
}

/// `picture`, if it is given, takes the place of the one that the atlas names.
void add_atlas(const fs::path& atlas, const std::string& given_text, const fs::path& picture,
               std::vector<SheetJob>& jobs) {
  const std::string text = text_of_atlas(atlas, given_text);
  naming_file(atlas.empty() ? "atlas" : atlas, [&] {
    std::vector<AtlasPage> pages = read_atlas_file(text, extension_of(atlas));
    if (!picture.empty()) keep_pages_of(name_of(picture), pages);
    std::map<fs::path, std::size_t> job_of_picture;  // Pages that name one picture read it once.
    for (AtlasPage& page : pages) {
      const fs::path file = picture.empty() ? find_picture(atlas, page.picture) : picture;
      if (file.empty())
        fail(ErrorCode::corrupt, "it does not name its picture; give that, and this file with --atlas");
      const auto [known, is_new] = job_of_picture.try_emplace(one_name_for(file), jobs.size());
      if (is_new) jobs.push_back({file, file.filename(), std::vector<SpriteFrame>(), page.scale});
      std::ranges::move(page.frames, std::back_inserter(jobs[known->second].atlas_frames.value()));
    }
  });
}

void add_jobs(const fs::path& path, const SheetOptions& options, std::vector<SheetJob>& jobs) {
  std::error_code absent;
  if (has_atlas(options)) return add_atlas(options.atlas, options.atlas_text, path, jobs);
  if (is_named_as_atlas(path) && !fs::is_directory(path, absent)) return add_atlas(path, "", "", jobs);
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

SpriteSheet read_sheet(SheetJob& job, const SheetOptions& options) {
  ImageOptions reading = alpha_by_default(options.image);
  reading.keeps_colours = options.keeps_colours;
  const Image image = require(read_image(job.file, reading));
  SpriteSheet sheet{job.file, image};
  naming_file(job.file, [&] {
    sheet = make_sheet(image, job.name, options.grid, std::move(job.atlas_frames), reading.max_pixels);
  });
  sheet.file = job.file;
  sheet.scale = job.scale;
  return sheet;
}

void check_sheet_options(const SheetOptions& options, std::size_t path_count) {
  const auto refuse = [](const char* problem) { fail(ErrorCode::invalid_argument, problem); };
  if (has_atlas(options) && options.grid) refuse("give a grid or an atlas, not both");
  if (has_atlas(options) && path_count != 1) refuse("an atlas goes with one picture");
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
    require(engine.for_each(
        jobs.size(),
        [&](std::size_t index) {
          if (frame_count > max_frames) return;
          SheetJob& job = jobs[index];
          job.status = guarded([&] { job.sheet = read_sheet(job, options); });
          if (job.sheet) frame_count += job.sheet->frames.size();
        },
        options.image.cancellation));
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

Result<Sprites> read_sprites(const Image& image, std::string_view file_name, const SheetOptions& options) {
  return guarded([&] {
    const SheetCut cut{name_of(path_from_utf8(file_name).stem()), options.grid, nullptr,
                       std::string(file_name), options.image.max_pixels};
    if (!has_atlas(options)) return require(cut_sheet(image, cut));
    const std::string text = text_of_atlas(options.atlas, options.atlas_text);
    return cut_by_pages(image, cut, read_atlas_file(text, extension_of(options.atlas)));
  });
}

}  // namespace isohull
