//! Signs of life on standard error. They show only on a terminal, and clear themselves when they are dropped.

use indicatif::{ProgressBar, ProgressStyle};
use std::time::Duration;

fn started(progress: ProgressBar, template: &str, message: &str) -> ProgressBar {
    progress.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| progress.style()));
    let progress = progress.with_message(message.to_owned());
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(120));
    }
    progress
}

/// For work of unknown length.
pub fn spinner(message: &str) -> ProgressBar {
    started(ProgressBar::new_spinner(), "{spinner} {msg}, {elapsed}", message)
}

/// For this many like pieces of work.
pub fn bar(message: &str, count: u64) -> ProgressBar {
    started(ProgressBar::new(count), "{msg} {wide_bar} {percent}%, {eta} left", message)
}
