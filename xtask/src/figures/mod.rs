//! Draws the pictures in `docs/images`, and prints the errors that `docs/validation.md` quotes.

mod drops;
mod plot;
mod table;
mod waves;

use crate::shell::{cargo, run};
use anyhow::Result;

pub fn draw() -> Result<()> {
    run(&mut cargo(
        "run --quiet -- float examples/shapes/dinghy.obj --density oak --add 80@-0.5,0.4,0 --plot docs/images/dinghy.svg",
    ))?;
    drops::draw()?;
    waves::draw()
}
