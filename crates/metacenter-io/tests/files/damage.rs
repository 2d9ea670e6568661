//! A damaged file gives an error or a sound mesh, never a panic.

use std::sync::LazyLock;

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::*;

static SAMPLES: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(samples::all);
const NUMBERS: &[&str] = &["0", "1", "-1", "5", "1e308", "nan", "4294967295", "18446744073709551615", ""];

pub fn check(name: &str, bytes: &[u8]) {
    match parse(name, bytes) {
        Ok(file) => {
            assert!(!file.mesh.triangles.is_empty() && faces(&file.mesh).flatten().all(DVec3::is_finite))
        }
        Err(error) => assert!(!error.to_string().contains('\n'), "{error}"),
    }
}

/// Overwrites a byte, or swaps a digit for an awkward number.
fn corrupt(mut bytes: Vec<u8>, edits: &[(Index, Option<u8>, &str)]) -> Vec<u8> {
    for &(at, byte, number) in edits {
        let at = at.index(bytes.len());
        if let Some(byte) = byte {
            bytes[at] = byte;
        } else if let Some(digit) = (at..bytes.len()).find(|&i| bytes[i].is_ascii_digit()) {
            bytes.splice(digit..=digit, number.bytes());
        }
    }
    bytes
}

#[test]
fn cut_file_is_refused_or_whole() {
    for (name, bytes) in &*SAMPLES {
        for length in 0..bytes.len() {
            check(name, &bytes[..length]);
            // OBJ has no count and no end mark to miss.
            if let Ok(file) = parse(name, &bytes[..length])
                && *name != "a.obj"
            {
                assert_volume(&file.mesh, 1.0);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn corrupt_file_is_refused_or_sound(edits in prop::collection::vec((any::<Index>(), any::<Option<u8>>(), select(NUMBERS)), 1..4)) {
        for (name, bytes) in &*SAMPLES {
            check(name, &corrupt(bytes.clone(), &edits));
        }
        // Inside the archive too, where the checksum would otherwise catch it first.
        let objects = samples::object(1, "model") + &samples::assembly(2, &["objectid='1'"]);
        let xml = samples::model("inch", &objects, "<item objectid='2' transform='1 0 0 0 1 0 0 0 1 0 0 0'/>");
        check("a.3mf", &samples::zip(&[("3D/3dmodel.model", &corrupt(xml.into(), &edits))]));
    }
}
