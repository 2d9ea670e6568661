// Metacenter: exact buoyancy and floating stability. `cargo xtask api` generates this file.
//
// Units are SI, and angles are radians. In 2D the third number of a point is 0.
// A function that fails changes nothing, and `mc_last_error` says why.
// Start each struct that has a `size` as `McThing thing = {.size = sizeof thing};`. Later releases only add fields,
// and leaving one at zero gives its default, if it has one. Pointers are only read during the call.
// Shapes and water never change, so threads can share them. A crowd is for one thread at a time.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a function did.
typedef enum McStatus {
  MC_OK = 0,
  // An argument or a file was refused.
  MC_INVALID = 1,
  // The body is too heavy to have a rest.
  MC_SINKS = 2,
  // A bug in this library. Free the handles that the call was given.
  MC_INTERNAL = 3,
} McStatus;

// Many bodies of any shapes, which your engine moves. Each has a row in the arrays.
typedef struct McCrowd McCrowd;

// A solid, or an outline that is 1 m thick. Primitives are centred on the origin, with their axes along y.
typedef struct McShape McShape;

// A fluid with its surface, its current and its wind.
typedef struct McWater McWater;

// How a file or a mesh is read. It may be null.
typedef struct McMeshOptions {
  size_t size;
  // Lets water into open hollows; completes a half hull; refuses any repair.
  bool flooded;
  bool mirror;
  bool strict;
  // "m", "cm", "mm", "in" or "ft". By default the file's own, or else "m".
  const char *units;
  // "y" or "z". By default the format's own, and "y" for arrays.
  const char *up;
  // Such as "-x". By default the longer level axis.
  const char *forward;
} McMeshOptions;

// A regular wave. It travels at `direction` from +x: toward +z when y is up, and toward +y when z is up.
typedef struct McWave {
  size_t size;
  double amplitude;
  double wavelength;
  double direction;
  // From 0, a sine, to 1, a Gerstner wave.
  double steepness;
  double phase;
} McWave;

// By default, or if it is null, the water is fresh, flat and deep, with y up and a gravity of 9.81 m/s².
typedef struct McWaterOptions {
  size_t size;
  double density;
  double level;
  double gravity;
  double depth;
  bool z_up;
  double current[3];
  // The air's velocity, as three numbers. By default there is no air.
  const double *wind;
  // The height at which anchor lines lie. By default there is none.
  const double *floor;
  const McWave *waves;
  size_t wave_count;
  // A random JONSWAP sea, on top of those waves.
  double significant_height;
  double peak_period;
  double sea_direction;
  uint64_t seed;
} McWaterOptions;

// The surface over or under a point, and the flow at it.
typedef struct McWaterSample {
  size_t size;
  double height;
  double normal[3];
  double velocity[3];
  double pressure;
} McWaterSample;

// A body's load. Give one of `density`, `mass` and `floats_at`.
typedef struct McBodyOptions {
  size_t size;
  double density;
  double mass;
  // The waterline at which it floats level.
  const double *floats_at;
  // Three numbers, in the shape's axes. By default the centroid.
  const double *center_of_gravity;
  // Moves G up or down to give this metacentric height.
  const double *gm;
  // Nine numbers, about G and in the shape's axes. By default those of a uniform solid. In 2D the last counts.
  const double *inertia;
  // For `floats_at`, `gm` and rests. By default 1000.
  double fluid_density;
  // The world's axes along and about which the engine holds it still.
  bool locked_translation[3];
  bool locked_rotation[3];
  // Whether its material is really an empty shell, which a leak can flood.
  bool floodable;
  // The factor on its own weight in a crowd. By default 1.
  const double *gravity_scale;
} McBodyOptions;

// To give to an engine. The inertia is about G.
typedef struct McMassProperties {
  size_t size;
  double mass;
  double center_of_gravity[3];
  double inertia[3][3];
} McMassProperties;

// A pose that a body stays in. Points are in the shape's axes. Heel is starboard down, and trim bow down.
typedef struct McRest {
  size_t size;
  // It points at the sky. The water's surface is `waterline` along it, unless the body hovers under water.
  double up[3];
  double waterline;
  bool hovers;
  bool swamped;
  double heel;
  double trim;
  double draft;
  double submerged_fraction;
  double center_of_buoyancy[3];
  // Against the tilt that is resisted least.
  double gm;
} McRest;

// One step of your engine. Each array has `count` rows, in the world's axes. In 3D a rotation is a quaternion
// x, y, z, w, and the others have three numbers. In 2D vectors have two, and rotations, spins and torques one.
typedef struct McStep {
  size_t size;
  double time;
  double dt;
  // How many substeps the engine holds the force for. By default 1.
  uint32_t substeps;
  // At least one more than the greatest row that the crowd has given out.
  size_t count;
  // Of the shapes' origins.
  const float *positions;
  const float *rotations;
  // Of the centres of gravity.
  const float *velocities;
  const float *angular_velocities;
  // What else is known to act in this step, gravity aside. Give both, or neither.
  const float *applied_forces;
  const float *applied_torques;
} McStep;

// A row for each body, which lasts until the crowd is next changed. Hold the forces at G for one step.
typedef struct McForces {
  size_t size;
  // The number of rows, which may be less than the step's.
  size_t count;
  const float *forces;
  const float *torques;
  const float *submerged_fractions;
  // How many bodies got no force because of a fault, such as a NaN. `mc_crowd_check` says why.
  size_t failures;
} McForces;

// A propeller or a jet. `thrust` is at rest and at full throttle. Points and vectors are in the shape's axes.
typedef struct McThruster {
  size_t size;
  double at[3];
  double direction[3];
  double thrust;
  double diameter;
  // From -1 to 1. At 0 it is stopped.
  double throttle;
  // About the shape's up axis.
  double angle;
} McThruster;

// A rudder, a keel, a hydrofoil or a sail. `chord` points to the leading edge, and `angle` is about `span`.
typedef struct McFoil {
  size_t size;
  double at[3];
  double span[3];
  double chord[3];
  // Whether one end meets a hull.
  bool rooted;
  double angle;
} McFoil;

// A rope or a chain. `stiffness` is EA in N, and `weight` is in N/m.
typedef struct McLine {
  size_t size;
  double at[3];
  // A point of the world, or of `to_body` unless that is null.
  double to[3];
  const size_t *to_body;
  double length;
  double stiffness;
  double weight;
} McLine;

// A hole, which floods the nearest hollow.
typedef struct McLeak {
  size_t size;
  double at[3];
  double area;
} McLeak;

// A tank of the water that the body is in. Leave its mass out of the body's.
typedef struct McBallast {
  size_t size;
  double at[3];
  double volume;
  double fill;
} McBallast;

// All of one body's fittings.
typedef struct McFittings {
  size_t size;
  const McThruster *thrusters;
  size_t thruster_count;
  const McFoil *foils;
  size_t foil_count;
  const McLine *lines;
  size_t line_count;
  const McLeak *leaks;
  size_t leak_count;
  const McBallast *ballast;
  size_t ballast_count;
} McFittings;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failure happened, in UTF-8. The text lasts until its next one.
const char *mc_last_error(void);

// With these whole lengths.
McStatus mc_shape_cuboid(double x, double y, double z, McShape **out);

McStatus mc_shape_sphere(double radius, McShape **out);

// `height` is that of the straight part.
McStatus mc_shape_capsule(double radius, double height, McShape **out);

McStatus mc_shape_cylinder(double radius, double height, McShape **out);

McStatus mc_shape_cone(double radius, double height, McShape **out);

// A capsule in 2D, or with no height a circle.
McStatus mc_shape_stadium(double radius, double height, McShape **out);

// In 2D, from x and y for each of `count` corners.
McStatus mc_shape_polygon(const double *points, size_t count, McShape **out);

// From x, y and z for each vertex, and three indices for each triangle. It is repaired if need be.
McStatus mc_shape_mesh(const double *vertices, size_t vertex_count, const uint32_t *triangles, size_t triangle_count, const McMeshOptions *options, McShape **out);

// From any file that the command reads. The path is UTF-8.
McStatus mc_shape_read(const char *path, const McMeshOptions *options, McShape **out);

// Turned by the quaternion x, y, z, w, and then moved by x, y, z. Either may be null.
McStatus mc_shape_placed(const McShape *shape, const double *rotation, const double *offset, McShape **out);

// Declares which of a solid's axes is up, and which is forward or null. It does not move.
McStatus mc_shape_with_axes(const McShape *shape, const char *up, const char *forward, McShape **out);

// Several shapes as one. Where they overlap they are united.
McStatus mc_shape_compound(const McShape *const *shapes, size_t count, McShape **out);

// What was repaired or is in doubt in a file or a mesh, a line each. It lasts as long as the shape.
const char *mc_shape_warnings(const McShape *shape);

// Each `free` takes null too. What was made from a shape does not need it any more.
void mc_shape_free(McShape *shape);

McStatus mc_water_new(const McWaterOptions *options, McWater **out);

// At a point of three numbers.
McStatus mc_water_sample(const McWater *water, const double *point, double time, McWaterSample *out);

void mc_water_free(McWater *water);

McStatus mc_mass_properties(const McShape *shape, const McBodyOptions *options, McMassProperties *out);

// The pose that it rolls to from upright.
McStatus mc_rest(const McShape *shape, const McBodyOptions *options, McRest *out);

// Every pose, the least energy first. `count` gets how many there are, and `out` the first `room` of them.
// Only `out[0]` needs its size.
McStatus mc_all_rests(const McShape *shape, const McBodyOptions *options, McRest *out, size_t room, size_t *count);

// In 2 or 3 dimensions.
McStatus mc_crowd_new(uint32_t dimension, McCrowd **out);

// `body` gets its row. That of a removed body is used again.
McStatus mc_crowd_add(McCrowd *crowd, const McShape *shape, const McBodyOptions *options, size_t *body);

// Gives a body another load, gravity scale and locks.
McStatus mc_crowd_configure(McCrowd *crowd, size_t body, const McBodyOptions *options);

// A body that is asleep gets no force, and costs nothing.
McStatus mc_crowd_set_asleep(McCrowd *crowd, size_t body, bool is_asleep);

// It drops the lines that lead to the body, and later lines move down.
McStatus mc_crowd_remove(McCrowd *crowd, size_t body);

// Call it once before each step of semi-implicit Euler. The forces leave out each body's own weight.
McStatus mc_crowd_step(McCrowd *crowd, const McWater *water, const McStep *step, McForces *out);

// It fails with the cause if this body got no force in the last step.
McStatus mc_crowd_check(const McCrowd *crowd, size_t body);

void mc_crowd_free(McCrowd *crowd);

// Replaces a body's fittings, or with null removes them. Call it whenever one changes. A bad one makes its body fail in the next step.
McStatus mc_crowd_set_fittings(McCrowd *crowd, size_t body, const McFittings *fittings);

// A fitting's force in the last step, in the world's axes. `index` counts thrusters, then foils, and then lines.
McStatus mc_crowd_fitting_force(const McCrowd *crowd, size_t body, size_t index, double *force);

// What has come in over its rims and through its leaks, in m³.
McStatus mc_crowd_water_aboard(const McCrowd *crowd, size_t body, double *volume);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
