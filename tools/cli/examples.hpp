// The example that ends each command's --help. A test runs them all.
#pragma once

#include <map>
#include <string>

namespace isohull::cli {

/// `command` is empty for the program's own help. Every command must have an example.
inline std::string example_of(const std::string& command) {
  static const std::map<std::string, std::string> examples = {
      {"",
       "trace an image, and draw the result. For more, run isohull help COMMAND.\n"
       "  isohull bake map.png -o shapes.json -o shapes.svg"},
      {"bake",
       "make chains and convex polygons for Box2D at 32 px a metre, and draw them.\n"
       "  isohull bake map.png --emit chains,polygons --pixels-per-meter 32 -o shapes.json -o shapes.svg"},
      {"sprites",
       "give each 32 x 32 px frame of a sheet its shapes, and draw them all.\n"
       "  isohull sprites hero.png --grid 32x32 -o hero.json -o hero.svg"},
      {"replay",
       "apply the edits in a file, whose lines are such as\n"
       R"({"op": "carve", "shape": "circle", "x": 100, "y": 80, "radius": 20})"
       "\n"
       "  isohull replay map.png --edits edits.jsonl -o after.json -o after.svg"},
      {"bench",
       "measure a suite, and write a result to compare with later and a page. A suite is such as\n"
       R"({"cases": [{"name": "level 1", "bake": "map.png", "budget": {"vertices": 5000}}]})"
       "\n"
       "  isohull bench suite.json --no-instructions -o result.json -o report.html"},
      {"simplify",
       "drop points from a ring, but move it by no more than 2 and never across itself.\n"
       "  isohull simplify points.json --closed --epsilon 2 --keep-topology -o fewer.json"},
      {"hull",
       "wrap points in a polygon of at most 6 vertices.\n"
       "  isohull hull points.json --max-vertices 6 -o hull.json"},
      {"decompose",
       "cut a polygon into convex ones that Box2D accepts at 32 px a metre.\n"
       "  isohull decompose points.json --pixels-per-meter 32 -o pieces.json"},
      {"generate",
       "make a world of caves.\n"
       "  isohull generate --seed 7 --size 4096x2048 --preset caves -o world.ihw"},
      {"merge",
       "make two halves of a world, on any two machines, and join them.\n"
       "  isohull generate --seed 7 --size 8192x2048 --shard 0/2 -o first.ihw\n"
       "  isohull generate --seed 7 --size 8192x2048 --shard 1/2 -o second.ihw\n"
       "  isohull merge first.ihw second.ihw -o world.ihw"},
      {"inspect",
       "check a world, and print its size, options and hash.\n"
       "  isohull inspect world.ihw"},
      {"export",
       "write the shapes in 1024 x 512 px of a world, and draw them.\n"
       "  isohull export world.ihw --region 0,512,1024,512 -o part.json -o part.png"},
      {"change-generator",
       "keep only the ground that players have edited, and surround it with hills.\n"
       "  isohull generate --seed 7 --size 2048x1024 -o old.ihw\n"
       "  isohull change-generator old.ihw --prune --seed 8 --preset hills"},
      {"compact",
       "shrink a world that a game has saved many times.\n"
       "  isohull compact world.ihw"},
      {"backup",
       "copy a world as it is now, and as it was when it was made.\n"
       "  isohull backup world.ihw -o copy.ihw\n"
       "  isohull backup world.ihw --save 0 -o original.ihw"},
      {"salvage",
       "make a new world of what is left of a damaged one.\n"
       "  isohull salvage world.ihw -o mended.ihw"}};
  return "Example: " + examples.at(command);
}

}  // namespace isohull::cli
