// A server and its clients, each with a Box2D of its own. Only bytes pass between them.
#include "box2d/lockstep_game.hpp"
#include "box2d/walled_map.hpp"
#include "isohull/net.hpp"
#include "physics/checkpoint.hpp"
#include "support/messages.hpp"

namespace isohull::test {
namespace {

using box2d::Backend;

Meters position_of(Backend::Body body) {
  const Point position = Backend::read(body).position;
  return {static_cast<float>(position.x), static_cast<float>(position.y)};
}

/// What happens in one tick, as the server sends it.
struct Orders {
  std::vector<Bytes> edits;
  std::optional<Point> new_toy;
  std::vector<Rect> regions;
};

class Peer {
 public:
  Peer(const WalledMap& map, int threads)
      : engine({.threads = threads}),
        world(*World::from_field(map.samples.field(), {.pixels_per_meter = scale, .with_materials = true},
                                 map.walls.field())),
        lockstep(*box2d::Lockstep::create(
            lockstep_definition(), world,
            {.terrain = {.materials = {{heavy_ice, {.friction = 0.05F, .density = 4}}}},
             .make_body = make_toy})) {
    commit();
  }

  void play(const Orders& orders) {
    lockstep.terrain().set_active_regions(orders.regions);
    for (const Bytes& edit : orders.edits) apply(*Edit::decode(edit));
    if (orders.new_toy) {
      const std::uint32_t kind = lockstep.keys().size() % 2 == 0 ? ball_kind : crate_kind;
      lockstep.terrain().rescue(
          *lockstep.body(*lockstep.add(kind, lockstep.terrain().to_meters(*orders.new_toy))));
    }
    step(lockstep);
    lockstep.terrain().hold_strays();
  }

  void commit() {
    world.commit(engine, changes_).throw_if_failed();
    for (const auto body : lockstep.terrain().apply(changes_)) {
      if (!lockstep.terrain().rescue(body)) lockstep.remove(lockstep.key_of(body).value());
    }
  }

  /// The bits of all that Box2D says of each body.
  std::vector<std::uint64_t> bits() const {
    std::vector<std::uint64_t> all;
    for (const BodyKey key : lockstep.keys()) {
      all.push_back(key);
      for (const double number : box2d_numbers_of(*lockstep.body(key)))
        all.push_back(std::bit_cast<std::uint64_t>(number));
    }
    return all;
  }

  template <class Test>
  std::ptrdiff_t count_bodies(const Test& test) const {
    return std::ranges::count_if(lockstep.keys(), test);
  }

  static constexpr std::uint8_t heavy_ice = 2;
  Engine engine;
  World world;
  box2d::Lockstep lockstep;

 private:
  void apply(const Edit& edit) {
    for (const BodyKey key : lockstep.keys()) {
      const std::optional<Debris> rock = lockstep.debris(key);
      if (!rock || edit.operation != Edit::Operation::carve) continue;
      const Breakage broken = *rock->carve(engine, edit);
      if (broken.report.changed.width == 0) continue;
      lockstep.remove(key);
      add(broken.parts);
    }
    const Snapshot before = world.snapshot();
    world.edit(edit).status().throw_if_failed();
    const Severed severed = *world.cut_severed(engine, before);
    commit();
    add(severed.debris);
  }

  void add(const std::vector<Debris>& pieces) {
    constexpr double dust_area = 20;
    for (const Debris& piece : pieces) {
      if (piece.area() > dust_area) lockstep.add(piece).status().throw_if_failed();
    }
  }

  Changes changes_;
};

class Netplay : public testing::Test {
 protected:
  /// A barrage, lumps of two materials that are cut loose from the walls, and two regions that drift.
  Orders next_orders() {
    const Rect bounds = server_.world.options().bounds;
    const int sway = std::abs(tick_ % 400 - 200);
    Orders orders{{},
                  std::nullopt,
                  {{0, 0, bounds.width / 3 + 2 * sway, bounds.height},
                   {2 * bounds.width / 3, 0, bounds.width, bounds.height}}};
    const auto order = [&](const Edit& edit) { orders.edits.push_back(*edit.encode()); };
    const double x = 100 + random_.fraction() * (bounds.width - 200);
    const Point ground = server_.world.ray_cast({x, 0}, {x, bounds.height + 0.0}).value().point;
    if (tick_ % 5 == 0 && tick_ < 300) orders.new_toy = {x, ground.y - 40};
    if (tick_ % 7 == 0)
      order(Edit::carve(Brush::circle(ground, random_.between(8, 30)), {WalledMap::wall_material}));
    if (tick_ % 30 == 1) {
      order(Edit::fill(Brush::capsule({x, ground.y + 4}, {x + 5, ground.y - 45}, 7), Peer::heavy_ice));
      order(Edit::fill(Brush::circle({x + 15, ground.y - 45}, 11)));
      order(Edit::carve(Brush::circle({x, ground.y - 10}, 12), {WalledMap::wall_material}));
    }
    ++tick_;
    return orders;
  }

  void play(int ticks, std::initializer_list<Peer*> clients) {
    for (; ticks > 0; --ticks) {
      const Orders orders = next_orders();
      server_.play(orders);
      for (Peer* client : clients) client->play(orders);
    }
  }

  testing::AssertionResult is_in_step(const Peer& client) const {
    if (client.world.state_hash() != server_.world.state_hash())
      return testing::AssertionFailure() << "other ground";
    const bool is_same = client.bits() == server_.bits();
    EXPECT_EQ(client.lockstep.state_hash() == server_.lockstep.state_hash(), is_same);
    return testing::AssertionResult(is_same) << "other bodies at tick " << tick_;
  }

  /// Returns the checkpoint that went with the ground.
  Bytes join(Peer& joiner) {
    MapTiles original(server_.world.options(), map_.samples.field(), map_.walls.field());
    Bytes checkpoint = *server_.lockstep.checkpoint();
    const Bytes message = *encode_join(server_.world, {.original = &original, .game_data = checkpoint});
    const Joined joined = *apply_join(joiner.engine, joiner.world, message);
    joiner.commit();
    joiner.lockstep.restart(joiner.engine, joined.game_data).throw_if_failed();
    return checkpoint;
  }

  void repair(Peer& client) {
    for (Bytes request = *start_repair(client.world, client.world.options().bounds); !request.empty();)
      request = continue_repair(client.world, *answer_repair(server_.world, request))->reply;
    client.commit();
  }

  WalledMap map_;
  Peer server_{map_, 1};
  Peer early_{map_, 2};
  Peer late_{map_, 1};
  scenes::Random random_{170};
  int tick_ = 0;
};

TEST_F(Netplay, ALateJoinerAndACorruptedClientEndBitForBitAsTheServer) {
  play(150, {&early_});
  for (Peer* peer : {&server_, &early_}) peer->lockstep.terrain().shift_origin({10, -5});
  play(100, {&early_});
  ASSERT_TRUE(is_in_step(early_));
  const box2d::Lockstep& served = server_.lockstep;
  EXPECT_GT(server_.count_bodies([&](BodyKey key) { return served.terrain().is_held(*served.body(key)); }),
            0);
  EXPECT_GT(server_.count_bodies(
                [&](BodyKey key) { return served.debris(key) && served.debris(key)->motion.spin != 0; }),
            0);

  // Those who are in step need nothing sent.
  const Bytes at_join = join(late_);
  ASSERT_EQ(*early_.lockstep.checkpoint(), at_join);
  for (Peer* peer : {&server_, &early_}) ASSERT_TRUE(peer->lockstep.restart(peer->engine, at_join));
  play(200, {&early_, &late_});
  ASSERT_TRUE(is_in_step(early_));
  ASSERT_TRUE(is_in_step(late_));

  const box2d::Terrain& terrain = early_.lockstep.terrain();
  const std::vector<BodyKey> keys = early_.lockstep.keys();
  const BodyKey victim =
      *std::ranges::find_if(keys, [&](BodyKey key) { return !terrain.is_held(*early_.lockstep.body(key)); });
  ASSERT_TRUE(
      early_.world.edit(scenes::mound(terrain.to_pixels(position_of(*early_.lockstep.body(victim))), 40)));
  early_.commit();
  play(60, {&early_, &late_});
  ASSERT_NE(early_.world.state_hash(), server_.world.state_hash());
  ASSERT_NE(early_.lockstep.state_hash(), server_.lockstep.state_hash());

  const Bytes at_repair = *server_.lockstep.checkpoint();
  EXPECT_TRUE(
      fails_with(early_.lockstep.restart(early_.engine, at_repair), ErrorCode::invalid_argument, "repair"));
  repair(early_);
  for (Peer* peer : {&server_, &early_, &late_}) ASSERT_TRUE(peer->lockstep.restart(peer->engine, at_repair));
  for (int second = 0; second < 5; ++second) {
    play(60, {&early_, &late_});
    ASSERT_TRUE(is_in_step(early_));
    ASSERT_TRUE(is_in_step(late_));
  }
  EXPECT_GT(served.keys().size(), 70U);
}

TEST_F(Netplay, AJoinerDriftsIfOnlyItRestarts) {
  play(200, {});
  join(late_);
  play(100, {&late_});
  EXPECT_FALSE(is_in_step(late_));
}

TEST_F(Netplay, ARestartKeepsEachBodyWhereItIsAndAsItMoves) {
  play(250, {});
  box2d::Lockstep& lockstep = server_.lockstep;
  const BodyKey switched_off = *lockstep.add(crate_kind, {5, 5});
  lockstep.terrain().backend().set_enabled(Backend::handle_of(*lockstep.body(switched_off)), false);
  join(late_);
  ASSERT_EQ(late_.lockstep.keys(), lockstep.keys());
  for (const BodyKey key : lockstep.keys()) {
    EXPECT_EQ(late_.lockstep.terrain().is_held(*late_.lockstep.body(key)),
              lockstep.terrain().is_held(*lockstep.body(key)));
  }
  // A held body shows its velocity once it is let go.
  for (Peer* peer : {&server_, &late_})
    peer->lockstep.terrain().set_active_region(peer->world.options().bounds);
  for (const BodyKey key : lockstep.keys()) {
    const std::vector<double> sent = box2d_numbers_of(*lockstep.body(key));
    const std::vector<double> got = box2d_numbers_of(*late_.lockstep.body(key));
    for (std::size_t number = 0; number < sent.size(); ++number)
      EXPECT_NEAR(got[number], sent[number], 1e-5) << key;
    EXPECT_EQ(late_.lockstep.kind(key), lockstep.kind(key));
    EXPECT_EQ(Backend::read(*late_.lockstep.body(key)).is_enabled, key != switched_off);
  }
  EXPECT_EQ(*late_.lockstep.add(ball_kind, {}), *lockstep.add(ball_kind, {}));
}

class Checkpoints : public testing::Test {
 protected:
  void SetUp() override {
    const Debris lump = thrown_lump(engine_, world_, {60, 40}, 7);
    Changes changes;
    ASSERT_TRUE(world_.commit(engine_, changes));
    lockstep_.terrain().set_active_region(world_.options().bounds);
    ASSERT_TRUE(lockstep_.add(lump) && lockstep_.add(ball_kind, {1, -1}));
  }

  Engine engine_{{.threads = 1}};
  World world_ =
      *World::from_field(scenes::draw(128, 128, [](int, int y) { return y >= 100 ? 255 : 0; }).field(),
                         {.pixels_per_meter = scale});
  box2d::Lockstep lockstep_ =
      *box2d::Lockstep::create(lockstep_definition(), world_, {.make_body = make_toy});
};

TEST_F(Checkpoints, DebrisKeepsItsTagAndFliesOn) {
  ASSERT_TRUE(lockstep_.restart(engine_, *lockstep_.checkpoint()));
  const Debris lump = lockstep_.debris(0).value();
  EXPECT_EQ(lump.tag, 7U);
  EXPECT_NEAR(lump.pose.angle, 0.7, 1e-6);
  EXPECT_NEAR(lump.motion.velocity.x, -12.3, 1e-4);
  EXPECT_NEAR(lump.motion.velocity.y, 45.6, 1e-4);
  EXPECT_NEAR(lump.motion.spin, -0.25, 1e-6);
  EXPECT_FALSE(lockstep_.kind(0) || lockstep_.debris(1) || lockstep_.body(2));
}

TEST_F(Checkpoints, DamagedBytesAreRefusedAndChangeNothing) {
  const Bytes checkpoint = *lockstep_.checkpoint();
  step(lockstep_);
  const std::uint64_t before = lockstep_.state_hash();
  expect_damage_refused(checkpoint, [&](const Bytes& bytes) { return lockstep_.restart(engine_, bytes); });
  EXPECT_EQ(lockstep_.state_hash(), before);
}

TEST_F(Checkpoints, ForgedBytesAreRefusedOrReadAsSomeCheckpoint) {
  const Bytes checkpoint = *lockstep_.checkpoint();
  scenes::Random random(171);
  int refused = 0;
  for (int forgery = 0; forgery < 2000; ++forgery) {
    const Result<isohull::detail::Checkpoint> read =
        isohull::detail::decode_checkpoint(engine_, world_.options(), forged(checkpoint, random));
    refused += read ? 0 : 1;
    EXPECT_TRUE(!read || isohull::detail::encode_checkpoint(*read, world_.options()));
  }
  EXPECT_GT(refused, 1000);
}

TEST_F(Checkpoints, OtherSettingsOrAnUnknownKindAreNamed) {
  const Bytes checkpoint = *lockstep_.checkpoint();
  box2d::Lockstep other =
      *box2d::Lockstep::create(lockstep_definition(), world_, {.terrain = {.holds_bodies = false}});
  EXPECT_TRUE(
      fails_with(other.restart(engine_, checkpoint), ErrorCode::invalid_argument, "other TerrainOptions"));
  other = *box2d::Lockstep::create(lockstep_definition(), world_);
  EXPECT_TRUE(
      fails_with(other.restart(engine_, checkpoint), ErrorCode::invalid_argument, "no body of kind 1"));
  EXPECT_TRUE(other.keys().empty());
  EXPECT_TRUE(fails_with(lockstep_.add(9, {}).status(), ErrorCode::invalid_argument, "no body of kind 9"));
  EXPECT_TRUE(
      fails_with(lockstep_.add(ball_kind, {NAN, 0}).status(), ErrorCode::invalid_argument, "not finite"));
}

}  // namespace
}  // namespace isohull::test
