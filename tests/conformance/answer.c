/* C's answers. run.py describes them. */
#include <inttypes.h>
#include <isohull/isohull.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { name, type, width, height, channels, channel, key, level, no_data, file, atlas, word_count };
enum { longest_line = 512, decimal = 10, hexadecimal = 16 };

static IsohullShapes* shapes = NULL;

static int is_given(const char* word) { return strcmp(word, "-") != 0; }
static int32_t whole(const char* word) { return (int32_t)strtol(word, NULL, decimal); }

static IsohullImageOptions options_of(char* const* words) {
  IsohullImageOptions options = {.size = sizeof options,
                                 .level = strtod(words[level], NULL),
                                 .no_data = strtod(words[no_data], NULL),
                                 .has_level = is_given(words[level]),
                                 .has_no_data = is_given(words[no_data])};
  const char* known = NULL;
  for (int32_t number = 0; isohull_channel_name(number, &known) == ISOHULL_OK; ++number) {
    if (strcmp(known, words[channel]) == 0) options.channel = number;
  }
  if (strcmp(words[key], "corner") == 0) {
    options.key = ISOHULL_KEY_TOP_LEFT;
  } else if (is_given(words[key])) {
    options.key = ISOHULL_KEY_RGB;
    options.key_rgb = (uint32_t)strtoul(words[key], NULL, hexadecimal);
  }
  return options;
}

static void print_hash(const char* before) {
  IsohullView view = {.size = sizeof view};
  if (isohull_shapes_view(shapes, &view) == ISOHULL_OK) printf("%s%016" PRIx64, before, view.hash);
}

static void answer_image(const char* case_name, const char* way, IsohullStatus status, IsohullImage** image) {
  printf("%s %s ", case_name, way);
  if (status == ISOHULL_OK && isohull_bake_image(NULL, *image, NULL, shapes) == ISOHULL_OK) {
    print_hash("");
  } else {
    printf("error: %s", isohull_error());
  }
  printf("\n");
  isohull_image_destroy(*image);
  *image = NULL;
}

static void answer_atlas(char* const* words, const IsohullImageOptions* reading) {
  const IsohullSheetOptions options = {.size = sizeof options, .image = reading, .atlas = words[atlas]};
  const char* path = words[file];
  IsohullSprites* sprites = NULL;
  IsohullSpritesInfo* info = NULL;
  printf("%s path ", words[name]);
  if (isohull_sprites_read(NULL, &path, 1, &options, &sprites) || isohull_sprites_bake(NULL, sprites, NULL) ||
      isohull_sprites_info(sprites, &info)) {
    printf("error: %s", isohull_error());
  } else if (info->failure_count > 0) {
    printf("error: %s", info->failures[0].message);
  } else {
    for (size_t frame = 0; frame < info->sheets[0].frame_count; ++frame) {
      if (isohull_sprites_shapes(sprites, 0, frame, shapes) == ISOHULL_OK) print_hash(frame > 0 ? "," : "");
    }
  }
  printf("\n");
  isohull_free(info);
  isohull_sprites_destroy(sprites);
}

static void answer_case(char* const* words) {
  const IsohullImageOptions options = options_of(words);
  if (is_given(words[atlas])) {
    answer_atlas(words, &options);
    return;
  }
  IsohullImage* image = NULL;
  IsohullBytes* bytes = NULL;
  answer_image(words[name], "path", isohull_image_read(words[file], &options, &image), &image);
  if (isohull_read_file(words[file], &bytes) != ISOHULL_OK) return;
  answer_image(words[name], "bytes", isohull_image_decode(bytes->data, bytes->length, &options, &image),
               &image);
  isohull_free(bytes);

  const char* const types[] = {
      [ISOHULL_UINT8] = "uint8", [ISOHULL_UINT16] = "uint16", [ISOHULL_FLOAT32] = "float32"};
  char path[longest_line];
  snprintf(path, sizeof path, "%s.pixels", words[name]);
  for (int32_t known = ISOHULL_UINT8; known <= ISOHULL_FLOAT32; ++known) {
    if (strcmp(types[known], words[type]) != 0 || isohull_read_file(path, &bytes) != ISOHULL_OK) continue;
    const IsohullField pixels = {.size = sizeof pixels,
                                 .type = known,
                                 .samples = bytes->data,
                                 .width = whole(words[width]),
                                 .height = whole(words[height])};
    answer_image(words[name], "pixels",
                 isohull_image_from_pixels(&pixels, whole(words[channels]), &options, &image), &image);
    isohull_free(bytes);
  }
}

int main(void) {
  FILE* cases = fopen("cases.txt", "r");
  if (cases == NULL) return 1;
  const IsohullStatus status = isohull_shapes_create(&shapes);
  char line[longest_line];
  while (status == ISOHULL_OK && fgets(line, sizeof line, cases) != NULL) {
    char* words[word_count];
    for (int word = 0; word < word_count; ++word) words[word] = strtok(word == 0 ? line : NULL, " \n");
    answer_case(words);
  }
  isohull_shapes_destroy(shapes);
  fclose(cases);
  return status;
}
