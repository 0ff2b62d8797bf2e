/** @file
 * Generators that are written as data. See docs/recipes.md. */
#ifndef ISOHULL_C_RECIPE_H
#define ISOHULL_C_RECIPE_H

#include "base.h"

/** A recipe that has been checked and compiled. It never changes. */
typedef struct IsohullRecipe IsohullRecipe;

/** An image that a recipe's structures name. */
typedef struct IsohullRecipePicture {
  const char* name;
  const uint8_t* rgba; /**< Four bytes a pixel, row by row. */
  int32_t width;
  int32_t height;
} IsohullRecipePicture;

/** Compiles JSON text. A mistake gives ISOHULL_INVALID_ARGUMENT, text that is not JSON ISOHULL_CORRUPT, and a
 * recipe past a limit ISOHULL_TOO_LARGE. */
ISOHULL_API IsohullStatus isohull_recipe_parse(const char* json, const IsohullRecipePicture* pictures,
                                               size_t picture_count, IsohullRecipe** recipe);
/** Gives portable bytes that hold all of it, with its pictures. Release them with isohull_free(). */
ISOHULL_API IsohullStatus isohull_recipe_encode(const IsohullRecipe* recipe, IsohullBytes** bytes);
/** Reads those. Damaged bytes give ISOHULL_CORRUPT. */
ISOHULL_API IsohullStatus isohull_recipe_decode(const void* bytes, size_t length, IsohullRecipe** recipe);
/** The generators, files and worlds that were made from it live on. */
ISOHULL_API void isohull_recipe_destroy(IsohullRecipe* recipe);

/** One of the materials that a recipe lists. */
typedef struct IsohullNamedMaterial {
  const char* name;
  uint32_t id;     /**< What samples and shapes hold. */
  uint32_t colour; /**< As 0xRRGGBBAA. */
} IsohullNamedMaterial;

/** A result: materials. */
typedef struct IsohullNamedMaterials {
  const IsohullNamedMaterial* materials;
  size_t count;
} IsohullNamedMaterials;

/** Gives its materials, in its order. Release them with isohull_free(). */
ISOHULL_API IsohullStatus isohull_recipe_materials(const IsohullRecipe* recipe,
                                                   IsohullNamedMaterials** materials);

#endif
