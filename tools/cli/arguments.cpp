// Each function here declares a command's flags, and says how they become the command once they are read.
#include "flags.hpp"
#include "output_names.hpp"
#include "paths.hpp"

namespace isohull::cli {
namespace {

using Finish = std::function<Command()>;

std::vector<std::string> shape_formats_and(const std::vector<std::string>& more = {}) {
  std::vector<std::string> formats{".json", ".svg", ".png", ".tmx", ".geojson"};
  formats.insert(formats.end(), more.begin(), more.end());
  return formats;
}

void require_apart(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
  if (const std::string clash = Inputs(inputs).clash_with(outputs); !clash.empty())
    throw CLI::ValidationError(clash);
}

void require_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& formats) {
  for (const std::string& output : outputs) require_extension(output, formats);
}

/// `outputs` need only have the right extensions.
void finish_bake(BakeCommand& command, const std::vector<std::string>& outputs) {
  for (const std::string& output : outputs) {
    if (format_of(output) != ".ihw") continue;
    if (outputs.size() > 1)
      throw CLI::ValidationError("a .ihw file must be the only output; isohull export gives the others");
    command.options.per_tile = true;
  }
  require_valid(validate(command.options));
  command.image_options.level = command.options.level;
}

Command finish_batch(BatchCommand batch) {
  const std::vector<std::string> outputs = std::exchange(batch.each.outputs, {});
  const std::vector<std::string> formats = shape_formats_and({".ihw"});
  std::error_code absent;
  const bool names_folder =
      outputs.size() == 1 && (outputs[0].ends_with('/') || std::filesystem::is_directory(outputs[0], absent));
  if (batch.images.size() == 1 && batch.formats.empty() && !names_folder) {
    batch.each.image = batch.images[0];
    batch.each.outputs = outputs;
    require_outputs(outputs, formats);
    require_apart(batch.images, outputs);
    finish_bake(batch.each, outputs);
    return batch.each;
  }
  if (outputs.size() != 1 || outputs[0] == "-" ||
      (!names_folder && std::ranges::count(formats, format_of(outputs[0])) > 0))
    throw CLI::ValidationError("with several images or --format, give one -o FOLDER");
  batch.folder = outputs[0];
  if (batch.formats.empty()) batch.formats = {"json"};
  for (std::string& format : batch.formats) format.erase(0, format.find_first_not_of('.'));
  std::vector<std::string> examples = batch.formats;
  for (std::string& example : examples) example.insert(0, "image.");
  require_outputs(examples, formats);
  finish_bake(batch.each, examples);
  return batch;
}

Finish declare_bake(CLI::App& app) {
  auto batch = std::make_shared<BatchCommand>();
  app.add_option("IMAGE", batch->images,
                 "PNG, JPEG, TIFF, BMP, TGA, PBM, PGM, PPM or raw samples; - is standard input")
      ->required()
      ->default_str("");
  add_outputs(app, batch->each.outputs, "A .json, .svg, .png, .tmx, .geojson or .ihw file, or a folder");
  app.add_option("--format", batch->formats, "What to write into a folder, with commas (default: json)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->default_str("");
  add_bake_flags(app, batch->each);
  app.add_flag("--profile", batch->each.engine_options.profile, "Print the time of each stage");
  return [batch] { return finish_batch(*batch); };
}

Finish declare_replay(CLI::App& app) {
  auto command = std::make_shared<ReplayCommand>();
  command->bake.options.per_tile = true;
  app.add_option("IMAGE", command->bake.image, "An image, as for bake")->required();
  app.add_option("--edits", command->edits_file, "One JSON object a line")->required();
  app.add_option("--save-field", command->saved_field, "A .pgm file for the final samples");
  add_outputs(app, command->bake.outputs, "A .json, .svg, .png, .tmx or .geojson file");
  add_bake_flags(app, command->bake);
  return [command] {
    require_extension(command->saved_field, {".pgm"});
    require_outputs(command->bake.outputs, shape_formats_and());
    require_apart({command->bake.image, command->edits_file}, command->bake.outputs);
    require_apart({command->bake.image, command->edits_file}, {command->saved_field});
    finish_bake(command->bake, {});
    return *command;
  };
}

void add_point_files(CLI::App& app, std::string& file, std::vector<std::string>& outputs) {
  app.add_option("FILE", file,
                 R"(JSON such as {"points": [[0, 0], [4, 1], [2, 3]]}, or - for standard input)")
      ->required();
  add_outputs(app, outputs, "A .json file");
}

Finish declare_simplify(CLI::App& app) {
  auto command = std::make_shared<SimplifyCommand>();
  add_point_files(app, command->file, command->outputs);
  app.add_option("--epsilon", command->epsilon, "How far the line may move");
  return [command] {
    require_outputs(command->outputs, {".json"});
    require_apart({command->file}, command->outputs);
    require_valid(validate({.epsilon = command->epsilon}));
    return *command;
  };
}

Finish declare_hull(CLI::App& app) {
  auto command = std::make_shared<HullCommand>();
  add_point_files(app, command->file, command->outputs);
  app.add_option("--max-vertices", command->options.max_vertices, "The most vertices to keep, at least 3")
      ->check(CLI::Range(3, 1'000'000'000).description(""));
  app.add_option("--weld", command->options.weld_distance, "Points closer than this count as one")
      ->check(CLI::NonNegativeNumber.description(""));
  return [command] {
    require_outputs(command->outputs, {".json"});
    require_apart({command->file}, command->outputs);
    return *command;
  };
}

/// Gives the options for a world of some height: those of the preset, and over them those that were named.
std::function<NoiseOptions(int)> add_noise_flags(CLI::App& app) {
  struct Given {
    std::string seed = "0";
    std::string preset = "mixed";
    std::vector<std::pair<int NoiseOptions::*, int>> values;
  };
  auto given = std::make_shared<Given>();
  app.add_option("--seed", given->seed, "A whole number from 0 to 2^64 - 1")->type_name("UINT");
  app.add_option("--preset", given->preset, "mixed, hills, caves or islands");
  const auto add = [&](const char* flag, int NoiseOptions::*member, const char* help) {
    app.add_option_function<int>(
        flag, [given, member](int value) { given->values.emplace_back(member, value); }, help);
  };
  add("--surface", &NoiseOptions::surface, "The y about which the ground's surface lies");
  add("--hill-height", &NoiseOptions::hill_height, "How far hills reach above and below it, in px");
  add("--hill-size", &NoiseOptions::hill_size, "In px");
  add("--caves", &NoiseOptions::caves, "How open the ground is, 0 to 100");
  add("--cave-size", &NoiseOptions::cave_size, "In px");
  add("--islands", &NoiseOptions::islands, "How full the sky is, 0 to 100");
  add("--island-size", &NoiseOptions::island_size, "In px");
  return [given](int height) {
    Result<NoiseOptions> noise = noise_preset(given->preset, height);
    require_valid(noise.status());
    const char* const last = given->seed.data() + given->seed.size();
    if (const auto [end, error] = std::from_chars(given->seed.data(), last, noise->seed);
        error != std::errc() || end != last)
      throw CLI::ValidationError("--seed must be a whole number from 0 to 18446744073709551615");
    for (const auto& [member, value] : given->values) (*noise).*member = value;
    require_valid(noise_generator(*noise).status());
    return *noise;
  };
}

void require_world_name(const std::string& output) {
  if (output == "-") throw CLI::ValidationError("a world needs a file, not standard output");
  const std::vector<std::string> others =
      shape_formats_and({".pgm", ".pbm", ".ppm", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".tga", ".raw"});
  if (std::ranges::count(others, format_of(output)) > 0)
    throw CLI::ValidationError("this writes a .ihw file, not " + format_of(output) +
                               "; isohull export gives other formats");
}

Finish declare_generate(CLI::App& app) {
  auto command = std::make_shared<GenerateCommand>();
  WorldPlan& plan = command->plan;
  plan.world.shapes.per_tile = true;
  app.add_option("-o,--output", command->output, "The .ihw file. A run that was stopped goes on where it was")
      ->required();
  add_size(app, plan.world.bounds.width, plan.world.bounds.height, "Of the world, in px")->required();
  add_region(app, plan.region, "Make only the tiles that this touches");
  const auto take_shard = [&plan](const std::vector<int>& shard) {
    if (shard[0] < 0 || shard[0] >= shard[1])
      throw CLI::ValidationError("--shard", "K must be from 0 to N - 1");
    plan.shard = {shard[0], shard[1]};
  };
  add_numbers(app, "--shard", "K/N", take_shard, "Make only part K of N, from 0, for isohull merge");
  const auto noise_for = add_noise_flags(app);
  add_geometry_flags(app, plan.world.shapes);
  add_engine_flags(app, command->engine_options);
  add_repeat(app, command->repeat);
  return [command, noise_for] {
    require_world_name(command->output);
    require_valid(validate(command->plan.world.shapes));
    if (const Status status = validate_plan(command->plan); !status)
      throw CLI::ValidationError(status.message());
    command->noise = noise_for(command->plan.world.bounds.height);
    return *command;
  };
}

Finish declare_merge(CLI::App& app) {
  auto command = std::make_shared<MergeCommand>();
  app.add_option("SHARD", command->shards, "Every shard once, in any order")->required()->default_str("");
  app.add_option("-o,--output", command->output, "The .ihw file")->required();
  add_engine_flags(app, command->engine_options);
  return [command] {
    require_world_name(command->output);
    require_apart(command->shards, {command->output});
    return *command;
  };
}

template <class WorldCommand>
std::shared_ptr<WorldCommand> add_world(CLI::App& app) {
  auto command = std::make_shared<WorldCommand>();
  app.add_option("WORLD", command->world, "A .ihw file")->required();
  add_engine_flags(app, command->engine_options);
  return command;
}

Finish declare_compact(CLI::App& app) {
  return [command = add_world<CompactCommand>(app)] { return *command; };
}

Finish declare_inspect(CLI::App& app) {
  auto command = add_world<InspectCommand>(app);
  add_outputs(app, command->outputs, "A .json file");
  return [command] {
    require_outputs(command->outputs, {".json"});
    require_apart({command->world}, command->outputs);
    return *command;
  };
}

Finish declare_export(CLI::App& app) {
  auto command = add_world<ExportCommand>(app);
  add_outputs(app, command->outputs, "A .json, .svg, .png, .tmx or .geojson file, or .pgm for the samples");
  add_region(app, command->region, "In px (default: all that the file was made with)");
  return [command] {
    require_outputs(command->outputs, shape_formats_and({".pgm"}));
    require_apart({command->world}, command->outputs);
    return *command;
  };
}

}  // namespace

Parsed parse(int argc, char** argv, bool prints) {
  CLI::App program("Turns terrain bitmaps into physics geometry.", "isohull");
  program.set_version_flag("--version", "isohull " ISOHULL_VERSION);
  program.option_defaults()->always_capture_default();
  program.require_subcommand(0, 1);
  Parsed parsed;
  const auto add = [&](const char* verb, const char* help, Finish (*declare)(CLI::App&)) {
    CLI::App& app = *program.add_subcommand(verb, help);
    app.callback([&parsed, finish = declare(app)] { parsed.command = finish(); });
    read_numbers_as_typed(app);
  };
  add("bake", "Turn images into geometry", declare_bake);
  add("replay", "Apply edits to an image, and give the final per-tile shapes", declare_replay);
  add("simplify", R"(Simplify a line, or with "closed": true, a ring)", declare_simplify);
  add("hull", "Make a convex polygon for Box2D from points in metres", declare_hull);
  add("generate", "Make a world file from a seed", declare_generate);
  add("merge", "Join shards into one world file", declare_merge);
  add("inspect", "Check a world file, and describe it as JSON", declare_inspect);
  add("export", "Write a region of a world file as shapes, a picture or samples", declare_export);
  add("compact", "Reclaim the space that saves left unused in a world file", declare_compact);
  try {
    program.parse(argc, argv);
    // Checked after parsing, so that a misspelt command is named rather than reported as missing.
    if (!parsed.command) throw CLI::RequiredError("A command, such as bake,");
  } catch (const CLI::ParseError& error) {
    std::ostringstream unseen;
    return {std::nullopt,
            (prints ? program.exit(error) : program.exit(error, unseen, unseen)) == 0 ? 0 : usage_exit};
  }
  return parsed;
}

}  // namespace isohull::cli
