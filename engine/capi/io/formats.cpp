#include "capi/io/handles.hpp"
#include "isohull/edits_file.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullStagedFile {
  IsohullStagedFile(const std::filesystem::path& path, std::string_view content) {
    require(file.write(path, content));
  }

  StagedFile file;
};

namespace {

const Image* backdrop_of(const IsohullImage* backdrop) {
  return backdrop != nullptr ? &backdrop->image : nullptr;
}

std::string_view given_content(const void* bytes, std::size_t length) {
  const std::span content = given(static_cast<const char*>(bytes), length, "bytes");
  return {content.data(), content.size()};
}

}  // namespace

IsohullStatus isohull_to_json(const IsohullShapes* shapes, IsohullBytes** content) {
  return give_bytes(content, [&] { return to_json(geometry_of(shapes)); });
}

IsohullStatus isohull_to_geojson(const IsohullShapes* shapes, const char* name,
                                 const IsohullGeoreference* georeference, IsohullBytes** content) {
  return give_bytes(content, [&] {
    if (georeference == nullptr) return to_geojson(geometry_of(shapes), text_or_empty(name));
    return to_geojson(geometry_of(shapes), text_or_empty(name), to_georeference(*georeference));
  });
}

IsohullStatus isohull_to_tiled(const IsohullShapes* shapes, const char* image_path, IsohullBytes** content) {
  return give_bytes(content, [&] { return to_tiled(geometry_of(shapes), text_or_empty(image_path)); });
}

IsohullStatus isohull_to_tiled_with_image(const IsohullShapes* shapes, const IsohullImage* image,
                                          IsohullBytes** content) {
  return give_bytes(content, [&] { return to_tiled_with_image(geometry_of(shapes), image_of(image)); });
}

IsohullStatus isohull_to_tiled_json(const IsohullShapes* shapes, const char* image_path,
                                    IsohullBytes** content) {
  return give_bytes(content, [&] { return to_tiled_json(geometry_of(shapes), text_or_empty(image_path)); });
}

IsohullStatus isohull_to_godot(const IsohullShapes* shapes, const char* name, IsohullBytes** content) {
  return give_bytes(content, [&] { return to_godot(geometry_of(shapes), &given(name, "name")); });
}

IsohullStatus isohull_to_matter(const IsohullShapes* shapes, const char* name, IsohullBytes** content) {
  return give_bytes(content, [&] { return to_matter(geometry_of(shapes), &given(name, "name")); });
}

IsohullStatus isohull_to_svg(const IsohullShapes* shapes, const IsohullImage* backdrop,
                             IsohullBytes** content) {
  return give_bytes(content, [&] { return to_svg(geometry_of(shapes), backdrop_of(backdrop)); });
}

IsohullStatus isohull_to_png(const IsohullShapes* shapes, const IsohullImage* backdrop,
                             IsohullBytes** content) {
  return give_bytes(content, [&] { return to_png(geometry_of(shapes), backdrop_of(backdrop)); });
}

IsohullStatus isohull_image_to_png(const IsohullImage* image, IsohullBytes** content) {
  return give_bytes(content, [&] { return to_png(image_of(image)); });
}

IsohullStatus isohull_image_to_pgm(const IsohullImage* image, IsohullBytes** content) {
  return give_bytes(content, [&] { return to_pgm(image_of(image)); });
}

IsohullStatus isohull_record_edit(const char* path, const IsohullEdit* edit) {
  return call([&] { require(record_edit(to_path(path), to_edit(edit))); });
}

IsohullStatus isohull_read_file(const char* path, IsohullBytes** content) {
  return give_bytes(content, [&] { return require(read_whole_file(to_path(path))); });
}

IsohullStatus isohull_write_file(const char* path, const void* bytes, size_t length) {
  return call([&] { require(write_file(to_path(path), given_content(bytes, length))); });
}

IsohullStatus isohull_staged_file_create(const char* path, const void* bytes, size_t length,
                                         IsohullStagedFile** staged) {
  return create(staged, [&] { return IsohullStagedFile(to_path(path), given_content(bytes, length)); });
}

IsohullStatus isohull_staged_file_commit(IsohullStagedFile* staged) {
  return call([&] { require(given(staged, "staged").file.commit()); });
}

void isohull_staged_file_destroy(IsohullStagedFile* staged) { delete staged; }

IsohullStatus isohull_discard_unfinished_files() { return call(discard_unfinished_files); }
