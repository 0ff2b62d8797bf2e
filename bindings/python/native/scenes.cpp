// Scenes. Each call takes its world's turn, so threads and forks treat a scene as a part of its world.
#include "isohull/scene.hpp"
#include "joins.hpp"
#include "module.hpp"
#include "python_backend.hpp"
#include "shapes.hpp"
#include "shared_world.hpp"

namespace isohull::python {
namespace {

class SharedScene {
 public:
  SharedScene(SharedWorld& world, std::shared_ptr<PythonBackend> physics, const SceneOptions& options)
      : world_(world), physics_(std::move(physics)) {
    world.run([&](World& ground, Call&) {
      scene_ = std::make_unique<BasicScene>(*BasicScene::create(physics_, ground, options));
    });
  }
  SharedScene(const SharedScene&) = delete;
  SharedScene& operator=(const SharedScene&) = delete;

  /// The collector may run this in the middle of a step, or on any thread, so it leaves the bodies alone.
  ~SharedScene() {
    physics_->detach();
    if (world_.was_lost_in_fork()) std::ignore = scene_.release();
  }

  const WorldOptions& world_options() const { return world_.options(); }

  /// `work(scene)` runs as a `Call` does.
  template <class Work>
  auto run(const Work& work) {
    return world_.run([&](World&, Call&) { return work(open()); });
  }

  /// The physics engine's callbacks may ask this in the middle of another call.
  std::optional<PieceId> piece_of(BodyHandle body) {
    if (world_.is_used_by_this_thread()) return scene_ ? scene_->piece_of(body) : std::nullopt;
    return world_.ask([&](World&) { return open().piece_of(body); });
  }

  void close() {
    world_.run([&](World&, Call&) {
      physics_->begin_closing();
      scene_.reset();
    });
  }

 private:
  BasicScene& open() const {
    if (!scene_) throw nb::value_error("the scene is closed");
    return *scene_;
  }

  SharedWorld& world_;
  std::shared_ptr<PythonBackend> physics_;
  std::unique_ptr<BasicScene> scene_;
};

/// A material's number, friction, restitution, density and strength.
using MaterialRow = std::tuple<std::uint8_t, float, float, float, int>;

TerrainOptions terrain_options_of(bool has_edges, bool has_polygons, bool is_y_up, Point origin,
                                  bool holds_bodies, const std::vector<MaterialRow>& materials) {
  TerrainOptions options{
      .lists = (has_edges ? Emit::chains : Emit{}) | (has_polygons ? Emit::polygons : Emit{}),
      .placement = {is_y_up ? YAxis::up : YAxis::down, origin},
      .holds_bodies = holds_bodies};
  for (const auto& [number, friction, restitution, density, strength] : materials) {
    options.materials[number] = {
        .friction = friction, .restitution = restitution, .density = density, .strength = strength};
  }
  return options;
}

std::unique_ptr<SharedScene> make_scene(SharedWorld& world, nb::handle backend, double units_per_meter,
                                        std::uint64_t world_id, const TerrainOptions& terrain,
                                        const Anchors& anchors, std::size_t max_pieces, bool settles,
                                        double settle_seconds, double follow_distance) {
  return std::make_unique<SharedScene>(world,
                                       std::make_shared<PythonBackend>(backend, units_per_meter, world_id),
                                       SceneOptions{.terrain = terrain,
                                                    .anchors = anchors,
                                                    .max_pieces = max_pieces,
                                                    .settles = settles,
                                                    .settle_seconds = settle_seconds,
                                                    .follow_distance = follow_distance});
}

using EventRow = std::tuple<int, PieceId, PieceId, Rect, std::optional<Debris>, BodyHandle>;

std::vector<EventRow> update_scene(SharedScene& self, double seconds) {
  std::vector<EventRow> rows;
  for (SceneEvent& event : self.run([&](BasicScene& scene) { return *scene.update(seconds); })) {
    rows.emplace_back(static_cast<int>(event.kind), event.piece, event.parent, event.area,
                      std::move(event.debris), event.body);
  }
  return rows;
}

nb::bytes encode_join_of_scene(SharedScene& self, nb::handle given, std::optional<Rect> area,
                               const nb::bytes& game_data) {
  const Original original(given, self.world_options());
  const JoinOptions options{.original = original.source(), .area = area, .game_data = span_of(game_data)};
  return bytes_of(self.run([&](BasicScene& scene) { return *encode_join(scene, options); }));
}

template <class... Arguments>
auto checking(Status (BasicScene::*method)(Arguments...)) {
  return [method](SharedScene& self, Arguments... arguments) {
    self.run([&](BasicScene& scene) { (scene.*method)(arguments...).throw_if_failed(); });
  };
}

template <class Answer, class... Arguments>
auto asking(Answer (BasicScene::*method)(Arguments...) const) {
  return [method](SharedScene& self, Arguments... arguments) {
    return self.run([&](BasicScene& scene) { return (scene.*method)(arguments...); });
  };
}

void bind_scene_pieces(nb::class_<SharedScene>& type) {
  type.def("pieces", asking(&BasicScene::pieces))
      .def("piece", asking(&BasicScene::piece))
      .def("body_of", asking(&BasicScene::body_of))
      .def("piece_of", &SharedScene::piece_of)
      .def("shatter", checking(&BasicScene::shatter))
      .def("slice", checking(&BasicScene::slice))
      .def("settle", checking(&BasicScene::settle))
      .def("remove", checking(&BasicScene::remove))
      .def("move",
           [](SharedScene& self, PieceId id, Point position, double angle, Point velocity, double spin) {
             self.run([&](BasicScene& scene) {
               scene.move(id, {position, angle}, {velocity, spin}).throw_if_failed();
             });
           });
}

void bind_scene_bodies(nb::class_<SharedScene>& type) {
  type.def("follow", checking(&BasicScene::follow))
      .def("unfollow", [](SharedScene& self,
                          BodyHandle body) { self.run([&](BasicScene& scene) { scene.unfollow(body); }); })
      .def("watch",
           [](SharedScene& self, const std::vector<Rect>& areas) {
             self.run([&](BasicScene& scene) { scene.watch(areas).throw_if_failed(); });
           })
      .def("steps_to_shorten",
           [](SharedScene& self, double seconds) {
             return self.run([&](BasicScene& scene) { return scene.terrain().steps_to_shorten(seconds); });
           })
      .def("is_held",
           [](SharedScene& self, BodyHandle body) {
             return self.run([&](BasicScene& scene) { return scene.terrain().is_held(body); });
           })
      .def("rescue", [](SharedScene& self, BodyHandle body, double reach) {
        return self.run([&](BasicScene& scene) { return scene.terrain().rescue(body, reach); });
      });
}

void bind_scene_keeping(nb::class_<SharedScene>& type) {
  type.def("save", checking(&BasicScene::save))
      .def("snapshot",
           [](SharedScene& self) { return self.run([](BasicScene& scene) { return scene.snapshot(); }); })
      .def("restore", checking(&BasicScene::restore))
      .def("roll_back", checking(&BasicScene::roll_back))
      .def("state_hash", [](SharedScene& self) { return hash_text(asking(&BasicScene::state_hash)(self)); })
      .def("encode_join", encode_join_of_scene, nb::arg().none(), nb::arg().none(), nb::arg())
      .def("apply_join", [](SharedScene& self, const nb::bytes& join) {
        return bytes_of(
            self.run([data = span_of(join)](BasicScene& scene) { return *apply_join(scene, data); }));
      });
}

}  // namespace

void bind_scenes(nb::module_& native) {
  nb::enum_<BodyKind>(native, "BodyKind", "What moves a body.")
      .value("DYNAMIC", BodyKind::dynamic, "Forces and contacts.")
      .value("KINEMATIC", BodyKind::kinematic, "The game alone.")
      .value("FIXED", BodyKind::fixed, "Nothing: it is static.");
  const nb::class_<SceneSnapshot> snapshot(
      native, "SceneSnapshot",
      "A moment that its scene can return to. It costs memory only as the scene changes afterwards.");
  nb::class_<TerrainOptions>(native, "TerrainOptions").def_static("of", terrain_options_of);
  nb::class_<SharedScene> type(native, "Scene");
  type.def_static("create", make_scene, nb::keep_alive<0, 1>())
      .def("close", &SharedScene::close)
      .def("edit",
           [](SharedScene& self, const Edit& edit) {
             return record_of(self.run([&](BasicScene& scene) { return *scene.edit(edit); }));
           })
      .def("update", update_scene);
  bind_scene_pieces(type);
  bind_scene_bodies(type);
  bind_scene_keeping(type);
}

}  // namespace isohull::python
