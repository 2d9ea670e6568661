//! The solver against closed forms, published tables and itself.

mod closed_forms;
mod references;
mod shapes;
mod support;
