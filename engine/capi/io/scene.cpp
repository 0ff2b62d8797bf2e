#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

IsohullStatus isohull_world_open(const char* path, const IsohullGenerator* generator, IsohullWorld** world) {
  return create(world, [&] {
    return IsohullWorld{nullptr, require(open_world(to_path(path), own_generator(generator)))};
  });
}

IsohullStatus isohull_world_keep_in_file(IsohullWorld* world, const char* path) {
  return call([&] { require(keep_in_file(world_of(world), to_path(path))); });
}
