// Each function here declares a command's flags, and says how they become the command once they are read.
#include "art_flags.hpp"
#include "bench_flags.hpp"
#include "examples.hpp"
#include "map_flags.hpp"
#include "world_arguments.hpp"

namespace isohull::cli {
namespace {

/// The formats of game engines are made of polygons. A scene may have hollow contours instead.
void add_lists_for(const std::string& format, Options& options) {
  if (format != ".tscn" && format != matter_format && format != ".tsx") return;
  if (options.emit == Emit::automatic && !options.per_tile) options.emit = Emit::contours | Emit::polygons;
  const Emit enough = format == ".tscn" ? Emit::polygons | Emit::contours : Emit::polygons;
  if (options.emit != Emit::automatic && !has(options.emit, enough))
    throw CLI::ValidationError("a " + format + " file is made of polygons, so --emit must name them");
}

/// `outputs` need only have the right extensions.
void finish_bake(BakeCommand& command, const std::vector<std::string>& outputs) {
  for (const std::string& output : outputs) {
    add_lists_for(format_of(output), command.options);
    if (format_of(output) != ".ihw") continue;
    if (outputs.size() > 1)
      throw CLI::ValidationError("a .ihw file must be the only output; isohull export gives the others");
    command.options.per_tile = true;
  }
  const auto is_world = [](const std::string& output) { return format_of(output) == ".ihw"; };
  if (command.image_options.keeps_colours && std::ranges::none_of(outputs, is_world))
    throw CLI::ValidationError("--colours is for a .ihw file");
  require_one_reading(command.image_options);
  require_valid(validate(command.options));
  require_apart({command.image_options.materials.string()}, outputs);
  command.image_options.level = command.options.level;
  command.image_options = indices_as_mask(command.image_options);
}

Command finish_batch(BatchCommand batch) {
  const bool prints = batch.each.outputs.empty() || std::ranges::count(batch.each.outputs, "-") > 0;
  if (prints && batch.images.size() == 1 && batch.formats.size() == 1)
    set_format_of_standard_output(std::exchange(batch.formats, {})[0], batch.each.outputs);
  const std::vector<std::string> outputs = std::exchange(batch.each.outputs, {});
  const std::vector<std::string> formats = shape_formats_and({".ihw"});
  if (!std::ranges::any_of(batch.images, is_tile_map, path_of)) require_no_map_flags(batch.each.map_options);
  std::error_code absent;
  const bool names_folder =
      outputs.size() == 1 &&
      (!path_of(outputs[0]).has_filename() || std::filesystem::is_directory(path_of(outputs[0]), absent));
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
    throw CLI::ValidationError(
        "with several images or formats, or with --format and no -o -, give one -o FOLDER");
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
                 "An image, an array of heights, or a map of Tiled or LDtk; - is standard input")
      ->required()
      ->default_str("");
  add_output_files(
      app, batch->each.outputs,
      "A .json, .svg, .png, .tmx, .tmj, .geojson, .tscn, .matter.json or .ihw file, or a folder");
  app.add_option("--format", batch->formats,
                 "What to write to standard output, or with commas, into a folder (default: json)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->default_str("");
  add_bake_flags(app, batch->each);
  app.add_flag("--colours", batch->each.image_options.keeps_colours,
               "Keep the picture's colours in a .ihw file");
  app.add_flag("--profile", batch->each.engine_options.profile, "Print the time of each stage");
  add_map_flags(app, batch->each.map_options);
  return [batch, &app] {
    batch->each.names_outline = app.count("--outline") > 0;
    return finish_batch(*batch);
  };
}

Finish declare_sprites(CLI::App& app) {
  auto command = std::make_shared<SpritesCommand>();
  command->bake.options.outline = sprite_defaults.outline;
  app.add_option("IMAGE", command->inputs, "Pictures, folders of them, or atlases in .json, .atlas or .xml")
      ->default_str("");
  add_outputs(app, command->bake.outputs,
              "A .json, .tscn, .matter.json or .tsx file, or a contact sheet in .svg or .png");
  const auto grid = add_grid_flags(app);
  app.add_option("--atlas", command->atlas, "Of TexturePacker, Aseprite, libGDX, Spine or Starling")
      ->excludes("--grid");
  add_bake_flags(app, command->bake);
  app.get_option("--emit")->description("Lists to give, with commas (default: contours,polygons)");
  return [command, grid] {
    command->grid = grid();
    require_no_map_flags(command->bake.map_options);
    if (command->inputs.empty() && command->atlas.empty()) throw CLI::RequiredError("IMAGE");
    if (command->inputs.size() > 1 && !command->atlas.empty())
      throw CLI::ValidationError(
          "--atlas goes with one image; for several, list their atlases in place of them");
    if (command->inputs.empty()) command->inputs.emplace_back();
    Options& options = command->bake.options;
    if (options.emit == Emit::automatic && !options.per_tile) options.emit = sprite_defaults.emit;
    require_outputs(command->bake.outputs, {".json", ".svg", ".png", ".tscn", matter_format, ".tsx"});
    require_apart(command->inputs, command->bake.outputs);
    require_apart({command->atlas}, command->bake.outputs);
    finish_bake(command->bake, command->bake.outputs);
    return *command;
  };
}

Finish declare_replay(CLI::App& app) {
  auto command = std::make_shared<ReplayCommand>();
  command->bake.options.per_tile = true;
  app.add_option("IMAGE", command->bake.image, "An image, as for bake")->required();
  app.add_option("--edits", command->edits_file, "One JSON object a line, or one JSON array")->required();
  app.add_option("--save-field", command->saved_field, "A .pgm file for the final samples");
  add_outputs(app, command->bake.outputs, "A file as for bake, but not .ihw");
  add_bake_flags(app, command->bake);
  return [command] {
    require_no_map_flags(command->bake.map_options);
    require_extension(command->saved_field, {".pgm"});
    require_outputs(command->bake.outputs, shape_formats_and());
    require_apart({command->bake.image, command->edits_file}, command->bake.outputs);
    require_apart({command->bake.image, command->edits_file}, {command->saved_field});
    require_apart({command->bake.image_options.materials.string()}, {command->saved_field});
    finish_bake(command->bake, command->bake.outputs);
    return *command;
  };
}

void add_point_files(CLI::App& app, std::string& file, std::vector<std::string>& outputs,
                     const char* formats = "A .json file") {
  app.add_option("FILE", file,
                 R"(JSON such as {"points": [[0, 0], [4, 1], [2, 3]]}, GeoJSON, or - for standard input)")
      ->required();
  add_outputs(app, outputs, formats);
  add_watch_flag(app);
}

Finish declare_simplify(CLI::App& app) {
  auto command = std::make_shared<SimplifyCommand>();
  add_point_files(app, command->file, command->outputs, "A .json file, or for GeoJSON, a .geojson file");
  app.add_option("--epsilon", command->options.epsilon, "How far the line may move");
  app.add_flag("--closed", command->is_closed, "Take each line for a ring");
  app.add_flag("--keep-topology", command->options.keep_topology,
               "Never let lines cross, or pass over one another");
  app.add_flag("--any-start", command->options.any_start, "Let a ring drop its first point like any other");
  return [command] {
    require_outputs(command->outputs, {".json", ".geojson"});
    require_apart({command->file}, command->outputs);
    require_valid(validate({.epsilon = command->options.epsilon}));
    return *command;
  };
}

Finish declare_decompose(CLI::App& app) {
  auto command = std::make_shared<DecomposeCommand>();
  add_point_files(app, command->file, command->outputs);
  DecomposeOptions& options = command->options;
  app.add_option("--max-vertices", options.max_vertices, "The most vertices of a polygon, 3 to 8");
  app.add_option("--pixels-per-meter", options.pixels_per_meter,
                 "Fit the polygons to Box2D at this scale; 1 if the points are in metres")
      ->default_str("");
  return [command, &options] {
    require_outputs(command->outputs, {".json"});
    require_apart({command->file}, command->outputs);
    require_valid(
        validate({.max_vertices = options.max_vertices, .pixels_per_meter = options.pixels_per_meter}));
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

}  // namespace

Parsed parse(int argc, char** argv, bool prints) {
  CLI::App program("Turns terrain bitmaps into physics geometry.", "isohull");
  program.set_version_flag("--version", "isohull " ISOHULL_VERSION);
  program.option_defaults()->always_capture_default();
  program.require_subcommand(0, 1);
  program.footer(example_of(""));
  add_quiet_flag(program);
  Parsed parsed;
  const auto add = [&](const char* verb, const char* help, Finish (*declare)(CLI::App&)) {
    CLI::App& app = *program.add_subcommand(verb, help);
    app.callback([&parsed, &app, finish = declare(app)] {
      parsed.command = finish();
      parsed.watch = watch_of(app);
    });
    add_quiet_flag(app);
    app.footer(example_of(verb));
    read_numbers_as_typed(app);
  };
  add("bake", "Turn images and maps of Tiled or LDtk into geometry", declare_bake);
  add("sprites", "Give collision shapes for each frame of sprites, grids and atlases", declare_sprites);
  add("replay", "Apply edits to an image, and give the final per-tile shapes", declare_replay);
  add("simplify", R"(Simplify a line, or with "closed": true, a ring)", declare_simplify);
  add("hull", "Make a convex polygon for Box2D from points in metres", declare_hull);
  add("decompose", "Cut a polygon into convex polygons", declare_decompose);
  add("generate", "Make a world file from a seed, and perhaps a recipe", declare_generate);
  add("merge", "Join shards into one world file", declare_merge);
  add("inspect", "Check a world file, and describe it as JSON", declare_inspect);
  add("export", "Write a region of a world file as shapes, a picture or samples", declare_export);
  add("change-generator", "Give a world file another generator for the tiles that it does not store",
      declare_change_generator);
  add("compact", "Reclaim the space that saves left unused in a world file", declare_compact);
  add("backup", "Copy a world file, even while a server writes to it, or go back to an earlier save",
      declare_backup);
  add("salvage", "Recover all that can still be read from a damaged world file", declare_salvage);
  add("bench", "Measure a suite of levels, replays and worlds against budgets and a baseline", declare_bench);
  try {
    program.parse(arguments_of(argc, argv));
  } catch (const CLI::ParseError& error) {
    // A misspelt word is the likely cause of any other mistake.
    if (const std::string unknown = name_unknown_words(program); !unknown.empty()) {
      if (prints) always_say(unknown + "Run with --help for more information.\n");
      return {std::nullopt, usage_exit, unknown};
    }
    std::ostringstream unseen;
    return {std::nullopt,
            (prints ? program.exit(error) : program.exit(error, unseen, unseen)) == 0 ? 0 : usage_exit,
            error.what()};
  }
  if (!parsed.command) {
    if (prints) always_say(program.help());
    parsed.exit_status = usage_exit;
  }
  return parsed;
}

}  // namespace isohull::cli
