// A JavaScript value as parsed JSON, so that the module needs no parser.
#pragma once

#include <bit>

#include "isohull/sheets.hpp"
#include "value.hpp"

namespace isohull::js {

/// A node is the slot of a value.
class ValueDocument final : public Document {
 public:
  explicit ValueDocument(Value root) : root_(root) {}

  Node root() const override { return node_of(root_); }

  Kind kind(Node node) const override {
    const js::Kind own = at(node).kind();
    if (own == js::Kind::number || own == js::Kind::boolean) return Kind::number;
    if (own == js::Kind::text) return Kind::text;
    if (own == js::Kind::list) return Kind::list;
    return own == js::Kind::object ? Kind::object : Kind::other;
  }

  double number(Node node) const override {
    return at(node).kind() == js::Kind::boolean ? static_cast<double>(at(node).flag()) : at(node).number();
  }

  std::string text(Node node) const override { return at(node).string(); }

  std::optional<Node> member(Node object, std::string_view key) const override {
    const Value value = at(object)[key];
    return value.is_missing() ? std::nullopt : std::optional(node_of(value));
  }

  std::vector<Entry> entries(Node node) const override {
    const std::vector<std::string> keys =
        kind(node) == Kind::object ? at(node).keys() : std::vector<std::string>();
    std::vector<Entry> entries;
    for (const Value value : at(node).values())
      entries.push_back({entries.size() < keys.size() ? keys[entries.size()] : "", node_of(value)});
    return entries;
  }

 private:
  static Node node_of(Value value) { return std::bit_cast<Node>(std::intptr_t{value.slot()}); }
  static Value at(Node node) {
    return Value::at(static_cast<int>(std::bit_cast<std::intptr_t>(node)), "a value");
  }

  Value root_;
};

}  // namespace isohull::js
