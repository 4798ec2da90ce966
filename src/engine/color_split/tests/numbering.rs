use super::numbering;
use crate::board::Board;
use crate::engine::color_split::VERSIONS;
use crate::engine::color_split::numbering::{Numbering, Version};
use std::collections::HashSet;

fn digest(plans: impl Iterator<Item = Numbering>) -> u32 {
    let mut digest = crc32fast::Hasher::new();
    for plan in plans.filter(|plan| plan.units > 0) {
        digest.update(&plan.units.to_le_bytes());
        for unit in (0..20).map(|sample| plan.unit(plan.units * sample / 20).terms()) {
            let sets = [unit.even_rows, unit.odd_rows, unit.even_columns, unit.odd_columns];
            sets.concat().iter().for_each(|set| digest.update(&set.to_le_bytes()));
        }
    }
    digest.finalize()
}

/// Saved files depend on these. Each value was taken from the code when its version was fixed.
#[test]
fn units_keep_their_numbers() {
    let of_version = |version| digest((0..=32).map(|size| numbering(size, version)));
    assert_eq!(VERSIONS.map(of_version), [2_525_768_154, 1_043_006_070]);
    let position = |size| {
        let mut board = Board::new(size).unwrap();
        board.place("b5".parse().unwrap()).unwrap();
        (0..size).step_by(2).for_each(|at| board.block(board.square(0, at).unwrap()).unwrap());
        Numbering::new(&board, Version::Two)
    };
    assert_eq!(digest((8..=32).map(position)), 1_885_182_405);
}

#[test]
fn the_units_of_a_family_hold_each_term_once() {
    for version in VERSIONS {
        let plan = numbering(27, version);
        let middle = plan.unit(plan.units / 2).even_rows;
        let family =
            (0..plan.units).map(|unit| plan.unit(unit)).filter(|unit| unit.even_rows == middle);
        let (mut corners, mut terms) = (HashSet::new(), 0);
        let (mut even_sets, mut odd_sets) = (HashSet::<u32>::new(), HashSet::<u32>::new());
        for unit in family {
            terms += unit.term_count() as usize / middle.len();
            for &rows in unit.odd_rows {
                assert!(corners.insert((rows, unit.even_columns[0], unit.odd_columns[0])));
            }
            even_sets.extend(unit.even_columns);
            odd_sets.extend(unit.odd_columns);
        }
        assert!(corners.len() > odd_sets.len(), "the columns are cut into tiles");
        assert_eq!(terms, odd_sets.len() * even_sets.len() * odd_sets.len());
    }
}
