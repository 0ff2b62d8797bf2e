#include "output.hpp"

#include <cerrno>
#include <cstdio>
#include <deque>

#include "paths.hpp"

namespace isohull::cli {
namespace {

namespace fs = std::filesystem;

/// How a map at `path` refers to its image, or nothing if there is no such file.
std::string image_reference(const std::string& path, const std::string& image) {
  std::error_code error;
  if (image == "-" || !fs::is_regular_file(path_of(image), error)) return "";
  return fs::proximate(path_of(image), fs::absolute(path_of(path)).parent_path(), error).generic_string();
}

std::string render_map(const std::string& path, const Geometry& geometry, const Origin& origin) {
  if (origin.map != nullptr) return *to_tiled(geometry, *origin.map, path_of(path));
  const Image* picture = origin.backdrop;
  const bool is_as_stored = picture != nullptr && !picture->was_turned() && !picture->was_cropped();
  const std::string reference = is_as_stored ? image_reference(path, origin.file) : "";
  if (format_of(path) == ".tmj") return to_tiled_json(geometry, reference);
  return picture == nullptr || is_as_stored ? to_tiled(geometry, reference)
                                            : to_tiled_with_image(geometry, *picture);
}

Status print(std::string_view content) {
  if (std::fwrite(content.data(), 1, content.size(), stdout) == content.size() && std::fflush(stdout) == 0)
    return {};
  return {ErrorCode::io, "cannot write standard output: " + std::generic_category().message(errno)};
}

}  // namespace

std::string render(const std::string& path, const Geometry& geometry, const Origin& origin) {
  const std::string format = format_of(path);
  const Image* backdrop = origin.backdrop;
  if (format == ".svg") return to_svg(geometry, backdrop);
  if (format == ".png") return to_png(geometry, backdrop);
  if (format == ".tmx" || format == ".tmj") return render_map(path, geometry, origin);
  const std::string name = origin.file == "-" ? "" : path_of(origin.file).stem().string();
  if (format == ".tscn") return to_godot(geometry, name);
  if (format == matter_format) return to_matter(geometry, name.empty() ? "shapes" : name);
  if (format != ".geojson") return to_json(geometry);
  if (!origin.place) return to_geojson(geometry, name);
  if (origin.place->epsg == 0)
    say("note: the coordinate system of {} has no EPSG code, so {} cannot name it\n", origin.file, path);
  return to_geojson(geometry, name, *origin.place);
}

Status write_outputs(const std::vector<std::string>& paths, const ContentFor& content_for) {
  if (paths.empty()) return write_outputs({"-"}, content_for);
  std::deque<StagedFile> files;
  for (const std::string& path : paths) {
    const std::string content = content_for(path);
    Status status =
        is_standard_output(path) ? print(content) : files.emplace_back().write(path_of(path), content);
    if (!status) return status;
  }
  for (StagedFile& file : files) {
    if (Status status = file.commit(); !status) return status;
  }
  return {};
}

}  // namespace isohull::cli
