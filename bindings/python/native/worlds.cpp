#include "calls.generated.hpp"
#include "files.hpp"
#include "isohull/world_picture.hpp"
#include "joins.hpp"
#include "module.hpp"
#include "picture.hpp"
#include "shapes.hpp"
#include "shared_world.hpp"

namespace isohull::python {
namespace {

using NewWorld = std::unique_ptr<SharedWorld>;

NewWorld world_of_samples(nb::handle given_samples, nb::handle given_materials,
                          const std::optional<ColourArray>& colours, const Keywords& keywords) {
  const Samples samples(given_samples);
  const Samples materials(given_materials);
  const Options options = options_of(keywords);
  return std::make_unique<SharedWorld>(without_gil(
      [&] { return *World::from_field(samples.field(), options, materials.field(), colours_in(colours)); }));
}

/// The world, and the warnings about its file.
std::pair<NewWorld, std::vector<std::string>> world_of_picture(const PictureTuple& given,
                                                               nb::handle given_materials,
                                                               const Keywords& keywords) {
  Options options = options_of(keywords);
  Picture picture(given, options.level);
  picture.options.keeps_colours = true;
  const Samples materials(given_materials);
  Notes notes(Spelling::keywords);
  World world = Call::run(1, [&](Call& call) {
    const Image image = picture.read(call.cancellation());
    notes.add_image({.is_colourful = image.is_colourful()}, picture.options).add_warnings(image.warnings());
    const Image bytes = image.to_bytes(options.invert);
    options.level = bytes.level();
    return *World::from_field(bytes.field(), options, materials.field(), colours_of(image));
  });
  return {std::make_unique<SharedWorld>(std::move(world)), notes.lines()};
}

NewWorld world_of_generator(Rect bounds, const Generator* generator, const Keywords& keywords) {
  const WorldOptions options{bounds, options_of(keywords)};
  if (generator == nullptr) return std::make_unique<SharedWorld>(*World::blank(options));
  auto source = std::make_unique<GeneratedTiles>(options, interruptible(*generator));
  World world = *World::from_source(options, *source);
  return std::make_unique<SharedWorld>(std::move(world), std::move(source));
}

NewWorld world_of_file(WorldFile& file, bool is_writable) {
  auto source = std::make_unique<InterruptibleFile>(file);
  World world = without_gil(
      [&] { return *World::from_source(file.plan().world, *source, is_writable ? &file : nullptr); });
  return std::make_unique<SharedWorld>(std::move(world), std::move(source));
}

Record<"Changes"> commit_world(SharedWorld& self, std::size_t max_tiles) {
  Changes made = self.run([&](World& world, Call& call) {
    Commit commit = *world.start_commit(max_tiles);
    commit.run(call.engine(), call.cancellation()).throw_if_failed();
    Changes changes;
    world.finish_commit(commit, changes).throw_if_failed();
    return changes;
  });
  return record_of(std::move(made), self.options().shapes.emit);
}

using Plane = nb::ndarray<std::uint8_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

void read_world(SharedWorld& self, Rect area, const Plane& samples, const std::optional<Plane>& materials) {
  const auto values = [](const Plane& plane) { return std::span(plane.data(), plane.size()); };
  self.run([&](World& world, Call&) {
    world.read(area, values(samples), materials ? values(*materials) : std::span<std::uint8_t>())
        .throw_if_failed();
  });
}

void write_world(SharedWorld& self, int x, int y, nb::handle given_samples, nb::handle given_materials,
                 const std::optional<ColourArray>& colours) {
  const Samples samples(given_samples);
  const Samples materials(given_materials);
  self.run([&](World& world, Call&) {
    world.write(x, y, samples.field(), materials.field(), colours_in(colours)).throw_if_failed();
  });
}

std::optional<Point> find_room(SharedWorld& self, const std::vector<std::pair<PointArray, double>>& parts,
                               double reach) {
  std::vector<RoundedPolygon> body;
  body.reserve(parts.size());
  for (const auto& [points, radius] : parts) body.push_back({points_of(points), radius});
  return self.run([&](World& world, Call&) { return world.nearest_room(body, reach); });
}

/// Binds a method of `World` that needs no engine, and whose arguments Python cannot change meanwhile.
template <class... Arguments>
auto throwing(Status (World::*method)(Arguments...)) {
  return [method](SharedWorld& self, Arguments... arguments) {
    self.run([&](World& world, Call&) { (world.*method)(arguments...).throw_if_failed(); });
  };
}

/// Binds a method of `World` that fills an array with one layer of an area.
auto reading(Status (World::*method)(Rect, std::span<std::uint8_t>) const) {
  return [method](SharedWorld& self, Rect area, const Room& room) {
    self.run([&](World& world, Call&) {
      (world.*method)(area, {room.data(), room.size()}).throw_if_failed();
    });
  };
}

void bind_changing(nb::class_<SharedWorld>& type) {
  type.def("load", throwing(&World::load))
      .def("unload_except",
           [](SharedWorld& self, const std::vector<Rect>& areas) {
             self.run([&](World& world, Call&) { world.unload_except(areas).throw_if_failed(); });
           })
      .def(
          "attach",
          [](SharedWorld& self, WorldFile& file) {
            self.run([&](World& world, Call&) { world.attach(file, file).throw_if_failed(); });
          },
          nb::keep_alive<1, 2>())
      .def("save", throwing(&World::save))
      .def("edit",
           [](SharedWorld& self, const Edit& edit) {
             return record_of(self.run([&](World& world, Call&) { return *world.edit(edit); }));
           })
      .def("write", write_world, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none())
      .def("stamp",
           [](SharedWorld& self, const Debris& debris) {
             return record_of(self.run([&](World& world, Call&) { return *world.stamp(debris); }));
           })
      .def("cut_severed",
           [](SharedWorld& self, const Snapshot& before, const Anchors& anchors) {
             return self.run([&](World& world, Call& call) {
               return world.cut_severed(call.engine(), before, anchors)->debris;
             });
           })
      .def("cut_islands",
           [](SharedWorld& self, Rect area, const Anchors& anchors) {
             return self.run(
                 [&](World& world, Call& call) { return *world.cut_islands(call.engine(), area, anchors); });
           })
      .def("decode_debris",
           [](SharedWorld& self, const nb::bytes& bytes) {
             return self.run([data = span_of(bytes)](World& world, Call& call) {
               Debris piece = *Debris::decode(call.engine(), world.options(), data);
               world.track(piece);
               return piece;
             });
           })
      .def("debris",
           [](SharedWorld& self) {
             return self.run([](World& world, Call& call) { return *world.debris(call.engine()); });
           })
      .def("discard",
           [](SharedWorld& self, const Debris& debris) {
             return self.ask([&](World& world) { return world.discard(debris); });
           })
      .def("set_debris",
           [](SharedWorld& self, const std::vector<Debris>& debris) {
             self.ask([&](World& world) { world.set_debris(debris).throw_if_failed(); });
           })
      .def("commit", commit_world)
      .def("snapshot",
           [](SharedWorld& self) { return self.ask([](World& world) { return world.snapshot(); }); })
      .def("restore", throwing(&World::restore));
}

void bind_asking(nb::class_<SharedWorld>& type) {
  type.def("bounds", [](const SharedWorld& self) { return self.options().bounds; })
      .def("options", [](const SharedWorld& self) { return keywords_of(self.options().shapes); })
      .def("read", read_world, nb::arg(), nb::arg().noconvert(), nb::arg().none().noconvert())
      .def("read_colours", reading(&World::read_colours), nb::arg(), nb::arg().noconvert())
      .def("read_damage", reading(&World::read_damage), nb::arg(), nb::arg().noconvert())
      .def("has_colours",
           [](SharedWorld& self) { return self.ask([](World& world) { return world.has_colours(); }); })
      .def(
          "ground_at", [](SharedWorld & self, Point point) -> std::optional<Record<"Ground">> {
            const std::optional<Ground> ground =
                self.ask([&](World& world) { return world.ground_at(point); });
            if (!ground) return std::nullopt;
            return record("Ground", ground->solid, ground->material);
          })
      .def("nearest_empty",
           [](SharedWorld& self, Point point, double reach) {
             return self.run([&](World& world, Call&) { return world.nearest_empty(point, reach); });
           })
      .def("nearest_room", find_room)
      .def(
          "state_hash",
          [](SharedWorld& self, std::optional<Rect> area) -> std::optional<std::string> {
            const auto hash = self.run(
                [&](World& world, Call&) { return area ? world.state_hash(*area) : world.state_hash(); });
            return hash ? std::optional(hash_text(*hash)) : std::nullopt;
          },
          nb::arg().none())
      .def("is_committed",
           [](SharedWorld& self, Rect area) {
             return self.ask([&](World& world) { return world.is_committed(area); });
           })
      .def("shapes_in",
           [](SharedWorld& self, Rect area) {
             return record_of(self.run([&](World& world, Call&) { return world.shapes_in(area); }),
                              self.options().shapes.emit);
           })
      .def("geometry",
           [](SharedWorld& self) { return self.run([](World& world, Call&) { return world.geometry(); }); });
  bind_queries(type, [](SharedWorld& self, const auto& question) { return self.ask(question); });
}

nb::bytes encode_join_of(SharedWorld& self, nb::handle given, std::optional<Rect> area,
                         const std::vector<Debris>& debris, const nb::bytes& game_data) {
  const Original original(given, self.options());
  const JoinOptions options{original.source(), area, debris, span_of(game_data)};
  return bytes_of(self.run([&](World& world, Call&) { return *encode_join(world, options); }));
}

void bind_messages(nb::class_<SharedWorld>& type) {
  type.def_static("for_join",
                  [](const nb::bytes& join) {
                    return std::make_unique<SharedWorld>(*World::blank(*world_options_of(span_of(join))));
                  })
      .def("encode_join", encode_join_of, nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg())
      .def("apply_join",
           [](SharedWorld& self, const nb::bytes& join) {
             Joined joined = self.run([data = span_of(join)](World& world, Call& call) {
               return *apply_join(call.engine(), world, data);
             });
             return std::pair(std::move(joined.debris), bytes_of(joined.game_data));
           })
      .def("start_repair",
           [](SharedWorld& self, Rect area) {
             return bytes_of(self.run([&](World& world, Call&) { return *start_repair(world, area); }));
           })
      .def("answer_repair",
           [](SharedWorld& self, const nb::bytes& request) {
             return bytes_of(self.run(
                 [data = span_of(request)](World& world, Call&) { return *answer_repair(world, data); }));
           })
      .def("continue_repair", [](SharedWorld& self, const nb::bytes& answer) {
        return bytes_of(self.run(
            [data = span_of(answer)](World& world, Call&) { return continue_repair(world, data)->reply; }));
      });
}

}  // namespace

void bind_worlds(nb::module_& native) {
  const nb::class_<Snapshot> snapshot(
      native, "Snapshot",
      "A state that its world can return to. It costs memory only as tiles are edited afterwards.");
  nb::class_<SharedWorld> type(native, "World");
  type.def_static("of_samples", world_of_samples, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg())
      .def_static("of_picture", world_of_picture, nb::arg(), nb::arg().none(), nb::arg())
      .def_static("of_generator", world_of_generator, nb::arg(), nb::arg().none(), nb::arg())
      .def_static("of_file", world_of_file, nb::keep_alive<0, 1>())
      .def_rw("threads", &SharedWorld::threads);
  bind_changing(type);
  bind_asking(type);
  bind_messages(type);
}

}  // namespace isohull::python
