// Committing a world, and listing its shapes.
#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullCommit {
  Commit commit;
};

namespace {

void run_commit(Commit& commit, IsohullEngine* engine) {
  const EngineOrDefault chosen(engine);
  require(commit.run(chosen, chosen.cancellation()));
}

void finish(World& world, Commit& commit, IsohullShapes& changes) {
  require(world.finish_commit(commit, changes.changes));
  changes.take_changes(world.options().shapes);
}

}  // namespace

IsohullStatus isohull_world_commit(IsohullWorld* world, IsohullEngine* engine, size_t max_tiles,
                                   IsohullShapes* changes) {
  return call([&] {
    IsohullShapes& out = given(changes, "changes");
    Commit commit = require(world_of(world).start_commit(max_tiles));
    run_commit(commit, engine);
    finish(world->world, commit, out);
  });
}

IsohullStatus isohull_world_start_commit(IsohullWorld* world, size_t max_tiles, IsohullCommit** commit) {
  return create(commit, [&] { return IsohullCommit{require(world_of(world).start_commit(max_tiles))}; });
}

IsohullStatus isohull_commit_run(IsohullCommit* commit, IsohullEngine* engine) {
  return call([&] { run_commit(given(commit, "commit").commit, engine); });
}

IsohullStatus isohull_world_finish_commit(IsohullWorld* world, IsohullCommit* commit,
                                          IsohullShapes* changes) {
  return call([&] { finish(world_of(world), given(commit, "commit").commit, given(changes, "changes")); });
}

void isohull_commit_destroy(IsohullCommit* commit) { delete commit; }

IsohullStatus isohull_world_shapes_version(const IsohullWorld* world, uint64_t* version) {
  return call([&] { given(version, "version") = world_of(world).shapes_version(); });
}

IsohullStatus isohull_world_is_committed(const IsohullWorld* world, const IsohullRect* area,
                                         int32_t* answer) {
  return call(
      [&] { given(answer, "answer") = from_bool(world_of(world).is_committed(given_rect(area, "area"))); });
}

IsohullStatus isohull_world_shapes_in(const IsohullWorld* world, const IsohullRect* area,
                                      IsohullShapes* shapes) {
  return call([&] {
    given(shapes, "shapes").changes = world_of(world).shapes_in(given_rect(area, "area"));
    shapes->take_changes(world->world.options().shapes);
  });
}

IsohullStatus isohull_world_geometry(const IsohullWorld* world, IsohullShapes* shapes) {
  return call([&] {
    given(shapes, "shapes").geometry = world_of(world).geometry();
    shapes->take_geometry();
  });
}
