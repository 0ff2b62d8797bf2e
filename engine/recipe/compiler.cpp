// The names, warps and plain numbers of a recipe.
#include "recipe/compiler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiles/bytes.hpp"

namespace isohull::detail::recipe {
namespace {

constexpr int most_visits = 20'000;
constexpr int deepest_visit = 256;
constexpr std::size_t most_biomes = 64;
constexpr int largest_seed = 1'000'000'000;

}  // namespace

Compiler::Visit::Visit(Compiler& compiler, const Place& place) : compiler_(compiler) {
  if (++compiler.visits_ > most_visits)
    refuse_as_large(place.path(), "the recipe has over 20,000 nodes and terms, counting each warp's anew");
  if (++compiler.depth_ > deepest_visit)
    refuse_as_large(place.path(), "nodes, names and brackets lead over 256 deep");
}

Compiler::Compiler(const Place& root) {
  definitions_.emplace("ground", Definition{root["ground"], std::nullopt});
  if (const std::optional<Place> definitions = root.find("define")) {
    for (const Place& place : definitions->members()) define(place.tree().key, place);
  }
  if (const std::optional<Place> list = root.find("biomes")) {
    for (const Place& place : list->items(0, most_biomes)) {
      place.allow(biome_keys);
      if (biomes_.empty() && place.find("where"))
        place.refuse("the first biome is wherever no other is, so it takes no \"where\"");
      define(place["name"].text(), place, biomes_.size());
      biomes_.push_back({place["name"].text(), place});
    }
  }
}

void Compiler::define(const std::string& name, const Place& place, std::optional<std::size_t> biome) {
  if (name.empty() || name_length(name) != name.size())
    place.refuse("a name has only letters, digits and underscores, and no digit first");
  if (is_reserved(name) || !definitions_.emplace(name, Definition{place, biome}).second)
    place.refuse("the name " + in_quotes(name) + " already has a meaning");
}

void Compiler::check_names() {
  for (const auto& [name, definition] : definitions_) named(name, definition.place);
  for (const Biome& biome : biomes_) blend_of(biome);
}

double Compiler::blend_of(const Biome& biome) {
  constexpr double usual_blend = 0.3;
  constexpr double least_blend = 0.001;
  constexpr int widest_blend = 65536;
  return std::max(number(biome.place, "blend", 0, widest_blend, usual_blend), least_blend);
}

Term Compiler::value(const Place& place) {
  const Visit visit(*this, place);
  if (place.is(Tree::Kind::number)) return place.tree().number;
  if (place.is(Tree::Kind::text)) return compile_formula(*this, place);
  if (place.is(Tree::Kind::list)) place.refuse("it must be a number, a formula or a node, not a list");
  const std::string& name = place["type"].text();
  Words names;
  for (const NodeType& type : node_types()) {
    names.push_back(type.name);
    if (type.name != name) continue;
    place.allow(type.keys);
    return type.compile(*this, place);
  }
  place.refuse(unknown("type", name, names));
}

Term Compiler::value(const Place& node, std::string_view key, double if_missing) {
  const std::optional<Place> place = node.find(key);
  return place ? value(*place) : if_missing;
}

double Compiler::number(const Place& place, int least, int most) {
  const Term term = value(place);
  if (!term.is_constant()) place.refuse("it must be a number that is the same everywhere");
  if (term.constant < least || term.constant > most)
    place.refuse("it must be from " + std::to_string(least) + " to " + std::to_string(most));
  return term.constant;
}

double Compiler::number(const Place& node, std::string_view key, int least, int most, double if_missing) {
  const std::optional<Place> place = node.find(key);
  return place ? number(*place, least, most) : if_missing;
}

int Compiler::whole(const Place& node, std::string_view key, int least, int most, int if_missing) {
  const double found = number(node, key, least, most, if_missing);
  if (found != std::floor(found)) node[key].refuse("it must be a whole number");
  return static_cast<int>(found);
}

Size Compiler::size(const Place& place, int least, int most) {
  const auto length = [&](const Place& side) { return static_cast<int>(number(side, least, most)); };
  if (!place.is(Tree::Kind::list)) return {length(place), length(place)};
  const std::vector<Place> sides = place.items(2, 2);
  return {length(sides[0]), length(sides[1])};
}

std::uint64_t Compiler::salt_of(const Place& node) {
  if (!node.find("seed")) return wire::checksum(0, node.path());
  return wire::checksum(static_cast<std::uint64_t>(whole(node, "seed", 0, largest_seed, 0)), "seed");
}

Term Compiler::coordinate(double Term::*slope, const Term& offset) {
  Term axis;
  axis.list = &steps_;
  axis.*slope = 1;
  return axis + offset;
}

Term Compiler::named(std::string_view name, const Place& used_at) {
  if (name == "x") return coordinate(&Term::per_x, warp_.right);
  if (name == "y") return coordinate(&Term::per_y, warp_.down);
  if (const auto known = warp_.known.find(name); known != warp_.known.end()) return known->second;
  const auto found = definitions_.find(name);
  if (found == definitions_.end()) {
    Words names{"x", "y"};
    for (const auto& [other, definition] : definitions_) names.push_back(other);
    used_at.refuse(unknown("name", name, names));
  }
  Definition& definition = found->second;
  if (std::exchange(definition.is_open, true)) used_at.refuse(in_quotes(name) + " depends on itself");
  const Term term = definition.biome ? inside_biome(*definition.biome) : value(definition.place);
  definition.is_open = false;
  return warp_.known[found->first] = term;
}

Term Compiler::inside_biome(std::size_t index) {
  std::optional<Term> inside;
  if (index > 0) inside = value(biomes_[index].place["where"]);
  for (std::size_t later = index + 1; later < biomes_.size(); ++later) {
    const Term outside = -value(biomes_[later].place["where"]);
    inside = inside ? lesser(*inside, outside) : outside;
  }
  return inside.value_or(1);
}

Term Compiler::warped(const Place& place, const Term& right, const Term& down) {
  Warp outer = std::exchange(warp_, Warp{warp_.right + right, warp_.down + down});
  const Term term = value(place);
  warp_ = std::move(outer);
  return term;
}

Term Compiler::patterned(Op op, Pattern pattern) {
  // The whole px of a warp's constant part only move the pattern, which costs nothing.
  const auto take_shift = [](Term& offset) {
    const double shift = std::floor(std::clamp<double>(offset.constant, -max_field_side, max_field_side));
    offset.constant -= shift;
    return static_cast<std::int32_t>(shift);
  };
  Term right = pattern.width != 0 ? warp_.right : 0;
  Term down = pattern.height != 0 ? warp_.down : 0;
  pattern.shift_x = take_shift(right);
  pattern.shift_y = take_shift(down);
  Step step{.op = op, .pattern = pattern};
  const auto is_zero = [](const Term& offset) { return offset.is_constant() && offset.constant == 0; };
  if (!is_zero(right) || !is_zero(down)) {
    step.a = clamped(right, -farthest_warp, farthest_warp).finish(steps_);
    step.b = clamped(down, -farthest_warp, farthest_warp).finish(steps_);
  }
  return {steps_, steps_.add(step)};
}

}  // namespace isohull::detail::recipe
