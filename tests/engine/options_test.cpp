#include <cmath>
#include <set>

#include "bake/option_values.hpp"
#include "shapes/tile_shapes.hpp"
#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {

using namespace detail;

namespace {

struct OneMember {
  std::optional<double> first;
};

struct TwoMembers {
  std::optional<double> first;
  std::optional<double> second;
};

template <int Rows>
struct RowsForFirst {
  template <class Visit, class... Structs>
  constexpr void operator()(const Visit& visit, Structs&... options) const {
    visit(OptionRow{.name = "first", .help = ""}, options.first...);
    if (Rows > 1) visit(OptionRow{.name = "second", .help = ""}, options.first...);
  }
};

static_assert(has_a_row_for_each_member<OneMember, RowsForFirst<1>>());
static_assert(!has_a_row_for_each_member<TwoMembers, RowsForFirst<1>>());
static_assert(!has_a_row_for_each_member<TwoMembers, RowsForFirst<2>>());

TEST(OptionRows, AValueOutOfRangeIsNamed) {
  const std::vector<std::pair<Options, std::string>> cases{
      {{.level = INFINITY}, "level must be a finite number"},
      {{.level = NAN}, "level must be a finite number"},
      {{.epsilon = NAN}, "epsilon must be a number of at least 0"},
      {{.min_area = -1}, "min_area must be a number of at least 0"},
      {{.emit = static_cast<Emit>(32)}, "emit names a list that does not exist"},
      {{.tile = 0}, "tile must be from 1 to 4096"},
      {{.tile = 4097}, "tile must be from 1 to 4096"},
      {{.max_vertices = 2}, "max_vertices must be from 3 to 8"},
      {{.max_vertices = 9}, "max_vertices must be from 3 to 8"},
      {{.pixels_per_meter = 0.0009}, "pixels_per_meter must be from 0.001 to 100000"},
      {{.pixels_per_meter = 100'001}, "pixels_per_meter must be from 0.001 to 100000"},
      {{.max_chain_vertices = 1}, "max_chain_vertices must be at least 2, or 0 for no limit"}};
  for (const auto& [options, message] : cases) EXPECT_EQ(validate(options).message(), message);
}

TEST(OptionRows, TheEndsOfEachRangeAreAllowed) {
  EXPECT_TRUE(validate({.level = -1e308,
                        .epsilon = 0,
                        .tile = 1,
                        .max_vertices = 3,
                        .pixels_per_meter = 0.001,
                        .max_chain_vertices = 2}));
  EXPECT_TRUE(validate({.epsilon = INFINITY,
                        .min_area = INFINITY,
                        .emit = Emit::contours | Emit::hulls | chains_and_polygons,
                        .tile = 4096,
                        .pixels_per_meter = 100'000}));
}

TEST(OptionRows, EachOptionOfAWorldChangesATilesRecipe) {
  const std::vector<Options> cases{{},
                                   {.level = 9},
                                   {.invert = true},
                                   {.epsilon = 2},
                                   {.min_area = 2},
                                   {.emit = Emit::chains},
                                   {.tile = 64},
                                   {.max_vertices = 4},
                                   {.pixels_per_meter = 2},
                                   {.max_chain_vertices = 2}};
  std::set<std::uint64_t> recipes;
  for (const Options& options : cases)
    recipes.insert(recipe_of(*Layout::make({{0, 0, 9, 9}, options}), {}, {}));
  EXPECT_EQ(recipes.size(), cases.size());
}

TEST(OptionTable, HasEachFlagInTheManual) {
  const std::string manual = content_of(source_path("docs/command-line.md"));
  visit_options([&](const OptionRow& row) {
    std::string flag = "--" + std::string(row.name);
    std::ranges::replace(flag, '_', '-');
    EXPECT_NE(manual.find(flag), std::string::npos) << flag;
  });
}

}  // namespace
}  // namespace isohull::test
