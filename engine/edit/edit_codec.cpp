// Edits as bytes. docs/formats.md has the format.
#include <bitset>

#include "edit/coverage.hpp"
#include "tiles/message.hpp"
#include "tiles/plane_codec.hpp"

namespace isohull::detail::wire {
namespace {

// The first byte has the shape's two lowest bits, then the bit of a fill, and then the rest of the shape.
constexpr unsigned low_shape_bits = 3;
constexpr unsigned fill_bit = 4;
constexpr unsigned most_flags = 127;

constexpr std::size_t material_count = 256;

// Version 2 starts with a byte of these. An edit that needs none is written as version 1.
constexpr unsigned paint_bit = 1;
constexpr unsigned colour_bit = 2;
constexpr unsigned hardness_bit = 4;

unsigned flags_of(Brush::Shape shape) {
  const auto number = static_cast<unsigned>(shape);
  return (number & low_shape_bits) | (number & ~low_shape_bits) << 1;
}

Brush::Shape shape_in(std::uint64_t flags) {
  return static_cast<Brush::Shape>((flags & low_shape_bits) | (flags >> 1 & ~low_shape_bits));
}

/// Both wrap round, so that every step fits 32 bits.
std::int32_t step_between(std::int32_t from, std::int32_t to) {
  return static_cast<std::int32_t>(std::int64_t{to} - from);
}
std::int32_t after_step(std::int32_t from, std::int64_t step) {
  return static_cast<std::int32_t>(from + step);
}

void check_stamp_size(std::uint64_t samples) {
  if (samples > most_patch_samples)
    fail(ErrorCode::too_large, "an encoded stamp may have at most 16,777,216 samples");
}

/// A few bytes can stand for a checkerboard, whose commit would take minutes.
void check_stamp_outline(const Brush& brush) {
  const Layout at_usual_level = require(Layout::make({}));
  const auto width = static_cast<std::size_t>(brush.stamp_width);
  Allowance().spend_on_ground_outline(outline_length(at_usual_level, brush.stamp_samples, width));
}

void put_brush(std::string& out, const Brush& brush) {
  const ShapeRules rules = rules_of(brush.shape).value();
  if (rules.least_points != rules.most_points) put_varint(out, brush.points.size());
  Vertex previous{0, 0};
  for (const Vertex point : brush.points) {
    put_signed(out, step_between(previous.x, point.x));
    put_signed(out, step_between(previous.y, point.y));
    previous = point;
  }
  for (const std::int32_t length : std::span(brush.lengths).first(rules.lengths))
    put_varint(out, static_cast<std::uint64_t>(length));
  if (brush.shape != Brush::Shape::stamp) return;

  check_stamp_size(brush.stamp_samples.size());
  check_stamp_outline(brush);
  const auto width = static_cast<std::size_t>(brush.stamp_width);
  put_varint(out, width);
  put_varint(out, brush.stamp_samples.size() / width);
  PlaneWriter plane;
  plane.add(brush.stamp_samples, width);
  plane.append_to(out);
}

void read_stamp(Reader& reader, Brush& brush) {
  const std::size_t width = reader.count(INT32_MAX);
  const std::size_t height = reader.count(INT32_MAX);
  check_stamp_size(std::uint64_t{width} * height);
  PlaneReader plane(reader);
  brush.stamp_width = static_cast<std::int32_t>(width);
  brush.stamp_samples.resize(width * height);
  plane.read(brush.stamp_samples, width);
  plane.expect_end();
  check_stamp_outline(brush);
}

Brush read_brush(Reader& reader, Brush::Shape shape) {
  Brush brush;
  brush.shape = shape;
  reader.expect(rules_of(shape).has_value());
  const ShapeRules rules = rules_of(shape).value();
  const std::uint64_t points =
      rules.least_points == rules.most_points ? rules.most_points : reader.varint(rules.most_points);
  Vertex point{0, 0};
  while (brush.points.size() < points) {
    point.x = after_step(point.x, reader.signed_varint());
    point.y = after_step(point.y, reader.signed_varint());
    brush.points.push_back(point);
  }
  for (std::int32_t& length : std::span(brush.lengths).first(rules.lengths))
    length = static_cast<std::int32_t>(reader.varint(INT32_MAX));
  if (shape == Brush::Shape::stamp) read_stamp(reader, brush);
  reader.expect(validate(brush).ok());
  return brush;
}

/// A fill's material unless it is 0, or those that another edit spares, in order and each once.
std::string materials_of(const Edit& edit) {
  std::bitset<material_count> named;
  if (edit.operation == Edit::Operation::fill) {
    named[edit.material] = edit.material != 0;
  } else {
    for (const std::uint8_t material : edit.spare) named.set(material);
  }
  std::string materials;
  for (std::size_t material = 0; material < material_count; ++material) {
    if (named[material]) put(materials, static_cast<std::uint8_t>(material));
  }
  return materials;
}

/// What version 1 has no place for, or nothing.
std::string extras_of(const Edit& edit) {
  unsigned bits = edit.operation == Edit::Operation::paint ? paint_bit : 0;
  std::string values;
  if (edit.operation == Edit::Operation::carve) {
    std::string strengths;
    for (const auto& [material, strength] : edit.strengths) {
      if (strength != 1) put(strengths, material, strength);
    }
    if (edit.power == 1 && strengths.empty()) return {};
    bits |= hardness_bit;
    put(values, edit.power);
    put_sized(values, strengths);
  } else if (edit.colour) {
    bits |= colour_bit;
    put(values, *edit.colour);
  }
  return bits == 0 ? std::string() : static_cast<char>(bits) + values;
}

void read_extras(Reader& reader, Edit& edit) {
  const std::uint64_t bits = reader.varint(paint_bit | colour_bit | hardness_bit);
  if ((bits & paint_bit) != 0) edit.operation = Edit::Operation::paint;
  if ((bits & colour_bit) != 0) {
    Rgba& colour = edit.colour.emplace();
    reader.get(colour.red, colour.green, colour.blue, colour.alpha);
  }
  if ((bits & hardness_bit) == 0) return;
  reader.get(edit.power);
  for (Reader strengths = reader.over(reader.take_sized()); strengths.left() > 0;) {
    std::uint8_t material = 0;
    strengths.get(material);
    strengths.get(edit.strengths[material]);
  }
}

}  // namespace
}  // namespace isohull::detail::wire

namespace isohull {

using namespace detail;

Result<std::vector<std::byte>> Edit::encode() const {
  using namespace wire;
  return guarded([&] {
    require(validate(*this));
    const std::string materials = materials_of(*this);
    const unsigned flags = flags_of(brush.shape) | (operation == Operation::fill ? fill_bit : 0);
    std::string body = extras_of(*this);
    const MessageKind kind = body.empty() ? edit_message.in_version(1) : edit_message;
    put(body, static_cast<std::uint8_t>(flags));
    put_brush(body, brush);
    return seal(kind, body + materials);
  });
}

Result<Edit> Edit::decode(std::span<const std::byte> bytes) {
  using namespace wire;
  return guarded([&] {
    Reader reader = unseal(edit_message, bytes);
    Edit edit;
    Reader from_start = reader;
    if (version_of(bytes) > 1) read_extras(reader, edit);
    const std::string_view extras = from_start.take(from_start.left() - reader.left());
    const std::uint64_t flags = reader.varint(most_flags);
    if ((flags & fill_bit) != 0) edit.operation = Operation::fill;
    edit.brush = read_brush(reader, shape_in(flags));
    reader.expect(reader.left() <= material_count);
    const std::string_view materials = reader.take(reader.left());
    if (edit.operation != Operation::fill) edit.spare.assign(materials.begin(), materials.end());
    if (edit.operation == Operation::fill && !materials.empty())
      edit.material = static_cast<std::uint8_t>(materials[0]);
    reader.expect(materials == materials_of(edit) && extras == extras_of(edit) && validate(edit).ok());
    return edit;
  });
}

}  // namespace isohull
