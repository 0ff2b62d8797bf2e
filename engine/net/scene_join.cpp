// A late join to a scene is an ordinary one, whose game data starts with the number of the scene's next
// piece.
#include "isohull/net.hpp"
#include "physics/scene_state.hpp"
#include "tiles/message.hpp"

namespace isohull {

using namespace detail;

namespace {

constexpr wire::MessageKind scene_join_data{'S', "the game data of a scene's join"};

}  // namespace

Result<std::vector<std::byte>> encode_join(BasicScene& scene, JoinOptions options) {
  return guarded([&] {
    SceneState& state = SceneState::of(scene);
    state.admit_arrivals();
    std::string data;
    wire::put_varint(data, state.next_id);
    data += wire::as_text(options.game_data);
    const std::vector<std::byte> sealed = wire::seal(scene_join_data, data);
    const std::vector<Debris> pieces = scene.pieces();
    options.game_data = sealed;
    options.debris = pieces;
    return require(encode_join(scene.world(), options));
  });
}

Result<std::vector<std::byte>> apply_join(BasicScene& scene, std::span<const std::byte> join,
                                          const MessageLimits& limits) {
  return guarded([&] {
    SceneState& state = SceneState::of(scene);
    const Snapshot before = scene.world().snapshot();
    Joined joined = require(apply_join(state.engine(), scene.world(), join, limits));
    std::vector<std::byte> game_data;
    const Status status = guarded([&] {
      wire::Reader reader = wire::unseal(scene_join_data, joined.game_data);
      const PieceId next_id = reader.varint(piece_id_limit);
      reader.expect(next_id > 0);
      game_data = wire::copy_of_bytes(reader.take(reader.left()));
      state.next_id = next_id;
    });
    if (!status) {
      require(scene.world().restore(before));
      fail(ErrorCode::invalid_argument, "the join was not encoded from a scene; apply it to a world");
    }
    const Status of_loading = load_only(scene.world(), state.regions.active);
    state.replace_pieces(std::move(joined.debris));
    require(of_loading);
    return game_data;
  });
}

}  // namespace isohull
