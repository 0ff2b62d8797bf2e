// The game of the benchmark, judged by the samples: nothing sinks, hangs or is lost.
#include "siege.hpp"

#include <set>

#include "box2d/arena.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

/// By a plain flood fill: how many parts of the ground touch neither a side nor the bottom. It joins samples
/// across corners too, so it never counts more than the world would.
int floating_parts(scenes::Bitmap ground) {
  int floating = 0;
  for (int first = 0; first < ground.width * ground.height; ++first) {
    std::vector<std::pair<int, int>> open{{first % ground.width, first / ground.width}};
    if (ground.at(open[0].first, open[0].second) <= 127) continue;
    bool is_anchored = false;
    while (!open.empty()) {
      const auto [x, y] = open.back();
      open.pop_back();
      is_anchored = is_anchored || x == 0 || x == ground.width - 1 || y == ground.height - 1;
      for (int row = std::max(y - 1, 0); row <= std::min(y + 1, ground.height - 1); ++row) {
        for (int column = std::max(x - 1, 0); column <= std::min(x + 1, ground.width - 1); ++column) {
          if (std::exchange(ground.at(column, row), 0) > 127) open.emplace_back(column, row);
        }
      }
    }
    floating += is_anchored ? 0 : 1;
  }
  return floating;
}

/// The share of the middles of its polygons that lie over 3 px deep in the ground.
double sunken_share(const World& world, const Debris& piece) {
  double sunken = 0;
  for (const auto& [id, polygon] : piece.polygons()) {
    Point middle;
    for (const Vertex vertex : polygon.points) {
      const auto count = static_cast<double>(polygon.points.size());
      middle = {middle.x + vertex.pixels().x / count, middle.y + vertex.pixels().y / count};
    }
    sunken += world.nearest_empty(piece.to_world(middle), 3) ? 0 : 1;
  }
  return sunken / static_cast<double>(piece.polygons().size());
}

std::vector<Point> corners_of(const Debris& piece) {
  std::vector<Point> corners;
  for (const auto& [id, polygon] : piece.polygons()) {
    for (const Vertex vertex : polygon.points) corners.push_back(piece.to_world(vertex.pixels()));
  }
  return corners;
}

/// Whether a corner of one is within 2 px of the other.
bool are_touching(const Debris& one, const Debris& other) {
  const auto reaches = [](const Debris& from, const Debris& to) {
    const GeometryIndex surface = *GeometryIndex::create(to.geometry());
    return std::ranges::any_of(corners_of(from),
                               [&](Point at) { return surface.overlaps_circle(to.to_local(at), 2); });
  };
  return reaches(one, other) || reaches(other, one);
}

/// A piece that leans over the edge of the world stays a body, and so does whatever it carries.
void expect_only_overhangs_and_their_loads(const Arena& arena) {
  const Rect bounds = arena.world.options().bounds;
  const auto is_outside = [&](Point at) {
    return at.x < 0 || at.x > bounds.width || at.y < 0 || at.y > bounds.height;
  };
  std::vector<Debris> excused;
  std::vector<Debris> others;
  for (const Debris& piece : arena.scene.pieces()) {
    std::vector<Debris>& kind = std::ranges::any_of(corners_of(piece), is_outside) ? excused : others;
    kind.push_back(piece);
  }
  EXPECT_LE(excused.size(), 5U);
  const auto is_on_ground = [&](Point at) { return arena.world.overlaps_circle(at, 0.5); };
  for (std::size_t next = 0; next < excused.size(); ++next) {
    for (const Debris& piece : std::exchange(others, {})) {
      const bool is_carried =
          are_touching(excused[next], piece) && std::ranges::none_of(corners_of(piece), is_on_ground);
      std::vector<Debris>& kind = is_carried ? excused : others;
      kind.push_back(piece);
    }
  }
  for (const Debris& piece : others) ADD_FAILURE() << "piece " << piece.tag << " has not settled";
}

/// Follows the events as a game would, and adds up what they say of the ground that left the scene.
struct Ledger {
  void note(const SceneEvent& event) {
    using Kind = SceneEvent::Kind;
    if (event.kind == Kind::ground_changed || event.kind == Kind::body_buried) return;
    const std::int64_t samples = solid_in(event.debris->samples());
    if (event.kind == Kind::piece_made) {
      EXPECT_TRUE(live.insert(event.piece).second);
    }
    if (event.kind == Kind::piece_changed) {
      EXPECT_TRUE(live.contains(event.piece));
    }
    if (event.kind >= Kind::piece_broken && event.kind != Kind::dust) {
      EXPECT_EQ(live.erase(event.piece), 1U);
    }
    if (event.kind == Kind::piece_settled) settled += samples;
    if (event.kind == Kind::piece_removed || event.kind == Kind::dust) gone += samples;
  }

  std::set<PieceId> live;
  std::int64_t settled = 0;
  std::int64_t gone = 0;
};

void expect_a_sound_siege(const scenes::Bitmap& map, std::uint64_t seed) {
  constexpr int frames = 600;
  Arena arena(map);
  const std::int64_t at_first = arena.solid_samples();
  Ledger ledger;
  std::size_t most_pieces = 0;
  scenes::Siege siege(arena.scene, seed, [](const char*, const std::function<void()>& call) { call(); });
  for (int frame = 0; frame < frames; ++frame) {
    step(*arena.physics);
    for (const SceneEvent& event : siege.play_frame()) ledger.note(event);
    ASSERT_EQ(ledger.live.size(), arena.scene.piece_count());
    ASSERT_EQ(arena.world.debris_count(), arena.scene.piece_count());
    most_pieces = std::max(most_pieces, arena.scene.piece_count());
    if (frame % 20 != 0) continue;
    for (const Debris& piece : arena.scene.pieces())
      ASSERT_LT(sunken_share(arena.world, piece), 0.5) << "piece " << piece.tag << " in frame " << frame;
  }
  EXPECT_GE(most_pieces, scenes::Siege::wanted_pieces);

  // Left alone, everything comes to rest and settles.
  for (int second = 0; second < 40 && arena.scene.piece_count() > 0; ++second) arena.run(60);
  for (const SceneEvent& event : arena.events) ledger.note(event);
  expect_only_overhangs_and_their_loads(arena);
  EXPECT_LE(floating_parts(samples_in(arena.world)), floating_parts(map));

  // A piece that settles at an angle is sampled anew, which is the only step that is not exact.
  const std::int64_t accounted =
      arena.solid_samples() + ledger.gone + static_cast<std::int64_t>(siege.blasted());
  EXPECT_NEAR(static_cast<double>(accounted), static_cast<double>(at_first),
              0.02 * static_cast<double>(ledger.settled));
  EXPECT_GT(ledger.settled, 10'000);
}

TEST(Siege, OnTheBundledMap) { expect_a_sound_siege(bundled("assets/island.png"), 1); }

TEST(Siege, OnRealMaps) {
  std::vector<std::filesystem::path> paths = real_maps();
  std::ranges::sort(paths);
  constexpr std::size_t every = 16;
  for (std::size_t index = 1; index < paths.size(); index += every) {
    SCOPED_TRACE(paths[index]);
    expect_a_sound_siege(samples_of(*read_image(paths[index])), 1);
  }
}

}  // namespace
}  // namespace isohull::test
