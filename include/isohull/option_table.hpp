/// @file
/// One row for each member of Options. Checks, world files, the C API and the command line are made from the
/// rows, and so can a binding or a settings panel be.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <span>
#include <string_view>
#include <utility>

#include "isohull/geometry.hpp"
#include "isohull/options.hpp"

namespace isohull {

/// The values that an option may have, both ends included.
struct OptionRange {
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
  /// 0 is allowed too, and turns the option off.
  bool zero_is_off = false;

  /// Whether the value is allowed. NaN is in no range.
  constexpr bool contains(double value) const {
    return (value >= least && value <= most) || (zero_is_off && value == 0);
  }
};

/// What is known about one option, apart from its type.
struct OptionRow {
  /// That of the member, in every language and in files. Its flag has `-` for `_`.
  std::string_view name;
  std::string_view help;
  /// An unset optional is always allowed.
  OptionRange range{};
  /// Follows the name in the message for a value outside the range.
  std::string_view complaint{};
  /// Whether a world file keeps it.
  bool is_stored = true;
};

/// The names of the lists of `Emit`, in alphabetical order.
inline constexpr std::array<std::pair<std::string_view, Emit>, 5> emit_names{
    {{"chains", Emit::chains},
     {"contours", Emit::contours},
     {"hulls", Emit::hulls},
     {"polygons", Emit::polygons},
     {"triangles", Emit::triangles}}};

/// The names of the styles, in the order of `OutlineStyle`.
inline constexpr std::array<std::string_view, 3> outline_names{"smooth", "sharp", "blocky"};

/// The words for the values of an option that is an enum, in their order. Each such enum has an overload.
constexpr std::span<const std::string_view> words_of(OutlineStyle /*any*/) { return outline_names; }

/// An enum that other languages and the command line spell as one word.
template <class Enum>
concept WordOption = requires(Enum value) {
  words_of(value);
};

/// "smooth", "sharp" or "blocky". Any other value throws `std::out_of_range`.
constexpr std::string_view name(OutlineStyle style) {
  return outline_names.at(static_cast<std::size_t>(style));
}

/// The type of `visit_options`.
struct OptionTable {
  /// Calls `visit` with each row, and with that member of each struct.
  template <class Visit, class... Structs>
  // NOLINTNEXTLINE(readability-function-size): it is a list, and grows with the options.
  constexpr void operator()(const Visit& visit, Structs&... options) const {
    using Real = std::numeric_limits<double>;
    visit(OptionRow{.name = "level",
                    .help = "Samples above this are solid (default: half their maximum)",
                    .range = {.least = Real::lowest(), .most = (Real::max)()},
                    .complaint = "must be a finite number"},
          options.level...);
    visit(OptionRow{.name = "invert", .help = "Samples below the level are solid instead"},
          options.invert...);
    visit(OptionRow{.name = "epsilon",
                    .help = "How far the outline may move, in px",
                    .range = {.least = 0},
                    .complaint = "must be a number of at least 0"},
          options.epsilon...);
    visit(OptionRow{.name = "min_area",
                    .help = "Remove specks and pinholes smaller than this, in px2",
                    .range = {.least = 0},
                    .complaint = "must be a number of at least 0"},
          options.min_area...);
    visit(OptionRow{.name = "emit",
                    .help = "Lists to give, with commas (default: contours,hulls; per tile chains,polygons)",
                    .range = {.least = 0, .most = (1U << emit_names.size()) - 1},
                    .complaint = "names a list that does not exist"},
          options.emit...);
    // A world is always per tile.
    visit(OptionRow{.name = "per_tile", .help = "Cut shapes at tile seams", .is_stored = false},
          options.per_tile...);
    visit(OptionRow{.name = "tile",
                    .help = "The side of a tile, in px",
                    .range = {.least = 1, .most = 4096},
                    .complaint = "must be from 1 to 4096"},
          options.tile...);
    visit(OptionRow{.name = "max_vertices",
                    .help = "The most vertices of a polygon, 3 to 8",
                    .range = {.least = 3, .most = max_polygon_vertices},
                    .complaint = "must be from 3 to 8"},
          options.max_vertices...);
    visit(OptionRow{.name = "pixels_per_meter",
                    .help = "Fit polygons and chains to Box2D at this scale",
                    .range = {.least = 0.001, .most = 100'000, .zero_is_off = true},
                    .complaint = "must be from 0.001 to 100000"},
          options.pixels_per_meter...);
    visit(OptionRow{.name = "max_chain_vertices",
                    .help = "Split chains longer than this",
                    .range = {.least = 2, .zero_is_off = true},
                    .complaint = "must be at least 2, or 0 for no limit"},
          options.max_chain_vertices...);
    visit(OptionRow{.name = "outline",
                    .help = "smooth for soft edges, sharp for drawn art, blocky for whole pixels",
                    .range = {.least = 0, .most = outline_names.size() - 1},
                    .complaint = "must be smooth, sharp or blocky"},
          options.outline...);
    visit(OptionRow{.name = "with_materials", .help = "Give each edge and polygon the material behind it"},
          options.with_materials...);
    visit(OptionRow{.name = "max_points",
                    .help = "The most vertices of a ring",
                    .range = {.least = 3, .zero_is_off = true},
                    .complaint = "must be at least 3, or 0 for no limit",
                    .is_stored = false},
          options.max_points...);
    visit(OptionRow{.name = "grow",
                    .help = "Move the outline out by this many px, or in if it is negative",
                    .range = {.least = -1024, .most = 1024},
                    .complaint = "must be from -1024 to 1024",
                    .is_stored = false},
          options.grow...);
  }
};

/// `visit_options(visit, a, b)` calls `visit(row, a.member, b.member)` for each option, in the order of
/// `Options`. It takes any number of structs that have members of those names. Later releases add rows.
inline constexpr OptionTable visit_options;

/// How many rows there are.
inline constexpr std::size_t option_count = [] {
  std::size_t count = 0;
  visit_options([&count](const OptionRow&) { ++count; });
  return count;
}();

}  // namespace isohull
