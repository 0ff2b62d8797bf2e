#include "capi/scene.hpp"

#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

IsohullStatus isohull_scene_encode_join(IsohullScene* scene, const IsohullJoinOptions* options,
                                        IsohullBytes** join) {
  return give_bytes(join, [&] { return require(encode_join(scene_of(scene), GivenJoin(options).options)); });
}

IsohullStatus isohull_scene_apply_join(IsohullScene* scene, const void* join, size_t length,
                                       uint64_t max_bytes, IsohullBytes** game_data) {
  return give_bytes(game_data, [&] {
    return require(apply_join(scene_of(scene), given_bytes(join, length, "join"), to_limits(max_bytes)));
  });
}

IsohullStatus isohull_world_open(const char* path, const IsohullGenerator* generator, IsohullWorld** world) {
  return create(world, [&] {
    return IsohullWorld{nullptr, require(open_world(to_path(path), own_generator(generator)))};
  });
}

IsohullStatus isohull_world_keep_in_file(IsohullWorld* world, const char* path) {
  return call([&] { require(keep_in_file(world_of(world), to_path(path))); });
}
