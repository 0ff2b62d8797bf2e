// What the functions of the C API share: the handles, and checked ways in and out.
#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "capi/c_options.hpp"
#include "capi/sized_structs.hpp"
#include "geometry/failure.hpp"
#include "isohull/isohull.h"
#include "isohull/isohull.hpp"
#include "isohull/world_file.hpp"

struct IsohullEngine {
  isohull::Engine engine;
};

struct IsohullFile {
  std::shared_ptr<isohull::WorldFile> file;
  bool is_writable;
};

/// Holds either a geometry or changes, and a flat copy of it.
struct IsohullShapes {
  /// Call one of these after filling that member.
  void take_geometry();
  void take_changes(const isohull::Options& world_options);

  isohull::Geometry geometry;
  isohull::Changes changes;
  bool holds_changes = false;
  isohull::Options options;
  std::vector<IsohullPoint> points;
  std::vector<IsohullContour> contours;
  std::vector<IsohullPolygon> polygons;
  std::vector<IsohullChain> chains;
  std::vector<IsohullRemoved> removed;
  std::vector<IsohullRect> redraw;
  std::uint64_t hash = 0;
};

namespace isohull::detail::capi {

/// Turns the exception that is being handled into a status and this thread's message.
IsohullStatus record_failure() noexcept;

template <class Work>
IsohullStatus call(const Work& work) noexcept {
  try {
    work();
    return ISOHULL_OK;
  } catch (...) {
    return record_failure();
  }
}

template <class T>
std::span<T> given(T* values, std::size_t count, const char* name) {
  return count == 0 ? std::span<T>() : std::span(&given(values, name), count);
}

/// Gives the caller a handle that holds what `make` returns.
template <class Handle, class Make>
IsohullStatus create(Handle** handle, const Make& make) noexcept {
  return call([&] {
    Handle*& out = given(handle, "the place for the handle");
    out = std::make_unique<Handle>(make()).release();
  });
}

Field to_field(const IsohullField* field, const char* name);
std::filesystem::path to_path(const char* utf8);
void copy_out(std::span<const std::byte> content, void* bytes, std::size_t room, std::size_t* length);

inline Rect to_rect(const IsohullRect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline IsohullRect from_rect(Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline Point to_point(const IsohullPoint& point) { return {point.x, point.y}; }
inline IsohullPoint from_point(Point point) { return {point.x, point.y}; }

/// The caller's engine, or for null, one that lasts as long as this object.
class EngineOrDefault {
 public:
  explicit EngineOrDefault(IsohullEngine* handle)
      : engine_(handle != nullptr ? handle->engine : own_.emplace()) {}
  operator Engine&() const { return engine_; }

 private:
  std::optional<Engine> own_;
  Engine& engine_;
};

}  // namespace isohull::detail::capi
