//! The builder that sets up a count.

use crate::audit::{Audit, AuditReport};
use crate::board::Board;
use crate::checkpoint::{Request, Resumed, Shard};
use crate::engine::Engine;
use crate::engine::turns::Turns;
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::report::{Count, Estimate, ShardReport};
use crate::run::{Progress, Runner, TICK, chosen_threads, hint_for_memory};
use crate::simd::{Backend, Kernel};
use std::cell::RefCell;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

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
///
/// # On another thread
/// A counter is not `Send`, so that its callback need not be. To count in the background, move the
/// board to the other thread, and build the counter there. `examples/count_in_background.rs` adds
/// progress and cancellation.
///
/// ```
/// let board = n_queens::Board::new(10)?;
/// let counting = std::thread::spawn(move || n_queens::Counter::new(board).run());
/// assert_eq!(counting.join().unwrap()?.solutions, 724);
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Counter<'a> {
    request: Request,
    kernel: Kernel,
    threads: usize,
    checkpoint: Option<PathBuf>,
    interval: Duration,
    cancel: Option<&'a AtomicBool>,
    on_progress: Option<Callback<'a>>,
}

/// The progress callback, wrapped so that a counter can derive `Debug`.
struct Callback<'a>(Box<dyn Fn(Progress) + 'a>);

impl fmt::Debug for Callback<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}

impl<'a> Counter<'a> {
    /// A count of `board` with the fastest engine and kernel, on all cores.
    pub fn new(board: Board) -> Self {
        Self {
            request: Request {
                board,
                engine: Engine::Auto,
                split_rows: None,
                plan_version: None,
                shard: Shard::WHOLE,
            },
            kernel: Kernel::Auto,
            threads: 0,
            checkpoint: None,
            interval: Duration::from_secs(30),
            cancel: None,
            on_progress: None,
        }
    }

    /// Chooses the method.
    pub fn engine(self, engine: Engine) -> Self {
        Self {
            request: Request {
                engine,
                ..self.request
            },
            ..self
        }
    }

    /// Chooses the instruction set. The plain engines are scalar whatever this says.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Uses up to this many threads, in a pool of the count's own. 0 means
    /// [`default_threads`](crate::default_threads), or fewer if the count is too short to gain from
    /// them all. Past 128, it starts no more than there are CPUs.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Places this many rows to make one unit of work for [`Engine::Bitmask`], and selects that
    /// engine in place of [`Engine::Auto`].
    pub fn split_rows(self, rows: usize) -> Self {
        Self {
            request: Request {
                split_rows: Some(rows),
                ..self.request
            },
            ..self
        }
    }

    /// Numbers the units of work as this plan version does, in place of the latest. A saved count of
    /// another version is then an error. [`Engine::Auto`] takes an engine that has the version.
    pub fn plan_version(self, version: u64) -> Self {
        Self {
            request: Request {
                plan_version: Some(version),
                ..self.request
            },
            ..self
        }
    }

    /// Ends the count with [`Cancelled`](crate::ErrorKind::Cancelled) soon after `flag` is set.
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
        Self {
            cancel: Some(flag),
            ..self
        }
    }

    /// Calls `report` on the caller's thread: at the start, about ten times a second, and at the end.
    pub fn on_progress(self, report: impl FnMut(Progress) + 'a) -> Self {
        // Inside the box, the cell does not stop a counter's lifetime from being shortened.
        let report = RefCell::new(report);
        let report = Callback(Box::new(move |progress| report.borrow_mut()(progress)));
        Self {
            on_progress: Some(report),
            ..self
        }
    }

    /// Saves progress at `path`, and resumes from there. In a folder, the file is named after the
    /// job and the shard. A cancelled count saves before it returns.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self {
            checkpoint: Some(path.into()),
            ..self
        }
    }

    /// Saves the checkpoint this often, in place of every 30 seconds.
    pub fn checkpoint_every(self, interval: Duration) -> Self {
        Self {
            interval: interval.max(Duration::from_millis(1)),
            ..self
        }
    }

    /// Counts the solutions.
    ///
    /// # Errors
    /// If a setting cannot apply, if the checkpoint cannot be used, if the count is cancelled, or
    /// if its result fails a [`check`](crate::check).
    pub fn run(&self) -> Result<Count> {
        if let Some(path) = &self.checkpoint {
            let Resumed { job, state, store } = self.run_saved(path, Shard::WHOLE)?;
            let total = state
                .ledger
                .total()
                .expect("a run ends early only with an error");
            return Count::new(&job, total, state.kernel, state.threads, state.elapsed).map_err(
                |error| error.adding(format_args!("its parts stay in {}", store.path().display())),
            );
        }
        let started = Instant::now();
        let runner = self.runner()?;
        let job = self.request.job()?;
        let counted = runner
            .run_all(job.plan())
            .map_err(|error| error.with_hint(hint_for_memory(&job)))?;
        let kernel = runner.backend.kernel();
        Count::new(
            &job,
            counted.total,
            kernel,
            counted.threads,
            started.elapsed(),
        )
    }

    /// The solutions that differ under rotation and reflection, given the board's `total`. It
    /// searches only the symmetric ones, which takes a small part of the time of a count.
    ///
    /// It uses the threads, the cancellation flag and the progress callback. It ignores the engine,
    /// the split rows and the checkpoint, and is scalar whatever the kernel.
    ///
    /// ```
    /// let counter = n_queens::Counter::new(n_queens::Board::new(8)?);
    /// assert_eq!(counter.unique(counter.run()?.solutions)?, 12);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Mismatch`](crate::ErrorKind::Mismatch) if `total` is wrong modulo 8. Also if the board is
    /// not empty, or if it is cancelled.
    pub fn unique(&self, total: u128) -> Result<u128> {
        if !self.request.board.is_empty() {
            return Err(Error::invalid(
                "unique solutions are counted on empty boards only",
            ));
        }
        let turns = Turns::new(self.request.board.size());
        let symmetric = self.runner()?.run_all(&turns)?;
        turns.unique(total, symmetric.total.sum)
    }

    /// Counts one shard into the checkpoint. [`Checkpoints`](crate::Checkpoints) adds them up.
    ///
    /// # Errors
    /// If no checkpoint is set, and as [`run`](Self::run).
    pub fn run_shard(&self, shard: Shard) -> Result<ShardReport> {
        let path = self
            .checkpoint
            .as_ref()
            .ok_or_else(|| Error::invalid("a shard needs a checkpoint"))?;
        let Resumed { job, state, store } = self.run_saved(path, shard)?;
        Ok(ShardReport {
            path: store.path().into(),
            fillable_shards: state.ledger.records().len(),
            steps: state.ledger.steps(),
            engine: job.name.engine,
            kernel: state.kernel,
            threads: state.threads,
            elapsed: state.elapsed,
        })
    }

    /// Samples the work for up to a minute, and predicts the time of the whole count from its start.
    /// Its [`Progress`] is that of the sampling.
    ///
    /// # Errors
    /// If a setting cannot apply, if the engine is a plain one, or if it is cancelled.
    pub fn estimate(&self) -> Result<Estimate> {
        self.estimate_shard(Shard::WHOLE)
    }

    /// Predicts the time of one shard of a new count, from a sample of that shard's own work.
    ///
    /// # Errors
    /// As [`estimate`](Self::estimate).
    pub fn estimate_shard(&self, shard: Shard) -> Result<Estimate> {
        self.estimate_shards(&[shard])
    }

    /// Predicts the time of several shards together, from one sample of their work.
    ///
    /// # Errors
    /// As [`estimate`](Self::estimate).
    pub fn estimate_shards(&self, shards: &[Shard]) -> Result<Estimate> {
        let started = Instant::now();
        let runner = self.runner()?;
        let job = self.request.job()?;
        let plan = job.tuned_plan("estimate its time")?;
        let ledger = Ledger::new(plan.units());
        let parts: Vec<usize> = shards
            .iter()
            .flat_map(|shard| shard.parts(&ledger))
            .collect();
        let prediction = runner
            .predict(plan, &ledger, &parts, started.elapsed())
            .map_err(|error| error.with_hint(hint_for_memory(&job)))?;
        let wall_time = prediction.wall_time;
        Ok(Estimate {
            seconds: wall_time.likely,
            range: wall_time.least..=wall_time.most,
            core_seconds: prediction.core_seconds,
            memory_bytes: prediction.memory_bytes,
            fillable_shards: ledger.records().len(),
            engine: job.name.engine,
            kernel: runner.backend.kernel(),
            threads: prediction.threads,
        })
    }

    /// Runs the checks of `audit`. A check that fails is no error: the report has it.
    ///
    /// It uses the threads, the kernel, the cancellation flag and the progress callback. The engine
    /// and the plan are those of the saved count, so it ignores the counter's, and its checkpoint.
    ///
    /// # Errors
    /// If the checkpoints are of another board, or if it is cancelled.
    pub fn run_audit(&self, audit: &Audit) -> Result<AuditReport> {
        if *audit.board() != self.request.board {
            return Err(Error::invalid("the checkpoints are of another board"));
        }
        audit.run(&self.runner()?)
    }

    /// Counts a shard into the checkpoint at `path`, going on from what is saved there.
    fn run_saved(&self, path: &Path, shard: Shard) -> Result<Resumed> {
        let request = Request {
            shard,
            ..self.request.clone()
        };
        Resumed::run(path, &request, &self.runner()?, self.interval)
    }

    pub(crate) fn runner(&self) -> Result<Runner<'_>> {
        Ok(Runner {
            backend: Backend::new(self.kernel)?,
            threads: chosen_threads(self.threads)?,
            saves: self.checkpoint.is_some(),
            tick: TICK,
            cancel: self.cancel,
            on_progress: self.on_progress.as_ref().map(|report| &*report.0),
        })
    }
}
