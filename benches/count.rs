//! The criterion benches: each engine, kernel and thread count beside the textbook search, and the
//! units of a large count that the default gate times.

#[path = "../src/bin/nqueens/commands/compare/unit_table.rs"]
mod unit_table;

use criterion::{BenchmarkId, Criterion};
use n_queens::{Board, Counter, Engine, Kernel, Shard};
use std::hint::black_box;
use std::time::Duration;
use unit_table::{GATED_UNITS, GatedUnit, PLAN_VERSION, SHARDS, SIZE, saved_sum};

/// The usual recursive bitmask search.
fn complete(free: u32, rising: u32, falling: u32) -> u64 {
    let mut open = free & !(rising | falling);
    let mut solutions = u64::from(free == 0);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        solutions += complete(free ^ queen, (rising | queen) << 1, (falling | queen) >> 1);
    }
    solutions
}

/// The textbook count for an even `n`. It tries half of the first row, and doubles for the mirror images.
fn textbook(n: usize) -> u64 {
    let all = (1 << n) - 1;
    let first_queens = (0..n / 2).map(|column| 1 << column);
    2 * first_queens
        .map(|queen| complete(all ^ queen, queen << 1, queen >> 1))
        .sum::<u64>()
}

fn count(n: usize, engine: Engine, kernel: Kernel, threads: usize) -> u128 {
    let counter = Counter::new(Board::new(black_box(n)).unwrap());
    counter
        .engine(engine)
        .kernel(kernel)
        .threads(threads)
        .run()
        .unwrap()
        .solutions
}

const TUNED: [Engine; 2] = [Engine::Bitmask, Engine::ColorSplit];

fn engines(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("engines-n10");
    group.bench_function("textbook", |bench| bench.iter(|| textbook(black_box(10))));
    for engine in TUNED.into_iter().chain([Engine::Array, Engine::Sets]) {
        group.bench_function(engine.to_string(), |bench| {
            bench.iter(|| count(10, engine, Kernel::Auto, 1));
        });
    }
}

fn kernels(criterion: &mut Criterion) {
    assert_eq!(u128::from(textbook(14)), n_queens::count(14).unwrap());
    let mut group = criterion.benchmark_group("kernels-n14");
    group.bench_function("textbook", |bench| bench.iter(|| textbook(black_box(14))));
    for engine in TUNED {
        for kernel in Kernel::available() {
            group.bench_function(BenchmarkId::new(engine.to_string(), kernel), |bench| {
                bench.iter(|| count(14, engine, kernel, 1));
            });
        }
    }
}

fn threads(criterion: &mut Criterion) {
    let all = n_queens::default_threads().unwrap();
    let mut group = criterion.benchmark_group("threads-n16");
    for engine in TUNED {
        let doubling = (0..)
            .map(|power| 1 << power)
            .take_while(|&threads| threads < all);
        for threads in doubling.chain([all]) {
            group.bench_function(BenchmarkId::new(engine.to_string(), threads), |bench| {
                bench.iter(|| count(16, engine, Kernel::Auto, threads));
            });
        }
    }
}

/// Counts one unit, checks its sum, and returns the time of the count without that of its last save.
fn time_unit(unit: GatedUnit) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let report = Counter::new(Board::new(SIZE).unwrap())
        .engine(Engine::ColorSplit)
        .plan_version(PLAN_VERSION)
        .threads(1)
        .checkpoint(folder.path())
        .run_shard(Shard::new(unit.shard, SHARDS).unwrap())
        .unwrap();
    let checkpoint = std::fs::read_to_string(&report.path).unwrap();
    assert_eq!(saved_sum(&checkpoint), Some(unit.sum));
    report.elapsed
}

fn units(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("units-n{SIZE}"));
    for unit in GATED_UNITS {
        group.bench_function(unit.name, |bench| {
            bench.iter_custom(|runs| (0..runs).map(|_| time_unit(unit)).sum());
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .configure_from_args();
    engines(&mut criterion);
    kernels(&mut criterion);
    threads(&mut criterion);
    units(&mut criterion);
    criterion.final_summary();
}
