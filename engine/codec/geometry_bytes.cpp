// The bytes are a checksum of the rest, the format, the named options, the sizes and counts, and four lists.
#include "isohull/geometry_bytes.hpp"

#include "codec/quoted_name.hpp"
#include "geometry/geometry_builder.hpp"
#include "isohull/option_table.hpp"
#include "tiles/bytes.hpp"

namespace isohull::detail::wire {
namespace {

constexpr std::uint32_t geometry_format = 1;
constexpr std::size_t floats_per_position = 2;
constexpr unsigned half_of_int128 = 64;

// Each of these names the members of a shape once, for both writing and reading.
void each_member(Contour& contour, auto& visit) {
  visit(contour.points, contour.hull, contour.parent, contour.hole, contour.materials);
}

void each_member(Polygon& polygon, auto& visit) {
  visit(polygon.points, polygon.tile, polygon.material);
  for (std::size_t edge = 0; edge < polygon.points.size() && edge < polygon.edges.size(); ++edge)
    visit(polygon.edges[edge]);
}

void each_member(Chain& chain, auto& visit) {
  visit(chain.points, chain.prev, chain.next, chain.tile, chain.loop, chain.materials);
}

void each_member(Triangles& mesh, auto& visit) { visit(mesh.points, mesh.indices, mesh.tile); }

class GeometryWriter {
 public:
  void operator()(const auto&... members) { (write(members), ...); }

  void write_options(const Options& options) {
    put_varint(bytes_, option_count);
    visit_options(
        [&](const OptionRow& row, const auto& value) {
          put_sized(bytes_, row.name);
          write(value);
        },
        options);
  }

  template <class Shape>
  void write_shapes(std::span<const Shape> shapes) {
    put_varint(bytes_, shapes.size());
    for (Shape shape : shapes) each_member(shape, *this);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  void write(const auto& value) { put(bytes_, value); }
  void write(const std::optional<double>& value) { put(bytes_, value.has_value(), value.value_or(0)); }
  template <class T>
  void write(std::span<const T> values) {
    put_sized(bytes_, as_text(values));
  }

  std::string bytes_;
};

class GeometryReader {
 public:
  explicit GeometryReader(Reader bytes) : bytes_(bytes) {}

  void operator()(auto&... members) { (read(members), ...); }

  /// One that an older release lacked keeps its default.
  Options read_options() {
    Options options;
    for (std::uint64_t left = bytes_.varint(); left > 0; --left) {
      const std::string_view name = bytes_.take_sized();
      bool is_known = false;
      visit_options(
          [&](const OptionRow& row, auto& value) {
            if (row.name != name) return;
            is_known = true;
            read(value);
          },
          options);
      if (!is_known)
        fail(ErrorCode::unsupported,
             "the geometry needs a newer isohull, which has the option " + quoted_name(name));
    }
    return options;
  }

  template <class Shape>
  void read_shapes(GeometryBuilder& builder) {
    for (std::uint64_t left = bytes_.varint(); left > 0; --left) {
      Shape shape;
      each_member(shape, *this);
      complete(shape);
      builder.add(shape, Rect{});
      lists_.clear();
    }
  }

  void expect_end() const { bytes_.expect(bytes_.left() == 0); }

 private:
  void read(auto& value) { bytes_.get(value); }

  void read(bool& value) { value = bytes_.varint(1) == 1; }

  void read(std::optional<double>& value) {
    bool is_set = false;
    double number = 0;
    (*this)(is_set, number);
    value = is_set ? std::optional(number) : std::nullopt;
  }

  template <class T>
  void read(std::span<const T>& values) {
    const std::string_view stored = bytes_.take_sized();
    bytes_.expect(stored.size() % sizeof(T) == 0);
    const std::span<T> list = new_list<T>(stored.size() / sizeof(T));
    std::ranges::copy(std::as_bytes(std::span(stored)), std::as_writable_bytes(list).begin());
    values = list;
  }

  /// It lasts until the builder has copied the shape.
  template <class T>
  std::span<T> new_list(std::size_t size) {
    const auto list = std::make_shared<std::vector<T>>(size);
    lists_.push_back(list);
    return *list;
  }

  void complete(auto& /*whole*/) {}
  void complete(Polygon& polygon) { bytes_.expect(polygon.points.size() <= polygon.edges.size()); }
  /// The builder computes the positions.
  void complete(Triangles& mesh) {
    mesh.positions = new_list<float>(floats_per_position * mesh.points.size());
  }

  Reader bytes_;
  std::vector<std::shared_ptr<void>> lists_;
};

/// The sizes and counts of a geometry.
struct GeometryHead {
  static GeometryHead of(const Geometry& geometry) {
    const DropCount dropped = GeometryStorage::dropped_from(geometry);
    const Int128 high = dropped.twice_area >> half_of_int128;
    return {.area = geometry.area(),
            .width = geometry.width(),
            .height = geometry.height(),
            .rings_over_max_points = geometry.rings_over_max_points(),
            .dropped_shapes = dropped.shapes,
            .dropped_area_high = static_cast<std::int64_t>(high),
            .dropped_area_low = static_cast<std::uint64_t>(dropped.twice_area - (high << half_of_int128))};
  }

  void give_to(GeometryStorage& storage) const {
    storage.width = width;
    storage.height = height;
    storage.rings_over_max_points = static_cast<std::size_t>(rings_over_max_points);
    storage.dropped = {dropped_shapes, (Int128{dropped_area_high} << half_of_int128) + dropped_area_low};
  }

  Rect area;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::uint64_t rings_over_max_points = 0;
  std::uint64_t dropped_shapes = 0;
  std::int64_t dropped_area_high = 0;
  std::uint64_t dropped_area_low = 0;
};
static_assert(std::has_unique_object_representations_v<GeometryHead>, "it is stored as it lies in memory");

std::vector<std::byte> bytes_of_geometry(const Geometry& geometry) {
  GeometryWriter write;
  write(geometry_format);
  write.write_options(geometry.options());
  write(GeometryHead::of(geometry));
  write.write_shapes(geometry.contours());
  write.write_shapes(geometry.polygons());
  write.write_shapes(geometry.chains());
  write.write_shapes(geometry.triangles());
  std::string sealed;
  put(sealed, checksum(0, write.bytes()));
  return copy_of_bytes(sealed.append(write.bytes()));
}

Geometry geometry_in_bytes(std::string_view sealed) {
  Reader seal(sealed, "the geometry");
  std::uint64_t expected = 0;
  seal.get(expected);
  const std::string_view content = seal.take(seal.left());
  seal.expect(checksum(0, content) == expected);

  GeometryReader read(seal.over(content));
  std::uint32_t format = 0;
  read(format);
  if (format != geometry_format) fail(ErrorCode::unsupported, "the geometry needs a newer isohull");
  const Options options = read.read_options();
  GeometryHead head;
  read(head);
  GeometryBuilder builder(head.area, options);
  read.read_shapes<Contour>(builder);
  read.read_shapes<Polygon>(builder);
  read.read_shapes<Chain>(builder);
  read.read_shapes<Triangles>(builder);
  read.expect_end();
  Geometry geometry = builder.finish();
  head.give_to(*GeometryStorage::of(geometry));
  return geometry;
}

}  // namespace
}  // namespace isohull::detail::wire

namespace isohull {

Result<std::vector<std::byte>> encode_geometry(const Geometry& geometry) {
  return detail::guarded([&] { return detail::wire::bytes_of_geometry(geometry); });
}

Result<Geometry> decode_geometry(std::span<const std::byte> bytes) {
  return detail::guarded([&] { return detail::wire::geometry_in_bytes(detail::wire::as_text(bytes)); });
}

}  // namespace isohull
