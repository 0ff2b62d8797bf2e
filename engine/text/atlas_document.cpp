#include "text/atlas_document.hpp"

#include "geometry/failure.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {
namespace {

class JsonDocument final : public Document {
 public:
  explicit JsonDocument(const std::string& text) : root_(parse_json_file(text, "frames", &frame_names_)) {}

  Node root() const override { return node_of(root_); }

  Kind kind(Node node) const override {
    const nlohmann::json& value = at(node);
    if (value.is_number() || value.is_boolean()) return Kind::number;
    if (value.is_string()) return Kind::text;
    if (value.is_array()) return Kind::list;
    return value.is_object() ? Kind::object : Kind::other;
  }

  double number(Node node) const override {
    return at(node).is_boolean() ? static_cast<double>(at(node).get<bool>()) : at(node).get<double>();
  }

  std::string text(Node node) const override { return at(node); }

  std::optional<Node> member(Node object, std::string_view key) const override {
    const auto found = at(object).find(key);
    if (found == at(object).end() || found->is_null()) return std::nullopt;
    return node_of(*found);
  }

  std::vector<Entry> entries(Node node) const override {
    std::vector<Entry> entries;
    const nlohmann::json& value = at(node);
    if (value.is_object() && node == member(root(), "frames")) {
      if (frame_names_.size() != value.size())
        fail(ErrorCode::corrupt, "the atlas: two frames have the same name");
      for (const std::string& name : frame_names_) entries.push_back({name, any_of(value, name)});
    } else {
      for (const auto& item : value.items()) entries.push_back({item.key(), node_of(item.value())});
    }
    return entries;
  }

 private:
  static Node node_of(const nlohmann::json& value) { return &value; }
  static const nlohmann::json& at(Node node) { return *static_cast<const nlohmann::json*>(node); }

  static Node any_of(const nlohmann::json& object, const std::string& key) {
    return node_of(Members(object, "the atlas").any(key));
  }

  /// The parser sorts an object's keys, so these are those of "frames" as they were written.
  std::vector<std::string> frame_names_;
  nlohmann::json root_;
};

}  // namespace

std::unique_ptr<Document> parse_atlas(const std::string& text) {
  return std::make_unique<JsonDocument>(text);
}

}  // namespace isohull::detail
