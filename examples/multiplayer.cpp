// A server and two players share a destructible map. The vectors of bytes are what a game would send.
#include <cstdio>
#include <isohull/io.hpp>
#include <isohull/net.hpp>

namespace {

using Message = std::vector<std::byte>;

void compare(const char* name, const isohull::World& player, const isohull::World& server) {
  std::printf("%s %s\n", name, player.state_hash() == server.state_hash() ? "agrees" : "differs");
}

}  // namespace

int main() try {
  const isohull::Image map = isohull::read_image("assets/island.png")->to_bytes();
  isohull::World server = *isohull::World::from_field(map.field());
  isohull::World player = *isohull::World::from_field(map.field());

  // An edit travels as a few bytes, and does the same on every machine.
  const isohull::Edit blast = isohull::Edit::carve(isohull::Brush::circle({600, 170}, 30));
  server.edit(blast).status().throw_if_failed();
  const Message edit = *blast.encode();
  player.edit(*isohull::Edit::decode(edit)).status().throw_if_failed();
  std::printf("The edit takes %zu bytes\n", edit.size());
  compare("The first player", player, server);

  // A late joiner who has the map needs only what has changed.
  isohull::World joiner = *isohull::World::from_field(map.field());
  compare("Before joining, the second player", joiner, server);
  isohull::MapTiles original(server.options(), map.field());
  const Message join = *isohull::encode_join(server, {.original = &original});
  isohull::Engine engine;
  isohull::apply_join(engine, joiner, join).status().throw_if_failed();
  std::printf("The join takes %zu bytes\n", join.size());
  compare("After joining, the second player", joiner, server);

  // A player whose ground has gone wrong asks the server until it is right again.
  player.edit(isohull::Edit::carve(isohull::Brush::circle({40, 400}, 3))).status().throw_if_failed();
  compare("After a stray edit, the first player", player, server);
  Message request = *isohull::start_repair(player, player.options().bounds);
  while (!request.empty()) {
    const Message answer = *isohull::answer_repair(server, request);
    request = isohull::continue_repair(player, answer)->reply;
  }
  compare("After the repair, the first player", player, server);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
