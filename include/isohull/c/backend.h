/** @file
 * A physics engine as a struct of callbacks, for isohull_terrain_create(). See docs/scene.md.
 *
 * Everything here is in the engine's own units and axes, and angles turn from its x axis towards its y axis.
 * Bodies and shapes are numbers of your own, such as addresses or ids. They are never 0. */
#ifndef ISOHULL_C_BACKEND_H
#define ISOHULL_C_BACKEND_H

#include "physics.h"

/** How one shape behaves. */
typedef struct IsohullShapeSettings {
  float friction, restitution;
  float density; /**< Only dynamic bodies use it. */
  int32_t is_seen_by_sensors;
  /** Two shapes collide if the category of each shares a bit with the mask of the other. */
  uint64_t category_bits, mask_bits;
  void* user_data;
} IsohullShapeSettings;

/** What the points of a shape mean. The solid is on the left of each edge. */
enum {
  ISOHULL_SHAPE_POLYGON = 0, /**< Convex, with 3 to 8 points. */
  ISOHULL_SHAPE_CHAIN = 1,   /**< An open line, between two ghosts. */
  ISOHULL_SHAPE_LOOP = 2,    /**< A closed line. Its first point is not repeated. */
  ISOHULL_SHAPE_EDGE = 3     /**< A chain of two points. A terrain makes only these and polygons. */
};

/** A shape to make. It is all of one material. An engine that has no ghosts may ignore them. */
typedef struct IsohullShapeDefinition {
  const IsohullMeters* points; /**< From the body's position. */
  uint32_t count;
  int32_t kind;
  IsohullMeters prev, next; /**< The ghosts of a chain or an edge. */
  IsohullShapeSettings settings;
  uint32_t material;
} IsohullShapeDefinition;

/** A dynamic body to make. */
typedef struct IsohullBodyDefinition {
  IsohullPoint position;
  double angle;
  const IsohullShapeDefinition* polygons;
  uint32_t polygon_count;
  int32_t is_awake;
  const IsohullMass* mass; /**< If it is null, work it out from the polygons' density. */
} IsohullBodyDefinition;

/** What moves a body. */
enum {
  ISOHULL_BODY_DYNAMIC = 0,   /**< Forces and contacts. */
  ISOHULL_BODY_KINEMATIC = 1, /**< The game alone. */
  ISOHULL_BODY_FIXED = 2      /**< Nothing: it is static. */
};

/** What isohull reads of a body. */
typedef struct IsohullBodyState {
  IsohullPoint position;
  IsohullPoint velocity; /**< Of its centre of mass. */
  double spin;
  IsohullPoint to_centre_of_mass; /**< From its position, along the world's axes. */
  int32_t is_awake, is_enabled;
  int32_t kind;
} IsohullBodyState;

/** One shape of a body: all that lies within `radius` of a convex polygon, a segment or a point. */
typedef struct IsohullBodyPart {
  const IsohullPoint* points; /**< In the world's coordinates. */
  size_t count;
  double radius;
  uint64_t category_bits, mask_bits;
} IsohullBodyPart;

/** The shapes of a body. */
typedef struct IsohullPartList {
  const IsohullBodyPart* parts;
  size_t count;
} IsohullPartList;

/** Bodies of a back end. */
typedef struct IsohullBodyList {
  const uint64_t* bodies;
  size_t count;
} IsohullBodyList;

/** One world of a physics engine. All the callbacks are needed. They run on the thread of the call that they
 * serve. An array that one lists stays yours, and is copied as soon as it returns. It may repeat a body. */
typedef struct IsohullBackend {
  uint32_t size;
  double units_per_meter; /**< How many of the engine's units make a metre. */
  /** The same for all terrains in one physics world, such as its address. With 0, `user` stands for it. */
  uint64_t world_id;
  void* user; /**< It must outlive the terrain. */

  /** Makes a static body without shapes. If this or one of the next two gives 0, the call fails. */
  uint64_t (*create_static)(void* user, const IsohullPoint* position);
  /** Makes a dynamic body with its shapes. It may have none yet, and then gets them by `add_shape`. */
  uint64_t (*create_dynamic)(void* user, const IsohullBodyDefinition* definition);
  /** Adds any shape to a static body, or a polygon to a dynamic one, for which `set_mass` follows. Its number
   * need only differ from those of the body's other shapes. */
  uint64_t (*add_shape)(void* user, uint64_t body, const IsohullShapeDefinition* shape);
  /** Destroys a shape, and wakes what touched it. */
  void (*remove_shape)(void* user, uint64_t body, uint64_t shape);
  /** Destroys a body with its shapes, and wakes what touched it. */
  void (*destroy)(void* user, uint64_t body);
  /** Replaces the user data of an edge, without ending its contacts. */
  void (*set_user_data)(void* user, uint64_t body, uint64_t edge, void* user_data);

  /** Gives where a body is and how it moves. */
  void (*state_of)(void* user, uint64_t body, IsohullBodyState* state);
  /** Gives its angle. */
  double (*rotation_of)(void* user, uint64_t body);
  /** Gives the corners of a box round its shapes, apart from sensors. */
  void (*box_of)(void* user, uint64_t body, IsohullPoint* low, IsohullPoint* high);
  /** Lists its shapes, apart from sensors and chains. */
  void (*parts_of)(void* user, uint64_t body, IsohullPartList* list);
  /** Moves it there at once. */
  void (*set_place)(void* user, uint64_t body, const IsohullPoint* position, double angle);
  /** Sets its velocity and its spin. */
  void (*set_motion)(void* user, uint64_t body, const IsohullPoint* velocity, double spin);
  /** Sets the mass of a dynamic body. Each point of the body keeps its place and its velocity. */
  void (*set_mass)(void* user, uint64_t body, const IsohullMass* mass);
  /** Wakes it, if it sleeps. */
  void (*wake)(void* user, uint64_t body);
  /** Puts it to sleep. The bodies that it touches may sleep too. */
  void (*sleep)(void* user, uint64_t body);
  /** A disabled body neither moves nor collides. */
  void (*set_enabled)(void* user, uint64_t body, int32_t is_enabled);
  /** Gives 0 if it no longer exists, or else a number that tells it from the other bodies that have had its
   * number, such as 1. Only this is ever given a body that you may have destroyed. */
  uint64_t (*generation_of)(void* user, uint64_t body);

  /** Lists the enabled bodies of every kind with a shape in the box. It may add some that are only near. */
  void (*bodies_in)(void* user, const IsohullPoint* low, const IsohullPoint* high, IsohullBodyList* list);
  /** Lists the dynamic bodies that the last step may have moved. */
  void (*moving_bodies)(void* user, IsohullBodyList* list);
  /** Lists the dynamic bodies that are jointed to this one, or touch it and sleep. */
  void (*bodies_relying_on)(void* user, uint64_t body, IsohullBodyList* list);
  /** Subtracts `new_origin` from the position of every body. For an engine that cannot list its bodies,
   * `known` has the terrain's own and those that it holds. */
  void (*shift_origin)(void* user, const IsohullPoint* new_origin, const IsohullBodyList* known);
} IsohullBackend;

#endif
