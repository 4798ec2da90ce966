//! A test of the weights at any size, where no count could be finished to test them.

use crate::board::{Board, low_bits, mirror};
use crate::engine::color_split::numbering::bound::{self, can_fit};
use crate::engine::color_split::numbering::lines::{Parity, Set};
use crate::engine::color_split::numbering::terms::{
    Class, Necklace, Rivals, SCALE, Sliding, Terms,
};
use crate::engine::color_split::numbering::{Family, Numbering};
use crate::engine::{Probe, Stop};
use crate::position::Open;
use std::collections::{BTreeMap, BTreeSet};

/// Gives each set a made-up value that the symmetries and slides keep, and each term the product of
/// its four. Over all terms those add up to a sum that factors, and so must the units' weighted ones.
/// It all wraps around at 2^64.
pub fn probe(numbering: &Numbering, open: &Open, stop: &Stop) -> Option<Probe> {
    let size = open.size();
    if size == 0 || Board::new(size).is_ok_and(|empty| Open::of(&empty) != *open) {
        return Some(Probe::NotApplicable);
    }
    // By the heavy color's queens, since on an even board one color stands for both.
    let mut sums = BTreeMap::<usize, [u64; 2]>::new();
    for white_queens in (size % 2..=size).step_by(2) {
        let class = Class {
            size,
            white_queens,
            sliding: Sliding::None,
            parity: Parity::Even,
        };
        let (heavy, is_own) = (class.queens(class.heavy()), |family: &&Family| {
            family.unit(0).class.white_queens == white_queens
        });
        let families: Vec<&Family> = numbering.families.iter().filter(is_own).collect();
        let slides = numbering
            .families
            .iter()
            .map(|family| family.unit(0).class)
            .any(|other| other.queens(other.heavy()) == heavy && other.sliding != Sliding::None);
        if can_fit(size, heavy) {
            let values = made_up_values(class, slides);
            let [even, odd] = values.each_ref().map(|values| {
                values
                    .iter()
                    .fold(0, |sum: u64, &value| sum.wrapping_add(value))
            });
            let [expected, found] = sums.entry(heavy).or_default();
            *expected = expected.wrapping_add(
                even.wrapping_mul(odd)
                    .wrapping_pow(2)
                    .wrapping_mul(SCALE.into()),
            );
            for family in families {
                stop.check()?;
                *found = found.wrapping_add(weighted_sum(family, &values));
            }
        }
    }
    Some(
        match sums
            .into_iter()
            .find(|(_, [expected, found])| expected != found)
        {
            Some((heavy, _)) => Probe::Differed(format!(
                "the terms with {heavy} queens on one color are weighted wrongly"
            )),
            None => Probe::Agreed,
        },
    )
}

/// For each parity, the value of each set. It is 0 for those of other classes, and unless the class
/// `slides`, for those that the bound rules out.
fn made_up_values(class: Class, slides: bool) -> [Vec<u64>; 2] {
    let Class {
        size, white_queens, ..
    } = class;
    let list = |parity: Parity| -> Vec<Necklace> {
        parity
            .sets(size, white_queens)
            .map(|set| Necklace {
                set,
                weight: 1,
                rank: 0,
            })
            .collect()
    };
    let (mut a, b) = (list(Parity::Even), list(Parity::Odd));
    let (c, is_odd) = (a.clone(), size % 2 == 1);
    // On an odd board, a plan keeps a set B only if it passes with a leading A.
    a.retain(|a| !is_odd || a.set <= mirror(a.set, Parity::Even.count(size)));
    let all = Terms {
        class,
        a,
        d: b.clone(),
        b,
        c,
    };
    let kept = if slides { all } else { bound::trim(all) };
    [(Parity::Even, kept.c), (Parity::Odd, kept.b)].map(|(parity, list)| {
        let lines = parity.count(size);
        let sets: BTreeSet<Set> = list.iter().map(|necklace| necklace.set).collect();
        let mut values = vec![0; 1 << lines];
        for &set in sets
            .iter()
            .filter(|&&set| !is_odd || sets.contains(&mirror(set, lines)))
        {
            let swapped = if is_odd { set } else { set ^ low_bits(lines) };
            let forms = [set, mirror(set, lines), swapped, mirror(swapped, lines)];
            let turned =
                |form: Set, by: usize| (form << by | form >> (lines - by)) & low_bits(lines);
            let turns = if slides { 0..lines } else { 0..1 };
            let least = turns
                .flat_map(|by| forms.map(|form| turned(form, by)))
                .fold(set, Set::min);
            values[set as usize] =
                fastrand::Rng::with_seed(u64::from(least) << 8 | lines as u64).u64(..) | 1;
        }
        values
    })
}

/// Over a family's units, which have every mix of its hands and its two kinds of tile.
fn weighted_sum(family: &Family, values: &[Vec<u64>; 2]) -> u64 {
    let (first, [hands, c_tiles, d_tiles]) = (family.unit(0), family.cuts);
    let (class, parity) = (first.class, first.class.parity);
    let value = |parity: Parity, necklace: &Necklace| {
        let sets = class.rotations(parity, necklace.set);
        sets.fold(0, |sum: u64, set| {
            sum.wrapping_add(values[parity as usize][set as usize])
        })
    };
    let by_rivals = |parity, necklaces: &mut dyn Iterator<Item = &Necklace>| {
        let mut sums = BTreeMap::<Rivals, u64>::new();
        for necklace in necklaces {
            let sum = sums.entry(Rivals::new(*necklace, first.a)).or_default();
            *sum = sum.wrapping_add(value(parity, necklace));
        }
        sums
    };
    let b = by_rivals(
        parity.other(),
        &mut (0..hands).flat_map(|hand| family.unit(hand * c_tiles * d_tiles).b),
    );
    let c = by_rivals(
        parity,
        &mut (0..c_tiles).flat_map(|tile| family.unit(tile * d_tiles).c),
    );
    let d = by_rivals(
        parity.other(),
        &mut (0..d_tiles).flat_map(|tile| family.unit(tile).d),
    );
    let mut total = 0_u64;
    for ((b, of_b), (c, of_c)) in b.iter().flat_map(|b| c.iter().map(move |c| (b, c))) {
        for (a, (d, of_d)) in first.a.iter().flat_map(|a| d.iter().map(move |d| (a, d))) {
            let factors = [
                value(parity, a),
                *of_b,
                *of_c,
                *of_d,
                b.and(*c).and(*d).weight(*a).into(),
            ];
            total = total.wrapping_add(factors.into_iter().fold(1, u64::wrapping_mul));
        }
    }
    total.wrapping_mul(class.parities().count().pow(2) as u64)
}
