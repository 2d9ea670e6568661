//! Whole steps of a game in Node.

use crate::Measured;
use crate::peer::Peer;
use crate::timing::race_timed;
use anyhow::{Result, ensure};
use std::cell::RefCell;

/// A crate 0.4 m high floats with 65% of that under.
const RESTING_HEIGHT: f64 = -0.06;

/// `baseline` is `probes`, for the adapter, or a build of Jolt, for the tank.
pub fn step_in_node(baseline: &str) -> Result<Measured> {
    let peer = RefCell::new(Peer::node("game.js", &[baseline])?);
    let steps = |side: &str, count: f64| peer.borrow_mut().ask(side, [count]);
    // The crates settle, and the compiler warms up.
    steps("ours", 200.0).and(steps("theirs", 200.0))?;
    let timed = |side: &str| {
        let answer = steps(side, 20.0)?;
        ensure!((answer.results[0] - RESTING_HEIGHT).abs() < 0.05, "{side} float at {} m", answer.results[0]);
        Ok(answer.seconds)
    };
    race_timed(|| timed("ours"), || timed("theirs"))
}
