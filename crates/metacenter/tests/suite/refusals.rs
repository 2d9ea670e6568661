//! Bad shapes get an error that names the cause and the place.

use crate::support::*;
use metacenter::{Body, Error, Fluid, Plane, Shape, Solid};

fn refused((vertices, triangles): Mesh) -> Error {
    Shape::mesh(&vertices, &triangles).unwrap_err()
}

#[test]
fn numbers_out_of_range_are_named() {
    assert_eq!(
        Shape::sphere(-1.0).unwrap_err().to_string(),
        "the radius must be a number above zero, but it is -1"
    );
    let cube = Shape::cuboid([1.0; 3]).unwrap();
    for bad in [0.0, f64::NAN, f64::INFINITY] {
        let errors = [
            Shape::cuboid([1.0, bad, 1.0]).err(),
            Shape::circle(bad).err(),
            cube.scaled([1.0, 1.0, bad]).err(),
            cube.rotated([0.0, 0.0, 0.0, bad]).err(),
            Fluid::new(bad).err(),
            Body::with_density(cube.clone(), bad).err(),
            Plane::<Solid>::new([0.0, bad, 0.0], 0.0).err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::InvalidValue { .. }))), "{errors:?}");
    }
}

#[test]
fn broken_meshes_are_refused() {
    let cube = || cuboid([1.0; 3], [0.0; 3]).to_mesh();
    let changed = |change: fn(&mut Mesh)| {
        let mut mesh = cube();
        change(&mut mesh);
        refused(mesh)
    };
    assert!(matches!(changed(|mesh| mesh.1.truncate(11)), Error::OpenMesh { edges: 3, .. }));
    assert!(matches!(changed(|mesh| mesh.1[4].swap(0, 1)), Error::OpenMesh { edges: 3, .. }));
    assert!(matches!(
        changed(|mesh| mesh.1.iter_mut().for_each(|face| face.swap(0, 1))),
        Error::InsideOut { .. }
    ));
    assert!(matches!(changed(|mesh| mesh.0[3][1] = f64::NAN), Error::InvalidVertex { index: 3, .. }));
    assert!(matches!(changed(|mesh| mesh.1[2][0] = 8), Error::IndexOutOfRange { triangle: 2, .. }));
    assert_eq!(changed(|mesh| mesh.1 = vec![[0, 3, 5], [0, 5, 3]]), Error::NoVolume);
    assert_eq!(changed(|mesh| mesh.1.clear()), Error::NoVolume);
}

#[test]
fn overlapping_parts_are_refused_with_the_place_and_touching_ones_are_not() {
    let pair = |apart: f64| [cuboid([1.0; 3], [0.0; 3]), cuboid([1.0; 3], [apart, 0.0, 0.0])];
    for apart in [0.0, 0.5, 0.999] {
        let [a, b] = pair(apart);
        for error in [refused(joined(&a.to_mesh(), &b.to_mesh())), Shape::compound(&[a, b]).unwrap_err()] {
            let Error::Overlap { at, .. } = error else { panic!("{error}") };
            assert!((apart - 0.5..=0.5).contains(&at[0]));
        }
    }
    near(Shape::compound(&pair(1.0)).unwrap().volume(), 2.0, 1e-14);
    let discs = |apart: f64| {
        Shape::compound(&[0.0, apart].map(|x| Shape::circle(1.0).unwrap().translated([x, x]).unwrap()))
    };
    assert!(matches!(discs(1.3), Err(Error::Overlap { .. })) && discs(1.42).is_ok());
}

#[test]
fn self_crossing_outline_is_refused_with_the_place() {
    let error = Shape::polygon(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]).unwrap_err();
    assert!(matches!(&error, Error::SelfCrossing { at, .. } if at == &[1.0, 1.0]), "{error}");
    assert_eq!(Shape::polygon(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]).unwrap_err(), Error::NoVolume);
    let triangle = |x: f64| [[x, 0.0], [x + 1.0, 0.0], [x, 1.0]];
    assert!(matches!(
        Shape::polygon_with_holes(&triangle(0.0), &[triangle(5.0)]),
        Err(Error::Inconsistent { .. })
    ));
}
