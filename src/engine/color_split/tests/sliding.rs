//! Necklaces and shapes, also on boards too small for any plan to slide them.

use super::joins::checked;
use super::{board_lines, class, count, plain_search};
use crate::board::low_bits;
use crate::engine::color_split::numbering::lines::{COLORS, Parity};
use crate::engine::color_split::numbering::sliding_terms;
use crate::engine::color_split::numbering::terms::{Class, SCALE, Sliding};
use crate::engine::color_split::shapes::{Axis, BothShapes};
use crate::simd::Backend;

fn sliding(size: usize, white: usize, parity: Parity) -> Class {
    Class { sliding: [Sliding::ByOne, Sliding::ByTwo][size % 2], parity, ..class(size, white) }
}

/// For each number of white queens, the solutions that have it.
fn by_brute_force(size: usize) -> Vec<u128> {
    fn place(size: usize, row: usize, taken: [u32; 3], white: usize, totals: &mut [u128]) {
        totals[white] += u128::from(row == size);
        for column in crate::board::bits(low_bits(size) & !(taken[0] | taken[1] | taken[2])) {
            let [columns, left, right] = taken.map(|mask| mask | 1 << column);
            place(
                size,
                row + 1,
                [columns, left << 1, right >> 1],
                white + (row + column + 1) % 2,
                totals,
            );
        }
    }
    let mut totals = vec![0; size + 1];
    place(size, 0, [0; 3], 0, &mut totals);
    totals
}

#[test]
fn each_class_has_the_total_that_brute_force_gives() {
    for size in 7..=14 {
        let totals = by_brute_force(size);
        let whites = if size % 2 == 0 { size / 2..size - 1 } else { 3..size - 1 };
        for white in whites.filter(|white| white % 2 == size % 2) {
            // On an even board, a heavy white stands for a heavy black too.
            let expected = totals[white]
                + if size % 2 == 0 && 2 * white > size { totals[size - white] } else { 0 };
            let parities = &[Parity::Even, Parity::Odd][..1 + size % 2];
            for (&parity, enough) in
                parities.iter().flat_map(|parity| [(parity, 1), (parity, usize::MAX)])
            {
                let parts = sliding_terms(sliding(size, white, parity), enough);
                let sums = parts.iter().filter(|terms| !terms.is_empty()).map(|terms| match size {
                    ..=11 => checked(terms),
                    _ => count(terms, Backend::all()[0]).sum,
                });
                assert_eq!(
                    sums.sum::<u128>(),
                    u128::from(SCALE) * expected,
                    "n = {size}, {white} white"
                );
            }
        }
    }
}

#[test]
fn each_way_to_lay_two_necklaces_has_its_shape_in_the_unit() {
    for size in 8..=32 {
        let class = sliding(size, size / 4 * 2 + 2 + size % 2, Parity::Even);
        let terms = sliding_terms(class, usize::MAX).swap_remove(0);
        let (fronts, backs) =
            (&terms.c[..terms.c.len().min(3)], &terms.d[terms.d.len().saturating_sub(3)..]);
        let shapes = BothShapes::new(class, Axis::Rows, [fronts, backs]);
        for (&front, &back) in fronts.iter().zip(backs) {
            let ways = class.parities().flat_map(|parity| {
                let backs = move |front| {
                    let lines =
                        move |back| board_lines(parity, front) | board_lines(parity.other(), back);
                    class.rotations(parity.other(), back.set).map(lines)
                };
                class.rotations(parity, front.set).flat_map(backs)
            });
            let slid = |lines: u32| lines >> (lines.trailing_zeros() & !(size as u32 % 2));
            let mut expected: Vec<_> =
                ways.map(|white| [white, white ^ low_bits(size)].map(slid)).collect();
            let mut found = Vec::new();
            shapes.visit([front, back], |places| {
                found.push([0, 1].map(|color| {
                    let place = places[color];
                    let grid = &shapes.of[color].grids[place.grid];
                    board_lines(grid.sliced.parity, grid.sliced.sets[place.sliced])
                        | board_lines(grid.listed.parity, grid.listed.sets[place.listed])
                }));
            });
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected, "n = {size}");
        }
    }
}

/// The example in `docs/color-split.md`.
#[test]
fn a_tally_stays_the_same_when_it_slides() {
    let mask = |lines: [u32; 4]| lines.iter().map(|line| 1 << line).sum::<u32>();
    for (rows, tally) in
        [([0, 2, 1, 5], 1), ([0, 6, 1, 5], 2), ([1, 3, 0, 4], 2), ([3, 5, 0, 4], 1)]
    {
        for by in 0..8 - rows.iter().max().unwrap() {
            let color = COLORS[(rows[0] + by) as usize % 2];
            assert_eq!(plain_search(color, mask(rows) << by, mask([0, 4, 5, 7])), tally);
        }
    }
}
