use super::*;
use crate::buffer::{Buffer, BufferPool};
use crate::engine::{Bundle, Tasks, lock};
use crate::{Board, Engine};
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::{Barrier, Mutex};

fn runner(threads: usize) -> Runner<'static> {
    let (backend, threads) = (Backend::Scalar, Some(threads));
    Runner {
        backend,
        threads,
        saves: false,
        tick: TICK,
        cancel: None,
        on_progress: None,
    }
}

/// One unit, with a task for each of four threads.
struct FourTasks<F>(F);

impl<F: Fn(usize, &Stop) -> Option<u128> + Send + Sync> Plan for FourTasks<F> {
    fn units(&self) -> u64 {
        1
    }

    fn open<'a>(&'a self, _: u64, _: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::new(4, |task| {
            Some(Subtotal {
                sum: self.0(task, stop)?,
                steps: 0,
            })
        }))
    }

    fn useful_threads(&self, _: u64) -> usize {
        4
    }
}

#[test]
fn the_tasks_of_one_unit_run_on_all_threads_at_once() {
    let all_started = Barrier::new(4);
    let plan = FourTasks(|task, _: &Stop| {
        all_started.wait();
        Some(1_u128 << task)
    });
    let counted = runner(9).run_all(&plan).unwrap();
    assert_eq!((counted.total.sum, counted.threads), (15, 4));
}

#[test]
fn a_panic_stops_tasks_that_would_never_end() {
    let all_started = Barrier::new(4);
    let plan = FourTasks(|task, stop: &Stop| {
        all_started.wait();
        assert_ne!(task, 2);
        loop {
            stop.check()?;
        }
    });
    assert!(catch_unwind(AssertUnwindSafe(|| runner(4).run_all(&plan))).is_err());
}

#[test]
fn progress_moves_within_a_unit() {
    // Each task waits until a report has shown all the tasks that started before it.
    let (started, shown) = (Mutex::new(0.0), Mutex::new(vec![]));
    let plan = FourTasks(|_, _: &Stop| {
        let mut started = lock(&started);
        while !lock(&shown).contains(&*started) {
            std::thread::yield_now();
        }
        *started += 0.25;
        Some(0)
    });
    let report = |progress: Progress| lock(&shown).push(progress.fraction);
    let tick = Duration::from_millis(1);
    Runner {
        on_progress: Some(&report),
        tick,
        ..runner(1)
    }
    .run_all(&plan)
    .unwrap();
    let mut shown = lock(&shown);
    shown.dedup();
    assert_eq!(*shown, [0.0, 0.25, 0.5, 0.75, 1.0]);
}

fn color_split(size: usize) -> Job {
    Job::new(&Board::new(size).unwrap(), Engine::ColorSplit, None).unwrap()
}

#[test]
fn chosen_threads_are_not_lowered_for_a_short_count() {
    let job = color_split(18);
    let units = 0..job.plan().units();
    assert_eq!(threads::wanted_for(Some(128), job.plan(), units), 128);
}

#[test]
fn the_default_threads_grow_with_the_work() {
    let of_192_cpus = |job: Job| threads::worth_starting(192, job.plan(), 0..job.plan().units());
    let threads = [16, 18, 19, 21].map(|size| of_192_cpus(color_split(size)));
    assert!((6..=16).contains(&threads[0]), "{threads:?}");
    assert!((24..=64).contains(&threads[1]), "{threads:?}");
    assert!((64..=128).contains(&threads[2]), "{threads:?}");
    assert_eq!(threads[3], 192);
    let bitmask = |size| Job::new(&Board::new(size).unwrap(), Engine::Bitmask, None).unwrap();
    assert!((8..=32).contains(&of_192_cpus(bitmask(15))));
    assert_eq!(of_192_cpus(bitmask(18)), 192);
}

#[test]
fn a_pool_works_before_its_other_threads_have_started() {
    let threads = threads::Threads::start_first(8).unwrap();
    assert_eq!(threads.pool.install(|| rayon::join(|| 1, || 2)), (1, 2));
}

/// Units of eight bundles, each with two tasks that hold a buffer of `bytes` between them.
struct Hungry {
    bytes: u64,
    pool: BufferPool,
    /// The bundles that have started and not ended, by their unit and number.
    running: Mutex<HashSet<(u64, usize)>>,
    most_running: AtomicUsize,
}

impl Hungry {
    fn new(bytes: u64) -> Self {
        Self {
            bytes,
            pool: BufferPool::default(),
            running: Mutex::default(),
            most_running: AtomicUsize::new(0),
        }
    }

    fn run_task(&self, unit: u64, task: usize) -> Option<Subtotal> {
        // The last unit is the one that asks for its memory.
        if unit == 3 {
            Buffer::<u8>::with_room(self.bytes as usize, &self.pool)?;
        }
        let bundle = (unit, task / 2);
        let mut running = lock(&self.running);
        if !running.remove(&bundle) {
            running.insert(bundle);
        }
        self.most_running
            .fetch_max(running.len(), Ordering::Relaxed);
        drop(running);
        std::thread::yield_now();
        Some(Subtotal { sum: 1, steps: 0 })
    }
}

impl Plan for Hungry {
    fn units(&self) -> u64 {
        4
    }

    fn open<'a>(&'a self, unit: u64, _: Backend, _: &'a Stop) -> Option<Tasks<'a>> {
        let bundle = |number: usize| Bundle {
            tasks: 2 * number..2 * number + 2,
            bytes: self.bytes,
        };
        let bundles = (0..8).map(bundle).collect();
        let run = move |task| self.run_task(unit, task);
        Some(Tasks::in_bundles(Vec::new(), bundles, run))
    }

    fn cost(&self, unit: u64) -> f64 {
        (4 - unit) as f64
    }

    fn useful_threads(&self, _: u64) -> usize {
        16
    }

    fn buffers(&self) -> Option<&BufferPool> {
        Some(&self.pool)
    }
}

#[test]
fn bundles_that_the_budget_has_no_room_for_run_one_at_a_time() {
    let plan = Hungry::new(1000);
    assert_eq!(runner(8).run_all(&plan).unwrap().total.sum, 64);
    assert_eq!(plan.most_running.load(Ordering::Relaxed), 1);
}

#[test]
fn a_failed_allocation_is_an_error_and_keeps_the_finished_units() {
    let plan = Hungry::new(usize::MAX as u64 / 4 * 3);
    let mut ledger = Ledger::new(plan.units());
    let (runner, parts) = (runner(1), ledger.all_parts());
    let workers = runner.start_workers(&plan, &ledger, &parts).unwrap();
    let ended = runner.run(&plan, &workers, &mut ledger, &parts, |_| Ok(()));
    assert!(ended.unwrap_err().to_string().contains("ran out of memory"));
    assert_eq!(ledger.units_left(&parts), 1);
}
