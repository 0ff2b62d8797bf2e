// Which levels of an LDtk project are baked, and where they lie.
#include <fmt/format.h>

#include "formats/maps/ldtk.hpp"
#include "formats/maps/map_notes.hpp"
#include "geometry/failure.hpp"

namespace isohull::detail {
namespace {

struct ListedLevel {
  const nlohmann::json* listed;
  std::string name;
  std::string world;
  std::string layout;
  int depth;
};

/// LDtk writes null for what does not apply.
std::string text_or_nothing(const Members& members, const std::string& key) {
  return members.has(key) && members.any(key).is_null() ? "" : members.text(key);
}

void list_ldtk_level(const nlohmann::json& listed, const std::string& world, const std::string& layout,
                     std::vector<ListedLevel>& out) {
  const Members level(listed, "a level");
  out.push_back({&listed, level.text("identifier"), world, layout,
                 level.whole("worldDepth", -INT32_MAX, INT32_MAX, 0)});
}

/// A level of a linear world is saved at (-1, -1), and so is all that its own file says of the layout.
std::vector<ListedLevel> all_ldtk_levels(const nlohmann::json& document) {
  const Members project(document, "the project");
  std::vector<ListedLevel> levels;
  if (project.has("layerInstances")) {
    const bool is_linear = project.number("worldX", 0) == -1 && project.number("worldY", 0) == -1;
    list_ldtk_level(document, "", is_linear ? "LinearHorizontal" : "Free", levels);
  }
  const auto add_world = [&](const Members& world) {
    for (const nlohmann::json& listed : world.list("levels"))
      list_ldtk_level(listed, world.text("identifier"), text_or_nothing(world, "worldLayout"), levels);
  };
  add_world(project);
  for (const nlohmann::json& world : project.list("worlds")) add_world(Members(world, "a world"));
  return levels;
}

/// Levels of other worlds and depths lie over one another, so only one such storey makes one ground.
std::vector<const ListedLevel*> ground_levels_of(const std::string& world,
                                                 std::span<const ListedLevel> levels,
                                                 std::vector<MapNote>& notes) {
  const auto order_of = [](int depth) { return std::pair(std::abs(depth), depth); };
  int ground = INT32_MAX;
  for (const ListedLevel& level : levels) {
    if (level.world == world && order_of(level.depth) < order_of(ground)) ground = level.depth;
  }
  std::vector<const ListedLevel*> chosen;
  std::set<std::string> others;
  for (const ListedLevel& level : levels) {
    if (level.world == world && level.depth == ground) chosen.push_back(&level);
    if (level.world == world && level.depth != ground) others.insert(level.name);
  }
  note_names("levels at other depths, which were left out", others, "ldtk_level", "takes that one", notes);
  return chosen;
}

std::vector<const ListedLevel*> levels_named(const std::string& name, std::span<const ListedLevel> levels,
                                             std::vector<MapNote>& notes) {
  std::vector<const ListedLevel*> found;
  std::set<std::string> known;
  for (const ListedLevel& level : levels) {
    known.insert(level.name);
    if (level.name == name || level.world + "/" + level.name == name ||
        Members(*level.listed, "a level").text("iid") == name)
      found.push_back(&level);
  }
  if (found.size() > 1 && found.front()->world != found.back()->world) {
    fail(ErrorCode::invalid_argument, fmt::format("several worlds have a level named {}; name one as {}",
                                                  json_text(name), json_text(found[0]->world + "/" + name)));
  }
  if (found.empty() && !name.empty()) found = ground_levels_of(name, levels, notes);
  if (found.empty()) {
    fail(ErrorCode::invalid_argument, fmt::format("it has no level or world named {}; its levels are: {}",
                                                  json_text(name), few_names(known)));
  }
  return found;
}

}  // namespace

std::vector<LdtkLevel> choose_ldtk_levels(const nlohmann::json& document, std::span<const std::string> names,
                                          std::vector<MapNote>& notes) {
  const std::vector<ListedLevel> levels = all_ldtk_levels(document);
  if (levels.empty()) fail(ErrorCode::corrupt, "the project has no level");
  std::set<const ListedLevel*> chosen;  // In the project's order.
  const auto choose = [&](const std::vector<const ListedLevel*>& some) {
    chosen.insert(some.begin(), some.end());
  };
  for (const std::string& name : names) choose(levels_named(name, levels, notes));
  if (names.empty()) {
    choose(ground_levels_of(levels[0].world, levels, notes));
    std::set<std::string> worlds;
    for (const ListedLevel& level : levels) worlds.insert(level.world);
    worlds.erase(levels[0].world);
    note_names("other worlds, which were left out", worlds, "ldtk_level", "takes that one", notes);
  }
  std::vector<LdtkLevel> placed;
  Point next_in_line;
  for (const ListedLevel* level : chosen) {
    const Members members(*level->listed, fmt::format(R"(level "{}")", level->name));
    const auto whole = [&](const char* key) { return 1.0 * members.whole(key, INT32_MIN, INT32_MAX, 0); };
    const bool is_in_line = level->layout.starts_with("Linear");
    placed.push_back(
        {level->listed, level->name, is_in_line ? next_in_line : Point{whole("worldX"), whole("worldY")}});
    if (level->layout == "LinearHorizontal") next_in_line.x += whole("pxWid");
    if (level->layout == "LinearVertical") next_in_line.y += whole("pxHei");
  }
  return placed;
}

}  // namespace isohull::detail
