// World files while they are open, which Windows treats unlike other systems. The tests beside it run it:
//   open_files check   makes a world in the current folder, and checks it
//   open_files hold    is the writer of held.ihw until its standard input ends
#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <vector>

#include "isohull/world_file.hpp"

namespace {

using namespace isohull;
namespace fs = std::filesystem;

void check(bool holds, std::source_location place = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "the check on line %u failed\n", place.line());
  std::exit(1);
}

bool says(const Status& status, std::string_view words) {
  return !status && status.message().find(words) != std::string::npos;
}

std::vector<std::byte> note(unsigned char value) { return {std::byte{value}}; }

void save_note(WorldFile& file, unsigned char value) {
  file.set_game_data({0, 0}, note(value)).throw_if_failed();
  file.flush().throw_if_failed();
}

void check_open_files() {
  const fs::path path = u8"мир 🌋.ihw";
  Engine engine;
  {
    WorldFile writer = *WorldFile::create(path, {{0, 0, 512, 512}});
    save_note(writer, 1);
    check(says(WorldFile::open(path, Access::write).status(), "мир 🌋.ihw: another writer"));

    const WorldFile reader = *WorldFile::open(path);
    save_note(writer, 2);
    const std::uintmax_t size_before = fs::file_size(path);
    writer.compact(engine).throw_if_failed();
    check(fs::file_size(path) < size_before);
    check(*reader.game_data({0, 0}) == note(1));
    check(says(WorldFile::open(path, Access::write).status(), "another writer"));
    save_note(writer, 3);

    fs::rename(path, "moved.ihw");
    WorldFile::create(path, {{0, 0, 64, 64}}).status().throw_if_failed();
    check(says(writer.compact(engine), "moved or replaced"));
  }
  check(*WorldFile::open("moved.ihw", Access::write)->game_data({0, 0}) == note(3));
}

void hold() {
  const WorldFile writer = *WorldFile::open("held.ihw", Access::write);
  std::puts("holding");
  std::fflush(stdout);
  while (std::getchar() != EOF) continue;
}

}  // namespace

int main(int argc, char** argv) {
  check(argc == 2);
  if (std::string_view(argv[1]) == "hold") {
    hold();
  } else {
    check_open_files();
  }
}
