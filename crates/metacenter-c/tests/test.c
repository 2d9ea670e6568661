// The C library, from C. `cargo xtask test` runs it under valgrind, in the project's folder.

#include <math.h>
#include <metacenter.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(fact) \
  if (!(fact)) fprintf(stderr, "line %d: not %s; last error: %s\n", __LINE__, #fact, mc_last_error()), exit(1)
#define OK(call) EXPECT((call) == MC_OK)
#define NEAR(found, expected, within) EXPECT(fabs((found) - (expected)) <= (within))
#define REFUSED(call, cause) EXPECT((call) == MC_INVALID && strstr(mc_last_error(), cause))

enum { BODIES = 3 };

// Bodies of these masses that move without turning.
typedef struct {
  McCrowd *crowd;
  McForces found;
  size_t count;
  double time, masses[BODIES];
  float positions[BODIES][3], rotations[BODIES][4], velocities[BODIES][3], spins[BODIES][3];
} Engine;

static size_t add(Engine *engine, const McShape *shape, double density, float x, float y) {
  McBodyOptions load = {sizeof load, .density = density, .locked_rotation = {true, true, true}, .floodable = true};
  McMassProperties mass = {sizeof mass};
  size_t row;
  if (!engine->crowd) OK(mc_crowd_new(3, &engine->crowd));
  OK(mc_mass_properties(shape, &load, &mass));
  OK(mc_crowd_add(engine->crowd, shape, &load, &row));
  engine->count++, engine->masses[row] = mass.mass, engine->rotations[row][3] = 1;
  engine->positions[row][0] = x, engine->positions[row][1] = y;
  return row;
}

static void run(Engine *it, const McWater *water, double seconds) {
  McStep step = {sizeof step, .dt = 1.0 / 30, .count = it->count, .positions = it->positions[0],
                 .rotations = it->rotations[0], .velocities = it->velocities[0], .angular_velocities = it->spins[0]};
  for (long steps = lround(seconds / step.dt); steps--; it->time += step.dt) {
    step.time = it->time, it->found.size = sizeof it->found;
    OK(mc_crowd_step(it->crowd, water, &step, &it->found));
    for (size_t cell = 0; cell < 3 * it->count; cell++) {
      size_t row = cell / 3, axis = cell % 3;
      it->velocities[row][axis] += (it->found.forces[cell] / it->masses[row] - (axis == 1) * 9.81) * step.dt;
      it->positions[row][axis] += it->velocities[row][axis] * step.dt;
    }
  }
}

static void crates_float_sink_and_hover(const McShape *crate, const McWater *still) {
  Engine engine = {0};
  add(&engine, crate, 650, 0, 0.5), add(&engine, crate, 1500, 3, 0.5), add(&engine, crate, 1000, 6, -2);
  run(&engine, still, 20);
  NEAR(engine.found.submerged_fractions[0], 0.65, 0.002);
  EXPECT(engine.positions[1][1] < -10);
  NEAR(engine.positions[2][1], -2, 0.01);

  McBodyOptions lighter = {sizeof lighter, .mass = 100, .locked_rotation = {true, true, true}};
  OK(mc_crowd_configure(engine.crowd, 0, &lighter));
  engine.masses[0] = 100, engine.positions[1][0] = NAN;
  run(&engine, still, 20);
  NEAR(engine.found.submerged_fractions[0], 0.25, 0.002);
  EXPECT(engine.found.count == 3 && engine.found.failures == 1);
  OK(mc_crowd_check(engine.crowd, 0));
  REFUSED(mc_crowd_check(engine.crowd, 1), "position");

  OK(mc_crowd_set_asleep(engine.crowd, 0, true));
  OK(mc_crowd_remove(engine.crowd, 1));
  run(&engine, still, 1.0 / 30);
  EXPECT(engine.found.forces[1] == 0 && engine.found.failures == 0);
  REFUSED(mc_crowd_check(engine.crowd, 1), "no such body");
  REFUSED(mc_crowd_remove(engine.crowd, 1), "no such body");
  mc_crowd_free(engine.crowd);
}

static void a_line_holds_what_a_thruster_pushes_and_a_leak_floods(const McShape *crate, const McWater *still) {
  Engine engine = {0};
  add(&engine, crate, 500, 0, 0);
  McThruster thruster = {sizeof thruster, {0, -0.35, 0}, {1, 0, 0}, 100, 0.1, .throttle = 0.5};
  McLine line = {sizeof line, {0, 0, 0}, {-2, 0, 0}, .length = 2, .stiffness = 1e5};
  McFittings fittings = {sizeof fittings, &thruster, 1, .lines = &line, .line_count = 1};
  double push[3], pull[3], aboard;
  OK(mc_crowd_set_fittings(engine.crowd, 0, &fittings));
  run(&engine, still, 20);
  OK(mc_crowd_fitting_force(engine.crowd, 0, 0, push));
  OK(mc_crowd_fitting_force(engine.crowd, 0, 1, pull));
  NEAR(push[0], 50, 0.5);
  NEAR(pull[0], -50, 1);
  REFUSED(mc_crowd_fitting_force(engine.crowd, 0, 2, pull), "no fitting 2");

  // Torricelli's flow under a head of 0.2 m, with a discharge coefficient of 0.6.
  McLeak leak = {sizeof leak, {0, -0.2, 0}, 1e-3};
  fittings.leaks = &leak, fittings.leak_count = 1;
  OK(mc_crowd_set_fittings(engine.crowd, 0, &fittings));
  run(&engine, still, 2);
  OK(mc_crowd_water_aboard(engine.crowd, 0, &aboard));
  NEAR(aboard / (2 * 0.6e-3 * sqrt(2 * 9.81 * 0.2)), 1, 0.05);

  thruster.diameter = 0;
  OK(mc_crowd_set_fittings(engine.crowd, 0, &fittings));
  run(&engine, still, 1.0 / 30);
  REFUSED(mc_crowd_check(engine.crowd, 0), "a thruster's diameter");
  mc_crowd_free(engine.crowd);
}

static void a_square_log_floats_on_its_corner_and_is_stepped_in_2d(const McShape *crate, const McWater *still) {
  McShape *log;
  McBodyOptions load = {sizeof load, .density = 500};
  McRest rests[2] = {{sizeof rests[0]}};
  size_t count, row;
  OK(mc_shape_polygon((double[]){-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5}, 4, &log));
  OK(mc_rest(log, &load, rests));
  NEAR(rests[0].heel, atan(1), 1e-9);
  OK(mc_all_rests(log, &load, rests, 2, &count));
  EXPECT(count == 4 && rests[1].size == sizeof rests[1]);
  NEAR(rests[1].draft, sqrt(0.5), 1e-9);

  McCrowd *crowd;
  float zeros[2] = {0};
  McStep step = {sizeof step, 0, 0.01, 1, 1, zeros, zeros, zeros, zeros};
  McForces found = {sizeof found};
  OK(mc_crowd_new(2, &crowd));
  OK(mc_crowd_add(crowd, log, &load, &row));
  REFUSED(mc_crowd_add(crowd, crate, &load, &row), "2D");
  OK(mc_crowd_step(crowd, still, &step, &found));
  NEAR(found.forces[1], 4905, 0.1);
  step.count = 0;
  REFUSED(mc_crowd_step(crowd, still, &step, &found), "needs 1");
  mc_crowd_free(crowd);

  load.density = 2000;
  EXPECT(mc_rest(log, &load, rests) == MC_SINKS);
  mc_shape_free(log);
}

// It frees the shape.
static double volume_of(McShape *shape) {
  McBodyOptions load = {sizeof load, .density = 1};
  McMassProperties mass = {sizeof mass};
  OK(mc_mass_properties(shape, &load, &mass));
  mc_shape_free(shape);
  return mass.mass;
}

static void shapes_have_their_volumes(const McShape *crate) {
  const double pi = 4 * atan(1);
  McShape *shape, *moved;
  OK(mc_shape_sphere(1, &shape));
  NEAR(volume_of(shape), 4 * pi / 3, 1e-12);
  OK(mc_shape_capsule(1, 2, &shape));
  NEAR(volume_of(shape), 10 * pi / 3, 1e-12);
  OK(mc_shape_cylinder(1, 2, &shape));
  NEAR(volume_of(shape), 2 * pi, 1e-12);
  OK(mc_shape_cone(1, 3, &shape));
  NEAR(volume_of(shape), pi, 1e-12);
  OK(mc_shape_stadium(1, 0, &shape));
  NEAR(volume_of(shape), pi, 1e-12);
  OK(mc_shape_placed(crate, NULL, (double[]){0.5, 0, 0}, &moved));
  OK(mc_shape_compound((const McShape *[]){crate, moved}, 2, &shape));
  NEAR(volume_of(shape), 0.6, 1e-9);
  mc_shape_free(moved);

  // A tetrahedron with a face missing.
  const double vertices[] = {0, 0, 0, 100, 0, 0, 0, 100, 0, 0, 0, 100};
  uint32_t triangles[] = {0, 2, 1, 0, 1, 3, 1, 2, 3};
  McMeshOptions options = {sizeof options, .units = "cm"};
  OK(mc_shape_mesh(vertices, 4, triangles, 3, &options, &shape));
  EXPECT(strlen(mc_shape_warnings(shape)) > 0);
  NEAR(volume_of(shape), 1.0 / 6, 1e-12);
  triangles[0] = 4;
  REFUSED(mc_shape_mesh(vertices, 4, triangles, 3, NULL, &shape), "4");

  McBodyOptions load = {sizeof load, .floats_at = &(double){0.2}, .gm = &(double){0.3}};
  McRest rest = {sizeof rest};
  OK(mc_shape_read("examples/shapes/dinghy.obj", NULL, &shape));
  OK(mc_rest(shape, &load, &rest));
  NEAR(rest.waterline, 0.2, 1e-9);
  NEAR(rest.gm, 0.3, 1e-9);
  mc_shape_free(shape);

  // With x up, the crate stands on its edge.
  load = (McBodyOptions){sizeof load, .floats_at = &(double){0}, .gm = &(double){0.1}};
  OK(mc_shape_with_axes(crate, "x", NULL, &shape));
  OK(mc_rest(shape, &load, &rest));
  NEAR(rest.draft, 0.5, 1e-9);
  mc_shape_free(shape);
}

static void structs_can_grow(void) {
  struct {
    McWave wave;
    double later;
  } waves[2] = {{{sizeof waves[0], 0.3, 10}}, {{sizeof waves[0], 0.2, 20}}};
  struct {
    McWaterSample sample;
    double later;
  } found = {{sizeof found}, 7};
  McWaterOptions options = {sizeof options, .level = 2, .waves = &waves[0].wave, .wave_count = 2};
  McWater *water;
  OK(mc_water_new(&options, &water));
  OK(mc_water_sample(water, (double[]){0, 0, 0}, 0, &found.sample));
  NEAR(found.sample.height, 2.5, 1e-6);
  EXPECT(found.later == 7 && found.sample.size == sizeof found);
  mc_water_free(water);
  waves[1].later = 1;
  REFUSED(mc_water_new(&options, &water), "later release");
  options.size = 0;
  REFUSED(mc_water_new(&options, &water), "sizeof(McWaterOptions)");
}

static void bad_input_is_named(const McShape *crate) {
  McShape *shape = NULL;
  McRest rest = {sizeof rest};
  REFUSED(mc_shape_sphere(NAN, &shape), "radius");
  REFUSED(mc_shape_sphere(1, NULL), "null");
  REFUSED(mc_shape_polygon(NULL, 3, &shape), "points is null");
  REFUSED(mc_shape_polygon(&rest.gm, SIZE_MAX, &shape), "long");
  REFUSED(mc_shape_read("missing.stl", NULL, &shape), "missing.stl");
  REFUSED(mc_shape_read("\xff.stl", NULL, &shape), "UTF-8");
  REFUSED(mc_shape_compound(NULL, 0, &shape), "");
  REFUSED(mc_rest(NULL, NULL, &rest), "the shape is null");
  REFUSED(mc_rest(crate, NULL, &rest), "density");
  REFUSED(mc_crowd_remove(NULL, 0), "the crowd is null");
  EXPECT(shape == NULL);
  mc_shape_free(NULL), mc_water_free(NULL), mc_crowd_free(NULL);
}

int main(void) {
  McShape *crate;
  McWater *still;
  OK(mc_shape_cuboid(1, 0.4, 1, &crate));
  OK(mc_water_new(NULL, &still));
  crates_float_sink_and_hover(crate, still);
  a_line_holds_what_a_thruster_pushes_and_a_leak_floods(crate, still);
  a_square_log_floats_on_its_corner_and_is_stepped_in_2d(crate, still);
  shapes_have_their_volumes(crate);
  structs_can_grow();
  bad_input_is_named(crate);
  mc_shape_free(crate);
  mc_water_free(still);
}
