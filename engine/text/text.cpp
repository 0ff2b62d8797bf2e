#include "text/text.hpp"

#include <array>
#include <charconv>
#include <cstring>

namespace isohull::detail {
namespace {

/// The exact decimals of one of the 256 fractions of a pixel, with their point: ".5", ".00390625" or nothing.
struct Decimals {
  std::array<char, 15> text{};
  std::uint8_t size = 0;
};

constexpr std::array<Decimals, units_per_pixel> decimals = [] {
  std::array<Decimals, units_per_pixel> table{};
  for (std::size_t units = 1; units < table.size(); ++units) {
    Decimals& entry = table[units];
    entry.text[entry.size++] = '.';
    for (std::size_t rest = units; rest != 0; rest = rest * 10 % units_per_pixel) {
      entry.text[entry.size++] = static_cast<char>('0' + rest * 10 / units_per_pixel);
    }
  }
  return table;
}();

constexpr std::size_t longest_whole_part = 8;
constexpr std::size_t longest_coordinate = 1 + longest_whole_part + sizeof(Decimals);

char* write_coordinate(char* out, std::int32_t units) {
  if (units < 0) {
    *out++ = '-';
    units = -units;
  }
  out = std::to_chars(out, out + longest_whole_part, units / units_per_pixel).ptr;
  const Decimals& fraction = decimals[static_cast<std::size_t>(units % units_per_pixel)];
  std::memcpy(out, fraction.text.data(), fraction.text.size());
  return out + fraction.size;
}

}  // namespace

Text& Text::number(std::int64_t value) {
  const fmt::format_int digits(value);
  return *this << std::string_view(digits.data(), digits.size());
}

Text& Text::vertex_objects(std::span<const Vertex> points) {
  std::array<char, longest_coordinate> digits;
  const auto spelt = [&digits](std::int32_t units) {
    return std::string_view(digits.data(), write_coordinate(digits.data(), units));
  };
  for (const Vertex& point : points) {
    *this << (&point == points.data() ? R"({"x":)" : R"(,{"x":)") << spelt(point.x);
    *this << R"(,"y":)" << spelt(point.y) << "}";
  }
  return *this;
}

Text& Text::vertices(std::span<const Vertex> points, std::string_view between) {
  constexpr std::size_t longest_vertex = 2 * longest_coordinate;
  std::array<char, 4096> block;
  char* out = block.data();
  for (const Vertex& point : points) {
    if (out + longest_vertex + between.size() > block.data() + block.size()) {
      text_.append(block.data(), out);
      out = block.data();
    }
    if (&point != points.data()) {
      for (const char character : between) *out++ = character;
    }
    out = write_coordinate(out, point.x);
    *out++ = ',';
    out = write_coordinate(out, point.y);
  }
  text_.append(block.data(), static_cast<std::size_t>(out - block.data()));
  return *this;
}

}  // namespace isohull::detail
