/* Cuts an L-shaped wall into convex polygons, through the C API. */
#include <isohull/isohull.h>
#include <stdio.h>

enum { SIDE = 32, WALL = 8 };

int main(void) {
  uint8_t samples[SIDE * SIDE];
  for (int y = 0; y < SIDE; ++y) {
    for (int x = 0; x < SIDE; ++x) samples[y * SIDE + x] = x < WALL || y >= SIDE - WALL ? 255 : 0;
  }
  const IsohullField field = {
      .size = sizeof field, .type = ISOHULL_UINT8, .samples = samples, .width = SIDE, .height = SIDE};
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.emit = ISOHULL_POLYGONS;
  options.outline = ISOHULL_BLOCKY;

  IsohullShapes* shapes = NULL;
  IsohullView view = {.size = sizeof view};
  IsohullStatus status = isohull_shapes_create(&shapes);
  if (status == ISOHULL_OK) status = isohull_bake(NULL, &field, &options, shapes);
  if (status == ISOHULL_OK) status = isohull_shapes_view(shapes, &view);
  if (status != ISOHULL_OK) fprintf(stderr, "%s\n", isohull_error());

  for (uint32_t i = 0; i < view.polygon_count; ++i) {
    const IsohullPoint* points = view.points + view.polygons[i].first;
    printf("polygon:");
    for (uint32_t k = 0; k < view.polygons[i].count; ++k) printf(" (%g, %g)", points[k].x, points[k].y);
    puts("");
  }
  isohull_shapes_destroy(shapes);
  return status;
}
