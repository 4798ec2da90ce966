//! A run that starts from a checkpoint and keeps it up to date.

use super::folder::{self, Request};
use super::{file::Store, history::MachineTime, shard::Shard, state::State};
use crate::engine::Job;
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::percent_of_unfinished;
use crate::run::Runner;
use std::path::Path;
use std::time::{Duration, Instant};

pub(crate) struct Resumed {
    pub job: Job,
    pub state: State,
    pub store: Store,
}

impl Resumed {
    /// Opens the checkpoint for `request`. What that leaves open is taken from the file, since
    /// another release may have chosen otherwise.
    pub fn open(path: &Path, request: &Request) -> Result<Self> {
        let (path, job) = folder::locate(path, request)?;
        let (store, state) = Store::open(&path, &State::new(&job, request.shard))?;
        if state.shard != request.shard || !request.accepts(&state.name) {
            let of = |shard| {
                if shard == Shard::WHOLE {
                    String::new()
                } else {
                    format!("shard {shard} of ")
                }
            };
            let (has, wants) = (of(state.shard), of(request.shard));
            let problem = format!(
                "belongs to another job: it has {has}{}, not {wants}{}",
                state.name, job.name
            );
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
    pub fn finish(&mut self, runner: &Runner, interval: Duration, started: Instant) -> Result<()> {
        let Self { job, state, store } = self;
        let parts = state.parts();
        if state.ledger.units_left(&parts) == 0 {
            return Ok(());
        }
        let (earlier, mut ledger) = (state.elapsed, state.ledger.clone());
        let workers = runner.start_workers(job.plan(), &ledger, &parts)?;
        (state.kernel, state.threads) = (runner.backend.kernel(), workers.threads);
        let (history, here) = (
            state.history.clone(),
            MachineTime::here(state.kernel, workers.threads),
        );
        let mut save = |ledger| {
            let elapsed = started.elapsed();
            (state.ledger, state.elapsed) = (ledger, earlier.saturating_add(elapsed));
            state.history = history.with(here(elapsed));
            store.save(state).map(|()| Instant::now())
        };
        let mut saved_at = save(ledger.clone())?;
        let runner = Runner {
            tick: runner.tick.min(interval),
            ..*runner
        };
        let ended = runner.run(job.plan(), &workers, &mut ledger, &parts, |snapshot| {
            if saved_at.elapsed() >= interval {
                saved_at = save(snapshot())?;
            }
            Ok(())
        });
        if let Err(error) = save(ledger) {
            let count = state
                .ledger
                .total()
                .and_then(|total| job.solutions(total.sum).ok());
            return Err(match count {
                Some(count) => error.adding(format_args!("the count is {count}")),
                None => error,
            });
        }
        ended.map_err(|error| match error.kind() {
            ErrorKind::Cancelled => {
                let percent = percent_of_unfinished(state.ledger.share_done(job.plan(), &parts));
                let path = store.path().display();
                let problem =
                    format!("stopped with {percent}% saved in {path}: run again to resume");
                Error::new(error.kind(), problem)
            }
            _ => error,
        })
    }
}
