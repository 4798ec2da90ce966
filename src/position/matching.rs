//! Giving each row a line of its own, such as a column, out of those that it may take.
//!
//! Some rows may have too few lines between them, as when three rows have only two columns. Or they
//! may have just enough, and then no other row can use those. A matching finds both cases. This is
//! Régin's filter for "all different" (AAAI 1994), on masks.

use crate::board::{MAX_SIZE, bits};

/// For each row, a mask of lines. A board has at most 63 diagonals in one direction.
pub(super) type Choices = [u64; MAX_SIZE];

/// The choices of the first `rows` rows that are in some matching, or `None` if there is none.
pub(super) fn usable(mut choices: Choices, rows: usize) -> Option<Choices> {
    let mut held = [0; MAX_SIZE];
    let held = &mut held[..rows];
    let mut taken = 0;
    for row in 0..rows {
        taken |= make_way(row, &choices, held, taken, &mut 0)?;
    }
    // A row can move to a line if that sets off a chain of moves that ends on a spare line, or on
    // the one that it left. So first find all the lines that each row's chains reach.
    let mut reach = choices;
    for via in 0..rows {
        let onward = reach[via];
        reach[..rows]
            .iter_mut()
            .filter(|lines| **lines & held[via] != 0)
            .for_each(|lines| {
                *lines |= onward;
            });
    }
    for row in 0..rows {
        let ends = held[row] | !taken;
        let stuck = (0..rows)
            .filter(|&other| reach[other] & ends == 0)
            .map(|other| held[other]);
        choices[row] &= !stuck.sum::<u64>();
    }
    Some(choices)
}

/// Finds `row` a line, moving other rows if need be, and returns the line that is newly taken.
fn make_way(
    row: usize,
    choices: &Choices,
    held: &mut [u64],
    taken: u64,
    moved: &mut u32,
) -> Option<u64> {
    let spare = choices[row] & !taken;
    if spare != 0 {
        held[row] = 1 << spare.trailing_zeros();
        return Some(held[row]);
    }
    *moved |= 1 << row;
    let in_the_way =
        (0..held.len()).map(|other| u32::from(held[other] & choices[row] != 0) << other);
    for other in bits(in_the_way.sum()) {
        let line = held[other];
        if *moved >> other & 1 == 0
            && let Some(newly_taken) = make_way(other, choices, held, taken, moved)
        {
            held[row] = line;
            return Some(newly_taken);
        }
    }
    None
}
