//! Tests that the reasoning about positions loses no solution, and finds what it is meant to.

use super::matching::usable;
use super::relaxation::Effort::{Quick, Thorough};
use super::*;

/// A board with the squares blocked that `is_blocked` picks by row and column.
pub(crate) fn blocking(size: usize, mut is_blocked: impl FnMut(usize, usize) -> bool) -> Board {
    let mut board = Board::new(size).unwrap();
    for row in 0..size {
        for column in 0..size {
            if is_blocked(row, column) {
                board.block(board.square(row, column).unwrap()).unwrap();
            }
        }
    }
    board
}

/// A position whose open squares are two square boxes along the diagonal. The first has this `side`.
fn two_boxes(size: usize, side: usize) -> Open {
    Open::of(&blocking(size, |row, column| {
        (row < side) != (column < side)
    }))
}

/// Adds to `used`, for each row, the choices that some way to give every row its own line uses.
fn by_trying_all(choices: &[u64], held: &mut Vec<u64>, used: &mut [u64]) {
    let Some(&next) = choices.get(held.len()) else {
        for (used, line) in used.iter_mut().zip(held) {
            *used |= *line;
        }
        return;
    };
    for line in bits((next & !held.iter().sum::<u64>()) as u32) {
        held.push(1 << line);
        by_trying_all(choices, held, used);
        held.pop();
    }
}

#[test]
fn a_matching_keeps_just_the_choices_that_can_be_used() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut thinned, mut impossible) = (0, 0);
    for _ in 0..2000 {
        let (rows, lines) = (random.usize(1..7), random.usize(1..9));
        let mut choices = [0; MAX_SIZE];
        choices[..rows].fill_with(|| random.u64(..) & random.u64(..) & u64::from(low_bits(lines)));
        let mut used = [0; MAX_SIZE];
        by_trying_all(&choices[..rows], &mut Vec::new(), &mut used);
        assert_eq!(
            usable(choices, rows),
            (used[0] != 0).then_some(used),
            "{choices:?}"
        );
        thinned += usize::from(used[0] != 0 && used != choices);
        impossible += usize::from(used[0] == 0);
    }
    assert!(thinned > 100 && impossible > 100);
}

#[test]
fn narrowing_closes_no_square_of_a_solution() {
    let mut random = fastrand::Rng::with_seed(2);
    let all: Vec<_> = Board::new(9).unwrap().solutions().collect();
    let (mut thinned, mut infeasible) = (0, 0);
    for _ in 0..500 {
        let share = random.u8(20..70);
        let open = Open::of(&blocking(9, |_, _| random.u8(..100) < share));
        let holds = |open: &Open| {
            let fits = |columns: &[u8]| (0..9).all(|row| open.has(row, columns[row].into()));
            all.iter()
                .filter(|solution| fits(solution.columns()))
                .count()
        };
        let solutions = holds(&open);
        let narrowed = open.narrowed();
        let is_infeasible = open.is_relaxation_infeasible(Thorough);
        assert_eq!(narrowed.as_ref().map_or(0, holds), solutions);
        assert!(solutions == 0 || !is_infeasible);
        infeasible += usize::from(is_infeasible);
        let mut search = TightestSearch::default();
        search.run(&open, &mut |_| true).unwrap();
        assert_eq!(search.solutions, solutions as u64);
        thinned += usize::from(solutions > 0 && narrowed != Some(open));
    }
    assert!(thinned > 50 && infeasible > 50);
}

#[test]
fn narrowing_finds_lines_that_are_too_few_to_go_round() {
    let kinds: [fn(usize, usize) -> bool; 4] = [
        |row, column| row >= 26 && row + column != 27,
        |row, column| row >= 8 && column >= 19,
        |row, column| (10..15).contains(&row) && !(20..24).contains(&(row + column)),
        |row, column| (row + column) % 2 == 1,
    ];
    for is_blocked in kinds {
        let open = Open::of(&blocking(28, is_blocked));
        assert!(!open.has_closed_line());
        assert_eq!(
            (open.narrowed(), open.transposed().narrowed()),
            (None, None)
        );
    }
}

#[test]
fn the_relaxation_finds_what_narrowing_misses() {
    let open = Open::of(&blocking(27, |row, column| row < 13 && column < 13));
    assert!(open.narrowed().is_some());
    assert!(open.is_relaxation_infeasible(Quick));
}

#[test]
fn the_thorough_test_finds_what_the_quick_one_misses() {
    assert!(!two_boxes(30, 10).is_relaxation_infeasible(Quick));
    assert!(two_boxes(30, 10).is_relaxation_infeasible(Thorough));
    for side in 8..=16 {
        assert!(two_boxes(24, side).is_relaxation_infeasible(Thorough));
    }
    assert!(two_boxes(24, 5).completed().is_some());
    assert!(!two_boxes(24, 5).is_relaxation_infeasible(Thorough));
}

/// With only a solution's squares open, the bound of a certificate is as tight as it can be.
#[test]
fn no_dual_variables_refute_a_solution() {
    let mut random = fastrand::Rng::with_seed(4);
    let solution = Open::of(&Board::new(9).unwrap()).completed().unwrap();
    for _ in 0..2000 {
        let mut duals = std::array::from_fn(|_| 0);
        let line = random.usize(..duals.len());
        duals[line] = random.i64(-9..=9);
        assert!(!solution.is_refuted_by(&duals), "{duals:?}");
    }
}

#[test]
fn two_infeasible_boxes_give_no_solution_to_solve_list_or_count() {
    for (size, side, is_mirrored) in [
        (20, 13, false),
        (26, 17, true),
        (29, 10, false),
        (32, 11, true),
    ] {
        let across = |column| {
            if is_mirrored {
                size - 1 - column
            } else {
                column
            }
        };
        let boxes = blocking(size, |row, column| (row < side) != (across(column) < side));
        assert!(
            Open::of(&boxes).is_relaxation_infeasible(Thorough),
            "{size}"
        );
        assert!(boxes.solve().is_none() && boxes.solutions().next().is_none());
        assert_eq!(crate::Counter::new(boxes).run().unwrap().solutions, 0);
    }
}
