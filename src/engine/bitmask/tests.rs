//! Tests of the `bitmask` plan: its splits, and its batched search against the plain one.

use super::survey::Strategy;
use super::*;
use crate::position::{FreeRow, Partial, tests::blocking};

fn plan(size: usize, split_rows: Option<usize>) -> Bitmask {
    let board = Board::new(size).unwrap();
    Bitmask::new(&board, Survey::of(&board), split_rows).unwrap()
}

fn count(plan: &Bitmask, unit: u64, backend: Backend) -> Subtotal {
    let stop = Stop::default();
    let tasks = plan.open(unit, backend, &stop).unwrap();
    tasks.count_all().unwrap()
}

fn recount(plan: &Bitmask, unit: u64) -> Subtotal {
    let stop = Stop::default();
    let tasks = plan.recount(unit, &stop).unwrap();
    tasks.count_all().unwrap()
}

/// Runs `count` on every kernel, and returns the one subtotal that they must all give.
fn on_every_kernel(mut count: impl FnMut(Backend) -> Subtotal) -> Subtotal {
    let subtotals: Vec<Subtotal> = Backend::all().into_iter().map(&mut count).collect();
    assert!(
        subtotals.iter().all(|subtotal| *subtotal == subtotals[0]),
        "{subtotals:?}"
    );
    subtotals[0]
}

#[test]
fn kernels_agree_with_the_textbook_search_unit_by_unit() {
    for size in 0..=12 {
        let plan = plan(size, None);
        let mut total = 0;
        for unit in 0..plan.units() {
            let found = on_every_kernel(|backend| count(&plan, unit, backend));
            assert_eq!(
                found.sum,
                recount(&plan, unit).sum,
                "n = {size}, unit {unit}"
            );
            total += found.sum;
        }
        assert_eq!(Some(total), crate::published_total(size));
    }
}

#[test]
fn kernels_agree_on_deep_subproblems_of_wide_boards() {
    let stop = Stop::default();
    let mut random = fastrand::Rng::with_seed(1);
    for size in 17..=32 {
        let open = Open::of(&Board::new(size).unwrap());
        let rows = FreeRow::all(&open, &Method::Down.order(&open));
        let (above, below) = rows.split_at(size - 13);
        let mut with_solutions = 0;
        while with_solutions < 2 {
            let start = above.iter().try_fold(Partial::new(&open), |partial, &row| {
                let open: Vec<usize> = bits(partial.open(row)).collect();
                Some(partial.with_queen(row, random.choice(open)?))
            });
            let Some(start) = start else { continue };
            let found =
                on_every_kernel(|backend| search::complete(start, below, backend, &stop).unwrap());
            assert_eq!(
                found.sum,
                search::complete_plainly(start, below, &stop).unwrap().sum,
                "n = {size}"
            );
            with_solutions += usize::from(found.sum > 0);
        }
    }
}

#[test]
fn two_rows_make_the_units_until_a_board_is_large() {
    assert_eq!(plan(4, None).split().lines.len(), 1);
    assert_eq!(plan(8, None).units(), 21);
    assert_eq!(plan(15, None).split().lines.len(), 2);
    assert_eq!(plan(18, Some(2)).units(), 136);
}

#[test]
fn large_boards_have_many_units_for_each_of_128_workers() {
    for size in [17, 18, 22, 32] {
        assert!(plan(size, None).units() >= 64 * 128, "n = {size}");
    }
}

#[test]
fn a_split_too_deep_to_store_is_refused() {
    let board = Board::new(32).unwrap();
    let error = Bitmask::new(&board, Survey::of(&board), Some(9))
        .err()
        .unwrap();
    assert!(error.to_string().contains("split 5 or fewer"), "{error}");
}

#[test]
fn every_split_and_method_gives_the_same_count() {
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..60 {
        let size = 9 + case % 2;
        let is_symmetric = case % 3 == 0;
        let seed = random.u64(..);
        let board = blocking(size, |row, column| {
            let column = if is_symmetric {
                column.min(size - 1 - column)
            } else {
                column
            };
            fastrand::Rng::with_seed(seed ^ (size * row + column) as u64).u8(..8) == 0
        });
        let expected = board.solutions().count() as u128;
        assert!(expected > 0);
        for method in [Method::Down, Method::Up, Method::Tightest] {
            let mut lines: Vec<usize> = (0..size).collect();
            random.shuffle(&mut lines);
            lines.truncate(random.usize(..4));
            let split = Split {
                by_columns: random.bool(),
                lines,
            };
            let mut plan = Bitmask::with_split(&board, &split).unwrap();
            plan.survey.strategy = Strategy {
                method,
                by_columns: random.bool(),
            };
            let mut total = 0;
            for unit in 0..plan.units() {
                let found = count(&plan, unit, Backend::all()[0]);
                assert_eq!(found.sum, recount(&plan, unit).sum);
                total += found.sum;
            }
            assert_eq!(total, expected, "{split:?}\n{board}");
        }
    }
}

#[test]
fn a_depth_that_suits_only_the_top_rows_splits_those() {
    let board = blocking(20, |row, column| row < 3 && column != 2 * row);
    let plan = Bitmask::new(&board, Survey::of(&board), Some(8)).unwrap();
    assert_eq!(
        (plan.split().plan_version(&board), plan.units()),
        (1, 82_895)
    );
}
