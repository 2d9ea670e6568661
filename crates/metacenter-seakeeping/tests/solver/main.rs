//! The solver against closed forms, published tables and itself; and the bodies that it sets in motion.

mod closed_forms;
mod estimate;
mod motion;
mod references;
mod shapes;
mod support;
