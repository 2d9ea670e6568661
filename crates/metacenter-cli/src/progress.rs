//! Signs of life on standard error. They show only on a terminal, and clear themselves when they are dropped.

use indicatif::{ProgressBar, ProgressStyle};
use std::cell::OnceCell;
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

/// A spinner that starts when it is first told of a stage.
pub fn stages() -> impl Fn(&str) {
    let started = OnceCell::new();
    move |stage| started.get_or_init(|| spinner(stage)).set_message(stage.to_owned())
}

/// For this many like pieces of work.
pub fn bar(message: &str, count: u64) -> ProgressBar {
    started(ProgressBar::new(count), "{msg} {wide_bar} {percent}%, {eta} left", message)
}
