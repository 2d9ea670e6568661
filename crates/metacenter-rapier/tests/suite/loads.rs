//! A raft of 10 kg under 500 kg, at 30 Hz.

use crate::support::*;
use rapier3d::prelude::*;

fn raft_with(
    load: ColliderBuilder,
    at: Vector,
    joint: Option<GenericJoint>,
) -> (Pond, RigidBodyHandle, RigidBodyHandle) {
    let mut pond = Pond::new(30.0);
    let raft = pond.float(ColliderBuilder::cuboid(1.0, 0.2, 1.0).mass(10.0), 0.2);
    let (load, _) = pond.world.insert(RigidBodyBuilder::dynamic().translation(at), load.mass(500.0));
    joint.map(|joint| pond.world.insert_impulse_joint(raft, load, joint));
    (pond, raft, load)
}

fn settles_at_the_draft_for_both(pond: &mut Pond, raft: RigidBodyHandle) {
    pond.run(30.0);
    for _ in 0..90 {
        pond.run(1.0 / 30.0);
        near(pond.fraction(raft) * 0.4, 510.0 / 4000.0, 1e-3);
        assert!(pond.world.bodies[raft].angvel().length() < 0.02, "{}", pond.world.bodies[raft].angvel());
    }
}

#[test]
fn raft_bears_a_load_on_a_joint() {
    let above = Vector::new(0.1, 0.5, 0.05);
    let joints: [(GenericJoint, Vector); 3] = [
        (FixedJointBuilder::new().local_anchor1(above).build().into(), above),
        (
            SphericalJointBuilder::new()
                .local_anchor1(Vector::Y * -0.2)
                .local_anchor2(Vector::Y)
                .build()
                .into(),
            Vector::Y * -1.2,
        ),
        (RopeJointBuilder::new(2.0).build().into(), Vector::Y * -1.9),
    ];
    for (joint, at) in joints {
        let (mut pond, raft, _) =
            raft_with(ColliderBuilder::cuboid(0.25, 0.25, 0.25), at + Vector::Y * 0.2, Some(joint));
        settles_at_the_draft_for_both(&mut pond, raft);
    }
}

#[test]
fn raft_bears_a_load_that_rests_on_it() {
    for at in [Vector::new(0.0, 0.66, 0.0), Vector::new(0.15, 0.66, 0.1), Vector::new(-0.1, 1.0, 0.05)] {
        let (mut pond, raft, _) = raft_with(ColliderBuilder::cuboid(0.4, 0.25, 0.4), at, None);
        settles_at_the_draft_for_both(&mut pond, raft);
    }
}

#[test]
fn raft_is_not_thrown_when_its_load_is_deleted() {
    let (mut pond, raft, load) = raft_with(ColliderBuilder::cuboid(0.4, 0.25, 0.4), Vector::Y * 0.66, None);
    pond.run(5.0);
    pond.world.remove_body(load);
    for _ in 0..600 {
        pond.run(1.0 / 30.0);
        assert!(pond.height(raft) < 0.3, "{}", pond.height(raft));
    }
    near(pond.fraction(raft) * 0.4, 10.0 / 4000.0, 1e-4);
}

#[test]
fn wide_raft_bears_ninety_times_its_mass_on_a_small_footing() {
    for (rate, height) in [(30.0, 0.2), (30.0, 0.0), (40.0, 0.2), (60.0, 0.2)] {
        let mut pond = Pond::new(rate);
        let raft = pond.float(ColliderBuilder::cuboid(1.5, 0.2, 1.5).mass(20.0), height);
        pond.float(ColliderBuilder::cuboid(0.3, 0.15, 0.3).mass(1780.0), height + 0.35);
        pond.run(40.0);
        near(pond.height(raft), 0.0, 1e-3);
        assert!(
            pond.world.bodies[raft].linvel().length() < 0.02,
            "{} at {rate} Hz",
            pond.world.bodies[raft].linvel()
        );
    }
}

#[test]
fn buoy_rests_over_a_chain_of_any_length() {
    for (links, mass) in [3, 10, 30, 60].into_iter().flat_map(|links: u16| [(links, 10.0), (links, 100.0)]) {
        let mut pond = Pond::new(60.0);
        let buoy = pond.float(ColliderBuilder::cuboid(1.0, 0.25, 1.0).mass(mass), 0.2);
        let (mut above, mut anchor) = (buoy, -0.25);
        for link in 0..links {
            let link = pond
                .float(ColliderBuilder::capsule_y(0.1, 0.03).density(7850.0), -0.2 - 0.3 * f32::from(link));
            let joint = SphericalJointBuilder::new()
                .local_anchor1(Vector::Y * anchor)
                .local_anchor2(Vector::Y * 0.15);
            pond.world.insert_impulse_joint(above, link, joint);
            (above, anchor) = (link, -0.15);
        }
        pond.run(20.0);
        let volume = f64::from(links) * std::f64::consts::PI * 0.03 * 0.03 * (0.2 + 0.04);
        for _ in 0..4 {
            pond.run(1.0 / 60.0);
            near(0.25 - pond.height(buoy), (f64::from(mass) + volume * 6850.0) / 4000.0, 1e-4);
            near(pond.world.bodies[buoy].linvel().length(), 0.0, 1e-3);
        }
    }
}
