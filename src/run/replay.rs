//! A simulation of many cores: real times from one thread, dealt out as the runner would.

use super::Schedule;
use super::crew::open_units;
use crate::engine::{Job, Plan, Stop};
use crate::ledger::Ledger;
use crate::simd::Backend;
use crate::{Board, Engine, Kernel};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;
use std::time::Instant;

/// The nanoseconds of a unit's work, in stages that each wait for the one before: its opening, the
/// tasks that prepare, and the others.
type Stages = Vec<Vec<u64>>;

/// The share of the time that the threads are busy.
fn efficiency(units: &[Stages], threads: usize, open_units: usize) -> f64 {
    // Jobs are a time, a unit and a stage.
    let jobs =
        |unit: usize, stage: usize| units[unit][stage].iter().map(move |&time| (time, unit, stage));
    let mut unopened = 0..units.len();
    let first = unopened.by_ref().take(open_units);
    let mut ready: VecDeque<_> = first.flat_map(|unit| jobs(unit, 0)).collect();
    let (mut running, mut done_in_stage) = (BinaryHeap::new(), vec![0; units.len()]);
    let (mut now, mut busy) = (0, 0);
    loop {
        while running.len() < threads
            && let Some((time, unit, stage)) = ready.pop_front()
        {
            busy += time;
            running.push(Reverse((now + time, unit, stage)));
        }
        let Some(Reverse((end, unit, stage))) = running.pop() else {
            return busy as f64 / (now * threads as u64) as f64;
        };
        now = end;
        done_in_stage[unit] += 1;
        if done_in_stage[unit] < units[unit][stage].len() {
            continue;
        }
        done_in_stage[unit] = 0;
        if stage + 1 < units[unit].len() {
            ready.extend(jobs(unit, stage + 1));
        } else if let Some(next) = unopened.next() {
            ready.extend(jobs(next, 0));
        }
        // The thread that is free takes the job that it spawned last.
        ready.rotate_right(usize::from(!ready.is_empty()));
    }
}

/// Each time is the least of `runs`, since a pause of the host would be taken for a long task.
fn measure(plan: &dyn Plan, runs: usize) -> Vec<Stages> {
    fn timed<T>(work: impl FnOnce() -> Option<T>) -> (T, u64) {
        let started = Instant::now();
        (work().unwrap(), started.elapsed().as_nanos() as u64)
    }
    let (ledger, stop) = (Ledger::new(plan.units()), Stop::default());
    let backend = Backend::new(Kernel::Auto).unwrap();
    let once = |unit| {
        let (tasks, opening) = timed(|| plan.open(unit, backend, &stop));
        let times = |range: Range<usize>| range.map(|task| timed(|| tasks.count(task)).1).collect();
        let mut stages =
            vec![vec![opening], times(0..tasks.preparing), times(tasks.preparing..tasks.len())];
        stages.retain(|stage| !stage.is_empty());
        stages
    };
    let least = |mut least: Stages, other: Stages| {
        let pairs = least.iter_mut().flatten().zip(other.into_iter().flatten());
        pairs.for_each(|(least, other)| *least = other.min(*least));
        least
    };
    let times = |(_, unit)| (0..runs).map(|_| once(unit)).reduce(least).unwrap();
    Schedule::new(plan, &ledger, &ledger.all_parts()).map(times).collect()
}

#[test]
fn threads_wait_for_an_opening_and_then_share_its_tasks() {
    let units = vec![vec![vec![10], vec![10; 4]]; 2];
    assert_eq!(efficiency(&units, 4, 1), 100.0 / (4.0 * 40.0));
    assert_eq!(efficiency(&units, 4, 2), 100.0 / (4.0 * 30.0));
}

/// Prints the figures of `docs/speed.md`.
#[test]
#[ignore = "a measurement, which takes minutes"]
fn replay_on_many_threads() {
    let color_split =
        [(18, 5), (19, 3), (20, 2), (21, 1), (22, 1)].map(|case| (Engine::ColorSplit, case));
    for (engine, (size, runs)) in color_split.into_iter().chain([(Engine::Bitmask, (18, 1))]) {
        let job = Job::new(&Board::new(size).unwrap(), engine, None).unwrap();
        let units = measure(job.plan(), runs);
        let shares = [16, 64, 128].map(|threads| {
            format!(
                "{:.0}%",
                100.0
                    * efficiency(
                        &units,
                        threads,
                        open_units(threads, threads, job.plan().memory())
                    )
            )
        });
        let tasks: usize = units.iter().flat_map(|stages| &stages[1..]).map(Vec::len).sum();
        assert_eq!(units.len() as u64, job.plan().units());
        println!("\nreplay {engine} {size} {} {tasks} {}", units.len(), shares.join(" "));
    }
}
