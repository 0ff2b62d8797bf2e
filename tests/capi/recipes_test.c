/* Recipes, from text, bytes and files. */
#include "testing.h"

static const char* const towers =
    "{\"ground\": \"y - 31.5\", \"structures\": [{\"picture\": \"tower\", \"spacing\": 64}],"
    " \"materials\": [{\"name\": \"rock\", \"colour\": \"#102030\", \"id\": 2},"
    "                 {\"name\": \"brick\", \"colour\": \"#ff0000\", \"id\": 9}]}";

static void expect_towers(const IsohullRecipe* recipe) {
  const IsohullGenerator generator = {.size = sizeof generator, .seed = 3, .recipe = recipe};
  uint8_t samples[side][side];
  uint8_t materials[side][side];
  OK(isohull_generator_fill(&generator, &all, &all, &samples[0][0], &materials[0][0], sizeof samples));
  CHECK(samples[29][5] == 0 && samples[40][5] == 255 && materials[40][5] == rock);
  CHECK(memchr(materials[31], 9, side) != NULL && memchr(materials[30], 9, side) == NULL);
}

static void worlds_show_its_colours(const IsohullRecipe* recipe) {
  const IsohullGenerator generator = {.size = sizeof generator, .recipe = recipe};
  IsohullSource* source = NULL;
  IsohullWorld* world = NULL;
  uint8_t pixel[4];
  OK(isohull_source_from_generator(&generator, &all, NULL, &source));
  OK(isohull_world_from_source(&all, NULL, source, &world));
  OK(isohull_world_load(world, &all));
  OK(isohull_world_read_colours(world, &(IsohullRect){5, 50, 1, 1}, pixel, sizeof pixel));
  CHECK(memcmp(pixel, "\x10\x20\x30\xff", sizeof pixel) == 0);
  isohull_world_destroy(world);
  isohull_source_destroy(source);
}

#if ISOHULL_HAS_IO
static void files_hold_it(const IsohullRecipe* recipe) {
  const IsohullGenerator generator = {.size = sizeof generator, .seed = 3, .recipe = recipe};
  IsohullFile* file = NULL;
  IsohullRecipe* held = NULL;
  remove("recipe.ihw");
  OK(isohull_file_create("recipe.ihw", &all, NULL, &generator, &file));
  isohull_file_close(file);
  REFUSES(isohull_file_open("recipe.ihw", 0, &(IsohullGenerator){.size = sizeof generator, .recipe = recipe},
                            &file),
          "seed 3");
  OK(isohull_file_open("recipe.ihw", 0, NULL, &file));
  OK(isohull_file_recipe(file, &held));
  isohull_file_close(file);
  expect_towers(held);
  isohull_recipe_destroy(held);
  CHECK(remove("recipe.ihw") == 0);

  FAILS(isohull_recipe_read("absent.json", &held), ISOHULL_IO, "absent.json");
  OK(isohull_recipe_read(ISOHULL_SOURCE_DIR "/assets/recipes/overworld.json", &held));
  isohull_recipe_destroy(held);
}
#endif

void test_recipes(void) {
  const IsohullRecipePicture tower = {"tower", (const uint8_t*)"\xff\x00\x00\xff", 1, 1};
  IsohullRecipe* recipe = NULL;
  IsohullRecipe* copy = NULL;
  REFUSES(isohull_recipe_parse(towers, NULL, 0, &recipe), "structures[0].picture: the picture \"tower\"");
  FAILS(isohull_recipe_parse("{", NULL, 0, &recipe), ISOHULL_CORRUPT, "line 1");
  OK(isohull_recipe_parse(towers, &tower, 1, &recipe));
  expect_towers(recipe);

  IsohullBytes* bytes = NULL;
  OK(isohull_recipe_encode(recipe, &bytes));
  isohull_recipe_destroy(recipe);
  FAILS(isohull_recipe_decode(bytes->data, bytes->length - 1, &copy), ISOHULL_CORRUPT, "recipe");
  OK(isohull_recipe_decode(bytes->data, bytes->length, &copy));
  isohull_free(bytes);
  expect_towers(copy);

  IsohullNamedMaterials* named = NULL;
  OK(isohull_recipe_materials(copy, &named));
  CHECK(named->count == 2 && strcmp(named->materials[1].name, "brick") == 0);
  CHECK(named->materials[1].id == 9 && named->materials[1].colour == 0xff0000ff);
  isohull_free(named);

  worlds_show_its_colours(copy);
#if ISOHULL_HAS_IO
  files_hold_it(copy);
#endif
  isohull_recipe_destroy(copy);
}
