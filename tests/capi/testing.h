/* What the C tests share. A failed check ends the program. */
#ifndef ISOHULL_TESTS_TESTING_H
#define ISOHULL_TESTS_TESTING_H

#include <isohull/isohull.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == ISOHULL_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(isohull_error(), words) != NULL)
#define REFUSES(call, words) FAILS(call, ISOHULL_INVALID_ARGUMENT, words)
#define THREADS(count) (&(IsohullEngineOptions){.size = sizeof(IsohullEngineOptions), .threads = (count)})
#define AT(x, y) (&(IsohullPoint){x, y})

void check(int is_true, const char* text, const char* file, int line);
int is_close(double value, double expected, double tolerance);

/* The scene is solid below y = 32, of dirt to the left of x = 40 and of rock from there on. */
enum { side = 64, tile_side = 16, dirt = 1, rock = 2 };
extern const IsohullRect all;
extern const IsohullField ground;
extern const IsohullField ground_materials;
/* The samples of the first with the second as their materials. */
extern const IsohullField layered_ground;
extern const IsohullEdit crater;

int32_t fill_scene(void* user, const IsohullRect* area, uint8_t* samples, uint8_t* materials);
/* Per tile, at 32 px a metre, with materials. */
IsohullOptions scene_options(void);
/* Committed. */
IsohullWorld* scene_world(void);
/* Adds a block of 12 x 8 samples of rock that floats at (20, 10). */
void add_block(IsohullWorld* world);
/* Adds that block, and cuts it out. */
IsohullDebris* cut_block(IsohullWorld* world);

/* One handle for every test to fill. */
extern IsohullShapes* shapes;
IsohullView view_of(const IsohullShapes* filled);
uint64_t state_of(const IsohullWorld* world);
/* Commits the world, and gives the hash of all its shapes. */
uint64_t committed_hash(IsohullWorld* world);
/* Whether the call succeeded and gave text with these words, which this then frees. */
int gave_text(IsohullStatus status, IsohullBytes** text, const char* words);

void test_baking(void);
void test_pixels(void);
void test_points(void);
void test_physics(void);
void test_world(void);
void test_colours(void);
void test_sources(void);
void test_recipes(void);
void test_queries(void);
void test_debris(void);
void test_terrain(void);
void test_scene(void);
void test_pins(void);
void test_images(void);
void test_art(void);
void test_messages(void);
void test_reader(void);
void test_files(void);

#endif
