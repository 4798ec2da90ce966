use super::{VERSIONS, empty, numbering};
use crate::board::Board;
use crate::engine::color_split::checks::weights;
use crate::engine::color_split::numbering::Numbering;
use crate::engine::color_split::numbering::terms::{Class, Necklace};
use crate::engine::{Probe, Stop};
use crc32fast::Hasher;
use std::collections::HashSet;

/// Two checksums: of the sets in some units, and of all else that decides what a unit adds up to.
fn digests(plans: impl Iterator<Item = Numbering>) -> [u32; 2] {
    let (mut sets, mut meaning) = (Hasher::new(), Hasher::new());
    for plan in plans.filter(|plan| plan.units > 0) {
        sets.update(&plan.units.to_le_bytes());
        for unit in (0..20).map(|sample| plan.unit(plan.units * sample / 20).terms()) {
            let necklaces = unit.lists().concat();
            necklaces
                .iter()
                .for_each(|each| sets.update(&each.set.to_le_bytes()));
            add_meaning(&mut meaning, unit.class, necklaces);
        }
        // Those units miss the small families, which have the unusual weights.
        for family in &plan.families {
            let mut last = family.unit(family.units() - 1);
            let firsts = [last.a[0], *last.b.next().unwrap(), last.c[0], last.d[0]];
            family
                .cuts
                .iter()
                .for_each(|cuts| meaning.update(&cuts.to_le_bytes()));
            add_meaning(&mut meaning, last.class, firsts.into());
        }
    }
    [sets.finalize(), meaning.finalize()]
}

fn add_meaning(digest: &mut Hasher, class: Class, necklaces: Vec<Necklace>) {
    let Class {
        size,
        white_queens,
        sliding,
        parity,
    } = class;
    digest.update(&[size as u8, white_queens as u8, sliding as u8, parity as u8]);
    for Necklace { set, weight, rank } in necklaces {
        digest.update(
            [set.into(), weight.into(), rank]
                .map(u64::to_le_bytes)
                .as_flattened(),
        );
    }
}

/// Saved files depend on these, so a row never changes. A new version adds its own.
#[test]
fn units_keep_their_numbers_and_weights() {
    let frozen = [
        (1, [2_525_768_154, 4_021_973_046]),
        (2, [1_043_006_070, 3_690_128_590]),
        (3, [3_955_336_042, 2_503_483_798]),
        (4, [3_928_663_907, 1_148_375_019]),
    ];
    let of_version = |version| {
        (
            version,
            digests((0..=32).map(|size| numbering(size, version))),
        )
    };
    assert_eq!(VERSIONS.map(of_version)[..], frozen[..]);
}

#[test]
fn units_of_positions_keep_their_numbers_and_weights() {
    let position = |size| {
        let mut board = Board::new(size).unwrap();
        board.place("b5".parse().unwrap()).unwrap();
        (0..size)
            .step_by(2)
            .for_each(|at| board.block(board.square(0, at).unwrap()).unwrap());
        Numbering::new(&board, 2)
    };
    assert_eq!(
        digests((8..=32).map(position)),
        [1_885_182_405, 1_516_337_136]
    );
}

#[test]
fn large_boards_have_enough_units_for_many_shards() {
    assert!(numbering(26, 4).units >= 500);
    assert!((27..=32).all(|size| numbering(size, 4).units >= 2000));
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
            assert!(
                unit.b
                    .clone()
                    .all(|b| corners.insert((b.set, unit.c[0].set, unit.d[0].set)))
            );
            b.extend(unit.b.map(|each| each.set));
            c.extend(unit.c.iter().map(|each| each.set));
            d.extend(unit.d.iter().map(|each| each.set));
        }
        assert!(corners.len() > b.len(), "the columns are cut into tiles");
        assert_eq!(mixes, b.len() * c.len() * d.len());
    }
}

#[test]
#[ignore = "slow"]
fn the_weights_are_right_at_every_size() {
    let older = (1..=24).flat_map(|size| [(size, 1), (size, 2)]);
    for (size, version) in (1..=32)
        .flat_map(|size| [(size, 3), (size, 4)])
        .chain(older)
    {
        let probe = weights::probe(&numbering(size, version), &empty(size), &Stop::default());
        assert_eq!(probe, Some(Probe::Agreed), "n = {size}, version {version}");
    }
}

#[test]
fn the_test_of_the_weights_notices_a_lost_family() {
    for size in [20, 23] {
        for lost in (0..numbering(size, 3).families.len()).step_by(5) {
            let mut plan = numbering(size, 3);
            plan.families.remove(lost);
            let probe = weights::probe(&plan, &empty(size), &Stop::default());
            assert!(
                matches!(probe, Some(Probe::Differed(_))),
                "n = {size}, family {lost}"
            );
        }
    }
}
