/* Free points. */
#include "testing.h"

static const IsohullPoint dented[] = {{0, 0}, {5, 0.25}, {10, 0}, {10, 10}, {0, 10}};
static const IsohullPoint hole[] = {{4, 4}, {6, 4}, {6, 6}, {4, 6}};
static const IsohullLine rings[] = {{dented, 5, 1}, {hole, 4, 1}};

static void simplifies_and_wraps(void) {
  IsohullPoint out[5];
  size_t count = 0;
  OK(isohull_simplify(dented, 5, 1, 1, out, &count));
  CHECK(count == 4 && out[1].x == 10);
  REFUSES(isohull_simplify(dented, 5, 1, -1, out, &count), "epsilon");
  memcpy(out, dented, sizeof dented);
  OK(isohull_convex_hull(out, 5, out, &count));
  CHECK(count == 4 && out[0].x == 10 && out[0].y == 0);

  IsohullLines* lines = NULL;
  OK(isohull_simplify_lines(rings, 2, 1, ISOHULL_KEEP_TOPOLOGY | ISOHULL_ANY_START, &lines));
  CHECK(lines->count == 2 && lines->lines[0].count == 4 && lines->lines[1].closed &&
        lines->lines[1].points[0].x == 4);
  isohull_free(lines);
  REFUSES(isohull_simplify_lines(rings, 2, 1, 4, &lines), "flags");

  IsohullConvexPolygon* polygon = NULL;
  OK(isohull_make_polygon(dented, 5, 0.0025, 8, &polygon));
  CHECK(polygon->count == 4 && polygon->area == 100 && polygon->centroid.y == 5 &&
        polygon->normals[0].x == 1);
  isohull_free(polygon);
  CHECK(isohull_make_polygon(dented, 2, 0.0025, 8, &polygon) == ISOHULL_DEGENERATE);
}

static void decomposes(void) {
  IsohullLines* pieces = NULL;
  OK(isohull_decompose(rings, 2, 3, 0, &pieces));
  double twice_area = 0;
  for (size_t index = 0; index < pieces->count; ++index) {
    const IsohullPoint* p = pieces->lines[index].points;
    CHECK(pieces->lines[index].count == 3);
    twice_area += (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x);
  }
  CHECK(twice_area == 2 * (100 - 1.25 - 4));
  isohull_free(pieces);
  REFUSES(isohull_decompose(rings, 0, 8, 0, &pieces), "outline");
  REFUSES(isohull_decompose(rings, 2, 9, 0, &pieces), "max_vertices");
}

void test_points(void) {
  simplifies_and_wraps();
  decomposes();
  isohull_free(NULL);
}
