//! The builder that sets up a count.

use crate::board::Board;
use crate::engine::{Engine, Job};
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::Ledger;
use crate::run::{Progress, Runner, wanted_threads};
use crate::simd::{Backend, Kernel};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// Boards with at most this many rows to fill are counted on the caller's thread.
const TINY_ROWS: usize = 10;

/// A finished count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The size of the board.
    pub size: usize,
    /// The number of solutions.
    pub solutions: u128,
    /// The work done. It depends on the board, the engine and the split rows alone.
    pub steps: u128,
    /// The engine that ran.
    pub engine: Engine,
    /// The kernel that ran.
    pub kernel: Kernel,
    /// The threads really used.
    pub threads: usize,
    /// Wall time.
    pub elapsed: Duration,
}

/// Sets up a count and runs it.
///
/// ```
/// use n_queens::{Board, Counter, Engine, Kernel};
///
/// let count = Counter::new(Board::new(12)?)
///     .engine(Engine::Bitmask)
///     .kernel(Kernel::Scalar)
///     .threads(2)
///     .on_progress(|progress| eprintln!("{:.0}%", 100.0 * progress.fraction))
///     .run()?;
/// assert_eq!((count.solutions, count.threads), (14_200, 2));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[must_use]
pub struct Counter<'a> {
    board: Board,
    engine: Engine,
    kernel: Kernel,
    threads: usize,
    split_rows: Option<usize>,
    cancel: Option<&'a AtomicBool>,
    on_progress: Option<Box<dyn Fn(Progress) + 'a>>,
}

impl<'a> Counter<'a> {
    /// A count of `board` with the fastest engine and kernel, on all cores.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            engine: Engine::Auto,
            kernel: Kernel::Auto,
            threads: 0,
            split_rows: None,
            cancel: None,
            on_progress: None,
        }
    }

    /// Chooses the method.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Chooses the instruction set. The plain engines are scalar whatever this says.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Uses up to this many threads, in a pool of the count's own. 0 means
    /// [`default_threads`](crate::default_threads).
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Places this many rows to make one subproblem of [`Engine::Bitmask`], and selects that
    /// engine in place of [`Engine::Auto`].
    pub fn split_rows(self, rows: usize) -> Self {
        Self { split_rows: Some(rows), ..self }
    }

    /// Ends the count with [`ErrorKind::Cancelled`] soon after `flag` is set.
    ///
    /// ```
    /// use n_queens::{Board, Counter, ErrorKind};
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// let flag = AtomicBool::new(false);
    /// let result = Counter::new(Board::new(26)?)
    ///     .cancel_on(&flag)
    ///     .on_progress(|_| flag.store(true, Ordering::Relaxed))
    ///     .run();
    /// assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `report` on the caller's thread: at the start, about ten times a second, and at the end.
    pub fn on_progress(self, report: impl Fn(Progress) + 'a) -> Self {
        Self { on_progress: Some(Box::new(report)), ..self }
    }

    /// Counts the solutions.
    ///
    /// # Errors
    /// If a setting cannot apply, if the count is cancelled, or if its result disagrees with the
    /// published value.
    pub fn run(&self) -> Result<Count> {
        let started = Instant::now();
        let runner = self.runner()?;
        let job = Job::new(&self.board, self.engine, self.split_rows)?;
        let mut ledger = Ledger::new(job.plan.units());
        let parts: Vec<usize> = (0..ledger.records().len()).collect();
        let threads = runner.run(&*job.plan, &mut ledger, &parts)?;
        let total =
            ledger.total().ok_or_else(|| Error::new(ErrorKind::Incomplete, "units are missing"))?;
        Ok(Count {
            size: job.board.size(),
            solutions: job.solutions(total.sum)?,
            steps: total.steps,
            engine: job.engine,
            kernel: if job.engine.is_tuned() { runner.backend.kernel() } else { Kernel::Scalar },
            threads,
            elapsed: started.elapsed(),
        })
    }

    fn runner(&self) -> Result<Runner<'_>> {
        Ok(Runner {
            backend: Backend::new(self.kernel)?,
            threads: wanted_threads(self.threads)?,
            tiny: self.board.free_rows().count() <= TINY_ROWS,
            cancel: self.cancel,
            on_progress: self.on_progress.as_deref(),
        })
    }
}
