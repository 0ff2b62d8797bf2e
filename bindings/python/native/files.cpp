// Generators and world files. The library cleans up as any exception passes, so those of Python's callbacks
// simply do.
#include "files.hpp"

#include "convert.hpp"
#include "module.hpp"

namespace isohull::python {
namespace {

using Path = std::filesystem::path;

/// `fill(area)` gives the bytes of the samples, and those of the materials or none. It is only borrowed,
/// because Python's collector cannot see a reference from C++. The Python objects that use the generator keep
/// it alive.
Generator python_generator(std::string name, nb::handle fill) {
  return {std::move(name),
          [fill](Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) {
            const WithGil gil;
            const auto planes =
                nb::cast<std::pair<nb::bytes, nb::bytes>>(call_python(fill, nb::make_tuple(area)));
            const auto copy = [](const nb::bytes& plane, std::span<std::uint8_t> out) {
              std::copy_n(static_cast<const std::uint8_t*>(plane.data()), std::min(plane.size(), out.size()),
                          out.begin());
            };
            copy(planes.first, samples);
            copy(planes.second, materials);
            return Status();
          }};
}

Generator built_in_generator(std::uint64_t seed, const std::string& preset, int height,
                             const std::vector<std::optional<int>>& changes) {
  constexpr std::array members{
      &NoiseOptions::surface,   &NoiseOptions::hill_height, &NoiseOptions::hill_size,  &NoiseOptions::caves,
      &NoiseOptions::cave_size, &NoiseOptions::islands,     &NoiseOptions::island_size};
  NoiseOptions options = *noise_preset(preset, height);
  options.seed = seed;
  for (std::size_t index = 0; index < members.size(); ++index)
    options.*members[index] = changes.at(index).value_or(options.*members[index]);
  return *noise_generator(options);
}

/// The id of each material of its recipe, by name.
std::vector<std::pair<std::string, int>> materials_of_generator(const Generator& generator) {
  std::vector<std::pair<std::string, int>> ids;
  if (!generator.recipe) return ids;
  for (const NamedMaterial& material : generator.recipe->materials())
    ids.emplace_back(material.name, material.id);
  return ids;
}

/// It runs without the GIL, so its default must not count a reference to None, as `nb::none()` would.
Monitor monitor_of(const Call& call, nb::handle progress = Py_None) {
  Monitor monitor{.cancellation = call.cancellation()};
  if (progress.is_none()) return monitor;
  monitor.on_progress = [progress](const Progress& now) {
    const WithGil gil;
    call_python(progress, nb::make_tuple(now.done, now.total));
  };
  return monitor;
}

void generate(const Path& path, Rect bounds, const Generator& generator, std::optional<Rect> region,
              std::pair<int, int> shard, nb::handle progress, const Keywords& keywords, int threads) {
  const WorldPlan plan{{bounds, options_of(keywords)}, region, {shard.first, shard.second}};
  Call::run(threads, [&](Call& call) {
    generate_world(call.engine(), path, plan, interruptible(generator), monitor_of(call, progress))
        .throw_if_failed();
  });
}

void merge(const Path& path, const std::vector<Path>& shards, nb::handle progress, int threads) {
  Call::run(threads, [&](Call& call) {
    merge_worlds(call.engine(), path, shards, monitor_of(call, progress)).throw_if_failed();
  });
}

Generator or_none(const Generator* generator) {
  return generator != nullptr ? interruptible(*generator) : Generator();
}

std::vector<TileCoord> change_file_generator(const Path& path, const Generator* old_generator,
                                             const Generator& new_generator, nb::handle progress,
                                             int threads) {
  return Call::run(threads, [&](Call& call) {
    std::vector<TileCoord> blended;
    change_generator(call.engine(), path, or_none(old_generator), interruptible(new_generator),
                     monitor_of(call, progress), &blended)
        .throw_if_failed();
    return blended;
  });
}

void prune(const Path& path, const Generator* generator, nb::handle progress, int threads) {
  Call::run(threads, [&](Call& call) {
    prune_world(call.engine(), path, or_none(generator), monitor_of(call, progress)).throw_if_failed();
  });
}

void back_up(const Path& path, const Path& world, std::optional<std::uint32_t> save, nb::handle progress) {
  Call::run(
      1, [&](Call& call) { backup_world(path, world, save, monitor_of(call, progress)).throw_if_failed(); });
}

Record<"Salvaged"> salvage(const Path& path, const Path& damaged, nb::handle progress) {
  const Salvaged got =
      Call::run(1, [&](Call& call) { return *salvage_world(path, damaged, monitor_of(call, progress)); });
  nb::dict lost_tiles;
  for (const LostTile& lost : got.lost_tiles) lost_tiles[nb::cast(lost.tile)] = lost.save;
  return record("Salvaged", got.save, got.lost_saves, lost_tiles, got.may_lack_tiles, got.damaged_bytes,
                got.report);
}

WorldFile open_world_file(const Path& path, bool is_writable, const Generator* generator) {
  return without_gil(
      [&] { return *WorldFile::open(path, is_writable ? Access::write : Access::read, or_none(generator)); });
}

WorldFile create_world_file(const Path& path, Rect bounds, const Keywords& keywords,
                            const Generator* generator) {
  const WorldOptions options{bounds, options_of(keywords)};
  return without_gil([&] { return *WorldFile::create(path, options, or_none(generator)); });
}

BytesView read_from_file(const WorldFile& file, Rect area, int step) {
  const auto [image, owner] =
      hand_over(Call::run(1, [&](Call& call) { return *file.image(area, step, monitor_of(call)); }));
  return view_of(image->field(), owner);
}

Record<"WorldSummary"> verify_file(const WorldFile& file, int threads) {
  const WorldSummary found =
      Call::run(threads, [&](Call& call) { return *file.verify(call.engine(), monitor_of(call)); });
  nb::list held_saves;
  for (const HeldSave& save : found.held_saves)
    held_saves.append(
        record("HeldSave", save.number, save.time > 0 ? std::optional(save.time) : std::nullopt, save.bytes));
  nb::dict materials;
  for (std::size_t material = 0; material < found.solid_samples.size(); ++material) {
    if (found.solid_samples[material] > 0) materials[nb::int_(material)] = found.solid_samples[material];
  }
  return record("WorldSummary", hash_text(found.hash), found.tiles, found.stale_tiles, found.skipped_tiles,
                found.polygons, found.chains, found.vertices, found.bytes, found.unused_bytes, found.saves,
                found.debris, hash_text(found.state_hash), held_saves, materials);
}

void bind_open_file(nb::module_& native) {
  nb::class_<WorldFile>(native, "WorldFile")
      .def_static("open", open_world_file, nb::arg(), nb::arg(), nb::arg().none())
      .def_static("create", create_world_file, nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def("close", &WorldFile::close)
      .def("bounds", [](const WorldFile& self) { return self.plan().world.bounds; })
      .def("options", [](const WorldFile& self) { return keywords_of(self.plan().world.shapes); })
      .def("generator_name", [](const WorldFile& self) { return std::string(self.generator_name()); })
      .def("shapes",
           [](const WorldFile& self, Rect area) {
             return Call::run(
                 1, [&](Call& call) { return *self.shapes(call.engine(), area, monitor_of(call)); });
           })
      .def("read", read_from_file)
      .def("verify", verify_file)
      .def("flush", [](WorldFile& self) { without_gil([&] { self.flush().throw_if_failed(); }); })
      .def("compact",
           [](WorldFile& self, int threads) {
             Call::run(threads,
                       [&](Call& call) { self.compact(call.engine(), monitor_of(call)).throw_if_failed(); });
           })
      .def("game_data",
           [](const WorldFile& self, TileCoord tile) {
             return bytes_of(without_gil([&] { return *self.game_data(tile); }));
           })
      .def("set_game_data",
           [](WorldFile& self, TileCoord tile, const nb::bytes& bytes) {
             without_gil([&, data = span_of(bytes)] { self.set_game_data(tile, data).throw_if_failed(); });
           })
      .def("debris",
           [](const WorldFile& self) {
             return Call::run(1, [&](Call& call) { return *self.debris(call.engine()); });
           })
      .def("set_debris", [](WorldFile& self, const std::vector<Debris>& debris) {
        without_gil([&] { self.set_debris(debris).throw_if_failed(); });
      });
}

}  // namespace

Result<Tile> InterruptibleFile::read(TileCoord tile) {
  if (Status status = Call::check_interruption(); !status) return status;
  return file_.read(tile);
}

Generator interruptible(const Generator& generator) {
  return {
      generator.name,
      [fill = generator.fill](Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) {
        const Status status = Call::check_interruption();
        return status ? fill(area, samples, materials) : status;
      },
      generator.recipe};
}

void bind_files(nb::module_& native) {
  nb::class_<Generator>(native, "Generator")
      .def_static("of_function", python_generator)
      .def_static("noise", built_in_generator)
      .def_static("of_recipe_file",
                  [](const Path& path, std::uint64_t seed) {
                    return without_gil([&] { return *recipe_generator(*read_recipe(path), seed); });
                  })
      .def_static("of_recipe_json",
                  [](const std::string& json, std::uint64_t seed) {
                    return without_gil([&] { return *recipe_generator(*parse_recipe(json), seed); });
                  })
      .def("materials", materials_of_generator)
      .def_ro("name", &Generator::name);
  bind_open_file(native);
  native.def("generate_world", generate, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg().none(), nb::arg(), nb::arg());
  native.def("merge_worlds", merge, nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
  native.def("change_generator", change_file_generator, nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg().none(), nb::arg());
  native.def("prune_world", prune, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  native.def("backup_world", back_up, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none());
  native.def("salvage_world", salvage, nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace isohull::python
