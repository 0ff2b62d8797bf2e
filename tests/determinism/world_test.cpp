// A live world always equals a fresh bake of its samples, and so does a copy that sees only its changes.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "determinism/engines.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using Numbers = std::vector<std::int64_t>;

/// A shape's tile first, and then all else about it, moved by `shift` tiles.
template <class Shape>
Numbers numbers_of(const Shape& shape, TileCoord shift = {}, int tile_size = 0) {
  Numbers numbers{shape.tile.row + shift.row, shape.tile.column + shift.column};
  Ring points = copy_of(shape.points);
  if constexpr (std::is_same_v<Shape, Chain>) {
    points.insert(points.end(), {shape.prev, shape.next});
    numbers.push_back(shape.loop ? -1 : -2);
    numbers.insert(numbers.end(), shape.materials.begin(), shape.materials.end());
  } else if constexpr (std::is_same_v<Shape, Triangles>) {
    numbers.push_back(-3);
    numbers.insert(numbers.end(), shape.indices.begin(), shape.indices.end());
    for (const float position : shape.positions) numbers.push_back(static_cast<std::int64_t>(position * 256));
  } else {
    numbers.push_back(shape.material);
    for (const EdgeKind kind : shape.edges) numbers.push_back(static_cast<int>(kind));
  }
  for (const Vertex point : points) {
    numbers.insert(numbers.end(),
                   {point.x + shift.column * tile_size * 256, point.y + shift.row * tile_size * 256});
  }
  return numbers;
}

std::vector<Numbers> shapes_of(const Geometry& geometry, TileCoord shift = {}) {
  std::vector<Numbers> shapes;
  for (const Polygon& shape : geometry.polygons())
    shapes.push_back(numbers_of(shape, shift, geometry.options().tile));
  for (const Chain& shape : geometry.chains())
    shapes.push_back(numbers_of(shape, shift, geometry.options().tile));
  for (const Triangles& shape : geometry.triangles())
    shapes.push_back(numbers_of(shape, shift, geometry.options().tile));
  return shapes;
}

/// Knows a world only through its changes, as a physics engine does.
class Mirror {
 public:
  void apply(const Changes& changes) {
    std::map<ShapeId, Numbers> gone;
    for (const RemovedShape& shape : changes.removed) {
      ASSERT_TRUE(gone.insert(shapes_.extract(shape.id)).inserted);
      trail = trail * 31 + shape.id;
    }
    const auto add = [&](const auto& added) {
      for (const auto& [id, shape] : added) {
        ASSERT_TRUE(shapes_.insert({id, numbers_of(shape)}).second);
        ASSERT_TRUE(std::ranges::none_of(
            gone, [&, &now = shapes_[id]](const auto& old) { return old.second == now; }));
        trail = trail * 31 + id;
      }
    };
    add(changes.polygons);
    add(changes.chains);
    add(changes.triangles);
  }

  bool holds(std::vector<Numbers> expected) const {
    std::vector<Numbers> held;
    held.reserve(shapes_.size());
    for (const auto& [id, shape] : shapes_) held.push_back(shape);
    std::ranges::sort(held);
    std::ranges::sort(expected);
    return held == expected;
  }

  /// A digest of every change so far, in order.
  std::uint64_t trail = 0;

 private:
  std::map<ShapeId, Numbers> shapes_;
};

/// One streamed world, and a second that has the same edits but keeps everything loaded.
class Session {
 public:
  /// It takes the lists, the style and the use of materials from `extras`.
  Session(std::uint64_t seed, const EngineOptions& how, const Options& extras = {})
      : random_(seed),
        tile_(random_.between(5, 20)),
        first_tile_{random_.between(-6, 2), random_.between(-6, 2)},
        bounds_{first_tile_.column * tile_, first_tile_.row * tile_, random_.between(50, 130),
                random_.between(50, 130)},
        options_{.invert = seed % 5 == 3,
                 .min_area = seed % 4 == 1 ? 3.0 : 0.0,
                 .emit = extras.emit,
                 .per_tile = true,
                 .tile = tile_,
                 .max_vertices = random_.between(3, 8),
                 .pixels_per_meter = static_cast<double>(seed % 3 * 50),
                 .outline = extras.outline,
                 .with_materials = extras.with_materials},
        source_(scenes::sprite(seed), tile_),
        original_(scenes::sprite(seed), tile_),
        world_(*World::from_source({bounds_, options_}, source_, seed % 2 == 0 ? &source_ : nullptr)),
        resident_(*World::from_source({bounds_, options_}, original_)),
        engine_(how) {}

  void play(int steps) {
    ASSERT_TRUE(resident_.load(bounds_));
    for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(step);
      for (int action = random_.between(1, 3); action > 0; --action) act();
      commit(random_.between(0, 3) == 0 ? 2 : 0);
    }
    ASSERT_TRUE(world_.load(bounds_));
    in_view_ = {bounds_};
    commit(0);
    EXPECT_EQ(world_.state_hash(), resident_.state_hash());
  }

  std::uint64_t trail() const { return mirror_.trail + world_.state_hash(); }

 private:
  void act() {
    const Rect area{bounds_.x + random_.between(-10, 100), bounds_.y + random_.between(-10, 100),
                    random_.between(1, 70), random_.between(1, 70)};
    const int choice = random_.between(0, 11);
    if (choice < 2) {
      ASSERT_TRUE(world_.load(in_view_.emplace_back(area)));
    } else if (choice == 2) {
      in_view_ = {area};
      ASSERT_TRUE(world_.load(area) && world_.unload_except(in_view_));
    } else if (choice == 3) {
      snapshots_.emplace_back(world_.snapshot(), resident_.snapshot());
      if (snapshots_.size() > 3) snapshots_.erase(snapshots_.begin() + random_.between(0, 3));
    } else if (choice == 4 && !snapshots_.empty()) {
      const auto& [streamed, resident] = snapshots_[random_.next() % snapshots_.size()];
      ASSERT_TRUE(world_.restore(streamed) && resident_.restore(resident));
    } else if (choice == 5) {
      const Bitmap block(area.width, area.height, random_.between(0, 1) == 0 ? 0 : 255);
      const Bitmap stripes =
          scenes::draw(area.width, area.height, [&](int x, int) { return x / area.height; });
      const Field materials = options_.with_materials ? stripes.field() : Field();
      ASSERT_TRUE(world_.write(area.x, area.y, block.field(), materials) &&
                  resident_.write(area.x, area.y, block.field(), materials));
    } else {
      const Edit edit = scenes::random_edit(random_, bounds_, 40);
      ASSERT_TRUE(world_.edit(edit) && resident_.edit(edit));
    }
  }

  bool is_in_view(const Numbers& shape) const {
    return std::ranges::any_of(in_view_, [&](Rect area) {
      const auto overlaps = [&](int start, int length, int first, int size, std::int64_t index) {
        return std::max<std::int64_t>(start, index * tile_) <
               std::min<std::int64_t>({start + length, first + size, (index + 1) * tile_});
      };
      return overlaps(area.y, area.height, bounds_.y, bounds_.height, shape[0]) &&
             overlaps(area.x, area.width, bounds_.x, bounds_.width, shape[1]);
    });
  }

  void commit(std::size_t max_tiles) {
    Changes changes;
    do {
      ASSERT_TRUE(world_.commit(engine_, changes, max_tiles));
      mirror_.apply(changes);
      ASSERT_TRUE(std::ranges::equal(changes.redraw, changes.redraw_tiles, [&](Rect area, TileCoord tile) {
        return std::floor(1.0 * area.x / tile_) == tile.column &&
               std::floor(1.0 * area.y / tile_) == tile.row;
      }));
    } while (changes.tiles_left > 0);
    const std::vector<Numbers> live = shapes_of(world_.geometry());
    ASSERT_TRUE(mirror_.holds(live));

    // Whatever is in view has its shapes, and a tile that has any has exactly those of a fresh bake.
    Bitmap samples(bounds_.width, bounds_.height);
    Bitmap materials = samples;
    ASSERT_TRUE(resident_.read(bounds_, samples.samples, materials.samples));
    std::vector<Numbers> fresh =
        shapes_of(options_.with_materials ? *bake_with_materials(samples.field(), materials.field(), options_)
                                          : baked(samples.field(), options_, {.threads = 1}),
                  first_tile_);
    std::set<std::pair<std::int64_t, std::int64_t>> shown;
    for (const Numbers& shape : live) shown.emplace(shape[0], shape[1]);
    std::erase_if(fresh, [&](const Numbers& shape) {
      return !shown.contains({shape[0], shape[1]}) && !is_in_view(shape);
    });
    ASSERT_TRUE(live == fresh);
  }

  scenes::Random random_;
  int tile_;
  TileCoord first_tile_;
  Rect bounds_;
  Options options_;
  scenes::RepeatingTiles source_;
  scenes::RepeatingTiles original_;
  World world_;
  World resident_;
  Engine engine_;
  Mirror mirror_;
  std::vector<Rect> in_view_;
  std::vector<std::pair<Snapshot, Snapshot>> snapshots_;
};

TEST(LiveWorld, EqualsAFreshBakeAfterEveryCommit) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Session(seed, {}).play(25);
  }
}

TEST(LiveWorld, DoesSoWithStylesMaterialsAndTriangles) {
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    SCOPED_TRACE(seed);
    const Emit lists = seed % 7 == 0 ? Emit::triangles : chains_and_polygons | Emit::triangles;
    Session(
        seed, {},
        {.emit = lists, .outline = static_cast<OutlineStyle>(seed / 3 % 3), .with_materials = seed % 4 != 0})
        .play(20);
  }
}

TEST(LiveWorld, ReportsTheSameStyledChangesOnEveryMachine) {
  EveryEngine engines;
  for (const EngineOptions& how : engines.options()) {
    Session session(101, how,
                    {.emit = chains_and_polygons | Emit::triangles,
                     .outline = OutlineStyle::sharp,
                     .with_materials = true});
    session.play(20);
    EXPECT_EQ(session.trail(), 0x417eb066139eadb2U) << std::hex << "got 0x" << session.trail();
  }
}

TEST(LiveWorld, ReportsTheSameChangesOnEveryMachine) {
  EveryEngine engines;
  for (const EngineOptions& how : engines.options()) {
    Session session(100, how);
    session.play(30);
    EXPECT_EQ(session.trail(), 0x98bbb25fc31911cfU) << std::hex << "got 0x" << session.trail();
  }
}

}  // namespace
}  // namespace isohull::test
