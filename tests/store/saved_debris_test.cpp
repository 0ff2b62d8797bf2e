#include "store/worlds.hpp"
#include "support/messages.hpp"

namespace isohull::test {
namespace {

class SavedDebris : public Worlds {
 protected:
  SavedDebris() {
    EXPECT_TRUE(file_->set_game_data({-2, 0}, chest_));
    debris_ = {thrown_lump(engine_, world_, {-30, 230}, 5), thrown_lump(engine_, world_, {20, 60}, 6)};
  }

  void save() { ASSERT_TRUE(file_->set_debris(debris_) && world_.save()); }
  std::vector<Debris> on_disk(const Generator& generator = {}) {
    return *WorldFile::open(at("w.ihw"), Access::read, generator)->debris(engine_);
  }

  const WorldOptions options_{{-64, 0, 128, 288}, {.tile = 32, .pixels_per_meter = 32}};
  const Bytes chest_{std::byte{42}};
  std::optional<WorldFile> file_ = *WorldFile::create(at("w.ihw"), options_, landscape());
  World world_ = *World::from_source(options_, *file_, &*file_);
  std::vector<Debris> debris_;
};

TEST_F(SavedDebris, BecomesPermanentTogetherWithTheGround) {
  ASSERT_TRUE(file_->set_debris(debris_));
  EXPECT_EQ(facts_of(*file_->debris(engine_)), facts_of(debris_));
  EXPECT_TRUE(on_disk().empty());
  ASSERT_TRUE(world_.save());
  EXPECT_EQ(facts_of(on_disk()), facts_of(debris_));
  EXPECT_EQ(verified("w.ihw")->debris, 2);
  EXPECT_EQ(file_->format_version(), 4);
}

TEST_F(SavedDebris, IsReplacedByEachSaveAndCostsNothingWhileItIsTheSame) {
  save();
  const std::string bytes = content_of(at("w.ihw"));
  save();
  EXPECT_TRUE(content_of(at("w.ihw")) == bytes);
  while (!debris_.empty()) {
    debris_.pop_back();
    save();
    EXPECT_EQ(facts_of(on_disk()), facts_of(debris_));
  }
  EXPECT_EQ(*file_->game_data({-2, 0}), chest_);
}

TEST_F(SavedDebris, OutlastsEditsCompactingMergingAndAnotherGenerator) {
  save();
  ASSERT_TRUE(file_->set_game_data({-2, 0}, {}) && world_.set_tile({-2, 0}, Tile(255)) && world_.save());
  ASSERT_TRUE(file_->compact(engine_));
  EXPECT_EQ(facts_of(on_disk()), facts_of(debris_));

  debris_.pop_back();
  ASSERT_TRUE(file_->set_debris(debris_) && file_->compact(engine_));
  EXPECT_EQ(on_disk().size(), 2);
  ASSERT_TRUE(file_->flush());
  file_.reset();
  ASSERT_TRUE(compact_world(engine_, at("w.ihw")) &&
              change_generator(engine_, at("w.ihw"), {}, landscape(6)));
  EXPECT_EQ(facts_of(on_disk()), facts_of(debris_));
  ASSERT_TRUE(merge_worlds(engine_, at("copy.ihw"), std::vector{at("w.ihw")}));
  EXPECT_EQ(verified("copy.ihw")->debris, 1);
}

TEST_F(SavedDebris, IsRefusedIfItCouldNotBeLoadedAgain) {
  save();
  World inverted = *World::blank({options_.bounds, {.invert = true, .tile = 32}});
  const std::vector<Debris> foreign{thrown_lump(engine_, inverted, {0, 50}, 1)};
  EXPECT_TRUE(fails_with(file_->set_debris(foreign), ErrorCode::invalid_argument, "another level"));
  EXPECT_TRUE(fails_with(file_->set_debris(std::vector(65'537, debris_[0])), ErrorCode::too_large, "65,536"));
  EXPECT_TRUE(fails_with(WorldFile::open(at("w.ihw"))->set_debris(debris_), ErrorCode::invalid_argument,
                         "only for reading"));
  EXPECT_EQ(facts_of(*file_->debris(engine_)), facts_of(debris_));
}

TEST_F(SavedDebris, AFileFromTheFirstReleaseWithDebrisOpens) {
  const WorldFile file = *WorldFile::open(source_path("tests/store/files/with-debris.ihw"));
  EXPECT_EQ(facts_of(*file.debris(engine_)), facts_of(debris_));
  EXPECT_TRUE(WorldFile::open(source_path("tests/store/files/version-1.ihw"))->debris(engine_)->empty());
}

}  // namespace
}  // namespace isohull::test
