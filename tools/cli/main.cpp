// Parses the command line. Exit status: 0 on success, 1 for bad input or a failed write, 2 for bad usage.
#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <map>

#include "command.hpp"

namespace isohull::cli {
namespace {

constexpr int failure_exit = 1;
constexpr int usage_exit = 2;

template <class Enum>
void add_choice(CLI::App& app, const std::string& flag, Enum& target, std::initializer_list<Enum> choices,
                const std::string& help) {
  std::vector<std::string> names;
  std::map<std::string, Enum> by_name;
  for (const Enum choice : choices) by_name[names.emplace_back(name(choice))] = choice;
  app.add_option_function<std::string>(
         flag, [&target, by_name](const std::string& chosen) { target = by_name.at(chosen); }, help)
      ->check(CLI::IsMember(names))
      ->default_str("auto");
}

CLI::Validator has_extension(const std::vector<std::string>& known) {
  const auto check = [known](const std::string& path) -> std::string {
    const std::string extension = extension_of(path);
    if (extension.empty() || std::ranges::find(known, extension) != known.end()) return "";
    return "cannot write " + extension + " files; use " + CLI::detail::join(known, " or ");
  };
  return {check, ""};
}

/// The library's messages start with the option's member, which here becomes its flag.
void require_valid(const Options& options) {
  std::string message = validate(options).message();
  if (message.empty()) return;
  std::ranges::replace(message, '_', '-');
  throw CLI::ValidationError(message.insert(0, "--"));
}

/// Left to itself, CLI11 reads an empty value, such as an unset shell variable, as 0, and 010 as 8.
void read_numbers_as_typed(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option->get_expected_min() == 0) continue;
    const bool is_whole = option->get_type_name().find("INT") != std::string::npos;
    option->transform([is_whole](std::string value) {
      if (value.empty()) throw CLI::ValidationError("the value is empty");
      if (is_whole) value.erase(0, std::min(value.find_first_not_of('0'), value.size() - 1));
      return value;
    });
  }
}

void add_geometry_options(CLI::App& app, Options& options) {
  static const std::map<std::string, Emit> lists{{"contours", Emit::contours},
                                                 {"hulls", Emit::hulls},
                                                 {"polygons", Emit::polygons},
                                                 {"chains", Emit::chains}};
  const auto set_lists = [&options](const std::vector<std::string>& names) {
    for (const std::string& list : names) options.emit = options.emit | lists.at(list);
  };
  app.add_option_function<double>(
      "--level", [&options](double level) { options.level = level; },
      "Samples above this are solid (default: half the file's maximum)");
  app.add_flag("--invert", options.invert, "Samples below the level are solid instead");
  app.add_option("--epsilon", options.epsilon, "How far the outline may move, in px");
  app.add_option("--min-area", options.min_area, "Remove specks and pinholes smaller than this, in px2");
  app.add_option_function<std::vector<std::string>>(
         "--emit", set_lists,
         "Lists to give, with commas (default: contours,hulls; per tile chains,polygons)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(lists));
  app.add_flag("--per-tile", options.per_tile, "Cut shapes at tile seams");
  app.add_option("--tile", options.tile, "The side of a tile, in px");
  app.add_option("--max-vertices", options.max_vertices, "The most vertices of a polygon, 3 to 8");
  app.add_option("--pixels-per-meter", options.pixels_per_meter,
                 "Fit polygons and chains to Box2D at this scale")
      ->check(CLI::Range(0.001, 100'000.0).description(""))
      ->default_str("");
  app.add_option("--max-chain-vertices", options.max_chain_vertices, "Split chains longer than this")
      ->default_str("");
}

CLI::App* add_bake(CLI::App& app, BakeCommand& command) {
  app.add_option("IMAGE", command.image, "A PNG or PGM file, or - for standard input")->required();
  app.add_option("-o,--output", command.outputs,
                 "A .json or .svg file; may be repeated (default: JSON to stdout)")
      ->allow_extra_args(false)
      ->default_str("")
      ->check(has_extension({".json", ".svg"}));
  add_choice(app, "--channel", command.image_options.channel,
             {Channel::automatic, Channel::alpha, Channel::luma, Channel::red, Channel::green, Channel::blue},
             "auto takes alpha if any pixel is not opaque, else luma");
  add_geometry_options(app, command.options);
  app.add_option("--threads", command.engine_options.threads, "0 uses every core")
      ->check(CLI::Range(0, 1024));
  add_choice(app, "--isa", command.engine_options.isa,
             {Isa::automatic, Isa::scalar, Isa::sse2, Isa::avx2, Isa::avx512, Isa::neon},
             "The instruction set; all give the same result");
  app.add_option("--repeat", command.repeat, "Bake this many times, for profiling")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  app.add_option("--max-pixels", command.image_options.max_pixels, "Refuse larger images")
      ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 44).description(""));
  return app.callback([&command] { require_valid(command.options); });
}

CLI::App* add_replay(CLI::App& program, ReplayCommand& command) {
  CLI::App& app =
      *program.add_subcommand("replay", "Apply edits to an image, and give the final per-tile shapes");
  command.bake.options.per_tile = true;
  app.add_option("--edits", command.edits_file, "One JSON object a line")->required();
  app.add_option("--save-field", command.saved_field, "A .pgm file for the final samples")
      ->check(has_extension({".pgm"}));
  return add_bake(app, command.bake);
}

CLI::App& add_point_command(CLI::App& program, const std::string& verb, const std::string& help,
                            std::string& file, std::vector<std::string>& outputs) {
  CLI::App& app = *program.add_subcommand(verb, help);
  app.add_option("FILE", file,
                 R"(JSON such as {"points": [[0, 0], [4, 1], [2, 3]]}, or - for standard input)")
      ->required();
  app.add_option("-o,--output", outputs, "A .json file (default: stdout)")
      ->allow_extra_args(false)
      ->default_str("")
      ->check(has_extension({".json"}));
  return app;
}

CLI::App* add_simplify(CLI::App& program, SimplifyCommand& command) {
  CLI::App& app = add_point_command(program, "simplify", R"(Simplify a line, or with "closed": true, a ring)",
                                    command.file, command.outputs);
  app.add_option("--epsilon", command.epsilon, "How far the line may move");
  return app.callback([&command] { require_valid({.epsilon = command.epsilon}); });
}

CLI::App* add_hull(CLI::App& program, HullCommand& command) {
  CLI::App& app = add_point_command(program, "hull", "Make a convex polygon for Box2D from points in metres",
                                    command.file, command.outputs);
  app.add_option("--max-vertices", command.options.max_vertices, "The most vertices to keep, at least 3")
      ->check(CLI::Range(3, 1'000'000'000).description(""));
  app.add_option("--weld", command.options.weld_distance, "Points closer than this count as one")
      ->check(CLI::NonNegativeNumber.description(""));
  return &app;
}

int run(int argc, char** argv) {
  CLI::App program("Turns terrain bitmaps into physics geometry.", "isohull");
  program.set_version_flag("--version", "isohull " ISOHULL_VERSION);
  program.option_defaults()->always_capture_default();
  program.require_subcommand(0, 1);
  BakeCommand bake;
  ReplayCommand replay;
  SimplifyCommand simplify;
  HullCommand hull;
  const CLI::App* bake_app = add_bake(*program.add_subcommand("bake", "Turn an image into geometry"), bake);
  const CLI::App* replay_app = add_replay(program, replay);
  const CLI::App* simplify_app = add_simplify(program, simplify);
  add_hull(program, hull);
  for (CLI::App* command : program.get_subcommands({})) read_numbers_as_typed(*command);
  try {
    program.parse(argc, argv);
    // Checked after parsing, so that a misspelt command is named rather than reported as missing.
    if (program.get_subcommands().empty())
      throw CLI::RequiredError("A command (bake, replay, simplify or hull)");
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : usage_exit;
  }

  const Status status = bake_app->parsed()       ? bake.run()
                        : replay_app->parsed()   ? replay.run()
                        : simplify_app->parsed() ? simplify.run()
                                                 : hull.run();
  if (status) return 0;
  std::fprintf(stderr, "isohull: %s\n", status.message().c_str());
  return failure_exit;
}

}  // namespace
}  // namespace isohull::cli

int main(int argc, char** argv) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then a failed write, which cleans up after itself.
#endif
  try {
    return isohull::cli::run(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("isohull: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "isohull: %s\n", error.what());
  }
  return isohull::cli::failure_exit;
}
