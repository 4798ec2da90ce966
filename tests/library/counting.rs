//! Tests of counts of empty boards: every engine and kernel, progress, cancellation and the checks.

use crate::common::published;
use crate::counter;
use n_queens::{Board, Counter, Engine, ErrorKind, Kernel, Progress};
use std::sync::atomic::{AtomicBool, Ordering};

const TUNED: [Engine; 2] = [Engine::Bitmask, Engine::ColorSplit];
const PLAIN: [Engine; 2] = [Engine::Array, Engine::Sets];

fn check_totals(engine: Engine, kernel: Kernel, largest: usize) {
    for n in 0..=largest {
        let count = counter(n).engine(engine).kernel(kernel).run().unwrap();
        assert_eq!(
            count.solutions,
            published("total", n),
            "{engine} on {kernel}, n = {n}"
        );
        assert_eq!(
            (count.size, count.engine, count.kernel),
            (n, engine, kernel)
        );
    }
}

#[test]
fn bitmask_gives_the_published_totals_on_every_kernel() {
    for kernel in Kernel::available() {
        check_totals(Engine::Bitmask, kernel, 14);
    }
}

#[test]
fn color_split_gives_the_published_totals_on_every_kernel() {
    for kernel in Kernel::available() {
        check_totals(Engine::ColorSplit, kernel, 15);
    }
}

#[test]
fn plain_engines_give_the_published_totals() {
    for engine in PLAIN {
        check_totals(engine, Kernel::Scalar, 10);
    }
}

#[test]
fn the_middle_column_counts_once_at_any_split() {
    for n in [1, 5, 7, 8, 9] {
        for rows in 1..=n + 1 {
            let count = counter(n).split_rows(rows).run().unwrap();
            assert_eq!(
                count.solutions,
                published("total", n),
                "n = {n}, {rows} rows"
            );
        }
    }
}

#[test]
fn steps_depend_on_neither_threads_nor_kernel() {
    for engine in TUNED {
        let steps = |kernel, threads| {
            counter(13)
                .engine(engine)
                .kernel(kernel)
                .threads(threads)
                .run()
                .unwrap()
                .steps
        };
        let expected = steps(Kernel::Scalar, 1);
        assert!(expected > 0);
        for kernel in Kernel::available() {
            assert_eq!(steps(kernel, 3), expected, "{engine} on {kernel}");
        }
    }
}

#[test]
fn progress_starts_from_what_a_checkpoint_has_and_ends_with_nothing_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    std::fs::write(&path, include_str!("../data/v1/position-half-done.ckpt")).unwrap();
    let mut board = Board::new(17).unwrap();
    board.place("e5".parse().unwrap()).unwrap();
    let mut reports = Vec::new();
    let report = |progress: Progress| reports.push((progress.fraction, progress.units_left));
    Counter::new(board)
        .checkpoint(path)
        .on_progress(report)
        .run()
        .unwrap();
    // The file has 1,534 of its units, which all have the same cost.
    let (fraction, units_left) = reports[0];
    assert!(units_left > 100);
    assert!((fraction - 1534.0 / (1534 + units_left) as f64).abs() < 1e-9);
    assert_eq!(reports.last(), Some(&(1.0, 0)));
    assert!(reports.is_sorted_by(|one, next| one.0 <= next.0 && one.1 >= next.1));
}

#[test]
fn every_engine_can_be_cancelled_while_it_works() {
    for engine in TUNED.into_iter().chain(PLAIN) {
        let (started, cancel) = (AtomicBool::new(false), AtomicBool::new(false));
        // The first report comes before the workers start, so wait for the second.
        let report = |_| cancel.store(started.swap(true, Ordering::Relaxed), Ordering::Relaxed);
        let result = counter(32)
            .engine(engine)
            .threads(2)
            .cancel_on(&cancel)
            .on_progress(report)
            .run();
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled, "{engine}");
    }
}

#[test]
fn the_global_pool_is_left_to_the_application() {
    assert_eq!(n_queens::count(13).unwrap(), published("total", 13));
    assert!(rayon::ThreadPoolBuilder::new().build_global().is_ok());
}

#[test]
fn bad_settings_are_errors() {
    assert_eq!(Board::new(33).unwrap_err().kind(), ErrorKind::Invalid);
    for (counter, cause) in [
        (counter(8).threads(4097), "4096"),
        (
            counter(8).engine(Engine::Sets).split_rows(2),
            "bitmask engine only",
        ),
    ] {
        let error = counter.run().unwrap_err();
        assert!(
            error.kind() == ErrorKind::Invalid && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn unique_solutions_are_right_where_their_search_splits_deeper() {
    let total = published("total", 22);
    assert_eq!(counter(22).unique(total).unwrap(), published("unique", 22));
}

#[test]
fn a_total_that_lost_its_high_bits_is_a_mismatch() {
    for (n, total, bits) in [
        (19, published("total", 19), 32),
        (29, 28_898_919_943_828_158_328, 64),
    ] {
        n_queens::check(n, total).unwrap();
        let error = n_queens::check(n, total - (1 << bits)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Mismatch);
        assert!(
            error.to_string().ends_with(&format!("value is {total}")),
            "{error}"
        );
    }
}

#[test]
fn past_29_only_totals_near_the_trend_pass() {
    for (n, trend) in [(30, 3.37e20), (31, 4.062e21), (32, 5.054e22)] {
        // Floats this large are multiples of 8, as these three totals must be.
        let passes = |factor: f64| n_queens::check(n, (trend * factor) as u128).is_ok();
        assert_eq!([0.91, 1.0, 1.09].map(passes), [true; 3], "n = {n}");
        assert_eq!([0.0, 0.89, 1.11].map(passes), [false; 3], "n = {n}");
    }
}
