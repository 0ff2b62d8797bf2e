// Builds the text of JSON and SVG files. Coordinates are most of it, so they take a fast, exact route.
#pragma once

#include <fmt/format.h>

#include <span>
#include <string>
#include <string_view>

#include "isohull/point.hpp"

namespace isohull::detail {

class Text {
 public:
  Text& operator<<(std::string_view literal) {
    text_.append(literal);
    return *this;
  }

  template <class... Values>
  Text& print(fmt::format_string<Values...> format, Values&&... values) {
    // Unlike `format_to`, this calls what is already compiled in the library.
    return *this << fmt::format(format, std::forward<Values>(values)...);
  }

  Text& number(std::int64_t value);

  /// With commas between them.
  template <class Number>
  Text& numbers(std::span<const Number> values) {
    for (const Number& value : values) {
      if (&value != values.data()) text_ += ',';
      number(value);
    }
    return *this;
  }

  /// Writes each vertex in pixels as `x,y`, with `between` between vertices.
  Text& vertices(std::span<const Vertex> points, std::string_view between);

  /// The same as objects of JSON, `{"x":x,"y":y}`, with commas between them.
  Text& vertex_objects(std::span<const Vertex> points);

  void reserve(std::size_t size) { text_.reserve(size); }
  std::string take() { return std::move(text_); }

 private:
  std::string text_;
};

}  // namespace isohull::detail
