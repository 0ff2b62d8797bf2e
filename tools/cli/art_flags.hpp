// The flags that say what is solid in a picture, and where its frames are.
#pragma once

#include "habits.hpp"

namespace isohull::cli {

inline ColourKey colour_key_of(const std::string& given) {
  const Result<ColourKey> key = parse_colour_key(given);
  if (!key) throw CLI::ValidationError("--" + key.status().message());
  return *key;
}

/// A word that starts with a letter or an underscore is a name, as in LDtk.
inline void take_solid_value(const std::string& word, BakeCommand& command) {
  if (word.find_first_of("0123456789+-.") != 0) return command.map_options.solid_names.push_back(word);
  std::uint16_t index = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
  if (error != std::errc() || end != word.data() + word.size())
    throw CLI::ValidationError("--solid", word + " is not a whole number from 0 to 65535");
  command.image_options.solid_indices.push_back(index);
}

inline void add_picture_flags(CLI::App& app, BakeCommand& command) {
  ImageOptions& reading = command.image_options;
  add_choice(app, "--channel", reading.channel,
             {Channel::automatic, Channel::alpha, Channel::luma, Channel::red, Channel::green, Channel::blue,
              Channel::index},
             "auto takes alpha if any pixel is not opaque, else luma; for sprites and maps, always alpha");
  app.add_option_function<std::string>(
         "--key", [&reading](const std::string& colour) { reading.key = colour_key_of(colour); },
         "Make this colour empty and all others solid: ff00ff, or corner for the top left pixel's")
      ->type_name("COLOUR");
  const auto take_solid = [&command](const std::vector<std::string>& words) {
    for (const std::string& word : words) take_solid_value(word, command);
  };
  app.add_option_function<std::vector<std::string>>(
         "--solid", take_solid,
         "Make these palette indices solid, or these values of LDtk by number or name, with commas")
      ->type_name("VALUE")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->default_str("");
  app.add_option_function<double>(
      "--nodata", [&reading](double value) { reading.no_data = value; }, "Samples of this value are empty");
  add_region(app, reading.crop, "Read only this rectangle, in px", "--crop");
  app.add_option_function<std::string>(
         "--materials", [&reading](const std::string& path) { reading.materials = path_of(path); },
         "An image of the same size, whose palette indices or grey values are materials")
      ->type_name("IMAGE");
  add_size(app, reading.raw_width, reading.raw_height, "The size of raw samples, such as .raw, .r16 or .f32");
  app.add_option("--max-pixels", reading.max_pixels, "Refuse larger images")
      ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 44).description(""));
}

inline void require_one_reading(const ImageOptions& reading) {
  const bool has_indices = !reading.solid_indices.empty();
  if (reading.key && (has_indices || reading.channel != Channel::automatic))
    throw CLI::ValidationError(
        "--key decides what is solid by itself, so it does not go with --channel or --solid");
  if (has_indices && reading.channel != Channel::automatic && reading.channel != Channel::index)
    throw CLI::ValidationError("--solid reads palette indices, so it does not go with another --channel");
}

inline void add_bake_flags(CLI::App& app, BakeCommand& command) {
  add_picture_flags(app, command);
  add_geometry_flags(app, command.options);
  add_engine_flags(app, command.engine_options);
  add_repeat(app, command.repeat);
  add_watch_flag(app);
}

/// Gives the grid once the flags are read.
inline std::function<std::optional<SpriteGrid>()> add_grid_flags(CLI::App& app) {
  auto grid = std::make_shared<SpriteGrid>();
  CLI::Option* size =
      add_size(app, grid->width, grid->height, "Cut each image into frames of this size", "--grid");
  const auto in_range = CLI::Range(0, max_field_side).description("");
  app.add_option("--margin", grid->margin, "The px round the grid")->check(in_range)->needs(size);
  app.add_option("--spacing", grid->spacing, "The px between its frames")->check(in_range)->needs(size);
  return [grid] { return grid->width > 0 ? std::optional(*grid) : std::nullopt; };
}

}  // namespace isohull::cli
