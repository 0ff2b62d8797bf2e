// Generators and world files. The library cleans up as any exception passes, so those of Python's callbacks
// simply do.
#include "files.hpp"

#include "convert.hpp"
#include "module.hpp"

namespace isohull::python {
namespace {

using Path = std::filesystem::path;

/// A Python function that threads without the GIL may copy and destroy.
std::shared_ptr<nb::callable> shared_function(const nb::callable& function) {
  return {new nb::callable(function), [](nb::callable* unused) {
            const WithGil gil;
            delete unused;
          }};
}

/// `fill(area)` gives the bytes of the samples, and those of the materials or none.
Generator python_generator(std::string name, const nb::callable& fill) {
  return {std::move(name), [function = shared_function(fill)](Rect area, std::span<std::uint8_t> samples,
                                                              std::span<std::uint8_t> materials) {
            const WithGil gil;
            const auto planes = nb::cast<std::pair<nb::bytes, nb::bytes>>((*function)(area));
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

Monitor monitor_of(const Call& call, nb::handle progress = nb::none()) {
  Monitor monitor{.cancellation = call.cancellation()};
  if (progress.is_none()) return monitor;
  monitor.on_progress = [progress](const Progress& now) {
    const WithGil gil;
    progress(now.done, now.total);
  };
  return monitor;
}

void generate(const Path& path, Rect bounds, const Generator& generator, std::optional<Rect> region,
              std::pair<int, int> shard, nb::handle progress, const nb::dict& keywords, int threads) {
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

std::unique_ptr<OpenFile> open_world_file(const Path& path, bool is_writable, const Generator* generator) {
  return std::make_unique<OpenFile>(without_gil([&] {
    return *WorldFile::open(path, is_writable ? Access::write : Access::read,
                            generator != nullptr ? *generator : Generator());
  }));
}

std::unique_ptr<OpenFile> create_world_file(const Path& path, Rect bounds, const nb::dict& keywords,
                                            const Generator* generator) {
  const WorldOptions options{bounds, options_of(keywords)};
  return std::make_unique<OpenFile>(without_gil(
      [&] { return *WorldFile::create(path, options, generator != nullptr ? *generator : Generator()); }));
}

nb::object read_from_file(const OpenFile& file, Rect area, int step) {
  const auto [image, owner] =
      hand_over(Call::run(1, [&](Call& call) { return *file.get()->image(area, step, monitor_of(call)); }));
  return view_of(image->field(), owner);
}

nb::object verify_file(const OpenFile& file, int threads) {
  const WorldSummary found =
      Call::run(threads, [&](Call& call) { return *file.get()->verify(call.engine(), monitor_of(call)); });
  return record("WorldSummary", hash_text(found.hash), found.tiles, found.stale_tiles, found.skipped_tiles,
                found.polygons, found.chains, found.vertices, found.bytes, found.unused_bytes, found.saves,
                found.debris);
}

void bind_open_file(nb::module_& native) {
  nb::class_<OpenFile>(native, "WorldFile")
      .def_static("open", open_world_file, nb::arg(), nb::arg(), nb::arg().none())
      .def_static("create", create_world_file, nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def("close", &OpenFile::close)
      .def("bounds", [](const OpenFile& self) { return self.get()->plan().world.bounds; })
      .def("options", [](const OpenFile& self) { return keywords_of(self.get()->plan().world.shapes); })
      .def("generator_name", [](const OpenFile& self) { return std::string(self.get()->generator_name()); })
      .def("shapes",
           [](const OpenFile& self, Rect area) {
             return Call::run(
                 1, [&](Call& call) { return *self.get()->shapes(call.engine(), area, monitor_of(call)); });
           })
      .def("read", read_from_file)
      .def("verify", verify_file)
      .def("flush", [](OpenFile& self) { without_gil([&] { self.flush().throw_if_failed(); }); })
      .def("compact",
           [](const OpenFile& self, int threads) {
             Call::run(threads, [&](Call& call) {
               self.get()->compact(call.engine(), monitor_of(call)).throw_if_failed();
             });
           })
      .def("game_data",
           [](const OpenFile& self, TileCoord tile) {
             return bytes_of(without_gil([&] { return *self.get()->game_data(tile); }));
           })
      .def("set_game_data",
           [](const OpenFile& self, TileCoord tile, const nb::bytes& bytes) {
             without_gil(
                 [&, data = span_of(bytes)] { self.get()->set_game_data(tile, data).throw_if_failed(); });
           })
      .def("debris",
           [](const OpenFile& self) {
             return Call::run(1, [&](Call& call) { return *self.get()->debris(call.engine()); });
           })
      .def("set_debris", [](const OpenFile& self, const std::vector<Debris>& debris) {
        without_gil([&] { self.get()->set_debris(debris).throw_if_failed(); });
      });
}

}  // namespace

std::shared_ptr<WorldFile> OpenFile::get() const {
  const std::lock_guard lock(mutex_);
  if (!file_) throw StatusError({ErrorCode::invalid_argument, "the world file is closed"});
  return file_;
}

void OpenFile::close() {
  std::shared_ptr<WorldFile> closing;
  const std::lock_guard lock(mutex_);
  closing.swap(file_);
}

Result<Tile> OpenFile::read(TileCoord tile) {
  if (Status status = Call::check_interruption(); !status) return status;
  return get()->read(tile);
}

Generator interruptible(const Generator& generator) {
  return {generator.name, [fill = generator.fill](Rect area, std::span<std::uint8_t> samples,
                                                  std::span<std::uint8_t> materials) {
            const Status status = Call::check_interruption();
            return status ? fill(area, samples, materials) : status;
          }};
}

void bind_files(nb::module_& native) {
  nb::class_<Generator>(native, "Generator")
      .def_static("of_function", python_generator)
      .def_static("noise", built_in_generator)
      .def_ro("name", &Generator::name);
  bind_open_file(native);
  native.def("generate_world", generate, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg().none(), nb::arg(), nb::arg());
  native.def("merge_worlds", merge, nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace isohull::python
