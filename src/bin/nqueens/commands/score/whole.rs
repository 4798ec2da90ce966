//! `score --size`: the time of one whole count, and the JSON file that keeps it.

use super::conditions::{self, Conditions, LoadMeter};
use super::measure::Phase;
use super::report::Saved;
use super::workload;
use crate::common::failure::Outcome;
use crate::common::reports::machine::Machine;
use crate::common::reports::stats;
use crate::common::reports::stored::Stored;
use crate::common::running::progress::Display;
use crate::common::timing::fault::Kind;
use crate::common::timing::{Setting, Timer, is_time};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// A count's own rate is uneven, so the machine's is taken for this long before it and after it.
const PROBE: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: String,
    format_version: u64,
    pub label: String,
    pub machine: Machine,
    pub n: usize,
    pub kernel: String,
    pub threads: usize,
    /// Until the end, or until it was cut short.
    pub seconds: f64,
    pub fraction_done: f64,
    /// These three are known only at the end. The numbers are in decimal.
    pub engine: Option<String>,
    pub count: Option<String>,
    pub steps: Option<String>,
    #[serde(flatten)]
    pub conditions: Conditions,
}

pub fn measure(
    label: String,
    machine: Machine,
    setting: Setting,
    stop: &AtomicBool,
    display: &Display,
) -> Outcome<Report> {
    let probe = || -> Outcome<Option<f64>> {
        let phase = Phase { threads: setting.threads.min(machine.threads), length: PROBE };
        let rates = phase.run(stop, &|| workload::count(setting.kernel), &|_| {})?.points;
        Ok((!rates.is_empty()).then(|| stats::median(rates)))
    };
    let (meter, before) = (LoadMeter::start(), probe()?);
    let (started, fraction_done) = (Instant::now(), Cell::new(0.0));
    let counter = setting.counter()?.on_progress(|progress| {
        fraction_done.set(progress.fraction);
        display.update(progress);
    });
    let work = match Timer::new(stop).count(counter) {
        Ok(work) => Some(work),
        Err(fault) if fault.kind == Kind::Interrupted => None,
        Err(fault) => return Err(fault.into()),
    };
    let seconds = work.as_ref().map_or(started.elapsed().as_secs_f64(), |work| work.seconds);
    let swing =
        before.zip(probe()?).and_then(|(before, after)| conditions::swing(&[before, after]));
    let (cut_short, other_load) = (work.is_none(), meter.and_then(LoadMeter::other_load));
    let mut conditions = Conditions { cut_short, other_load, swing, ..Conditions::default() };
    conditions.add_warnings();
    Ok(Report {
        format: Saved::format(),
        format_version: 2,
        label,
        machine,
        n: setting.size,
        kernel: setting.kernel.to_string(),
        threads: work.as_ref().map_or(setting.threads, |work| work.threads),
        seconds,
        fraction_done: if cut_short { fraction_done.get() } else { 1.0 },
        count: work.as_ref().map(|work| work.count.to_string()),
        steps: work.as_ref().map(|work| work.steps.to_string()),
        engine: work.map(|work| work.engine),
        conditions,
    })
}

impl Report {
    pub fn damage(&self) -> Option<String> {
        let total = n_queens::published_total(self.n).map(|total| total.to_string());
        if total.is_none() || self.count.is_some() && self.count != total {
            return Some(format!("its count is not the published total for n = {}", self.n));
        }
        (!is_time(self.seconds) || self.threads == 0)
            .then(|| "its time or its threads are out of range".into())
    }
}

/// Sorts by size, and then fastest first. Each gets its rank among those of its size.
pub fn ranked(mut league: Vec<Report>) -> Vec<(usize, Report)> {
    league.sort_by(|one, other| one.n.cmp(&other.n).then(one.seconds.total_cmp(&other.seconds)));
    let sizes = league.chunk_by(|one, other| one.n == other.n);
    let ranks: Vec<usize> = sizes.flat_map(|of_one_size| 1..=of_one_size.len()).collect();
    ranks.into_iter().zip(league).collect()
}
