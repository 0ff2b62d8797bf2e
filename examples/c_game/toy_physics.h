/* A physics engine that is just enough to show a back end. Bodies fall straight down until they meet the
 * ground, and never turn or meet each other. It works in metres, with y up. */
#ifndef TOY_PHYSICS_H
#define TOY_PHYSICS_H

#include <isohull/isohull.h>

enum { toy_most_bodies = 256, toy_most_edges = 4096 };

typedef struct ToyBody {
  int exists;
  IsohullBodyState state;
  double angle;
  float mass;
} ToyBody;

/* One side of a shape, from its body's position. */
typedef struct ToyEdge {
  uint64_t body, shape;
  IsohullMeters ends[2];
} ToyEdge;

/* All 0 is an empty world. Copy it to save its state. */
typedef struct ToyPhysics {
  ToyBody bodies[toy_most_bodies]; /* By their numbers, which start at 1 and are never used again. */
  ToyEdge edges[toy_most_edges];
  uint64_t body_count, shape_count;
  size_t edge_count;
  /* Room for the lists that the callbacks give. */
  uint64_t listed[toy_most_bodies];
  IsohullBodyPart parts[toy_most_edges];
  IsohullPoint points[toy_most_edges][2];
} ToyPhysics;

IsohullBackend toy_backend(ToyPhysics* physics);
void toy_step(ToyPhysics* physics, double seconds);

#endif
