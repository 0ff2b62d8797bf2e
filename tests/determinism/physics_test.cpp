// What the library works out for a physics engine reaches the simulation, so it is pinned like the geometry.
#include <cmath>
#include <map>

#include "fit/chain_edges.hpp"
#include "physics/checkpoint.hpp"
#include "support/messages.hpp"

namespace isohull::test {
namespace {

/// FNV-1a over whole numbers.
void fold(std::uint64_t& hash, std::int64_t number) {
  constexpr std::uint64_t prime = 0x100000001b3;
  hash = (hash ^ static_cast<std::uint64_t>(number)) * prime;
}

TEST(PinnedPhysics, EdgesThatAreKeptUnderBodies) {
  World world = *World::from_field(scenes::caves(512).field(),
                                   {.tile = 512, .pixels_per_meter = 32, .with_materials = true});
  Engine engine;
  Changes changes;
  scenes::Random random(190);
  std::vector<isohull::detail::Extent> bodies;
  bodies.reserve(40);
  while (bodies.size() < 40) {
    const int x = random.between(0, 512);
    bodies.push_back(isohull::detail::Extent::of({x, random.between(0, 512), 40, 40}));
  }
  std::vector<isohull::detail::CutChain> held;
  std::uint64_t hash = 0;
  for (int edit = 0; edit < 40; ++edit) {
    const int x = random.between(0, 512);
    const Point centre{x + 0.25, random.between(0, 512) + 0.5};
    ASSERT_TRUE(world.edit(edit % 2 == 0 ? scenes::crater(centre, 30) : scenes::mound(centre, 30, 1)));
    ASSERT_TRUE(world.commit(engine, changes));
    const Geometry geometry = world.geometry();
    held = isohull::detail::cut_chains(geometry.chains(), held, bodies, geometry.options());
    for (const isohull::detail::CutChain& chain : held) {
      for (const isohull::detail::ChainEdge& edge : chain.edges) {
        for (const std::int32_t number : {edge.prev.x, edge.from.x, edge.from.y, edge.next.y, +edge.material})
          fold(hash, number);
      }
    }
  }
  EXPECT_EQ(hash, 0x8f372ff569ca56d5U);
}

/// How wide the directions are that neither edge stops at their vertex, by Box2D 3's rule, in radians.
double blind_angle(const isohull::detail::ChainEdge& first, const isohull::detail::ChainEdge& second) {
  const auto heading = [&](Vertex from, Vertex to) {
    const Vertex own = first.to - first.from;
    const Vertex way = to - from;
    return std::atan2(1.0 * own.x * way.y - 1.0 * own.y * way.x, 1.0 * own.x * way.x + 1.0 * own.y * way.y);
  };
  const double first_ghost = heading(first.to, first.next);
  const double second_ghost = heading(second.prev, second.from);
  const double second_own = heading(second.from, second.to);
  constexpr double least_convex = 0.01;
  if (first_ghost < least_convex || second_own - second_ghost < least_convex) return 0;
  return (second_own + second_ghost) / 2 - first_ghost / 2;
}

TEST(KeptEdges, LeaveNoDirectionThatBothEdgesOfAVertexIgnore) {
  World world = *World::from_field(scenes::caves(512).field(), {.tile = 64, .pixels_per_meter = 32});
  Engine engine;
  Changes changes;
  scenes::Random random(7);
  std::vector<isohull::detail::Extent> bodies;
  while (bodies.size() < 120) {
    const int x = random.between(0, 512);
    bodies.push_back(isohull::detail::Extent::of({x, random.between(0, 512), 20, 20}));
  }
  std::map<std::pair<int, int>, std::vector<isohull::detail::CutChain>> held;
  double widest = 0;
  double widest_of_a_pair = 0;
  for (int edit = 0; edit < 150; ++edit) {
    const int x = random.between(0, 512);
    const Point centre{x + 0.25, random.between(0, 512) + 0.5};
    ASSERT_TRUE(world.edit(edit % 2 == 0 ? scenes::crater(centre, 14) : scenes::mound(centre, 14)));
    ASSERT_TRUE(world.commit(engine, changes));
    const Geometry geometry = world.geometry();
    std::map<std::pair<int, int>, std::vector<Chain>> by_tile;
    for (const Chain& chain : geometry.chains())
      by_tile[{chain.tile.column, chain.tile.row}].push_back(chain);
    std::vector<isohull::detail::ChainEdge> edges;
    for (const auto& [tile, chains] : by_tile) {
      held[tile] = isohull::detail::cut_chains(chains, held[tile], bodies, geometry.options());
      for (const isohull::detail::CutChain& chain : held[tile])
        edges.insert(edges.end(), chain.edges.begin(), chain.edges.end());
    }
    // Any pair of edges at a vertex may close it.
    std::map<std::pair<int, int>, double> blind_angles;
    for (const isohull::detail::ChainEdge& first : edges) {
      for (const isohull::detail::ChainEdge& second : edges) {
        if (first.to != second.from) continue;
        const double angle = blind_angle(first, second);
        double& least = blind_angles.try_emplace({first.to.x, first.to.y}, angle).first->second;
        least = std::min(least, angle);
        widest_of_a_pair = std::max(widest_of_a_pair, angle);
      }
    }
    for (const auto& [vertex, angle] : blind_angles) widest = std::max(widest, angle);
  }
  EXPECT_GT(widest_of_a_pair, 0.01) << "no kept ghost was far enough off to test anything";
  EXPECT_LT(widest, 0.002);
}

TEST(PinnedPhysics, TheWeightOfTwoMaterials) {
  const scenes::Bitmap blob = scenes::sprite(4);
  const scenes::Bitmap materials = scenes::draw(64, 64, [](int x, int y) { return x + 2 * y > 100 ? 1 : 0; });
  const SpriteOptions options{{.pixels_per_meter = 30}};
  const BodyMass mass = *weigh(*bake_sprite(blob.field(), options), blob.field(), materials.field(), options,
                               {{1, {.density = 2.7F}}});
  std::uint64_t hash = 0;
  for (const float number : {mass.mass, mass.centre.x, mass.centre.y, mass.inertia})
    fold(hash, std::bit_cast<std::uint32_t>(number));
  EXPECT_EQ(hash, 0x7a91bcd960a13b66U);
}

TEST(PinnedPhysics, ACheckpointOfTheFirstVersion) {
  Engine engine;
  World world = *World::from_field(scenes::Bitmap(16, 16).field(), {.pixels_per_meter = 32});
  ASSERT_TRUE(world.edit(Edit::fill(Brush::polygon(Points{{4, 4}, {8, 4}, {8, 7}, {4, 7}}), 3)));
  Debris chip = world.cut_islands(engine, world.options().bounds)->at(0);
  chip.pose = {};
  const isohull::detail::Checkpoint checkpoint{
      isohull::detail::hash_of_settings({.materials = {{3, {}}}}, 3),
      2,
      9,
      {0.5, -8},
      {{-16, 0, 32, 16}},
      {{4, 300, {{1.5, -2}, 0.25}, {{3, -4}, 0.5F}, 1}, {8, 0, {{6, 7}, -1}, {}, 0, true, chip}}};
  const Bytes bytes = *isohull::detail::encode_checkpoint(checkpoint, world.options());
  EXPECT_EQ(in_hex(bytes),
            "43015533104cbddd28b20200000000000000000000000000e03f00000000000020c00901f0ffffff000000002000"
            "0000100000005a594401000000000000000000000000000000000000000000000000000000000000000000000000"
            "0000000000000000000000000000060606050c04090809100e0908090000710f25402540c04040c0ffff40254025"
            "03f27b4c9904ac020001000000000000f83f00000000000000c0000000000000d03f00004040000080c00000003f"
            "0800030000000000000018400000000000001c40000000000000f0bf0000000000000000000000004f2b0eb0");
  const isohull::detail::Checkpoint read =
      *isohull::detail::decode_checkpoint(engine, world.options(), bytes);
  EXPECT_EQ(*isohull::detail::encode_checkpoint(read, world.options()), bytes);
}

}  // namespace
}  // namespace isohull::test
