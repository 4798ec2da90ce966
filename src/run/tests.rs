use super::*;
use crate::engine::{Job, Memory, Tasks};
use crate::{Board, Engine};
use std::panic::{AssertUnwindSafe, catch_unwind};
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
    let (total, threads) = runner(9).run_all(&plan).unwrap();
    assert_eq!((total.sum, threads), (15, 4));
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

#[test]
fn eighteen_queens_have_work_for_128_threads() {
    let job = Job::new(&Board::new(18).unwrap(), Engine::ColorSplit, None).unwrap();
    let ledger = Ledger::new(job.plan().units());
    assert_eq!(
        runner(128)
            .start_workers(job.plan(), &ledger, &ledger.all_parts())
            .unwrap()
            .threads,
        128
    );
}

#[test]
fn large_units_are_shared_and_small_ones_are_not() {
    let open_units = |threads, per_unit| {
        workers::open_units(
            threads,
            threads,
            Memory {
                per_unit,
                ..Memory::default()
            },
        )
    };
    assert_eq!(
        [1, 2, 8, 128].map(|threads| open_units(threads, 200 << 20)),
        [1, 2, 2, 32]
    );
    assert_eq!(open_units(128, 2560 << 20), 16);
    assert_eq!(
        [1, 4].map(|mebibytes| open_units(128, mebibytes << 20)),
        [128, 64]
    );
}

#[test]
fn memory_stays_within_what_the_manual_says() {
    for size in 20..=32 {
        let job = Job::new(&Board::new(size).unwrap(), Engine::ColorSplit, None).unwrap();
        let mebibytes = |threads| workers::bytes(threads, threads, job.plan().memory()) >> 20;
        let few = match size {
            ..=22 => (2, 192),
            23..=25 => (2, 1 << 10),
            26.. => (16, 8 << 10),
        };
        for (threads, most) in [few, (128, 64 << 10)] {
            assert!(
                mebibytes(threads) < most,
                "n = {size}: {} MiB",
                mebibytes(threads)
            );
        }
    }
}
