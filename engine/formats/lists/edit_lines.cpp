// Writing the lines that edits_file.cpp reads.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "isohull/edits_file.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

bool is_plain_rectangle(const Brush& stamp) {
  const Vertex corner = stamp.points[0];
  return corner.x % units_per_pixel == 0 && corner.y % units_per_pixel == 0 && !stamp.stamp_samples.empty() &&
         std::ranges::all_of(stamp.stamp_samples, [](std::uint8_t sample) { return sample == UINT8_MAX; });
}

/// Empty for a brush that a line cannot spell out. Every 256th of a pixel is printed exactly.
std::string brush_members(const Brush& brush) {
  const std::string first = fmt::format(R"("x": {}, "y": {})", brush.point(0).x, brush.point(0).y);
  if (brush.shape == Brush::Shape::circle)
    return fmt::format(R"("shape": "circle", {}, "radius": {})", first, brush.length(0));
  if (brush.shape == Brush::Shape::capsule) {
    return fmt::format(R"("shape": "capsule", {}, "x2": {}, "y2": {}, "radius": {})", first, brush.point(1).x,
                       brush.point(1).y, brush.length(0));
  }
  if (brush.shape == Brush::Shape::stamp && is_plain_rectangle(brush)) {
    return fmt::format(R"("shape": "rectangle", {}, "width": {}, "height": {})", first, brush.stamp_width,
                       brush.stamp_image().height());
  }
  if (brush.shape != Brush::Shape::polygon) return "";
  std::string points;
  for (const Vertex vertex : brush.points)
    points += fmt::format("{}[{}, {}]", points.empty() ? "" : ", ", vertex.pixels().x, vertex.pixels().y);
  return fmt::format(R"("shape": "polygon", "points": [{}])", points);
}

/// Those that have an effect.
std::string effect_members(const Edit& edit) {
  std::string text;
  if (edit.operation == Edit::Operation::fill) {
    if (edit.material != 0) text += fmt::format(R"(, "material": {})", edit.material);
  } else if (!edit.spare.empty()) {
    text += fmt::format(R"(, "spare": [{}])", fmt::join(edit.spare, ", "));
  }
  if (edit.operation != Edit::Operation::carve) {
    if (!edit.colour) return text;
    const auto [red, green, blue, alpha] = *edit.colour;
    return text + fmt::format(R"(, "colour": "#{:02x}{:02x}{:02x}{:02x}")", red, green, blue, alpha);
  }
  if (edit.power != 1) text += fmt::format(R"(, "power": {})", edit.power);
  std::string strengths;
  for (const auto& [material, strength] : edit.strengths)
    strengths += fmt::format(R"({}"{}": {})", strengths.empty() ? "" : ", ", material, strength);
  return strengths.empty() ? text : text + fmt::format(R"(, "strengths": {{{}}})", strengths);
}

std::string line_for(const Edit& edit) {
  constexpr std::array operations{"carve", "fill", "paint"};
  const std::vector<std::byte> bytes = require(edit.encode());  // This also checks the edit.
  if (const std::string brush = brush_members(edit.brush); !brush.empty()) {
    return fmt::format("{{\"op\": \"{}\", {}{}}}\n", operations.at(static_cast<std::size_t>(edit.operation)),
                       brush, effect_members(edit));
  }
  std::string digits;
  for (const std::byte byte : bytes) digits += fmt::format("{:02x}", std::to_integer<int>(byte));
  return fmt::format("{{\"encoded\": \"{}\"}}\n", digits);
}

bool ends_inside_a_line(std::FILE* file) {
  const bool is_inside = std::fseek(file, -1, SEEK_END) == 0 && std::fgetc(file) != '\n';
  std::fseek(file, 0, SEEK_END);  // A stream must seek between reading and writing.
  return is_inside;
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Status record_edit(const std::filesystem::path& path, const Edit& edit) {
  return guarded([&] {
    std::string line = line_for(edit);
    const File file(open_file(path, "a+b"), [](std::FILE* open) { return std::fclose(open); });
    if (!file) {
      const std::string cause = std::generic_category().message(errno);
      fail(ErrorCode::io, fmt::format("cannot write {}: {}", name_of(path), cause));
    }
    if (ends_inside_a_line(file.get())) line.insert(line.begin(), '\n');
    require(write_all(file.get(), line, name_of(path)));
  });
}

}  // namespace isohull
