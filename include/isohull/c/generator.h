/** @file
 * Worlds that are computed rather than drawn. */
#ifndef ISOHULL_C_GENERATOR_H
#define ISOHULL_C_GENERATOR_H

#include "recipe.h"
#include "tile.h"

/** The settings of the built-in generator, whose samples are the same on every machine and in every release.
 * Sizes run from 32 to 65,536 px. Start from the defaults or from a preset. */
typedef struct IsohullNoise {
  uint32_t size;
  int32_t surface;     /**< The y about which the ground's surface lies, within 8,388,608 of 0. */
  int32_t hill_height; /**< Roughly how far hills reach above and below it, 0 to 65,536. */
  int32_t hill_size;
  int32_t caves; /**< How open the ground is, from 0 for no caves to 100. */
  int32_t cave_size;
  int32_t islands; /**< How full of floating islands the sky is, from 0 to 100. */
  int32_t island_size;
} IsohullNoise;

/** Sets the defaults. `size` is the struct's sizeof. */
ISOHULL_API void isohull_noise_init(IsohullNoise* noise, size_t size);
/** Gives "mixed", "hills", "caves" or "islands", laid out for a world from y = 0 to `height`. */
ISOHULL_API IsohullStatus isohull_noise_preset(const char* name, int32_t height, IsohullNoise* noise);

/** Writes every sample of the area, row by row, and any materials that are not 0. A sample may depend only on
 * its place. Several threads call it at once. Anything but 0 stops the work, with ISOHULL_CANCELLED. */
typedef int32_t (*IsohullFill)(void* user, const IsohullRect* area, uint8_t* samples, uint8_t* materials);

/** With `fill`, a generator of your own. Without, that of `recipe`, or else the built-in one. */
typedef struct IsohullGenerator {
  uint32_t size;
  int32_t isa;   /**< The kernels of the built-in one or the recipe. */
  uint64_t seed; /**< Of the built-in one or the recipe. */
  /** With `fill`, it says which samples that makes, so it should hold a version and the seed. Without, it is
   * a preset, or null for "mixed". */
  const char* name;
  IsohullFill fill;
  /** For `fill`. It must outlive every source, file and world that uses the generator. */
  void* user;
  /** Takes the place of the preset, unless it is null. */
  const IsohullNoise* noise;
  /** Takes the place of both, unless it is null. */
  const IsohullRecipe* recipe;
} IsohullGenerator;

/** Gives the name that a world file would store for the generator, in a world of those bounds. Release it
 * with isohull_free(). */
ISOHULL_API IsohullStatus isohull_generator_name(const IsohullGenerator* generator, const IsohullRect* bounds,
                                                 IsohullBytes** name);
/** Computes an area of a world of those bounds, row by row. Each array has `room` bytes, at least as many as
 * the area has samples. `materials` may be null. */
ISOHULL_API IsohullStatus isohull_generator_fill(const IsohullGenerator* generator, const IsohullRect* bounds,
                                                 const IsohullRect* area, uint8_t* samples,
                                                 uint8_t* materials, size_t room);
/** Makes a generator the source of a world with these bounds and options. `options` may be null. */
ISOHULL_API IsohullStatus isohull_source_from_generator(const IsohullGenerator* generator,
                                                        const IsohullRect* bounds,
                                                        const IsohullOptions* options,
                                                        IsohullSource** source);

#endif
