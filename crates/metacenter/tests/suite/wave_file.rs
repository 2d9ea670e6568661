//! A wave model's file.

use crate::wave_model::{barge, parts};
use metacenter::WaveModel;
use metacenter::wave_model::Parts;

fn saved() -> Vec<u8> {
    parts(4.0).into_model(barge().shape()).unwrap().to_bytes()
}

fn refusal(bytes: &[u8]) -> String {
    WaveModel::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_loaded_model_saves_the_same_bytes() {
    let model = WaveModel::from_bytes(&saved()).unwrap();
    assert!(model.to_bytes() == saved() && model.fit_error() == 0.01);
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let saved = saved();
    for at in 0..saved.len() {
        assert!(refusal(&saved[..at]).contains("cut short"));
        for flipped in [1, 0x80, 0xff] {
            let mut damaged = saved.clone();
            damaged[at] ^= flipped;
            assert!(refusal(&damaged).contains(if at < 32 { "wave model" } else { "checksum" }));
        }
    }
    assert!(refusal(&[&saved[..], &[0]].concat()).contains("after its end"));
}

#[test]
fn another_file_a_later_version_and_an_absurd_count_are_named() {
    let with = |at: usize, word: u32| {
        let mut bytes = saved();
        bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
        refusal(&bytes)
    };
    assert!(refusal(b"solid hull").contains("not a saved wave model"));
    assert!(with(8, 2).contains("later release"));
    assert!([16, 20, 24, 28].iter().all(|&at| with(at, u32::MAX).contains("over the limit")));
}

#[test]
fn figures_that_make_no_sense_are_refused() {
    type Fault = fn(&mut Parts);
    let faults: [(Fault, &str); 11] = [
        (|parts| parts.diffraction[1][2][0] = f64::NAN, "not finite"),
        (|parts| parts.added_masses[0].1[1][2] = f64::INFINITY, "not finite"),
        (|parts| parts.terms[0].p[0][0] = 1e300, "not finite"),
        (|parts| parts.axes.swap(0, 1), "right-handed"),
        (|parts| parts.added_masses.reverse(), "must rise"),
        (|parts| parts.added_masses.clear(), "needs a draft"),
        (|parts| parts.terms[0].damping_ratio = -0.1, "damping ratio"),
        (|parts| parts.terms = vec![parts.terms[0].clone(); 13], "over the limit of 12"),
        (|parts| parts.viscous_damping[3] = -1.0, "viscous damping"),
        (|parts| parts.headings = 0, "every heading"),
        (|parts| parts.diffraction.clear(), "at least one frequency"),
    ];
    for (fault, cause) in faults {
        let mut parts = parts(4.0);
        fault(&mut parts);
        let message = parts.into_model(barge().shape()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
