//! Prepares a large mesh on more than one core.
//!
//! Not on rayon's threads: this runs inside `OnceLock`s, and a waiting worker could take up a job that needs the same one.

/// Work on fewer triangles than this does not repay a thread.
#[cfg(feature = "parallel")]
const LEAST_TRIANGLES: usize = 50_000;

/// Does two pieces of work on a mesh of this many triangles, side by side if that is quicker.
#[cfg(feature = "parallel")]
pub(crate) fn both<A: Send, B>(
    triangles: usize,
    mut first: impl FnMut() -> A + Send,
    mut second: impl FnMut() -> B,
) -> (A, B) {
    let side_by_side = (triangles >= LEAST_TRIANGLES).then(|| {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, &mut first).ok()?;
            let second = second();
            Some((thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second))
        })
    });
    side_by_side.flatten().unwrap_or_else(|| (first(), second()))
}

#[cfg(not(feature = "parallel"))]
#[inline(always)]
pub(crate) fn both<A, B>(_: usize, first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}
