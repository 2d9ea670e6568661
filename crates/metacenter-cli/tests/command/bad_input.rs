use crate::support::*;

#[test]
fn bad_values_get_one_clear_message() {
    for (line, words) in [
        ("inspect missing.stl", "missing.stl: there is no such file"),
        ("inspect box:1,-2,3", "must be a number above zero, but it is -2"),
        ("inspect box:1,2", "write it as box:X,Y,Z"),
        ("inspect sphere:NaN", "not a finite number"),
        ("inspect spere:1", "did you mean 'sphere'"),
        ("inspect polygon:0,0;2,2;2,0;0,2", "crosses itself at (1, 1)"),
        ("inspect sphere:1 --units furlong", "unknown unit 'furlong'; the choices are m, cm, mm, in, ft"),
        ("inspect sphere:1 --forward y", "forward and up must be different"),
        ("float sphere:1 --mass 3stone", "unknown unit 'stone'"),
        ("float sphere:1 --mass 1,5", "write decimals with a point"),
        ("float sphere:1 --density -5", "above zero"),
        ("float sphere:1 --density oka", "did you mean 'oak'"),
        ("float sphere:1 --density oak --cog 0,300,0", "units"),
        ("float sphere:1 --density oak --cog 0,0", "three numbers"),
        ("hydrostatics sphere:1 --waterline 1:0:0.1", "the range is empty"),
        ("hydrostatics sphere:1 --waterline 0:1:1e-9", "more than 10000 "),
        ("hydrostatics circle:1 --waterline 0 --trim 2", "no trim"),
    ] {
        refused(run(line), words);
    }
}

#[test]
fn wrong_calls_exit_with_two() {
    for line in ["", "float sphere:1", "float sphere:1 --mass 1 --density 1", "inspect sphere:1 --colour red"]
    {
        assert_eq!(run(line).code, 2, "{line}");
    }
}
