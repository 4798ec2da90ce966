use super::method::Method;
use super::*;
use crate::position::{Partial, Row, tests::blocking};

fn plan(size: usize, split_rows: Option<usize>) -> Bitmask {
    let board = Board::new(size).unwrap();
    Bitmask::new(&board, Survey::of(&board), split_rows).unwrap()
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
    let stop = Stop::default();
    for size in 0..=12 {
        let plan = plan(size, None);
        for unit in 0..plan.units() {
            let found = on_every_kernel(|backend| {
                plan.open(unit, backend, &stop)
                    .unwrap()
                    .count_all()
                    .unwrap()
            });
            let plain = plan.recount(unit, &stop).unwrap().count_all().unwrap();
            assert_eq!(found.sum, plain.sum, "n = {size}, unit {unit}");
        }
    }
}

#[test]
fn kernels_agree_on_deep_subproblems_of_wide_boards() {
    let stop = Stop::default();
    let mut random = fastrand::Rng::with_seed(1);
    for size in 17..=32 {
        let open = Open::of(&Board::new(size).unwrap());
        let rows = Row::all(&open, &Method::Down.order(&open));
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
    let (mut random, stop) = (fastrand::Rng::with_seed(3), Stop::default());
    for case in 0..60 {
        let (size, seed) = (9 + case % 2, random.u64(..));
        let board = blocking(size, |row, column| {
            let column = if case % 3 == 0 {
                column.min(size - 1 - column)
            } else {
                column
            };
            fastrand::Rng::with_seed(seed ^ (size * row + column) as u64).u8(..8) == 0
        });
        let expected = board.solutions().count() as u128;
        for method in [Method::Down, Method::Up, Method::Tightest] {
            let mut lines: Vec<usize> = (0..size).collect();
            random.shuffle(&mut lines);
            lines.truncate(random.usize(..4));
            let split = Split {
                by_columns: random.bool(),
                lines,
            };
            let mut plan = Bitmask::with_split(&board, &split).unwrap();
            (plan.survey.method, plan.survey.by_columns) = (method, random.bool());
            let sum = |unit| {
                let found = plan
                    .open(unit, Backend::all()[0], &stop)
                    .unwrap()
                    .count_all()
                    .unwrap();
                assert_eq!(
                    found.sum,
                    plan.recount(unit, &stop).unwrap().count_all().unwrap().sum
                );
                found.sum
            };
            assert_eq!(
                (0..plan.units()).map(sum).sum::<u128>(),
                expected,
                "{split:?}\n{board}"
            );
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
