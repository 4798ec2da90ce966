//! Timing the cases. They take turns, so that a machine's drift falls on all alike.

use crate::measure::case::Case;
use crate::measure::child::Limits;
use crate::measure::fault::Kind;
use crate::measure::subject::{Setting, Subject};
use crate::running::progress::Display;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

/// A first run that is shorter than this was the warm-up. A longer one has no need of one.
const WARM_SECONDS: f64 = 0.5;

/// The cases that ran. `runs` says how many one gets, given the seconds of its first.
pub fn time(
    mut entries: Vec<(Subject, Case)>,
    runs: impl Fn(f64) -> usize,
    limits: &Limits,
    display: &Display,
) -> Vec<Case> {
    let started = Instant::now();
    // When each later turn is due, whose it is, and about how long it takes.
    let mut turns: Vec<(f64, usize, f64)> = Vec::new();
    for index in 0..entries.len() {
        // Until each case has run once, its length is unknown.
        display.show(
            0.1 * index as f64 / entries.len() as f64,
            started.elapsed(),
            None,
        );
        turn(&mut entries, index, limits, display);
        if entries[index]
            .1
            .samples
            .pop_if(|seconds| *seconds < WARM_SECONDS)
            .is_some()
        {
            turn(&mut entries, index, limits, display);
        }
        let case = &entries[index].1;
        // `auto` can turn out to be an engine that was also named.
        if entries[..index]
            .iter()
            .any(|(_, earlier)| earlier.name == case.name)
        {
            entries[index].1 = Case::default();
        } else if let [seconds] = case.samples[..] {
            let runs = runs(seconds);
            turns.extend((1..runs).map(|run| (run as f64 / runs as f64, index, seconds)));
        }
    }
    turns.sort_by(|one, other| one.0.total_cmp(&other.0));
    let planned: f64 = turns.iter().map(|&(_, _, seconds)| seconds).sum();
    let mut left = planned;
    for &(_, index, seconds) in turns
        .iter()
        .take_while(|_| !limits.stop.load(Ordering::Relaxed))
    {
        turn(&mut entries, index, limits, display);
        left -= seconds;
        let remaining = Duration::try_from_secs_f64(left).ok();
        display.show(1.0 - 0.9 * left / planned, started.elapsed(), remaining);
    }
    let cases = entries.into_iter().map(|(_, case)| case);
    cases
        .filter(|case| !case.samples.is_empty() || case.fault.is_some())
        .collect()
}

fn turn(entries: &mut [(Subject, Case)], index: usize, limits: &Limits, display: &Display) {
    let (earlier, [(subject, case), ..]) = entries.split_at_mut(index) else {
        return;
    };
    // A bad answer or a crash may be that of one size. The other faults would only come again.
    let ends_it = |(_, smaller): &(Subject, Case)| {
        let lasting = [Kind::Timeout, Kind::EndlessOutput, Kind::CannotRun];
        smaller.program == case.program
            && smaller
                .fault
                .as_ref()
                .is_some_and(|fault| lasting.contains(&fault.kind))
    };
    if case.program.is_some() && earlier.iter().any(ends_it) {
        case.samples.clear();
    } else if case.fault.is_none() && !limits.stop.load(Ordering::Relaxed) {
        let outcome = subject.run(limits).and_then(|run| case.add(run));
        if let (Subject::Library(setting), Some(Ok(engine))) =
            (subject, case.engine.as_deref().map(str::parse))
        {
            case.name = Setting { engine, ..*setting }.case().name;
        }
        // A program can die of the very key that stops us.
        if let Some(fault) = outcome
            .err()
            .filter(|_| !limits.stop.load(Ordering::Relaxed))
        {
            display.note(&format!("{}{}", fault.message, fault.private));
            let Case {
                name, n, program, ..
            } = std::mem::take(case);
            *case = Case {
                name,
                n,
                program,
                fault: Some(fault),
                ..Case::default()
            };
        }
    }
}
