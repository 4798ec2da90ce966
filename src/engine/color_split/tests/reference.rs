//! The engine against `reference`, class by class. That covers the weights, which an audit shares
//! with the count and so cannot check.

use super::joins::checked;
use super::{VERSIONS, class, count, numbering, sliding};
use crate::engine::color_split::numbering::lines::Parity;
use crate::engine::color_split::numbering::necklaces::{self, Thinning};
use crate::engine::color_split::numbering::sets::{Order, symmetric_terms};
use crate::engine::color_split::numbering::terms::{Class, SCALE, Terms};
use crate::engine::color_split::reference::{self, Color, by_sliding, by_splitting, by_symmetry};
use crate::simd::Backend;

/// OEIS A000170.
const PUBLISHED: [u64; 13] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200];

/// The sum of those `parts` that have `heavy` queens on their heavy color.
fn of_class(heavy: usize, parts: impl Iterator<Item = Terms>) -> u128 {
    let is_own = |terms: &Terms| terms.class.queens(terms.class.heavy()) == heavy;
    let parts = parts.filter(|terms| is_own(terms) && !terms.is_empty());
    parts
        .map(|terms| count(&terms, Backend::all()[0]).sum)
        .sum()
}

#[test]
fn the_three_counts_of_the_reference_agree() {
    for size in 0..=10 {
        for heavy in 0..=size {
            let found = [by_symmetry(size, heavy), by_sliding(size, heavy)];
            assert_eq!(
                found,
                [by_splitting(size, heavy); 2],
                "n = {size}, {heavy} queens"
            );
        }
    }
}

#[test]
fn each_class_of_each_plan_has_the_total_of_the_reference() {
    for (size, published) in PUBLISHED.into_iter().enumerate() {
        let classes: Vec<u64> = (0..=size).map(|heavy| by_symmetry(size, heavy)).collect();
        assert_eq!(classes.iter().sum::<u64>(), published, "n = {size}");
        for (heavy, solutions) in classes.into_iter().enumerate() {
            let expected = u128::from(SCALE) * u128::from(solutions);
            for plan in VERSIONS.map(|version| numbering(size, version)) {
                let units = (0..plan.units).map(|unit| plan.unit(unit).terms());
                assert_eq!(
                    of_class(heavy, units),
                    expected,
                    "n = {size}, {heavy} queens"
                );
            }
            // Plans put A on the odd lines only from odd boards that are too large for this test.
            if size % 2 == 1 {
                let odd_first = |white| Class {
                    parity: Parity::Odd,
                    ..class(size, white)
                };
                let classes = (1..=size).step_by(2).map(odd_first);
                let parts = classes.map(|class| symmetric_terms(class, Order::Spread));
                assert_eq!(
                    of_class(heavy, parts),
                    expected,
                    "n = {size}, {heavy} queens"
                );
            }
        }
    }
}

/// No plan slides on boards this small.
#[test]
#[ignore = "slow"]
fn each_class_that_slides_has_the_total_of_the_reference() {
    for size in 7..=12_usize {
        // On an even board, a heavy white stands for a heavy black too.
        let whites = if size % 2 == 0 {
            size / 2..size - 1
        } else {
            3..size - 1
        };
        for white in whites.filter(|white| white % 2 == size % 2) {
            let solutions = by_sliding(size, white.max(size - white));
            for &parity in &[Parity::Even, Parity::Odd][..1 + size % 2] {
                for (enough, thinning) in [1, usize::MAX].into_iter().flat_map(|enough| {
                    [Thinning::FrontFirst, Thinning::ListedFirst].map(|each| (enough, each))
                }) {
                    let parts =
                        necklaces::symmetric_terms(sliding(size, white, parity), enough, thinning);
                    let sums = parts.iter().filter(|terms| !terms.is_empty()).map(checked);
                    let expected = u128::from(SCALE) * u128::from(solutions);
                    assert_eq!(sums.sum::<u128>(), expected, "n = {size}, {white} white");
                }
            }
        }
    }
}

/// The example in `docs/internals/color-split.md`.
#[test]
fn a_tally_stays_the_same_when_it_slides() {
    let mask = |[one, other]: [u32; 2]| 1 << one | 1 << other;
    for (a, b, tally) in [
        ([0, 2], [1, 5], 1),
        ([0, 6], [1, 5], 2),
        ([1, 3], [0, 4], 2),
        ([3, 5], [0, 4], 1),
    ] {
        for by in 0..8 - a[1].max(b[1]) {
            let rows = [mask(a) << by, mask(b) << by];
            assert_eq!(
                reference::tally(Color {
                    rows,
                    columns: [[0, 4], [5, 7]].map(mask)
                }),
                tally
            );
        }
    }
}
