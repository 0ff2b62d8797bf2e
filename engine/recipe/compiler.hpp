// Turns a recipe's source into a program. Mistakes throw a Failure that names their place.
#pragma once

#include "recipe/place.hpp"
#include "recipe/term.hpp"

namespace isohull::detail::recipe {

/// The keys of the parts of a recipe that are not nodes.
inline constexpr std::string_view recipe_keys = "version define biomes ground materials structures";
inline constexpr std::string_view biome_keys = "name where blend";
inline constexpr std::string_view material_keys = "name colour where id";
inline constexpr std::string_view structure_keys =
    "picture legend scale smooth on where spacing chance sink level mirror behind seed";

/// Adds the pictures that `load` gives to the source. Without `load`, the source must have them.
Program compile(Source& source, const Recipe::Pictures& load);

struct Biome {
  std::string name;
  Place place;
};

struct Size {
  int width;
  int height;
};

/// Gives the values of a recipe their meaning.
class Compiler {
 public:
  explicit Compiler(const Place& root);

  /// Of a number, a formula or a node.
  Term value(const Place& place);
  Term value(const Place& node, std::string_view key, double if_missing);
  /// A value that is the same everywhere, and in a range.
  double number(const Place& place, int least, int most);
  double number(const Place& node, std::string_view key, int least, int most, double if_missing);
  int whole(const Place& node, std::string_view key, int least, int most, int if_missing);
  /// One length for both ways, or a list of two, in px.
  Size size(const Place& place, int least, int most);
  /// What makes a node's randomness its own: its "seed", or else its place.
  std::uint64_t salt_of(const Place& node);

  /// `used_at` is for messages.
  Term named(std::string_view name, const Place& used_at);
  /// The value of `place` at (x + right, y + down).
  Term warped(const Place& place, const Term& right, const Term& down);
  /// The raw value of noise or cells, in the current warp.
  Term patterned(Op op, Pattern pattern);
  /// Finds the mistakes in definitions that nothing uses.
  void check_names();

  const std::vector<Biome>& biomes() const { return biomes_; }
  double blend_of(const Biome& biome);
  StepList& steps() { return steps_; }

  /// Counts one node, or one operand of a formula, and is a level of nesting while it lives.
  class Visit {
   public:
    Visit(Compiler& compiler, const Place& place);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { --compiler_.depth_; }

   private:
    Compiler& compiler_;
  };

 private:
  struct Definition {
    Place place;
    std::optional<std::size_t> biome;
    bool is_open = false;
  };

  /// What is added to x and y, and the values of the names that have been needed with that.
  struct Warp {
    Term right;
    Term down;
    std::map<std::string_view, Term> known{};
  };

  void define(const std::string& name, const Place& place, std::optional<std::size_t> biome = std::nullopt);
  Term coordinate(double Term::*slope, const Term& offset);
  Term inside_biome(std::size_t index);

  StepList steps_;
  std::map<std::string, Definition, std::less<>> definitions_;
  std::vector<Biome> biomes_;
  Warp warp_;
  int depth_ = 0;
  int visits_ = 0;
};

/// A name has letters, digits and underscores, and no digit first. This is the length of one at the start.
std::size_t name_length(std::string_view text);
/// Whether formulas give the name a meaning of their own.
bool is_reserved(std::string_view name);
Term compile_formula(Compiler& compiler, const Place& place);

struct NodeType {
  std::string_view name;
  std::string_view keys;
  Term (*compile)(Compiler& compiler, const Place& node);
};

std::span<const NodeType> node_types();

/// `scale` is px a pixel of the picture.
struct StampStyle {
  int scale;
  bool is_smooth;
};

/// Of a structure's "picture" and "legend".
Stamp make_stamp(const Place& structure, StampStyle style, std::span<const NamedMaterial> materials,
                 Source& source, const Recipe::Pictures& load);

/// Of a text such as "#8a6b4d".
Rgba colour_in(const std::string& text, const Place& place);

}  // namespace isohull::detail::recipe
