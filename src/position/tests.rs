use super::matching::usable;
use super::*;

pub(crate) fn blocking(size: usize, mut is_blocked: impl FnMut(usize, usize) -> bool) -> Board {
    let mut board = Board::new(size).unwrap();
    for (row, column) in (0..size * size).map(|at| (at / size, at % size)) {
        if is_blocked(row, column) {
            board.block(board.square(row, column).unwrap()).unwrap();
        }
    }
    board
}

/// For each row, the choices that some way to give every row its own line uses.
fn by_trying_all(choices: &[u64], held: &mut Vec<u64>, used: &mut [u64]) {
    let Some(&next) = choices.get(held.len()) else {
        return used
            .iter_mut()
            .zip(held)
            .for_each(|(used, line)| *used |= *line);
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
    let (mut thinned, mut crowded) = (0, 0);
    for _ in 0..500 {
        let share = random.u8(20..70);
        let open = Open::of(&blocking(9, |_, _| random.u8(..100) < share));
        let holds = |open: &Open| {
            let fits = |columns: &[u8]| (0..9).all(|row| open.has(row, columns[row].into()));
            all.iter()
                .filter(|solution| fits(solution.columns()))
                .count()
        };
        let (solutions, narrowed, is_crowded) = (holds(&open), open.narrowed(), open.is_crowded());
        assert_eq!(narrowed.as_ref().map_or(0, holds), solutions);
        assert!(solutions == 0 || !is_crowded);
        crowded += usize::from(is_crowded);
        let mut search = Search::default();
        search.run(&open, &mut |_| true).unwrap();
        assert_eq!(search.solutions, solutions as u64);
        thinned += usize::from(solutions > 0 && narrowed != Some(open));
    }
    assert!(thinned > 50 && crowded > 50);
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
fn tolls_find_what_narrowing_misses() {
    let open = Open::of(&blocking(27, |row, column| row < 13 && column < 13));
    assert!(open.narrowed().is_some() && open.is_crowded());
}

#[test]
fn the_linear_program_finds_what_guessed_tolls_miss() {
    let boxes = |size, side| {
        Open::of(&blocking(size, |row, column| {
            (row < side) != (column < side)
        }))
    };
    assert!(!boxes(32, 21).is_plainly_crowded() && boxes(32, 21).is_crowded());
    assert!((8..=16).all(|side| boxes(24, side).is_crowded()));
    assert!(boxes(24, 5).completed().is_some() && !boxes(24, 5).is_crowded());
}

#[test]
fn two_crowded_boxes_have_no_solution_by_any_route() {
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
        assert!(Open::of(&boxes).is_crowded(), "{size}");
        assert!(boxes.solve().is_none() && boxes.solutions().next().is_none());
        assert_eq!(crate::Counter::new(boxes).run().unwrap().solutions, 0);
    }
}
