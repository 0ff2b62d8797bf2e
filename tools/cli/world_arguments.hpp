// The flags of the commands for world files, as arguments.cpp has those of the others.
#pragma once

#include "flags.hpp"

namespace isohull::cli {

/// Gives the generator for a world of some height: the recipe, or else the preset's options, and over them
/// those that were named.
inline std::function<GeneratorChoice(int)> add_generator_flags(CLI::App& app) {
  struct Given {
    std::string seed = "0";
    std::optional<std::string> recipe;
    std::string preset = "mixed";
    std::vector<std::pair<int NoiseOptions::*, int>> values;
  };
  auto given = std::make_shared<Given>();
  app.add_option("--seed", given->seed, "A whole number from 0 to 2^64 - 1")->type_name("UINT");
  CLI::Option* const recipe = app.add_option_function<std::string>(
                                     "--recipe", [given](const std::string& path) { given->recipe = path; },
                                     "A .json file that describes the world, in place of a preset")
                                  ->type_name("FILE");
  app.add_option("--preset", given->preset, "mixed, hills, caves or islands")->excludes(recipe);
  const auto add = [&](const char* flag, int NoiseOptions::*member, const char* help) {
    app.add_option_function<int>(
           flag, [given, member](int value) { given->values.emplace_back(member, value); }, help)
        ->excludes(recipe);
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
    return GeneratorChoice{given->recipe, *noise};
  };
}

inline void require_world_name(const std::string& output) {
  if (output == "-") throw CLI::ValidationError("a world needs a file, not standard output");
  const std::vector<std::string> others =
      shape_formats_and({".pgm", ".pbm", ".ppm", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".tga", ".raw"});
  if (std::ranges::count(others, format_of(output)) > 0)
    throw CLI::ValidationError("this writes a .ihw file, not " + format_of(output) +
                               "; isohull export gives other formats");
}

inline Finish declare_generate(CLI::App& app) {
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
  const auto generator_for = add_generator_flags(app);
  add_geometry_flags(app, plan.world.shapes);
  app.get_option("--grow")->group("");  // Hidden from the help, and kept so that its refusal says why.
  add_engine_flags(app, command->engine_options);
  add_repeat(app, command->repeat);
  return [command, generator_for] {
    require_world_name(command->output);
    require_valid(validate(command->plan.world.shapes));
    if (const Status status = validate_plan(command->plan); !status)
      throw CLI::ValidationError(status.message());
    command->generator = generator_for(command->plan.world.bounds.height);
    if (const std::optional<std::string>& recipe = command->generator.recipe)
      require_apart({*recipe}, {command->output});
    return *command;
  };
}

inline Finish declare_merge(CLI::App& app) {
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

inline Finish declare_compact(CLI::App& app) {
  return [command = add_world<CompactCommand>(app)] { return *command; };
}

inline Finish declare_change_generator(CLI::App& app) {
  app.alias("change_generator");
  auto command = add_world<ChangeGeneratorCommand>(app);
  command->generator_for = add_generator_flags(app);
  app.get_option("--seed")->required()->default_str("");
  app.add_flag("--prune", command->prunes,
               "First drop the stored tiles that are as the old generator makes them");
  return [command, &app] {
    if (app.count("--recipe") + app.count("--preset") == 0)
      throw CLI::ValidationError("name the new generator with --recipe or --preset");
    command->generator_for(1);  // It checks the flags.
    return *command;
  };
}

/// For a command that writes a new world file from another.
template <class CopyCommand>
Finish declare_copy(CLI::App& app, const std::shared_ptr<CopyCommand>& command) {
  app.add_option("WORLD", command->world, "A .ihw file, which stays as it is")->required();
  app.add_option("-o,--output", command->output, "The new .ihw file")->required();
  return [command] {
    require_world_name(command->output);
    require_apart({command->world}, {command->output});
    return *command;
  };
}

inline Finish declare_backup(CLI::App& app) {
  auto command = std::make_shared<BackupCommand>();
  const Finish finish = declare_copy(app, command);
  app.add_option_function<std::uint32_t>(
         "--save", [command](std::uint32_t number) { command->save = number; },
         "The number of a save that isohull inspect lists (default: the latest)")
      ->type_name("N");
  return finish;
}

inline Finish declare_salvage(CLI::App& app) { return declare_copy(app, std::make_shared<SalvageCommand>()); }

inline Finish declare_inspect(CLI::App& app) {
  auto command = add_world<InspectCommand>(app);
  add_outputs(app, command->outputs, "A .json file");
  return [command] {
    require_outputs(command->outputs, {".json"});
    require_apart({command->world}, command->outputs);
    return *command;
  };
}

inline Finish declare_export(CLI::App& app) {
  auto command = add_world<ExportCommand>(app);
  add_outputs(app, command->outputs, "A file as for bake, or .pgm for the samples");
  add_region(app, command->region, "In px (default: all that the file was made with)");
  const auto take_zoom = [command](double zoom) {
    constexpr double largest_zoom = 64;
    if (!(zoom * max_field_side >= 1 && zoom <= largest_zoom))
      throw CLI::ValidationError("--zoom", "it must be from 1/4194304 to 64");
    command->zoom = zoom;
  };
  app.add_option_function<double>(
      "--zoom", take_zoom,
      "The scale of pictures, such as 0.25 or 2, rounded to 1/N or N (default: 1, or less to fit 4096 px)");
  app.add_option_function<std::string>(
         "--materials", [command](const std::string& path) { command->materials = path; },
         "Also write the materials as an indexed .png (default zoom: 1)")
      ->type_name("FILE");
  return [command] {
    if (const std::optional<std::string>& materials = command->materials) {
      if (format_of(*materials) != ".png") throw CLI::ValidationError("--materials writes a .png file");
      command->outputs.push_back(*materials);
    }
    require_outputs(command->outputs, shape_formats_and({".pgm"}));
    require_apart({command->world}, command->outputs);
    return *command;
  };
}

}  // namespace isohull::cli
