// Native Jolt as a peer. `src/peer.rs` describes the protocol.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

using namespace JPH;
using Numbers = std::vector<double>;

static Vec3 vector_at(const Numbers &numbers, size_t at) {
    return Vec3(float(numbers[at]), float(numbers[at + 1]), float(numbers[at + 2]));
}

static void append(Numbers &numbers, Vec3 vector) {
    numbers.insert(numbers.end(), {vector.GetX(), vector.GetY(), vector.GetZ()});
}

// Four numbers a plane, up and level, give a volume and its centroid.
static Numbers immerse(const Shape &shape, const Numbers &given) {
    struct Row { Plane plane; Vec3 center; float volume; };
    std::vector<Row> rows;
    for (size_t at = 0; at < given.size(); at += 4)
        rows.push_back({Plane(vector_at(given, at), -float(given[at + 3])), Vec3::sZero(), 0});
    Mat44 place = Mat44::sTranslation(shape.GetCenterOfMass());
    auto start = std::chrono::steady_clock::now();
    float whole;
    for (Row &row : rows)
        shape.GetSubmergedVolume(place, Vec3::sReplicate(1), row.plane, whole, row.volume, row.center);
    Numbers answer{std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
    for (Row &row : rows) {
        answer.push_back(row.volume);
        append(answer, row.center);
    }
    return answer;
}

struct Floating {
    Body *body;
    // The water's density over the body's.
    float buoyancy;
};

// Two numbers a body: its place among the shapes, and its density.
static std::vector<Floating> create(BodyInterface &world, const std::vector<Ref<Shape>> &shapes, const Numbers &given) {
    std::vector<Floating> bodies;
    for (size_t at = 0; at < given.size(); at += 2) {
        BodyCreationSettings settings(shapes[size_t(given[at])], RVec3::sZero(), Quat::sIdentity(),
                                      EMotionType::Dynamic, 0);
        bodies.push_back({world.CreateBody(settings), float(1000 / given[at + 1])});
    }
    return bodies;
}

// One wave in each lane.
struct FourWaves {
    Vec4 amplitude, along_x, along_z, phase;
};

// Five numbers a wave: its amplitude, wave vector along x and z, angular frequency and phase.
static std::vector<FourWaves> waves_at(const Numbers &waves, double time) {
    Vec4 zero = Vec4::sZero();
    std::vector<FourWaves> groups((waves.size() / 5 + 3) / 4, {zero, zero, zero, zero});
    for (uint wave = 0; wave < waves.size() / 5; ++wave) {
        const double *terms = &waves[5 * wave];
        FourWaves &group = groups[wave / 4];
        group.amplitude[wave % 4] = float(terms[0]);
        group.along_x[wave % 4] = float(terms[1]);
        group.along_z[wave % 4] = float(terms[2]);
        group.phase[wave % 4] = float(std::fmod(terms[4] - terms[3] * time, 2 * M_PI));
    }
    return groups;
}

// The point of the surface over `position`, and its normal there.
static std::pair<RVec3, Vec3> surface_over(const std::vector<FourWaves> &waves, RVec3 position) {
    Vec4 height = Vec4::sZero(), fall_x = height, fall_z = height, one = Vec4::sReplicate(1), sine, cosine;
    for (const FourWaves &group : waves) {
        (group.along_x * position.SplatX() + group.along_z * position.SplatZ() + group.phase).SinCos(sine, cosine);
        height += group.amplitude * cosine;
        fall_x += group.amplitude * sine * group.along_x;
        fall_z += group.amplitude * sine * group.along_z;
    }
    return {RVec3(position.GetX(), height.Dot(one), position.GetZ()),
            Vec3(fall_x.Dot(one), 1, fall_z.Dot(one)).Normalized()};
}

// The time, the step, a factor on drag and the substeps, and then thirteen numbers a body, give each body's change
// of velocity. One impulse serves all the substeps.
static Numbers buoy(const std::vector<Floating> &bodies, const Numbers &waves, const Numbers &given) {
    constexpr size_t HEAD = 4, EACH = 13;
    float dt = float(given[1]), drag = float(given[2]);
    for (size_t index = 0, at = HEAD; index < bodies.size(); ++index, at += EACH) {
        Body &body = *bodies[index].body;
        Quat rotation(Vec4(vector_at(given, at + 3), float(given[at + 6])));
        body.SetPositionAndRotationInternal(vector_at(given, at), rotation.Normalized());
        body.SetLinearVelocityClamped(vector_at(given, at + 7));
        body.SetAngularVelocityClamped(vector_at(given, at + 10));
    }
    auto apply = [&](const Floating &floating, RVec3 point, Vec3 normal) {
        floating.body->ApplyBuoyancyImpulse(point, normal, floating.buoyancy, 0.5f * drag, 0.01f * drag,
                                            Vec3::sZero(), Vec3(0, -9.81f, 0), dt);
    };
    auto start = std::chrono::steady_clock::now();
    if (waves.empty()) {
        for (const Floating &floating : bodies) apply(floating, RVec3::sZero(), Vec3::sAxisY());
    } else {
        std::vector<FourWaves> now = waves_at(waves, given[0]);
        // A pass of its own lets the processor work on several bodies' sines at once.
        static std::vector<std::pair<RVec3, Vec3>> surfaces;
        surfaces.clear();
        for (const Floating &floating : bodies)
            surfaces.push_back(surface_over(now, floating.body->GetCenterOfMassPosition()));
        for (size_t index = 0; index < bodies.size(); ++index)
            apply(bodies[index], surfaces[index].first, surfaces[index].second);
    }
    Numbers answer{std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
    for (size_t index = 0; index < bodies.size(); ++index)
        append(answer, bodies[index].body->GetLinearVelocity() - vector_at(given, HEAD + EACH * index + 7));
    return answer;
}

static Ref<Shape> hull(const Numbers &given) {
    ConvexHullShapeSettings settings;
    for (size_t at = 0; at < given.size(); at += 3) settings.mPoints.push_back(vector_at(given, at));
    settings.mHullTolerance = 1e-6f;
    return settings.Create().Get();
}

int main() {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory();
    RegisterTypes();
    BroadPhaseLayerInterfaceTable layers(1, 1);
    ObjectVsBroadPhaseLayerFilter any_layer;
    ObjectLayerPairFilter any_pair;
    PhysicsSystem system;
    system.Init(1 << 16, 0, 1024, 1024, layers, any_layer, any_pair);

    std::vector<Ref<Shape>> shapes;
    std::vector<Floating> bodies;
    Numbers waves;
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        std::string request = line.substr(0, line.find(' '));
        Numbers given, answer{0};
        for (char *at = line.data() + request.size(); *at;) given.push_back(std::strtod(at, &at));
        if (request == "box") shapes.push_back(new BoxShape(0.5f * vector_at(given, 0), 0));
        else if (request == "sphere") shapes.push_back(new SphereShape(float(given[0])));
        else if (request == "capsule") shapes.push_back(new CapsuleShape(float(given[1] / 2), float(given[0])));
        else if (request == "hull") shapes.push_back(hull(given));
        else if (request == "bodies") bodies = create(system.GetBodyInterfaceNoLock(), shapes, given);
        else if (request == "waves") waves = given;
        else if (request == "immerse") answer = immerse(*shapes.back(), given);
        else if (request == "size") answer.push_back(sizeof(Body) + sizeof(MotionProperties));
        else answer = buoy(bodies, waves, given);
        for (double number : answer) std::printf("%.9g ", number);
        std::puts("");
        std::fflush(stdout);
    }
}
