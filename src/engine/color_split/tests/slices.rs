//! The join on all kernels, against the recount and against a plain search.

use super::{board_lines, empty, numbering, plain_search};
use crate::board::low_bits;
use crate::engine::color_split::half::{Half, Taken};
use crate::engine::color_split::join::{
    self, Groups, Listed, OUTGROWN, Sliced, Strengths, Tallies, Tallying,
};
use crate::engine::color_split::lines::{Color, Parity, Set, Terms};
use crate::engine::color_split::numbering::{Numbering, Version};
use crate::engine::color_split::placements::{Enumerate, Lattice, Placements};
use crate::engine::color_split::symmetry::Symmetry;
use crate::engine::color_split::{VERSIONS, recount, tasks};
use crate::engine::{Stop, Subtotal};
use crate::simd::Backend;

fn count(symmetry: Symmetry, terms: &Terms, backend: Backend) -> Subtotal {
    tasks(empty(symmetry.size), symmetry, terms.clone(), backend, &Stop::default())
        .count_all()
        .unwrap()
}

/// The sum that all kernels give, after checking that they take the same steps and that the
/// recount agrees.
fn checked(symmetry: Symmetry, terms: &Terms) -> u128 {
    let all: Vec<Subtotal> =
        Backend::all().iter().map(|&each| count(symmetry, terms, each)).collect();
    assert!(all.iter().all(|found| *found == all[0]), "{all:?}");
    let stop = Stop::default();
    let again = recount::tasks(empty(symmetry.size), symmetry, terms.clone(), &stop)
        .unwrap()
        .count_all()
        .unwrap();
    assert_eq!(all[0].sum, again.sum, "n = {}", symmetry.size);
    again.sum
}

/// The weighted sum, from one plain search for each color of each term.
fn by_plain_search(symmetry: Symmetry, terms: &Terms) -> u128 {
    let (a, b) = (terms.even_rows[0], terms.odd_rows[0]);
    let lines = |even, odd| board_lines(Parity::Even, even) | board_lines(Parity::Odd, odd);
    let (own, all) = (symmetry.rank(Parity::Even, a), low_bits(symmetry.size));
    let mut sum = 0;
    for (&c, &d) in
        terms.even_columns.iter().flat_map(|c| terms.odd_columns.iter().map(move |d| (c, d)))
    {
        let others = [(Parity::Odd, b), (Parity::Even, c), (Parity::Odd, d)];
        let others = others.map(|(parity, set)| symmetry.rank(parity, set));
        if others.iter().all(|&other| other >= own) {
            let ties = others.iter().filter(|&&other| other == own).count();
            sum += u128::from(symmetry.weight(own, others[1], ties))
                * plain_search(Color::White, lines(a, b), lines(c, d))
                * plain_search(Color::Black, lines(a, b) ^ all, lines(c, d) ^ all);
        }
    }
    sum
}

/// Part of a random unit with `white` white queens, which has solutions.
fn slice_with_solutions(plan: &Numbering, white: usize, column_sets: usize) -> Terms {
    let families: Vec<_> =
        plan.families().map(|(unit, _)| unit).filter(|unit| unit.white_queens() == white).collect();
    let mut random = fastrand::Rng::with_seed(white as u64);
    let mut slices = (0..2000).filter_map(|_| {
        let unit = random.choice(&families)?;
        let mut some = |sets: &[Set], len| random.choose_multiple(sets.iter().copied(), len);
        let odd_rows: Vec<Set> = unit.odd_rows.clone().copied().collect();
        let terms = Terms {
            even_rows: some(unit.even_rows, 1),
            odd_rows: some(&odd_rows, 1),
            even_columns: some(unit.even_columns, column_sets),
            odd_columns: some(unit.odd_columns, column_sets),
        };
        (count(plan.symmetry, &terms, Backend::all()[0]).sum > 0).then_some(terms)
    });
    slices.next().unwrap_or_else(|| panic!("n = {}, {white} white", plan.symmetry.size))
}

#[test]
fn kernels_agree_with_the_recount_unit_by_unit() {
    for plan in (0..=13).flat_map(|size| VERSIONS.map(|version| numbering(size, version))) {
        for unit in 0..plan.units {
            checked(plan.symmetry, &plan.unit(unit).terms());
        }
    }
}

#[test]
fn slices_of_large_boards_equal_a_plain_search() {
    for size in 17..=32 {
        let plan = numbering(size, Version::Two);
        // The most even mix is tallied in bulk, and the heavy color of the other singly.
        let whites = || (size % 2..size + 1).step_by(2);
        let heavy = |&white: &usize| white.max(size - white);
        let uneven =
            whites().filter(|white| 2 * heavy(white) >= size + 4).map(|w| (heavy(&w), size - w));
        for white in [whites().rev().min_by_key(heavy).unwrap(), size - uneven.min().unwrap().1] {
            let terms = slice_with_solutions(&plan, white, if size < 27 { 3 } else { 1 });
            assert_eq!(checked(plan.symmetry, &terms), by_plain_search(plan.symmetry, &terms));
        }
    }
}

#[test]
fn kernels_agree_on_slices_with_many_blocks_and_batches() {
    for (size, white, column_sets) in [(20, 10, 60), (20, 12, 60), (26, 18, 3)] {
        let plan = numbering(size, Version::Two);
        assert!(checked(plan.symmetry, &slice_with_solutions(&plan, white, column_sets)) > 0);
    }
    let plan = numbering(22, Version::Two);
    let mut terms = plan
        .families()
        .map(|(unit, _)| unit)
        .find(|unit| unit.white_queens() == 12)
        .unwrap()
        .terms();
    assert!(terms.odd_columns.len() > 256);
    terms.even_rows.truncate(1);
    terms.odd_rows.truncate(1);
    terms.even_columns.truncate(12);
    assert!(checked(plan.symmetry, &terms) > 0);
}

/// The cell that a join gives for white's tally in one term, and the tally by trying every pair.
fn cell_and_tally([a, b, c, d]: [Set; 4], copies: usize, tallying: Tallying) -> (u16, u64) {
    let (backend, stop) = (Backend::all()[0], &Stop::default());
    let list = |parity, rows, columns| {
        let (half, lattice) =
            (Half::new(&empty(32), Color::White, parity, rows), &Lattice::new(vec![columns]));
        let (mut found, spare) = (Placements::default(), &mut Placements::default());
        backend
            .dispatch(Enumerate { half: &half, lattice, found: &mut found, spare, stop })
            .unwrap();
        (half, found)
    };
    let ((_, even), (half, odd)) = (list(Parity::Even, a, c), list(Parity::Odd, b, d));
    let mut groups = Groups::default();
    groups.push(even.diagonals(0).collect::<Vec<Taken>>().repeat(copies));
    let strengths = Strengths::new(std::slice::from_ref(&half), &[d]);
    let sliced = Sliced::new(groups, 32, tallying, &strengths, 1.0, stop).unwrap();
    let (listed, mut tallies) =
        (Listed { half: &half, placements: &odd, wanted: &[true] }, Tallies::default());
    join::join(&sliced, listed, &mut tallies, &mut Default::default(), backend, stop).unwrap();
    (tallies.cell(0, 0), sliced.exact_tally(0, odd.diagonals(0)))
}

#[test]
fn a_count_that_outgrows_its_byte_or_its_cell_marks_the_cell() {
    let (few, many) = ([0x0115, 0xa800, 0x8007, 0x8003], [0x00ff, 0xff00, 0xe40f, 0xf027]);
    for tallying in [Tallying::InBulk, Tallying::Singly] {
        let (cell, tally) = cell_and_tally(few, 1, tallying);
        assert!(tally > 0 && u64::from(cell) == tally);
        let copies = usize::from(OUTGROWN / cell) + 1;
        assert_eq!(cell_and_tally(few, copies, tallying), (OUTGROWN, tally * copies as u64));
    }
    let (cell, tally) = cell_and_tally(many, 1, Tallying::InBulk);
    assert!(cell == OUTGROWN && tally < OUTGROWN.into(), "only a byte is too small for {tally}");
    assert_eq!(u64::from(cell_and_tally(many, 1, Tallying::Singly).0), tally);
}

#[test]
fn a_tally_past_16_bits_is_redone_wider() {
    let symmetry = numbering(32, Version::One).symmetry;
    let term @ [a, b, c, d] = [0x00ff, 0xdf80, 0xf00f, 0xf00f];
    let terms = Terms {
        even_rows: vec![a],
        odd_rows: vec![b],
        even_columns: vec![c],
        odd_columns: vec![d],
    };
    assert!(cell_and_tally(term, 1, Tallying::InBulk).1 > OUTGROWN.into());
    let sum = checked(symmetry, &terms);
    assert!(sum > 0 && sum == by_plain_search(symmetry, &terms));
}
