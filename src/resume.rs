//! A run that starts from a checkpoint and keeps it up to date.

use crate::checkpoint::{JobName, Shard, State, Store};
use crate::engine::{Engine, Job};
use crate::error::{Error, ErrorKind, Result};
use crate::run::{Runner, share_done};
use std::path::Path;
use std::time::{Duration, Instant};

pub(crate) struct Resumed {
    pub job: Job,
    pub state: State,
    pub store: Store,
}

impl Resumed {
    /// Opens the checkpoint for `job`. What the caller left to us, `engine` and `split_rows`
    /// say, is taken from the file: another release may have chosen otherwise.
    pub fn open(
        path: &Path,
        job: Job,
        engine: Engine,
        split_rows: Option<usize>,
        shard: Shard,
    ) -> Result<Self> {
        job.tuned_engine("save a checkpoint")?;
        let path = Store::locate(path, &job, split_rows, shard);
        let (store, state) = Store::open(&path, &State::new(&job, shard))?;
        let (saved, wanted) = (&state.name, JobName::of(&job));
        if saved.board != wanted.board
            || state.shard != shard
            || (engine != Engine::Auto && saved.engine != wanted.engine)
            || (split_rows.is_some() && *saved != wanted)
        {
            let of = |shard| {
                if shard == Shard::WHOLE { String::new() } else { format!("shard {shard} of ") }
            };
            let (has, wants) = (of(state.shard), of(shard));
            let problem =
                format!("belongs to another job: it has {has}{saved}, not {wants}{wanted}");
            return Err(Error::invalid(problem).about(&path));
        }
        let is_same = *saved == wanted && state.ledger.units() == job.plan.units();
        let job = if is_same { job } else { state.job().map_err(|error| error.about(&path))? };
        Ok(Self { job, state, store })
    }

    /// Counts what is missing. It saves first, then at each `interval`, and last however it ends.
    pub fn finish(&mut self, runner: &Runner, interval: Duration, started: Instant) -> Result<()> {
        let Self { job, state, store } = self;
        let parts = state.parts();
        let units_left = state.ledger.units_left(&parts);
        if units_left == 0 {
            return Ok(());
        }
        let (earlier, mut ledger) = (state.elapsed, state.ledger.clone());
        (state.kernel, state.threads) =
            (runner.backend.kernel(), runner.threads_for(&*job.plan, units_left));
        let mut save = |ledger| {
            (state.ledger, state.elapsed) = (ledger, earlier.saturating_add(started.elapsed()));
            store.save(state).map(|()| Instant::now())
        };
        let mut saved_at = save(ledger.clone())?;
        let runner = Runner { tick: runner.tick.min(interval), ..*runner };
        let ended = runner.run(&*job.plan, &mut ledger, &parts, |snapshot| {
            if saved_at.elapsed() >= interval {
                saved_at = save(snapshot())?;
            }
            Ok(())
        });
        if let Err(error) = save(ledger) {
            return Err(
                match state.ledger.total().and_then(|total| job.solutions(total.sum).ok()) {
                    Some(count) => {
                        Error::new(error.kind(), format!("{error}; the count is {count}"))
                    }
                    None => error,
                },
            );
        }
        ended.map(drop).map_err(|error| match error.kind() {
            ErrorKind::Cancelled => {
                let percent =
                    (1000.0 * share_done(&*job.plan, &state.ledger, &parts)).floor() / 10.0;
                let path = store.path().display();
                Error::new(
                    error.kind(),
                    format!("stopped with {percent}% saved in {path}: run again to resume"),
                )
            }
            _ => error,
        })
    }
}
