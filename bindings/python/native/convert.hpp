// Between the library's values and Python's: tuples, the records of _records.py, options and arrays.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "isohull/frames.hpp"
#include "isohull/isohull.hpp"
#include "typed.hpp"

namespace isohull::python {

/// A member of a module, looked up once. A static that was initialised by an import could deadlock with the
/// GIL.
struct Imported {
  nb::handle get() {
    if (found == nullptr) found = nb::getattr(nb::module_::import_(module_name), name).release().ptr();
    return found;
  }

  const char* module_name;
  const char* name;
  PyObject* found = nullptr;
};

nb::object record_of_members(const char* name, const nb::tuple& members);

/// Makes one of the named tuples of _records.py.
template <class... Members>
nb::object record(const char* name, Members&&... members) {
  return record_of_members(name, nb::make_tuple(std::forward<Members>(members)...));
}

/// Keywords by the names of the option table.
Options options_of(const Keywords& keywords);
Keywords keywords_of(const Options& options);

/// A view of an array of uint8, uint16 or float32, or of nothing for None. Make and destroy it with the
/// GIL.
class Samples {
 public:
  explicit Samples(nb::handle array);

  bool is_given() const { return buffer_ != nullptr; }
  /// Of an array that has one channel.
  const Field& field() const { return field_; }
  const Pixels& pixels() const { return pixels_; }

 private:
  struct Release {
    void operator()(Py_buffer* buffer) const;
  };

  std::unique_ptr<Py_buffer, Release> buffer_;
  Field field_;
  Pixels pixels_;
};

using PointArray = nb::ndarray<const double, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
std::vector<Point> points_of(const PointArray& array);

using ColourArray =
    nb::ndarray<const std::uint8_t, nb::shape<-1, -1, sizeof(Rgba)>, nb::c_contig, nb::device::cpu>;
/// A view of the array, or no pixels.
Colours colours_in(const std::optional<ColourArray>& array);
/// An array for the library to fill.
using Room = nb::ndarray<std::uint8_t, nb::c_contig, nb::device::cpu>;

/// Gives the value to Python, which destroys it with the last view that has the result as its owner.
template <class T>
std::pair<T*, nb::capsule> hand_over(T value) {
  auto owned = std::make_unique<T>(std::move(value));
  nb::capsule owner(owned.get(), [](void* pointer) noexcept { delete static_cast<T*>(pointer); });
  return {owned.release(), std::move(owner)};
}

/// It is read-only if `T` is const.
template <class T>
nb::object view_of(T* values, std::initializer_list<std::size_t> shape, nb::handle owner) {
  return nb::ndarray<nb::numpy, T>(values, shape, owner).cast();
}

PointsView array_of(std::vector<Point> points);
/// A read-only view of a uint8 field.
BytesView view_of(const Field& field, nb::handle owner);

inline std::span<const std::byte> span_of(const nb::bytes& bytes) {
  return {static_cast<const std::byte*>(bytes.data()), bytes.size()};
}

inline nb::bytes bytes_of(std::span<const std::byte> bytes) { return nb::bytes(bytes.data(), bytes.size()); }

/// 16 hex digits, as in the JSON.
std::string hash_text(std::uint64_t hash);

}  // namespace isohull::python

namespace nanobind::detail {

/// Passes a struct as a tuple of these members. Any sequence of them is accepted.
template <class Struct, auto... Members>
struct AsTuple {
  using Tuple = std::tuple<std::remove_cvref_t<decltype(Struct().*Members)>...>;
  NB_TYPE_CASTER(Struct, make_caster<Tuple>::Name)

  bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
    make_caster<Tuple> members;
    if (!members.from_python(source, flags, cleanup)) return false;
    std::tie(value.*Members...) = std::move(members).operator Tuple();
    return true;
  }

  static handle from_cpp(const Struct& source, rv_policy policy, cleanup_list* cleanup) noexcept {
    return make_caster<Tuple>::from_cpp(Tuple(source.*Members...), policy, cleanup);
  }
};

template <>
struct type_caster<isohull::Point> : AsTuple<isohull::Point, &isohull::Point::x, &isohull::Point::y> {
  // NOLINTNEXTLINE(readability-identifier-naming): nanobind chooses the name.
  static constexpr auto Name = io_name("isohull._types.PointLike", "tuple[float, float]");
};

template <>
struct type_caster<isohull::TileCoord>
    : AsTuple<isohull::TileCoord, &isohull::TileCoord::column, &isohull::TileCoord::row> {};

template <>
struct type_caster<isohull::Rect> : AsTuple<isohull::Rect, &isohull::Rect::x, &isohull::Rect::y,
                                            &isohull::Rect::width, &isohull::Rect::height> {};

template <>
struct type_caster<isohull::FramePlace>
    : AsTuple<isohull::FramePlace, &isohull::FramePlace::rect, &isohull::FramePlace::is_rotated,
              &isohull::FramePlace::untrimmed, &isohull::FramePlace::is_half_turned,
              &isohull::FramePlace::mesh> {};

template <>
struct type_caster<isohull::Anchors>
    : AsTuple<isohull::Anchors, &isohull::Anchors::left_edge, &isohull::Anchors::right_edge,
              &isohull::Anchors::top_edge, &isohull::Anchors::bottom_edge, &isohull::Anchors::materials,
              &isohull::Anchors::max_area, &isohull::Anchors::max_side, &isohull::Anchors::regions> {};

template <>
struct type_caster<isohull::Rgba> : AsTuple<isohull::Rgba, &isohull::Rgba::red, &isohull::Rgba::green,
                                            &isohull::Rgba::blue, &isohull::Rgba::alpha> {};

}  // namespace nanobind::detail
