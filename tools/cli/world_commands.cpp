// The commands for world files.
#include <fmt/format.h>

#include <array>
#include <ctime>

#include "inputs.hpp"
#include "isohull/detail/json_string.hpp"
#include "isohull/option_table.hpp"
#include "output.hpp"
#include "paths.hpp"
#include "running.hpp"
#include "threaded_engine.hpp"

namespace isohull::cli {
namespace {

/// Runs `make(engine, monitor)`, and says what became of the file.
template <class Make>
Status make_file(const std::string& path, const EngineOptions& how, bool is_quiet, const Make& make) {
  const ThreadAllowance allowance(how.threads);
  ThreadedEngine engine(how);
  ProgressLine progress(!is_quiet);
  std::error_code absent;
  const bool had_partial = std::filesystem::exists(partial_path(path_of(path)), absent);
  const Stopwatch stopwatch;
  Status status = make(engine, progress.monitor());
  progress.clear();
  if (!status || is_quiet) return status;
  const Progress& pages = progress.latest();
  const BakeReport report = engine.report();
  say("{}: {} bytes in {:.2f} s ({}, {} thread{}){}\n", path, std::filesystem::file_size(path_of(path)),
      stopwatch.milliseconds() / 1000, name(report.isa), report.threads, report.threads == 1 ? "" : "s",
      pages.resumed > 0 ? fmt::format(", resumed after {} of {} pages", pages.resumed, pages.total) : "");
  if (had_partial && pages.resumed == 0)
    say("note: {} could not be resumed, so this run started again\n", partial_path(path_of(path)).string());
  return {};
}

using detail::json_string;

std::string option_json(bool value) { return fmt::format("{}", value); }
std::string option_json(int value) { return fmt::format("{}", value); }
std::string option_json(double value) { return std::isfinite(value) ? fmt::format("{}", value) : "null"; }
std::string option_json(const std::optional<double>& value) { return value ? option_json(*value) : "null"; }

std::string option_json(WordOption auto value) {
  return json_string(words_of(value)[static_cast<std::size_t>(value)]);
}

std::string option_json(Emit lists) {
  std::string names;
  for (const auto& [list_name, list] : emit_names) {
    if (has(lists, list)) names.append(names.empty() ? "" : ",").append(list_name);
  }
  return json_string(names);
}

/// The tile's size comes first, because it also lays the world out.
std::string options_json(const Options& options) {
  std::string text = fmt::format(R"("options":{{"tile":{})", options.tile);
  visit_options(
      [&text](const OptionRow& row, const auto& value) {
        if (row.is_stored && row.name != "tile")
          text += fmt::format(R"(,"{}":{})", row.name, option_json(value));
      },
      options);
  return text + "}";
}

std::string time_json(std::uint64_t seconds_since_1970) {
  constexpr std::uint64_t end_of_year_9999 = 253'402'300'799;
  const auto time = static_cast<std::time_t>(seconds_since_1970);
  const std::tm* const parts = std::gmtime(&time);
  if (seconds_since_1970 == 0 || seconds_since_1970 > end_of_year_9999 || parts == nullptr) return "null";
  std::array<char, sizeof "9999-12-31T23:59:59Z"> text{};
  return json_string({text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", parts)});
}

/// One a line.
std::string held_saves_json(std::span<const HeldSave> saves) {
  std::string text;
  for (const HeldSave& save : saves) {
    text += fmt::format(R"({}{{"save":{},"time":{},"bytes":{}}})", text.empty() ? "\n" : ",\n", save.number,
                        time_json(save.time), save.bytes);
  }
  return R"("held_saves":[)" + text + "]";
}

/// A material without a name goes by its number.
std::string materials_json(const WorldFile& file, const WorldSummary& summary) {
  std::string text;
  const std::span named = file.named_materials();
  for (std::size_t id = 0; id < summary.solid_samples.size(); ++id) {
    if (summary.solid_samples[id] == 0) continue;
    const auto found = std::ranges::find(named, id, &NamedMaterial::id);
    text += fmt::format("{}{}:{}", text.empty() ? "" : ",",
                        json_string(found != named.end() ? found->name : std::to_string(id)),
                        summary.solid_samples[id]);
  }
  return R"("materials":{)" + text + "}";
}

std::string to_json(const WorldFile& file, const WorldSummary& summary) {
  const WorldPlan& plan = file.plan();
  const auto& [bounds, shapes] = plan.world;
  const Rect region = plan.region.value_or(bounds);
  const std::string hash = summary.skipped_tiles > 0 ? "null" : fmt::format(R"("{:016x}")", summary.hash);
  std::string text =
      fmt::format(R"({{"format":"isohull-world","version":{},"x":{},"y":{},"width":{},"height":{},"hash":{},)"
                  "\n",
                  file.format_version(), bounds.x, bounds.y, bounds.width, bounds.height, hash);
  text += fmt::format(R"("region":[{},{},{},{}],"shard":[{},{}],"generator":{},)"
                      "\n",
                      region.x, region.y, region.width, region.height, plan.shard.index, plan.shard.count,
                      file.generator_name().empty() ? "null" : json_string(file.generator_name()));
  text += options_json(shapes) + ",\n";
  text += fmt::format(R"("state_hash":"{:016x}",)", summary.state_hash);
  text += fmt::format(
      R"("tiles":{},"plain_tiles":{},"stale_tiles":{},"skipped_tiles":{},"polygons":{},"chains":{},"vertices":{},)"
      "\n",
      summary.tiles, summary.plain_tiles, summary.stale_tiles, summary.skipped_tiles, summary.polygons,
      summary.chains, summary.vertices);
  return text + materials_json(file, summary) + ",\n" +
         fmt::format(
             R"("dropped":{{"shapes":{},"area":{}}},"bytes":{},"unused_bytes":{},"saves":{},"debris":{},)"
             "\n{}}}\n",
             summary.dropped.shapes, summary.dropped.area, summary.bytes, summary.unused_bytes, summary.saves,
             summary.debris, held_saves_json(summary.held_saves));
}

}  // namespace

Generator generator_of(const GeneratorChoice& choice, Isa isa) {
  if (!choice.recipe) return *noise_generator(choice.noise, isa);
  return *recipe_generator(*read_recipe(path_of(*choice.recipe)), choice.noise.seed, isa);
}

Status GenerateCommand::run() const {
  const Generator chosen = generator_of(generator, engine_options.isa);
  Status status;
  for (int round = 0; round < repeat && status; ++round) {
    status = make_file(output, engine_options, is_quiet, [&](Engine& engine, const Monitor& monitor) {
      return generate_world(engine, path_of(output), plan, chosen, monitor);
    });
  }
  std::error_code absent;
  const std::filesystem::path partial = partial_path(path_of(output));
  if (status || !std::filesystem::exists(partial, absent)) return status;
  return {status.code(),
          fmt::format("{}; the same command goes on from {}", status.message(), partial.string())};
}

Status ChangeGeneratorCommand::run() const {
  const std::filesystem::path path = path_of(world);
  const int height = WorldFile::open(path)->plan().world.bounds.height;
  const Generator generator = generator_of(generator_for(height), engine_options.isa);
  std::vector<TileCoord> blended;
  std::uint64_t kept = 0;
  Status status = make_file(world, engine_options, false, [&](Engine& engine, const Monitor& monitor) {
    if (prunes) prune_world(engine, path, {}, monitor).throw_if_failed();
    kept = WorldFile::open(path)->verify(engine)->tiles;
    return change_generator(engine, path, {}, generator, monitor, &blended);
  });
  if (status)
    say("{} stored tiles stay as they were, and {} beside them were blended\n", kept, blended.size());
  if (status && !prunes && kept > 0) say("note: with --prune, only edited tiles stay\n");
  return status;
}

Status MergeCommand::run() const {
  const std::vector<std::filesystem::path> paths = paths_of(shards);
  return make_file(output, engine_options, false, [&](Engine& engine, const Monitor& monitor) {
    return merge_worlds(engine, path_of(output), paths, monitor);
  });
}

Status CompactCommand::run() const {
  return make_file(world, engine_options, false, [&](Engine& engine, const Monitor& monitor) {
    return compact_world(engine, path_of(world), {}, monitor);
  });
}

Status BackupCommand::run() const {
  Status status = backup_world(path_of(output), path_of(world), save, ProgressLine(true, "MiB").monitor());
  if (status) say("{}: {} bytes\n", output, std::filesystem::file_size(path_of(output)));
  return status;
}

Status SalvageCommand::run() const {
  const Salvaged salvaged =
      *salvage_world(path_of(output), path_of(world), ProgressLine(true, "MiB").monitor());
  always_say(fmt::format("{}: {}", world, salvaged.report));  // It tells what was lost.
  say("{}: {} bytes\n", output, std::filesystem::file_size(path_of(output)));
  return {};
}

Status InspectCommand::run() const {
  const WorldFile file = *WorldFile::open(path_of(world));
  const ThreadAllowance allowance(engine_options.threads);
  ThreadedEngine engine(engine_options);
  const WorldSummary summary = *file.verify(engine, ProgressLine().monitor());
  return write_outputs(outputs, [&](const std::string&) { return to_json(file, summary); });
}

}  // namespace isohull::cli
