//! A run that starts from a checkpoint and keeps it up to date. `Counter` makes one for each count
//! or shard that is saved.

use super::folder::{self, Request};
use super::{file::Store, history::MachineTime, shard::Shard, state::State};
use crate::engine::{Job, JobName};
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::percent_of_unfinished;
use crate::run::{Runner, WorkerPool, hint_for_memory};
use std::path::Path;
use std::time::{Duration, Instant};

pub(crate) struct Resumed {
    pub job: Job,
    pub state: State,
    pub store: Store,
}

impl Resumed {
    /// Counts what the checkpoint at `path` lacks of `request`, and saves at each `interval`.
    pub fn run(
        path: &Path,
        request: &Request,
        runner: &Runner,
        interval: Duration,
    ) -> Result<Self> {
        let started = Instant::now();
        let mut resumed = Self::open(path, request)?;
        let Self { job, state, store } = &resumed;
        let parts = state.parts();
        if state.ledger.units_left(&parts) == 0 {
            return Ok(resumed);
        }
        let workers = runner
            .start_workers(job.plan(), &state.ledger, &parts)
            .map_err(|error| {
                let may_change_plan =
                    store.is_new() && !folder::neighbors_fix_the_plan(path, request, &job.name);
                error.with_hint(hint_for_memory(job).filter(|_| may_change_plan))
            })?;
        let runner = Runner {
            tick: runner.tick.min(interval),
            ..*runner
        };
        resumed.finish(&runner, &workers, interval, started)?;
        Ok(resumed)
    }

    /// Opens the checkpoint for `request`. What that leaves open is taken from the file, since
    /// another release may have chosen otherwise.
    fn open(path: &Path, request: &Request) -> Result<Self> {
        let (path, job) = folder::locate(path, request)?;
        let (store, state) = Store::open(&path, &State::new(&job, request.shard))?;
        if state.shard != request.shard || !request.accepts(&state.name) {
            let saved = describe(state.shard, &state.name);
            let wanted = describe(request.shard, &job.name);
            let problem = format!("belongs to another job: it has {saved}, not {wanted}");
            return Err(Error::invalid(problem).about(&path));
        }
        let is_same = state.name == job.name && state.ledger.units() == job.plan().units();
        let job = if is_same {
            job
        } else {
            state.job().map_err(|error| error.about(&path))?
        };
        Ok(Self { job, state, store })
    }

    /// Counts what is missing. It saves first, then at each `interval`, and last however it ends.
    fn finish(
        &mut self,
        runner: &Runner,
        workers: &WorkerPool,
        interval: Duration,
        started: Instant,
    ) -> Result<()> {
        let Self { job, state, store } = self;
        // The first save already says how many threads there are.
        workers.start_all();
        state.threads = workers.thread_count();
        state.kernel = runner.backend.kernel();

        let parts = state.parts();
        let mut ledger = state.ledger.clone();
        let earlier_time = state.elapsed;
        let earlier_history = state.history.clone();
        let time_here = MachineTime::here(state.kernel, state.threads);
        let mut save = |ledger| {
            let elapsed = started.elapsed();
            state.ledger = ledger;
            state.elapsed = earlier_time.saturating_add(elapsed);
            state.history = earlier_history.with(time_here(elapsed));
            store.save(state)
        };
        save(ledger.clone())?;
        let mut saved_at = Instant::now();
        let ended = runner.run(job.plan(), workers, &mut ledger, &parts, |copy_of_ledger| {
            if saved_at.elapsed() >= interval {
                save(copy_of_ledger())?;
                saved_at = Instant::now();
            }
            Ok(())
        });
        save(ledger).map_err(|error| self.with_any_count(error))?;
        ended.map_err(|error| self.with_what_is_saved(error))
    }

    /// Adds the count to the error of the last save, so that a finished count is not lost with it.
    fn with_any_count(&self, error: Error) -> Error {
        let total = self.state.ledger.total();
        match total.and_then(|total| self.job.solutions(total.sum).ok()) {
            Some(count) => error.adding(format_args!("the count is {count}")),
            None => error,
        }
    }

    /// Says how much is saved of a run that ended early with `error`.
    fn with_what_is_saved(&self, error: Error) -> Error {
        let share = self
            .state
            .ledger
            .share_done(self.job.plan(), &self.state.parts());
        let percent = percent_of_unfinished(share);
        let path = self.store.path().display();
        let saved = format!("stopped with {percent}% saved in {path}: run again to resume");
        match error.kind() {
            ErrorKind::Cancelled => Error::new(ErrorKind::Cancelled, saved),
            _ => error.adding(saved),
        }
    }
}

fn describe(shard: Shard, name: &JobName) -> String {
    if shard == Shard::WHOLE {
        name.to_string()
    } else {
        format!("shard {shard} of {name}")
    }
}
