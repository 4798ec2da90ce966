//! How many workers to start, and their pool.

use crate::error::{Error, Result};

/// The most threads that a count accepts.
pub const MAX_THREADS: usize = 4096;

/// A pool has more threads than this only if each has a CPU. An idle rayon thread looks for work on
/// all the others, so the waste grows with the square of their number.
const HARMLESS: usize = 128;

/// The threads that a count uses unless told otherwise: `RAYON_NUM_THREADS` if it is set and not
/// 0, or else the CPUs that this process may run on.
///
/// # Errors
/// If `RAYON_NUM_THREADS` is not a number up to [`MAX_THREADS`].
pub fn default_threads() -> Result<usize> {
    let setting = std::env::var_os("RAYON_NUM_THREADS").unwrap_or_default();
    match setting.to_string_lossy().trim() {
        "" | "0" => Ok(num_cpus::get().min(MAX_THREADS)),
        text => text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads)).ok_or_else(
            || Error::invalid(format!("RAYON_NUM_THREADS is {text:?}: use 0 to {MAX_THREADS}")),
        ),
    }
}

/// The threads that a caller means by `asked`, as far as they are harmless.
pub(crate) fn wanted_threads(asked: usize) -> Result<usize> {
    let threads = match asked {
        0 => default_threads()?,
        1..=MAX_THREADS => asked,
        _ => {
            let problem = format!("{asked} threads are too many: use 0 to {MAX_THREADS}");
            return Err(Error::invalid(problem));
        }
    };
    Ok(if threads > HARMLESS { threads.min(num_cpus::get().max(HARMLESS)) } else { threads })
}

/// A pool of our own: rayon's global one belongs to the application.
pub(super) fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
        Error::system(format!("cannot start {threads} threads: {cause}; ask for fewer"))
    })
}
