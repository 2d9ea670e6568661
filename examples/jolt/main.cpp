// Three crates and a driven boat in a Jolt world.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <metacenter.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

using namespace JPH;

static void check(McStatus status) {
  if (status == MC_OK) return;
  std::fprintf(stderr, "%s\n", mc_last_error());
  std::exit(1);
}

// All that joins the two libraries.
class Buoyancy {
 public:
  Buoyancy() {
    check(mc_water_new(nullptr, &water));
    check(mc_crowd_new(3, &crowd));
  }

  Buoyancy(const Buoyancy &) = delete;

  ~Buoyancy() {
    mc_crowd_free(crowd);
    mc_water_free(water);
  }

  // The shape is in the body's axes.
  size_t add(Body *body, const McShape *shape) {
    const MotionProperties *motion = body->GetMotionProperties();
    const Mat44 tensor = motion->GetLocalSpaceInverseInertia().Inversed3x3();
    double center[3], inertia[9];
    for (int axis = 0; axis < 3; axis++) center[axis] = body->GetShape()->GetCenterOfMass()[axis];
    for (int cell = 0; cell < 9; cell++) inertia[cell] = tensor(cell / 3, cell % 3);
    McBodyOptions load = {sizeof load};
    load.mass = 1 / motion->GetInverseMass();
    load.center_of_gravity = center;
    load.inertia = inertia;
    size_t row;
    check(mc_crowd_add(crowd, shape, &load, &row));
    bodies.push_back(body);
    return row;
  }

  // Call it before each of Jolt's steps.
  void push(float dt) {
    for (auto *array : {&positions, &rotations, &velocities, &spins}) array->clear();
    auto append = [](std::vector<float> &array, Vec3 value) {
      array.insert(array.end(), {value.GetX(), value.GetY(), value.GetZ()});
    };
    for (const Body *body : bodies) {
      append(positions, Vec3(body->GetPosition()));
      append(rotations, body->GetRotation().GetXYZ());
      rotations.push_back(body->GetRotation().GetW());
      append(velocities, body->GetLinearVelocity());
      append(spins, body->GetAngularVelocity());
    }
    McStep step = {sizeof step, time, dt, 1, bodies.size()};
    step.positions = positions.data();
    step.rotations = rotations.data();
    step.velocities = velocities.data();
    step.angular_velocities = spins.data();
    check(mc_crowd_step(crowd, water, &step, &found));
    for (size_t row = 0; row < bodies.size(); row++) {
      if (found.failures) check(mc_crowd_check(crowd, row));
      const float *force = found.forces + 3 * row, *torque = found.torques + 3 * row;
      bodies[row]->AddForce(Vec3(force[0], force[1], force[2]));
      bodies[row]->AddTorque(Vec3(torque[0], torque[1], torque[2]));
    }
    time += dt;
  }

  McCrowd *crowd;
  McForces found = {sizeof found};

 private:
  McWater *water;
  double time = 0;
  std::vector<Body *> bodies;
  std::vector<float> positions, rotations, velocities, spins;
};

struct OneLayer final : BroadPhaseLayerInterface {
  uint GetNumBroadPhaseLayers() const override { return 1; }
  BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
  const char *GetBroadPhaseLayerName(BroadPhaseLayer) const override { return "all"; }
#endif
};

static Body *add_box(PhysicsSystem &world, Vec3 size, float density, RVec3 place, EMotionType motion) {
  BoxShape *box = new BoxShape(0.5f * size);
  box->SetDensity(density);
  BodyCreationSettings settings(box, place, Quat::sIdentity(), motion, 0);
  // The water has its own drag, and Jolt would let a floater sleep well short of its rest.
  settings.mLinearDamping = settings.mAngularDamping = 0;
  settings.mAllowSleeping = false;
  Body *body = world.GetBodyInterface().CreateBody(settings);
  world.GetBodyInterface().AddBody(body->GetID(), EActivation::Activate);
  return body;
}

int main() {
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory();
  RegisterTypes();
  OneLayer layers;
  ObjectVsBroadPhaseLayerFilter broad_filter;
  ObjectLayerPairFilter pair_filter;
  TempAllocatorMalloc memory;
  JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
  PhysicsSystem world;
  world.Init(64, 0, 64, 64, layers, broad_filter, pair_filter);
  add_box(world, Vec3(200, 1, 200), 1000, RVec3(0, -5.5f, 0), EMotionType::Static);

  Buoyancy buoyancy;
  McShape *crate, *hull;
  check(mc_shape_cuboid(1, 0.4, 1, &crate));
  check(mc_shape_cuboid(4, 0.8, 2, &hull));
  const float densities[] = {650, 1500, 1000}, heights[] = {1, 1, -2};
  Body *crates[3];
  for (int index = 0; index < 3; index++) {
    const RVec3 place(3.0f * index, heights[index], 0);
    crates[index] = add_box(world, Vec3(1, 0.4f, 1), densities[index], place, EMotionType::Dynamic);
    buoyancy.add(crates[index], crate);
  }

  Body *boat = add_box(world, Vec3(4, 0.8f, 2), 400, RVec3(0, 0.1f, 10), EMotionType::Dynamic);
  McThruster propeller = {sizeof propeller, {-2, -0.45, 0}, {1, 0, 0}, 600, 0.3, 1};
  McFittings fittings = {sizeof fittings, &propeller, 1};
  check(mc_crowd_set_fittings(buoyancy.crowd, buoyancy.add(boat, hull), &fittings));
  mc_shape_free(crate);
  mc_shape_free(hull);

  for (int tick = 0; tick < 30 * 60; tick++) {
    buoyancy.push(1.0f / 60);
    world.Update(1.0f / 60, 1, &memory, &jobs);
  }
  for (int index = 0; index < 3; index++) {
    std::printf("%.0f kg/m³: %.0f%% under water, at y = %.1f m\n", densities[index],
                100 * buoyancy.found.submerged_fractions[index], double(crates[index]->GetPosition().GetY()));
  }
  std::printf("the boat makes %.1f m/s\n", boat->GetLinearVelocity().Length());
}
