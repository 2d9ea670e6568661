//! Draws the pictures in `docs/images`, and prints the errors that `docs/validation.md` quotes.

mod drops;
mod plot;
mod table;
mod waves;

use crate::shell::{built_command, root, run};
use anyhow::Result;
use std::process::Command;

pub fn draw() -> Result<()> {
    let call =
        "float examples/shapes/dinghy.obj --density oak --add 80@-0.5,0.4,0 --plot docs/images/dinghy.svg";
    run(Command::new(built_command()?).args(call.split(' ')).current_dir(root()))?;
    drops::draw()?;
    waves::draw()
}
