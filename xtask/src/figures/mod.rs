//! Draws the pictures in `docs/images`, and prints the errors that `docs/validation.md` quotes.

mod drops;
mod plot;
mod table;
mod towing;
mod waves;

use crate::shell::{built_command, root, run};
use anyhow::Result;
use std::process::Command;

pub fn draw() -> Result<()> {
    for call in [
        "float examples/shapes/dinghy.obj --density oak --add 80@-0.5,0.4,0 --plot docs/images/dinghy.svg",
        "resistance examples/shapes/speedboat.obj --mass 3t --cog 3,0.6,0 --speeds 0:16:0.25 --plot docs/images/speedboat.svg",
    ] {
        run(Command::new(built_command()?).args(call.split(' ')).current_dir(root()))?;
    }
    towing::draw()?;
    drops::draw()?;
    waves::draw()
}
