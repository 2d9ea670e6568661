// Native Jolt as a peer. `src/peer.rs` describes the protocol.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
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

// The step, the water's density over the bodies' and a factor on drag, and then thirteen numbers a body, give
// each body's change of velocity.
static Numbers buoy(const Shape &shape, BodyInterface &world, std::vector<Body *> &bodies, const Numbers &given) {
    float dt = float(given[0]), buoyancy = float(given[1]), drag = float(given[2]);
    for (size_t at = 3, index = 0; at < given.size(); at += 13, ++index) {
        if (index == bodies.size())
            bodies.push_back(world.CreateBody(
                BodyCreationSettings(&shape, RVec3::sZero(), Quat::sIdentity(), EMotionType::Dynamic, 0)));
        Quat rotation(Vec4(vector_at(given, at + 3), float(given[at + 6])));
        bodies[index]->SetPositionAndRotationInternal(vector_at(given, at), rotation.Normalized());
        bodies[index]->SetLinearVelocity(vector_at(given, at + 7));
        bodies[index]->SetAngularVelocity(vector_at(given, at + 10));
    }
    auto start = std::chrono::steady_clock::now();
    for (Body *body : bodies)
        body->ApplyBuoyancyImpulse(RVec3::sZero(), Vec3::sAxisY(), buoyancy, 0.5f * drag, 0.01f * drag,
                                   Vec3::sZero(), Vec3(0, -9.81f, 0), dt);
    Numbers answer{std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
    for (size_t index = 0; index < bodies.size(); ++index)
        append(answer, bodies[index]->GetLinearVelocity() - vector_at(given, 10 + 13 * index));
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

    Ref<Shape> shape;
    std::vector<Body *> bodies;
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        std::string request = line.substr(0, line.find(' '));
        Numbers given, answer{0};
        for (char *at = line.data() + request.size(); *at;) given.push_back(std::strtod(at, &at));
        if (request == "box") shape = new BoxShape(0.5f * vector_at(given, 0), 0);
        else if (request == "hull") shape = hull(given);
        else if (request == "immerse") answer = immerse(*shape, given);
        else if (request == "size") answer.push_back(sizeof(Body) + sizeof(MotionProperties));
        else answer = buoy(*shape, system.GetBodyInterfaceNoLock(), bodies, given);
        for (double number : answer) std::printf("%.9g ", number);
        std::puts("");
        std::fflush(stdout);
    }
}
