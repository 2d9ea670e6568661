use crate::*;

#[test]
fn every_solid_of_a_text_file_is_read() {
    let [(_, first), ..] = samples::texts(0.0);
    let [(_, second), ..] = samples::texts(5.0);
    assert_volume(&mesh("a.stl", first + &second.to_uppercase().replace("NORMAL 0", "NORMAL -1.#IND")), 2.0);
}

#[test]
fn binary_count_may_be_zero_but_not_wrong() {
    let with_count = |count: u32| {
        let mut bytes = samples::binary_stl();
        bytes[80..84].copy_from_slice(&count.to_le_bytes());
        bytes
    };
    assert_volume(&mesh("a.stl", with_count(0)), 1.0);
    assert_refused("a.stl", with_count(3), "declares 3 triangles");
    assert_refused("a.stl", with_count(u32::MAX), "cut off at triangle 5");
}

#[test]
fn binary_nan_is_refused_with_its_triangle() {
    let mut bytes = samples::binary_stl();
    bytes[146..150].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused("a.stl", bytes, "triangle 2 has a coordinate");
}
