//! The example scenes, run by the command.

use crate::Measured;
use crate::peer::{our_command, root};
use crate::timing::time;
use anyhow::{Context, Result};

/// The time that all of them take, from start to exit, against the time that passes in them.
pub fn against_real_time() -> Result<Measured> {
    let mut total = Measured { ours: 0.0, baseline: 0.0 };
    for scene in root().join("examples/scenes").read_dir()? {
        let mut command = our_command()?;
        command.args(["simulate", "--json"]).arg(scene?.path());
        let answer: serde_json::Value = serde_json::from_slice(&command.output()?.stdout)?;
        total.baseline += answer["time"].as_f64().context("the scene did not run")?;
        total.ours += (0..3).map(|_| time(|| _ = command.output())).fold(f64::MAX, f64::min);
    }
    Ok(total)
}
