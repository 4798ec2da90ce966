use super::{VERSIONS, empty, numbering};
use crate::board::Board;
use crate::engine::color_split::numbering::Numbering;
use crate::engine::color_split::probes;
use crate::engine::{Probe, Stop};
use std::collections::HashSet;

fn digest(plans: impl Iterator<Item = Numbering>) -> u32 {
    let mut digest = crc32fast::Hasher::new();
    for plan in plans.filter(|plan| plan.units > 0) {
        digest.update(&plan.units.to_le_bytes());
        for unit in (0..20).map(|sample| plan.unit(plan.units * sample / 20).terms()) {
            unit.lists().concat().iter().for_each(|each| digest.update(&each.set.to_le_bytes()));
        }
    }
    digest.finalize()
}

/// Saved files depend on these. Each value was taken from the code when its version was fixed.
#[test]
fn units_keep_their_numbers() {
    let of_version = |version| digest((0..=32).map(|size| numbering(size, version)));
    assert_eq!(VERSIONS.map(of_version), [2_525_768_154, 1_043_006_070, 3_955_336_042]);
    let position = |size| {
        let mut board = Board::new(size).unwrap();
        board.place("b5".parse().unwrap()).unwrap();
        (0..size).step_by(2).for_each(|at| board.block(board.square(0, at).unwrap()).unwrap());
        Numbering::new(&board, 2)
    };
    assert_eq!(digest((8..=32).map(position)), 1_885_182_405);
}

#[test]
fn the_units_of_a_family_hold_each_term_once() {
    for version in VERSIONS {
        let plan = numbering(27, version);
        let family = &plan.families[plan.families.len() / 2];
        let mut corners = HashSet::new();
        let (mut b, mut c, mut d, mut mixes) = (HashSet::new(), HashSet::new(), HashSet::new(), 0);
        for unit in (0..family.units()).map(|unit| family.unit(unit)) {
            mixes += unit.b.len() * unit.c.len() * unit.d.len();
            assert!(unit.b.clone().all(|b| corners.insert((b.set, unit.c[0].set, unit.d[0].set))));
            b.extend(unit.b.map(|each| each.set));
            c.extend(unit.c.iter().map(|each| each.set));
            d.extend(unit.d.iter().map(|each| each.set));
        }
        assert!(corners.len() > b.len(), "the columns are cut into tiles");
        assert_eq!(mixes, b.len() * c.len() * d.len());
    }
}

#[test]
fn the_weights_are_right_at_every_size() {
    let older = (1..=24).flat_map(|size| [(size, 1), (size, 2)]);
    for (size, version) in (1..=32).map(|size| (size, 3)).chain(older) {
        let probe = probes::weights(&numbering(size, version), &empty(size), &Stop::default());
        assert_eq!(probe, Some(Probe::Agreed), "n = {size}, version {version}");
    }
}

#[test]
fn the_test_of_the_weights_misses_no_family() {
    for size in [20, 23] {
        for lost in (0..numbering(size, 3).families.len()).step_by(5) {
            let mut plan = numbering(size, 3);
            plan.families.remove(lost);
            let probe = probes::weights(&plan, &empty(size), &Stop::default());
            assert!(matches!(probe, Some(Probe::Differed(_))), "n = {size}, family {lost}");
        }
    }
}
