// Backups, and what is recovered from each kind of damage.
#include <sys/stat.h>

#include "store/contents.hpp"

namespace isohull::test {
namespace {

using detail::store::BlockKind;

/// A world of two pages, with four saves of edits and debris.
class SavedWorld : public Worlds {
 protected:
  SavedWorld() {
    generated("world", {options_, Rect{0, 224, 32, 32}});
    WorldFile file = *WorldFile::open(at("world"), Access::write);
    World world = *World::from_source(options_, file, &file);
    note_save();
    for (int save = 1; save <= 4; ++save) {
      EXPECT_TRUE(world.edit(scenes::mound({1018, 60.0 + 3 * save}, 5, static_cast<std::uint8_t>(save))));
      if (save % 2 == 0) thrown_lump(engine_, world, {30, 12.0 * save + 30}, 1).report_place();
      EXPECT_TRUE(world.save());
      note_save();
    }
  }

  void note_save() {
    saves_.push_back(saved_in(at("world")));
    bytes_ = content_of(at("world"));
    ends_.push_back(bytes_.size());
  }

  /// Checks that the damage is noticed, that the input stays as it is, and that the output is sound.
  Salvaged salvaged(const std::string& damaged) {
    folder_.put("damaged", damaged);
    EXPECT_TRUE(fails_with(verified("damaged").status(), ErrorCode::corrupt, "salvage"));
    fs::remove(at("new"));
    Salvaged result = *salvage_world(at("new"), at("damaged"));
    EXPECT_TRUE(content_of(at("damaged")) == damaged);
    const WorldFile file = *WorldFile::open(at("new"));
    EXPECT_TRUE(file.verify(engine_));
    expect_shapes_fit_samples(file, {0, 208, 64, 48});
    return result;
  }

  void expect_shapes_fit_samples(const WorldFile& file, Rect area) {
    WorldFile source = *WorldFile::open(at("new"));
    World world = *World::from_source(options_, source);
    Changes changes;
    ASSERT_TRUE(world.load(area) && world.commit(engine_, changes));
    EXPECT_EQ(file.shapes(engine_, area)->chains().size(), world.shapes_in(area).chains.size());
  }

  Tile tile_after(std::uint32_t save, TileCoord tile) {
    fs::remove(at("then"));
    backup_world(at("then"), at("world"), save).throw_if_failed();
    return *WorldFile::open(at("then"))->read(tile);
  }

  const WorldOptions options_{{0, 0, 1040, 256}, {.tile = 16}};
  std::vector<Content> saves_;
  std::vector<std::size_t> ends_;
  std::string bytes_;
};

TEST_F(SavedWorld, ListsItsSavesAndGoesBackToEach) {
  const std::vector<HeldSave> held = verified("world")->held_saves;
  ASSERT_EQ(held.size(), saves_.size());
  for (std::uint32_t save = 0; save < held.size(); ++save) {
    EXPECT_TRUE(held[save].number == save && held[save].bytes == ends_[save] &&
                (held[save].time > 0) == (save > 0));
    ASSERT_TRUE(backup_world(at("copy"), at("world"), save));  // Each replaces the one before.
    EXPECT_TRUE(saved_in(at("copy")) == saves_[save]) << save;
    EXPECT_EQ(verified("copy")->saves, save);
  }
  EXPECT_EQ(saves_.back().debris.size(), 2);
  EXPECT_TRUE(content_of(at("copy")) == bytes_);
  EXPECT_TRUE(fails_with(backup_world(at("no"), at("world"), 5), ErrorCode::invalid_argument, "from 0 to 4"));

  ASSERT_TRUE(compact_world(engine_, at("world")) && backup_world(at("copy"), at("world")));
  EXPECT_EQ(verified("copy")->held_saves.size(), 1);
  EXPECT_TRUE(fails_with(backup_world(at("no"), at("world"), 3), ErrorCode::invalid_argument, "from 4 to 4"));
}

TEST_F(SavedWorld, IsNeverOverwrittenByAnOlderCopyOrAnotherWorld) {
  ASSERT_TRUE(backup_world(at("old"), at("world"), 2));
  EXPECT_TRUE(fails_with(backup_world(at("world"), at("old")), ErrorCode::io, "would be lost"));
  EXPECT_TRUE(fails_with(salvage_world(at("world"), at("old")).status(), ErrorCode::io, "would be lost"));
  EXPECT_TRUE(fails_with(backup_world(at("world"), at("world")), ErrorCode::invalid_argument, "overwrite"));
  fs::copy(at("world"), at("x.partial"));
  EXPECT_TRUE(
      fails_with(salvage_world(at("x"), at("x.partial")).status(), ErrorCode::invalid_argument, "overwrite"));

  generated("other", {options_, Rect{0, 224, 32, 32}});
  WorldFile other = *WorldFile::open(at("other"), Access::write);
  ASSERT_TRUE(other.write({1, 1}, Tile(255)) && other.flush());
  other.close();
  EXPECT_TRUE(fails_with(backup_world(at("other"), at("world")), ErrorCode::io, "would be lost"));

  for (const std::string& damaged : {with_bit_flipped(bytes_, 2), bytes_.substr(0, bytes_.size() - 1)}) {
    folder_.put("damaged", damaged);
    EXPECT_EQ(generate_world(engine_, at("damaged"), {options_}, landscape()).code(), ErrorCode::io);
    EXPECT_TRUE(content_of(at("damaged")) == damaged);
  }
  EXPECT_TRUE(content_of(at("world")) == bytes_);
}

TEST_F(SavedWorld, ABackupOfDamageIsRefusedButAnEarlierSaveIsNot) {
  folder_.put("damaged", with_bit_flipped(bytes_, ends_[3] + 30));
  EXPECT_TRUE(fails_with(backup_world(at("copy"), at("damaged")), ErrorCode::corrupt, "salvage"));
  EXPECT_FALSE(fs::exists(at("copy")));
  ASSERT_TRUE(backup_world(at("copy"), at("damaged"), 3));
  EXPECT_TRUE(saved_in(at("copy")) == saves_[3]);
}

TEST_F(SavedWorld, LosesNothingToDamageOutsideItsTiles) {
  std::vector<std::size_t> places{0, 9, 13, 17, 25, 33, 37, 45};
  std::set<BlockKind> kinds;
  for (const PlacedBlock& block : blocks_in(bytes_)) {
    if (block.kind == BlockKind::tile) continue;
    kinds.insert(block.kind);
    places.insert(places.end(), {block.offset + 5, block.end - 1});
  }
  ASSERT_EQ(kinds.size(), 8);
  for (const std::size_t place : places) {
    const Salvaged result = salvaged(with_bit_flipped(bytes_, place));
    EXPECT_TRUE(result.save == 4 && result.lost_saves == 0 && result.lost_tiles.empty() &&
                !result.may_lack_tiles)
        << place << ": " << result.report;
    ASSERT_TRUE(saved_in(at("new")) == saves_[4]) << place;
  }
}

TEST_F(SavedWorld, ADamagedTileTakesItsVersionBeforeOrTheGenerators) {
  std::set<bool> went_back_to_a_save;
  for (const PlacedBlock& block : blocks_in(bytes_)) {
    if (block.kind != BlockKind::tile) continue;
    const Salvaged result = salvaged(with_bit_flipped(bytes_, block.end - 1));
    ASSERT_TRUE(result.save == 4 && result.lost_tiles.size() <= 1) << result.report;
    const auto written_by =
        static_cast<std::uint32_t>(std::ranges::upper_bound(ends_, block.offset) - ends_.begin());
    WorldFile whole = *WorldFile::open(at("world"));
    World expected = *World::from_source(options_, whole);
    for (const auto& [tile, save] : result.lost_tiles) {
      went_back_to_a_save.insert(save.has_value());
      EXPECT_EQ(save.value_or(written_by - 1), written_by - 1);
      EXPECT_NE(result.report.find("tile (" + std::to_string(tile.column)), std::string::npos);
      const Tile earlier = save ? tile_after(*save, tile) : *GeneratedTiles(options_, landscape()).read(tile);
      ASSERT_TRUE(expected.set_tile(tile, earlier));
    }
    const Content got = saved_in(at("new"));
    ASSERT_TRUE(got.values == content_of(expected, {}).values) << block.offset;
    ASSERT_TRUE(got.debris == saves_[4].debris) << block.offset;
  }
  EXPECT_EQ(went_back_to_a_save.size(), 2);
}

TEST_F(SavedWorld, KeepsEverySaveBeforeACut) {
  const std::vector<PlacedBlock> blocks = blocks_in(bytes_);
  for (std::size_t index = 1; index < blocks.size(); ++index) {
    for (const std::size_t length : {blocks[index].offset, blocks[index].end - 1}) {
      const Salvaged result = salvaged(bytes_.substr(0, length));
      const auto whole_saves =
          static_cast<std::uint32_t>(std::ranges::upper_bound(ends_, length) - ends_.begin());
      ASSERT_GE(result.save + 1, whole_saves) << length;
      EXPECT_TRUE(whole_saves == 0 ? result.lost_saves > 0 : result.save + result.lost_saves == 4) << length;
      EXPECT_TRUE(!result.may_lack_tiles || whole_saves == 0) << length;
      ASSERT_TRUE(saved_in(at("new")) == saves_[result.save]) << length;
    }
  }
  folder_.put("damaged", bytes_.substr(0, blocks[0].end - 1));
  EXPECT_TRUE(
      fails_with(salvage_world(at("no"), at("damaged")).status(), ErrorCode::corrupt, "nothing can be"));
}

TEST_F(SavedWorld, GoesBackOneSaveIfAllOfTheLatestIsWipedAndSurvivesAWipedStart) {
  std::string wiped = bytes_.substr(0, ends_[3]) + std::string(bytes_.size() - ends_[3], '\0');
  const Salvaged result = salvaged(wiped);
  EXPECT_TRUE(result.save == 3 && result.lost_saves == 1) << result.report;
  EXPECT_TRUE(saved_in(at("new")) == saves_[3]);

  wiped = std::string(512, '\0') + bytes_.substr(512);
  EXPECT_EQ(salvaged(wiped).save, 4);
  EXPECT_TRUE(saved_in(at("new")) == saves_[4]);  // The tiles there were the generator's.
}

TEST_F(SavedWorld, LosesNoLaterSaveWithBothCopiesOfAnEarlierDirectory) {
  const std::vector<PlacedBlock> blocks = blocks_in(bytes_);
  for (std::size_t index = 0; blocks[index].offset < ends_[3]; ++index) {
    if (blocks[index].kind != BlockKind::directory) continue;
    const Salvaged result =
        salvaged(with_bit_flipped(with_bit_flipped(bytes_, blocks[index].offset), blocks[index].end));
    const bool is_base_of_later_saves = blocks[index].offset < ends_[0];
    EXPECT_TRUE(result.save == 4 && result.may_lack_tiles == is_base_of_later_saves) << result.report;
    EXPECT_TRUE(saved_in(at("new")) == saves_[4]);
  }
}

TEST_F(SavedWorld, ACompactedFileThatHasLostItsDirectoryKeepsItsPages) {
  ASSERT_TRUE(compact_world(engine_, at("world")));
  EXPECT_EQ(verified("world")->unused_bytes, 0);
  const std::string compacted = content_of(at("world"));
  const std::vector<PlacedBlock> blocks = blocks_in(compacted);
  EXPECT_TRUE(salvaged(compacted.substr(
                           0, std::ranges::find(blocks, BlockKind::directory, &PlacedBlock::kind)->offset))
                  .may_lack_tiles);
  EXPECT_TRUE(saved_in(at("new")) == saves_[4]);
}

TEST_F(SavedWorld, ABackupReplacesOnlyAStateThatLedToIt) {
  const auto save_in = [&](const std::string& name, int times) {
    for (; times > 0; --times) {
      WorldFile file = *WorldFile::open(at(name), Access::write);
      ASSERT_TRUE(file.write({times, 1}, Tile(255)) && file.flush() && file.write({times, 2}, Tile(255)) &&
                  file.flush());
    }
  };
  ASSERT_TRUE(backup_world(at("nightly"), at("world")) && backup_world(at("branch"), at("world")));
  save_in("branch", 1);
  save_in("world", 3);
  for (int round = 0; round < 2; ++round) {
    EXPECT_TRUE(fails_with(backup_world(at("branch"), at("world")), ErrorCode::io, "would be lost"));
    ASSERT_TRUE(compact_world(engine_, at("world")));
  }
  EXPECT_TRUE(backup_world(at("nightly"), at("world")));
  ASSERT_TRUE(
      salvage_world(at("mended"), folder_.put("damaged", with_bit_flipped(content_of(at("world")), 300))));
  EXPECT_TRUE(fails_with(backup_world(at("nightly"), at("mended")), ErrorCode::io, "would be lost"));
}

TEST_F(SavedWorld, ADamagedTileCanBeOverwrittenAndThenCompacted) {
  const PlacedBlock first_tile = blocks_in(bytes_)[1];
  folder_.put("world", with_bit_flipped(bytes_, first_tile.end - 1));
  const std::vector<LostTile> lost = salvage_world(at("new"), at("world"))->lost_tiles;
  ASSERT_EQ(lost.size(), 1);
  const TileCoord tile = lost[0].tile;
  const Rect square{tile.column * 16, tile.row * 16, 16, 16};

  WorldFile file = *WorldFile::open(at("world"), Access::write);
  World world = *World::from_source(options_, file, &file);
  EXPECT_TRUE(fails_with(world.load(square), ErrorCode::corrupt, "salvage"));
  EXPECT_TRUE(fails_with(file.compact(engine_), ErrorCode::corrupt, "salvage"));
  const scenes::Bitmap patch = scenes::noise(16);
  EXPECT_EQ(world.write(square.x + 1, square.y, patch.field()).code(), ErrorCode::corrupt);
  ASSERT_TRUE(world.write(square.x, square.y, patch.field()) && world.save() && file.compact(engine_));
  EXPECT_TRUE(verified("world"));
  EXPECT_EQ(WorldFile::open(at("world"))->read(tile)->encode(),
            Tile::from_samples(16, patch.samples)->encode());
}

TEST_F(SavedWorld, KeepsItsOwnerAndPermissionsWhenItIsRewrittenOrCopied) {
  const uid_t owner = geteuid() == 0 ? 4321 : geteuid();
  const gid_t group = geteuid() == 0 ? 8765 : getegid();
  constexpr mode_t mode = 0640;
  ASSERT_TRUE(chown(at("world").c_str(), owner, group) == 0 && chmod(at("world").c_str(), mode) == 0);
  const auto is_as_private = [&](const fs::path& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && status.st_uid == owner && status.st_gid == group &&
           (status.st_mode & 0777) == mode;
  };
  const Monitor watch{[&](const Progress&) { EXPECT_TRUE(is_as_private(partial_path(at("world")))); }};
  ASSERT_TRUE(compact_world(engine_, at("world"), {}, watch) && prune_world(engine_, at("world")));
  ASSERT_TRUE(backup_world(at("copy"), at("world")) && salvage_world(at("new"), at("world")));
  ASSERT_TRUE(write_file(at("new"), "any other output"));
  for (const char* name : {"world", "copy", "new"}) EXPECT_TRUE(is_as_private(at(name))) << name;
}

/// Release 0.1 made version-2.ihw, with a checkpoint and three saves, each of one tile. It has no notes or
/// spares.
class VersionTwo : public Worlds {
 protected:
  /// How many of the saves the file has the tiles of.
  int saves_in(const std::string& name) {
    WorldFile file = *WorldFile::open(at(name));
    int count = 0;
    while (count < 3 && file.read({21 + count, 1})->material(0, 0) == count + 1) ++count;
    return count;
  }

  const std::string bytes_ = content_of(source_path("tests/store/files/version-2.ihw"));
  const fs::path path_ = folder_.put("world", bytes_);
};

TEST_F(VersionTwo, OpensWholeAndItsSavesAreCountedOn) {
  EXPECT_EQ(WorldFile::open(path_)->format_version(), 2);
  EXPECT_EQ(verified("world")->tiles, 1100 * 4);
  WorldFile file = *WorldFile::open(path_, Access::write, banded());
  ASSERT_TRUE(file.write({50, 2}, Tile(255)) && file.flush());
  const std::vector<HeldSave> held = verified("world")->held_saves;
  ASSERT_EQ(held.size(), 5);
  for (std::uint32_t save = 0; save < 4; ++save) {
    EXPECT_EQ(held[save].number, save);
    ASSERT_TRUE(backup_world(at("copy"), path_, save));
    EXPECT_EQ(saves_in("copy"), save);
    EXPECT_EQ(verified("copy")->tiles, 1100 * 4);
  }
}

TEST_F(VersionTwo, IsSalvaged) {
  const std::size_t newest_directory = blocks_in(bytes_).back().offset;
  for (const auto& [damaged, save] : {std::pair(with_bit_flipped(bytes_, 20), 3),
                                      std::pair(with_bit_flipped(bytes_, newest_directory + 21), 2),
                                      std::pair(bytes_.substr(0, bytes_.size() - 1), 2)}) {
    fs::remove(at("new"));
    EXPECT_EQ(salvage_world(at("new"), folder_.put("damaged", damaged))->save, save);
    EXPECT_EQ(saves_in("new"), save);
    EXPECT_EQ(WorldFile::open(at("new"))->plan().world.shapes.outline, OutlineStyle::sharp);
  }
}

}  // namespace
}  // namespace isohull::test
