// The types of node, each in terms of a few kinds of step. Stored worlds rely on every number here.
#include <algorithm>
#include <array>
#include <cmath>

#include "recipe/compiler.hpp"

namespace isohull::detail::recipe {
namespace {

constexpr int least_size = 8;
constexpr int largest_size = 65536;
constexpr int most_octaves = 12;
constexpr std::size_t longest_list = 64;
constexpr int farthest_place = 2 * max_field_side;

/// The raw value of one octave that counts as 1. It is two and a half standard deviations.
constexpr double octave_unit = 7200.0 / one;
/// About how much noise changes across its size, where it crosses 0.
constexpr double noise_slope = 2;

struct Knot {
  double in;
  double out;
};

/// The level that noise is over in each share of all places.
constexpr std::array<Knot, 11> levels_by_share{{{0, 4},
                                                {0.001, 1.15},
                                                {0.01, 0.92},
                                                {0.05, 0.67},
                                                {0.15, 0.42},
                                                {0.5, 0},
                                                {0.85, -0.42},
                                                {0.95, -0.67},
                                                {0.99, -0.92},
                                                {0.999, -1.15},
                                                {1, -4}}};

Term along_curve(const Term& value, std::span<const Knot> knots, bool is_smooth) {
  Term sum = knots[0].out;
  for (std::size_t i = 1; i < knots.size(); ++i) {
    const auto [from, start] = knots[i - 1];
    const double run = knots[i].in - from;
    const double rise = knots[i].out - start;
    if (rise == 0) continue;
    const Term passed = clamped(value - from, 0, run);
    sum = sum + (is_smooth ? eased(passed * (1 / run)) * rise : passed * (rise / run));
  }
  return sum;
}

Pattern pattern_of(Compiler& compiler, const Place& node, int usual_octaves) {
  const Size size = compiler.size(node["size"], least_size, largest_size);
  Pattern pattern{.salt = compiler.salt_of(node), .width = size.width, .height = size.height};
  const std::size_t along = node.choice("along", "both x y");
  if (along == 1) pattern.height = 0;
  if (along == 2) pattern.width = 0;
  pattern.octaves = compiler.whole(node, "octaves", 1, most_octaves, usual_octaves);
  const auto is_too_fine = [&](int side) { return side != 0 && side >> (pattern.octaves - 1) < least_size; };
  while (is_too_fine(pattern.width) || is_too_fine(pattern.height)) --pattern.octaves;
  pattern.roughness = static_cast<std::int32_t>(compiler.number(node, "roughness", 0, 1, 0.5) * one);
  return pattern;
}

/// Mostly from -1 to 1, however many octaves it has. Folded, it is 1 on its ridges and falls from there.
Term noise_of(Compiler& compiler, const Pattern& pattern) {
  constexpr double fall_from_ridges = 2.5;
  double weights = 0;
  double squares = 0;
  double weight = 1;
  for (int octave = 0; octave < pattern.octaves; ++octave) {
    weights += weight;
    squares += weight * weight;
    weight *= static_cast<double>(pattern.roughness) / one;
  }
  const Term raw = compiler.patterned(Op::noise, pattern);
  if (pattern.is_folded) return 1 - raw * (fall_from_ridges / (octave_unit * weights));
  return raw * (1 / (octave_unit * std::sqrt(squares)));
}

/// What turns a difference of the noise into about a distance, in px.
double pixels_per_unit(const Pattern& pattern) {
  return std::min(pattern.width, pattern.height) / noise_slope;
}

/// Each wall is a condition of its own, so that even a vein that is thinner than the lattice has no gaps.
Term tunnels_of(Compiler& compiler, const Pattern& pattern, const Term& width) {
  const Term from_middle = noise_of(compiler, pattern) * pixels_per_unit(pattern);
  const Term to_one_wall = width * 0.5 - from_middle;
  return lesser(to_one_wall, width * 0.5 + from_middle);
}

Term pockets_of(Compiler& compiler, const Pattern& pattern, const Place& node, double usual_share) {
  const Term share = compiler.value(node, "share", usual_share);
  if (share.is_constant() && share.constant > 1) node["share"].refuse("it must be from 0 to 1");
  const Term level = along_curve(share, levels_by_share, false);
  return (noise_of(compiler, pattern) - level) * pixels_per_unit(pattern);
}

template <bool IsRidged>
Term noise_node(Compiler& compiler, const Place& node) {
  Pattern pattern = pattern_of(compiler, node, 3);
  pattern.is_folded = IsRidged;
  const Term amplitude = compiler.value(node, "amplitude", 1);
  return noise_of(compiler, pattern) * amplitude;
}

Term cells_node(Compiler& compiler, const Place& node) {
  Pattern pattern = pattern_of(compiler, node, 1);
  pattern.roughness = static_cast<std::int32_t>(compiler.number(node, "jitter", 0, 1, 1) * one);
  pattern.cell_value = static_cast<CellValue>(node.choice("gives", "distance edge random"));
  const Term raw = compiler.patterned(Op::cells, pattern);
  if (pattern.cell_value == CellValue::random) return raw;
  const double side = std::min(pattern.width, pattern.height);
  // The two nearest points draw level at twice the pace at which a place nears the edge between them.
  const double pace = pattern.cell_value == CellValue::edge ? 2 : 1;
  return raw * (side / pace / CellPattern::side * one);
}

Term tunnels_node(Compiler& compiler, const Place& node) {
  const Pattern pattern = pattern_of(compiler, node, 2);
  return tunnels_of(compiler, pattern, compiler.value(node["width"]));
}

Term pockets_node(Compiler& compiler, const Place& node) {
  constexpr double usual_share = 0.1;
  return pockets_of(compiler, pattern_of(compiler, node, 2), node, usual_share);
}

/// Thin tunnels, within the pockets of another noise.
Term veins_node(Compiler& compiler, const Place& node) {
  constexpr double usual_share = 0.2;
  Pattern pattern = pattern_of(compiler, node, 2);
  const Term lines = tunnels_of(compiler, pattern, compiler.value(node["width"]));
  pattern.salt = ~pattern.salt;
  pattern.octaves = 1;
  return lesser(pockets_of(compiler, pattern, node, usual_share), lines);
}

Term warp_node(Compiler& compiler, const Place& node) {
  Term right = compiler.value(node, "x", 0);
  Term down = compiler.value(node, "y", 0);
  if (node.find("size") || node.find("amplitude") || !(node.find("x") || node.find("y"))) {
    Pattern pattern = pattern_of(compiler, node, 2);
    const Term amplitude = compiler.value(node["amplitude"]);
    right = right + noise_of(compiler, pattern) * amplitude;
    pattern.salt = ~pattern.salt;
    down = down + noise_of(compiler, pattern) * amplitude;
  }
  return compiler.warped(node["of"], right, down);
}

Knot pair_at(Compiler& compiler, const Place& place) {
  const std::vector<Place> both = place.items(2, 2);
  return {compiler.number(both[0], -farthest_place, farthest_place),
          compiler.number(both[1], -farthest_place, farthest_place)};
}

Term gradient_node(Compiler& compiler, const Place& node) {
  const auto [from_x, from_y] = pair_at(compiler, node["from"]);
  const auto [to_x, to_y] = pair_at(compiler, node["to"]);
  const double across = to_x - from_x;
  const double down = to_y - from_y;
  const double square = across * across + down * down;
  if (square < 1) node.refuse("\"from\" and \"to\" must be at least 1 px apart");
  const Term x = compiler.named("x", node) - from_x;
  const Term y = compiler.named("y", node) - from_y;
  if (node.flag("radial", false)) return clamped(length_of(x, y) * (1 / std::sqrt(square)), 0, 1);
  return clamped(x * (across / square) + y * (down / square), 0, 1);
}

Term curve_node(Compiler& compiler, const Place& node) {
  constexpr double least_run = 0.001;
  std::vector<Knot> knots;
  for (const Place& point : node["points"].items(2, longest_list)) {
    const Knot knot = pair_at(compiler, point);
    if (!knots.empty() && knot.in < knots.back().in + least_run)
      point.refuse("each point's first number must be over that of the one before");
    knots.push_back(knot);
  }
  const bool is_smooth = node.flag("smooth", false);
  return along_curve(compiler.value(node["of"]), knots, is_smooth);
}

template <class Join>
Term joined(Compiler& compiler, const Place& node, const Join& join) {
  std::optional<Term> all;
  for (const Place& item : node["of"].items(1, longest_list)) {
    const Term term = compiler.value(item);
    all = all ? join(*all, term) : term;
  }
  return all.value_or(0);
}

Term add_node(Compiler& compiler, const Place& node) { return joined(compiler, node, std::plus()); }
Term multiply_node(Compiler& compiler, const Place& node) {
  return joined(compiler, node, std::multiplies());
}

/// A parabola rounds the corner wherever the two are within "smooth" of each other.
template <bool IsMax>
Term extreme_node(Compiler& compiler, const Place& node) {
  constexpr double least_reach = 0.001;
  const double reach = compiler.number(node, "smooth", 0, largest_size, 0);
  return joined(compiler, node, [reach](const Term& a, const Term& b) {
    const Term sharp = IsMax ? greater(a, b) : lesser(a, b);
    if (reach < least_reach) return sharp;
    const Term nearness = greater(1 - absolute(a - b) * (1 / reach), 0);
    return sharp + nearness * nearness * ((IsMax ? reach : -reach) / 4);
  });
}

Term by_biome_node(Compiler& compiler, const Place& node) {
  if (compiler.biomes().empty()) node.refuse("the recipe has no \"biomes\"");
  const Place values = node["values"];
  Words names;
  for (const Biome& biome : compiler.biomes()) names.push_back(biome.name);
  for (const Place& member : values.members()) {
    if (std::ranges::find(names, member.tree().key) == names.end())
      values.refuse(unknown("biome", member.tree().key, names));
  }
  std::optional<Term> all;
  for (const Biome& biome : compiler.biomes()) {
    std::optional<Place> place = values.find(biome.name);
    if (!place) place = node.find("otherwise");
    if (!place) node.refuse("it has no value for " + in_quotes(biome.name) + ", and no \"otherwise\"");
    const Term term = compiler.value(*place);
    if (!all) {
      all = term;
      continue;
    }
    const double blend = compiler.blend_of(biome);
    all = mixed(*all, term, eased(compiler.value(biome.place["where"]) * (1 / blend) + 0.5));
  }
  return all.value_or(0);
}

constexpr std::array<NodeType, 14> all_node_types{{
    {"noise", "type size amplitude octaves roughness along seed", noise_node<false>},
    {"ridges", "type size amplitude octaves roughness along seed", noise_node<true>},
    {"cells", "type size gives jitter seed", cells_node},
    {"tunnels", "type size width octaves roughness seed", tunnels_node},
    {"pockets", "type size share octaves roughness seed", pockets_node},
    {"veins", "type size width share octaves roughness seed", veins_node},
    {"warp", "type of size amplitude x y octaves roughness seed", warp_node},
    {"gradient", "type from to radial", gradient_node},
    {"curve", "type of points smooth", curve_node},
    {"add", "type of", add_node},
    {"multiply", "type of", multiply_node},
    {"min", "type of smooth", extreme_node<false>},
    {"max", "type of smooth", extreme_node<true>},
    {"by_biome", "type values otherwise", by_biome_node},
}};

}  // namespace

std::span<const NodeType> node_types() { return all_node_types; }

}  // namespace isohull::detail::recipe
