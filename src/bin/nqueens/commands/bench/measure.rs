//! Timing the cases. They take turns, so that a machine's drift falls on all alike.

use super::cases::{Setting, Sweep, usual_size};
use super::report::Case;
use crate::common::failure::{Failure, Outcome};
use crate::common::running::progress::Display;
use std::time::{Duration, Instant};

const RUNS: std::ops::RangeInclusive<usize> = 3..=50;

pub fn all(sweep: &Sweep, runs: Option<usize>, display: Display) -> Outcome<Vec<Case>> {
    let started = Instant::now();
    let mut timed: Vec<(Setting, Case, usize)> = Vec::new();
    for (index, &setting) in sweep.settings.iter().enumerate() {
        // Until each case has run once, its length is unknown.
        display.show(0.1 * index as f64 / sweep.settings.len() as f64, started.elapsed(), None);
        // A long count gains no more from its own warm-up than from a short one.
        Setting { size: setting.size.min(usual_size(setting.engine)), ..setting }.count()?;
        let case = Case::new(&setting.count()?, setting.threads);
        let fitting = (sweep.seconds_each / case.samples[0]) as usize;
        // `auto` can turn out to be an engine that was also named.
        if timed.iter().all(|(_, earlier, _)| earlier.name != case.name) {
            timed.push((setting, case, runs.unwrap_or(fitting.clamp(*RUNS.start(), *RUNS.end()))));
        }
    }
    let mut turns: Vec<(f64, usize)> = Vec::new();
    for (index, &(_, _, runs)) in timed.iter().enumerate() {
        turns.extend((1..runs).map(|run| (run as f64 / runs as f64, index)));
    }
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    let planned: f64 = turns.iter().map(|&(_, index)| timed[index].1.samples[0]).sum();
    let mut left = planned;
    for (_, index) in turns {
        let remaining = Duration::try_from_secs_f64(left).ok();
        display.show(1.0 - 0.9 * left / planned, started.elapsed(), remaining);
        let (setting, case, _) = &mut timed[index];
        // The library checks each count against the published value, where there is one.
        let again = Case::new(&setting.count()?, setting.threads);
        if (again.count, again.steps) != (case.count, case.steps) {
            return Err(Failure::check(format!(
                "two runs of {} differ in count or steps",
                case.name
            )));
        }
        case.samples.extend(again.samples);
        left -= case.samples[0];
    }
    display.show(1.0, started.elapsed(), Some(Duration::ZERO));
    Ok(timed.into_iter().map(|(_, case, _)| case).collect())
}
