// World files in processes that fork, and the life of a server that is killed, backed up and damaged.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "store/contents.hpp"
#include "support/capped.hpp"

namespace isohull::test {
namespace {

/// Carries numbers from one process to another.
class Pipe {
 public:
  Pipe() { EXPECT_EQ(pipe(ends_.data()), 0); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends_) close(end);
  }

  void send(std::uint64_t number = 0) { EXPECT_EQ(write(ends_[1], &number, sizeof(number)), 8); }
  /// From now on, `receive` gives nothing once all other senders have ended.
  void stop_sending() { close(std::exchange(ends_[1], -1)); }
  std::optional<std::uint64_t> receive() {
    std::uint64_t number = 0;
    return read(ends_[0], &number, sizeof(number)) == 8 ? std::optional(number) : std::nullopt;
  }

 private:
  std::array<int, 2> ends_{};
};

/// A child that hangs is ended by an alarm, and so fails.
pid_t start_child(const std::function<void()>& work) {
  constexpr unsigned seconds_of_a_hang = 120;
  static_cast<void>(std::fflush(nullptr));
  const pid_t child = fork();
  if (child != 0) return child;
  alarm(seconds_of_a_hang);
  try {
    work();
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
  static_cast<void>(std::fflush(nullptr));
  std::_Exit(testing::Test::HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
}

bool ends_well(pid_t child) {
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

class Forks : public Worlds {
 protected:
  const WorldOptions options_{{0, 128, 256, 192}, {.tile = 32}};
  const Tile rough_ = *Tile::from_samples(32, scenes::noise(32).samples);
  WorldFile file_ = *WorldFile::create(at("world"), options_, landscape());
};

TEST_F(Forks, AChildCannotWriteAndItsExitCutsNothingOff) {
  World world = *World::from_source(options_, file_, &file_);
  ASSERT_TRUE(file_.write({1, 5}, rough_));
  EXPECT_TRUE(ends_well(start_child([&] {
    EXPECT_EQ(file_.read({1, 5})->encode(), rough_.encode());
    ASSERT_TRUE(world.edit(scenes::crater({50, 250}, 20)));
    Engine engine({.threads = 1});
    for (const Status& status :
         {world.save(), file_.flush(), file_.write({0, 4}, Tile(1)), file_.set_debris({}),
          file_.set_game_data({0, 4}, {}), file_.compact(engine)})
      EXPECT_TRUE(fails_with(status, ErrorCode::io, "fork"));
    file_.close();
    EXPECT_TRUE(
        fails_with(WorldFile::open(at("world"), Access::write).status(), ErrorCode::io, "another writer"));
  })));
  ASSERT_TRUE(file_.flush());
  EXPECT_EQ(WorldFile::open(at("world"))->read({1, 5})->encode(), rough_.encode());
}

TEST_F(Forks, AChildKeepsNoLockAndNeverReadsAnotherTileForOneThatWasDiscarded) {
  ASSERT_TRUE(file_.write({1, 5}, rough_));
  Pipe go;
  const pid_t child = start_child([&] {
    go.receive();
    EXPECT_TRUE(fails_with(file_.read({1, 5}).status(), ErrorCode::io, "discarded"));
  });
  file_.close();
  Result<WorldFile> again = WorldFile::open(at("world"), Access::write);
  EXPECT_TRUE(again && again->write({2, 6}, *Tile::from_samples(32, scenes::noise(32, 9).samples)) &&
              again->flush());
  go.send();
  EXPECT_TRUE(ends_well(child));
}

TEST_F(Forks, AChildStillReadsAnUnsavedTileAfterItsParentHasCompacted) {
  ASSERT_TRUE(file_.write({1, 5}, rough_));
  Pipe go;
  const pid_t child = start_child([&] {
    go.receive();
    EXPECT_EQ(file_.read({1, 5})->encode(), rough_.encode());
  });
  Engine engine({.threads = 1});
  EXPECT_TRUE(file_.compact(engine) && file_.flush());
  go.send();
  EXPECT_TRUE(ends_well(child));
}

TEST_F(Forks, AForkWhileOtherThreadsReadSaveAndCompactHangsNoChild) {
#ifdef ISOHULL_TEST_SANITIZED
  GTEST_SKIP()
      << "The sanitizers' own allocator hangs a child that is forked while another thread allocates.";
#endif
  ASSERT_TRUE(file_.write({1, 5}, rough_) && file_.flush());
  std::atomic<bool> is_done = false;
  std::thread reader([&] {
    while (!is_done) EXPECT_TRUE(file_.read({1, 5}));
  });
  std::thread writer([&] {
    Engine engine({.threads = 1});
    while (!is_done) EXPECT_TRUE(file_.write({2, 5}, rough_) && file_.flush() && file_.compact(engine));
  });
  for (int round = 0; round < 40; ++round) {
    EXPECT_TRUE(ends_well(start_child([&] {
      EXPECT_EQ(file_.read({1, 5})->encode(), rough_.encode());
      EXPECT_EQ(file_.flush().code(), ErrorCode::io);
    })));
  }
  is_done = true;
  reader.join();
  writer.join();
}

/// On SMB, a lock keeps readers out of the bytes that it covers, and flock covers all.
TEST_F(Forks, TheWritersLockCoversNoContent) {
  const int descriptor = open(at("world").c_str(), O_RDONLY);
  struct flock content {};
  content.l_type = F_RDLCK;
  content.l_len = off_t{1} << 50;
  EXPECT_TRUE(flock(descriptor, LOCK_SH | LOCK_NB) == 0 && fcntl(descriptor, F_SETLK, &content) == 0);
  close(descriptor);
  EXPECT_TRUE(
      fails_with(WorldFile::open(at("world"), Access::write).status(), ErrorCode::io, "another writer"));
}

TEST_F(Forks, ASaveToAFileThatWasReplacedIsNotAcknowledged) {
  fs::rename(folder_.put("other", "restored"), at("world"));
  ASSERT_TRUE(file_.write({1, 5}, rough_));
  EXPECT_TRUE(fails_with(file_.flush(), ErrorCode::io, "removed or replaced"));
}

std::uint64_t digest_of(const Content& content) {
  std::uint64_t digest = detail::digest(0, std::as_bytes(std::span(content.values)));
  for (const auto& piece : content.debris) digest = detail::digest(digest, std::as_bytes(std::span(piece)));
  return digest;
}

/// Plays until it is killed. It keeps its own list of debris, and never tells the world what to save.
class GameServer {
 public:
  GameServer(const fs::path& path, std::uint64_t seed)
      : file_(*WorldFile::open(path, Access::write)),
        world_(*World::from_source(file_.plan().world, file_, &file_)),
        pieces_(*file_.debris(engine_)),
        random_(seed) {}

  /// It sends the digest of each state before it saves it, and 0 once that save is acknowledged.
  void play(Pipe& reports) {
    while (!testing::Test::HasFailure()) {
      for (int step = 0; step < 3; ++step) change_something();
      const Content content = content_of(world_, pieces_);
      reports.send(digest_of(content));
      world_.unload_except(std::vector{Rect{0, 128, 40, 40}}).throw_if_failed();
      world_.save().throw_if_failed();
      reports.send(0);
      if (random_.between(0, 9) == 0) file_.compact(engine_).throw_if_failed();
      if (reader_ != 0 && !ends_well(reader_)) return;
      reader_ = start_child([&] {
        reports.stop_sending();
        for (int round = 0; round < 2; ++round) EXPECT_TRUE(content_of(file_) == content);
      });
    }
  }

 private:
  Point somewhere() { return {30 + 196 * random_.fraction(), 160 + 120 * random_.fraction()}; }

  void change_something() {
    world_.load(world_.options().bounds).throw_if_failed();
    const int choice = pieces_.empty() ? 0 : random_.between(0, 5);
    if (choice <= 1) {
      pieces_.push_back(thrown_lump(engine_, world_, somewhere(), random_.next()));
      pieces_.back().report_place();
      return;
    }
    std::swap(pieces_[random_.next() % pieces_.size()], pieces_.back());
    const Debris piece = pieces_.back();
    pieces_.pop_back();
    if (choice == 2) world_.stamp(piece).status().throw_if_failed();
    if (choice == 3) world_.discard(piece);
    if (choice < 4) return;
    const Breakage broken = *piece.carve(engine_, scenes::crater(piece.pose.position, 6));
    pieces_.insert(pieces_.end(), broken.parts.begin(), broken.parts.end());
  }

  Engine engine_{{.threads = 1}};
  WorldFile file_;
  World world_;
  std::vector<Debris> pieces_;
  scenes::Random random_;
  pid_t reader_ = 0;
};

class ServerLife : public Forks {
 protected:
  /// Takes in reports until the server has acknowledged that many more saves, or has ended.
  void follow(Pipe& reports, int saves) {
    while (saves > 0) {
      const std::optional<std::uint64_t> report = reports.receive();
      if (!report) return;
      if (*report != 0) {
        states_.push_back(*report);
      } else {
        acknowledged_ = states_.size() - 1;
        --saves;
      }
    }
  }

  bool has_all_up_to(std::size_t acknowledged, const std::string& name) {
    return std::ranges::count(std::span(states_).subspan(acknowledged), digest_of(saved_in(at(name)))) > 0;
  }

  void run_back_up_and_kill(std::uint64_t seed) {
    Pipe reports;
    const pid_t server = start_child([&] { GameServer(at("world"), seed).play(reports); });
    reports.stop_sending();
    follow(reports, random_.between(1, 4));
    const std::size_t before_backup = acknowledged_;
    EXPECT_TRUE(backup_world(at("backup"), at("world")));
    follow(reports, 1);
    std::this_thread::sleep_for(std::chrono::microseconds(random_.between(0, 8000)));
    kill(server, SIGKILL);
    int status = 0;
    ASSERT_TRUE(waitpid(server, &status, 0) == server && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    follow(reports, INT32_MAX);
    EXPECT_TRUE(verified("backup") && has_all_up_to(before_backup, "backup"));
    ASSERT_TRUE(verified("world") && has_all_up_to(acknowledged_, "world"));
  }

  /// A flipped bit outside the tiles, or a missing last byte.
  void damage_and_salvage() {
    const Content before = saved_in(at("world"));
    const std::string bytes = content_of(at("world")).substr(0, verified("world")->bytes);
    std::vector<std::string> damages{bytes.substr(0, bytes.size() - 1), with_bit_flipped(bytes, 20)};
    for (const PlacedBlock& block : blocks_in(bytes)) {
      if (block.kind != detail::store::BlockKind::tile)
        damages.push_back(with_bit_flipped(bytes, block.end - 2));
    }
    folder_.put("damaged", damages[random_.next() % (random_.between(0, 1) == 0 ? 2 : damages.size())]);
    for (const char* name : {"world", "backup"}) fs::remove(at(name));
    ASSERT_FALSE(verified("damaged"));
    ASSERT_TRUE(salvage_world(at("world"), at("damaged")));
    ASSERT_TRUE(saved_in(at("world")) == before);
  }

  scenes::Random random_{22};
  std::vector<std::uint64_t> states_;
  std::size_t acknowledged_ = 0;
};

TEST_F(ServerLife, LosesNoAcknowledgedEditOrPiece) {
  file_.close();
  for (std::uint64_t life = 0; life < 12 && !HasFailure(); ++life) {
    run_back_up_and_kill(life);
    if (!HasFailure()) damage_and_salvage();
  }
  EXPECT_GE(verified("world")->saves, 24);
  EXPECT_GT(verified("world")->debris, 0);
}

}  // namespace
}  // namespace isohull::test
