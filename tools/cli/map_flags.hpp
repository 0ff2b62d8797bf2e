// The flags that say what is solid in a map of Tiled or LDtk.
#pragma once

#include "flags.hpp"

namespace isohull::cli {

inline void add_map_flags(CLI::App& app, TileMapOptions& reading) {
  app.add_option_function<std::string>(
         "--solid-from",
         [&reading](const std::string& word) {
           const Result<SolidFrom> source = parse_solid_from(word);
           if (!source) throw CLI::ValidationError("--solid-from must be auto, art, shapes or cells");
           reading.solid_from = *source;
         },
         "What is solid in a Tiled map; auto takes the tiles' shapes if any has one, and else their art")
      ->type_name("auto|art|shapes|cells");
  app.add_option("--where", reading.where, "Take only the tiles whose property is true, or has that value")
      ->type_name("PROPERTY[=VALUE]");
  app.add_option(
         "--layer", reading.layers,
         "A map's layer of tiles, objects or cells; may be repeated (default: all visible tile layers, "
         "or all IntGrids)")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->default_str("");
  app.add_option("--ldtk-level", reading.ldtk_levels,
                 "A level or world of an LDtk project; may be repeated (default: the first world)")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->default_str("");
}

/// Call it if no input is a map.
inline void require_no_map_flags(const TileMapOptions& reading) {
  if (!reading.layers.empty()) throw CLI::ValidationError("--layer is for Tiled maps and LDtk projects");
  if (!reading.ldtk_levels.empty()) throw CLI::ValidationError("--ldtk-level is for LDtk projects");
  if (!reading.solid_names.empty())
    throw CLI::ValidationError("--solid takes whole numbers, and names only for LDtk projects");
  if (!reading.where.empty()) throw CLI::ValidationError("--where is for Tiled maps");
  if (reading.solid_from != SolidFrom::automatic)
    throw CLI::ValidationError("--solid-from is for Tiled maps");
}

}  // namespace isohull::cli
