//! Runs work without the GIL, so that Ctrl-C stops it and a forked process can do it too.

use crate::convert::Result;
use pyo3::Python;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();

pub fn note_process() {
    FIRST_PROCESS.get_or_init(std::process::id);
}

/// A fork copies rayon's pool without its threads, and work that is sent there waits for ever. So each forked process
/// makes a pool of its own.
fn pool_after_fork() -> anyhow::Result<Option<&'static ThreadPool>> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let process = std::process::id();
    if FIRST_PROCESS.get() == Some(&process) {
        return Ok(None);
    }
    let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if pool.is_none_or(|(owner, _)| owner != process) {
        *pool =
            Some((process, Box::leak(Box::new(ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?))));
    }
    Ok(pool.map(|(_, pool)| pool))
}

fn run<T: Send>(pool: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// For work that is over before anyone would press Ctrl-C.
pub fn briefly<T: Send>(py: Python, work: impl FnOnce() -> anyhow::Result<T> + Send) -> Result<T> {
    let pool = pool_after_fork()?;
    Ok(py.detach(|| run(pool, work))?)
}

/// Raises `KeyboardInterrupt` at once, and leaves the work to end by itself or at its next [`Stop`].
pub fn at_length<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Stop) -> anyhow::Result<T> + Send + 'static,
) -> Result<T> {
    let (pool, stop, (sender, receiver)) = (pool_after_fork()?, Stop::default(), channel());
    let seen = stop.clone();
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || _ = sender.send(run(pool, || work(&seen))))?;
    Ok(py.detach(move || {
        loop {
            match receiver.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.0.store(true, Ordering::Relaxed))?,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().err().unwrap_or_else(|| Box::new(())))
                }
            }
        }
    })?)
}

/// Set when nobody waits for the work any more.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Works through a list in pieces that are just long enough to keep every thread busy.
    pub fn in_pieces<T, E: Into<anyhow::Error>>(
        &self,
        items: &[f64],
        mut work: impl FnMut(&[f64]) -> std::result::Result<Vec<T>, E>,
    ) -> anyhow::Result<Vec<T>> {
        let mut results = Vec::new();
        for piece in items.chunks(4 * rayon::current_num_threads()) {
            anyhow::ensure!(!self.0.load(Ordering::Relaxed), "it was interrupted");
            results.extend(work(piece).map_err(Into::into)?);
        }
        Ok(results)
    }
}
