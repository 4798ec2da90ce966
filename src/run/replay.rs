//! A simulation of many cores: real times from one thread, dealt out as the runner would.

use super::{Crew, Schedule};
use crate::engine::{Job, Plan, Stop};
use crate::ledger::Ledger;
use crate::simd::Backend;
use crate::{Board, Engine, Kernel};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::Instant;

/// The nanoseconds of a unit's opening, and of each of its tasks.
type Times = (u64, Vec<u64>);

/// The share of the time that the crew's threads are busy.
fn efficiency(units: &[Times], crew: Crew) -> f64 {
    // A piece of work is a unit with one of its tasks, or with `None` for its opening.
    let mut ready: VecDeque<(usize, Option<usize>)> =
        (0..units.len().min(crew.open_units)).map(|unit| (unit, None)).collect();
    let mut tasks_left: Vec<usize> = units.iter().map(|(_, tasks)| tasks.len()).collect();
    let (mut running, mut unopened) = (BinaryHeap::new(), ready.len()..units.len());
    let (mut now, mut busy) = (0, 0);
    loop {
        while running.len() < crew.threads
            && let Some((unit, task)) = ready.pop_front()
        {
            let time = task.map_or(units[unit].0, |task| units[unit].1[task]);
            busy += time;
            running.push(Reverse((now + time, unit, task)));
        }
        let Some(Reverse((end, unit, task))) = running.pop() else {
            return busy as f64 / (now * crew.threads as u64) as f64;
        };
        now = end;
        if task.is_none() {
            ready.extend((0..tasks_left[unit]).map(|task| (unit, Some(task))));
            continue;
        }
        tasks_left[unit] -= 1;
        if tasks_left[unit] == 0
            && let Some(next) = unopened.next()
        {
            ready.push_front((next, None));
        }
    }
}

/// Each time is the least of `runs`, since a pause of the host would be taken for a long task.
fn measure(plan: &dyn Plan, runs: usize) -> Vec<Times> {
    fn least<T>(runs: usize, work: impl Fn() -> Option<T>) -> (T, u64) {
        let once = |_| {
            let started = Instant::now();
            (work().unwrap(), started.elapsed().as_nanos() as u64)
        };
        (0..runs).map(once).min_by_key(|&(_, time)| time).unwrap()
    }
    let (ledger, stop) = (Ledger::new(plan.units()), Stop::default());
    let backend = Backend::new(Kernel::Auto).unwrap();
    let times = |(_, unit)| {
        let (tasks, opening) = least(runs, || plan.open(unit, backend, &stop));
        (opening, (0..tasks.len()).map(|task| least(runs, || tasks.count(task)).1).collect())
    };
    Schedule::new(plan, &ledger, &ledger.all_parts()).map(times).collect()
}

#[test]
fn threads_wait_for_an_opening_and_then_share_its_tasks() {
    let crew = |open_units| Crew { threads: 4, open_units, short_of_memory: false };
    let units = [(10, vec![10; 4]), (10, vec![10; 4])];
    assert_eq!(efficiency(&units, crew(1)), 100.0 / (4.0 * 40.0));
    assert_eq!(efficiency(&units, crew(2)), 100.0 / (4.0 * 30.0));
}

/// Prints the figures of `docs/speed.md`.
#[test]
#[ignore = "a measurement, which takes minutes"]
fn replay_on_many_threads() {
    let color_split = [(18, 5), (19, 3), (20, 2), (21, 1)].map(|case| (Engine::ColorSplit, case));
    for (engine, (size, runs)) in color_split.into_iter().chain([(Engine::Bitmask, (18, 1))]) {
        let job = Job::new(&Board::new(size).unwrap(), engine, None).unwrap();
        let units = measure(job.plan(), runs);
        let shares = [16, 64, 128].map(|threads| {
            format!("{:.0}%", 100.0 * efficiency(&units, Crew::of(threads, job.plan().memory())))
        });
        let tasks: usize = units.iter().map(|(_, tasks)| tasks.len()).sum();
        assert_eq!(units.len() as u64, job.plan().units());
        println!("\nreplay {engine} {size} {} {tasks} {}", units.len(), shares.join(" "));
    }
}
