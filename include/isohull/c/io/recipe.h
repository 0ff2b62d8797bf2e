/** @file
 * Recipes in files. */
#ifndef ISOHULL_C_IO_RECIPE_H
#define ISOHULL_C_IO_RECIPE_H

#include "../recipe.h"
#include "world_file.h"

/** Reads a recipe's JSON, and the pictures that it names, relative to its folder. It fails as
 * isohull_recipe_parse() and isohull_image_read() do. */
ISOHULL_API IsohullStatus isohull_recipe_read(const char* path, IsohullRecipe** recipe);
/** Gives the recipe that a world file holds, or sets `recipe` to null if it has none. */
ISOHULL_API IsohullStatus isohull_file_recipe(const IsohullFile* file, IsohullRecipe** recipe);

#endif
