// Recipes for tests, which need only the core library.
#pragma once

#include <fstream>
#include <nlohmann/json.hpp>

#include "isohull/generator.hpp"
#include "isohull/sheets.hpp"
#include "support/baking.hpp"

namespace isohull::test {

/// It keeps the keys in the order in which they were written.
using RecipeJson = nlohmann::ordered_json;

class RecipeDocument final : public Document {
 public:
  explicit RecipeDocument(const RecipeJson& root) : root_(&root) {}

  Node root() const override { return root_; }
  Kind kind(Node node) const override {
    if (at(node).is_number() || at(node).is_boolean()) return Kind::number;
    if (at(node).is_string()) return Kind::text;
    if (at(node).is_array()) return Kind::list;
    return at(node).is_object() ? Kind::object : Kind::other;
  }
  double number(Node node) const override {
    return at(node).is_boolean() ? static_cast<double>(at(node).get<bool>()) : at(node).get<double>();
  }
  std::string text(Node node) const override { return at(node); }
  std::optional<Node> member(Node object, std::string_view key) const override {
    const auto found = at(object).find(std::string(key));
    return found == at(object).end() ? std::nullopt : std::optional<Node>(&*found);
  }
  std::vector<Entry> entries(Node node) const override {
    std::vector<Entry> all;
    for (const auto& item : at(node).items()) all.push_back({item.key(), &item.value()});
    return all;
  }

 private:
  static const RecipeJson& at(Node node) { return *static_cast<const RecipeJson*>(node); }

  const RecipeJson* root_;
};

inline RecipeJson json_in_source(const std::string& relative) {
  return RecipeJson::parse(std::ifstream(ISOHULL_SOURCE_DIR "/" + relative));
}

inline Result<Recipe> compiled(const RecipeJson& json, const Recipe::Pictures& pictures = {}) {
  return Recipe::from_document(RecipeDocument(json), pictures);
}

inline Result<Recipe> compiled_text(const std::string& text) { return compiled(RecipeJson::parse(text)); }

/// What a generator makes of an area. Places are the world's.
struct Cooked {
  Cooked(const Generator& generator, Rect given)
      : area(given),
        samples(static_cast<std::size_t>(std::int64_t{area.width} * area.height)),
        materials(samples) {
    generator.fill(area, samples, materials).throw_if_failed();
  }

  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(std::int64_t{y - area.y} * area.width + x - area.x);
  }
  bool is_solid(int x, int y) const { return samples.at(index(x, y)) > 127; }
  /// -1 for air.
  int material(int x, int y) const { return is_solid(x, y) ? materials[index(x, y)] : -1; }

  Rect area;
  std::vector<std::uint8_t> samples;
  std::vector<std::uint8_t> materials;
};

}  // namespace isohull::test
