//! Finds bodies that start inside each other, or inside a wall.

use crate::subject::{Subject, point};
use glam::{DAffine3, DQuat, DVec3};
use metacenter::{BodyState, Dimension, Embed, Error, Shape};

/// Exact tests cost about a millisecond, so a scene of many bodies whose bounds merely meet gets no more than these.
const MOST_TESTS: usize = 64;
/// Bodies are shrunk by this share first, so that one that rests on another does not count.
const SLACK: f64 = 0.02;

pub struct Placed<D: Dimension> {
    shape: Shape<D>,
    pose: DAffine3,
    bounds: [DVec3; 2],
}

impl<D: Dimension> Placed<D> {
    pub fn new(subject: &Subject<D>, state: &BodyState<D>) -> Self {
        let pose = DAffine3::from_rotation_translation(
            DQuat::from_array(state.rotation.to_3d()),
            point(state.position),
        );
        let [low, high] = subject.shape.bounds().map(point);
        let (middle, half) =
            (pose.transform_point3(low.midpoint(high)), pose.matrix3.abs() * (0.5 - SLACK) * (high - low));
        Self { shape: subject.shape.clone(), pose, bounds: [middle - half, middle + half] }
    }

    /// `walls` is their distance from the origin.
    pub fn crosses(&self, walls: f64) -> bool {
        let crosses =
            |bounds: [DVec3; 2]| bounds.iter().any(|corner| corner.with_y(0.0).abs().max_element() > walls);
        crosses(self.bounds) && self.in_the_world().is_ok_and(|shape| crosses(shape.bounds().map(point)))
    }

    fn in_the_world(&self) -> Result<Shape<D>, Error> {
        let (centroid, rotation) = (point(self.shape.centroid()), DQuat::from_mat3(&self.pose.matrix3));
        let vector = |vector: DVec3| Embed::from_3d(vector.to_array());
        let shrunk = self.shape.translated(vector(-centroid))?.scaled(vector(DVec3::splat(1.0 - SLACK)))?;
        shrunk
            .rotated(Embed::from_3d(rotation.to_array()))?
            .translated(vector(self.pose.transform_point3(centroid)))
    }
}

/// Their indices, the lesser first.
pub fn first<D: Dimension>(bodies: &[Placed<D>]) -> Option<[usize; 2]> {
    let mut order: Vec<usize> = (0..bodies.len()).collect();
    order.sort_by(|&a, &b| bodies[a].bounds[0].x.total_cmp(&bodies[b].bounds[0].x));
    let after = |(place, &a): (usize, &usize)| {
        let reaches = move |b: &&usize| bodies[**b].bounds[0].x <= bodies[a].bounds[1].x;
        order[place + 1..].iter().take_while(reaches).map(move |&b| [a.min(b), a.max(b)])
    };
    let bounds_meet = |pair: &[usize; 2]| {
        let [a, b] = pair.map(|index| bodies[index].bounds);
        a[0].max(b[0]).cmple(a[1].min(b[1])).all()
    };
    let overlap = |pair: &[usize; 2]| {
        let [Ok(a), Ok(b)] = pair.map(|index| bodies[index].in_the_world()) else { return false };
        matches!(Shape::compound(&[a, b]), Err(Error::Overlap { .. }))
    };
    order.iter().enumerate().flat_map(after).filter(bounds_meet).take(MOST_TESTS).find(overlap)
}
