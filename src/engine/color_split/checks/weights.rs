//! A test of the weights at any size, where no count could be finished to test them.

use crate::board::{Board, low_bits, mirror};
use crate::engine::color_split::numbering::bound::{self, can_fit};
use crate::engine::color_split::numbering::lines::{Parity, Set};
use crate::engine::color_split::numbering::terms::{
    Class, Necklace, Rivals, SCALE, Sliding, Terms,
};
use crate::engine::color_split::numbering::{Numbering, UnitFamily};
use crate::engine::{Probe, Stop};
use crate::position::Open;
use std::collections::{BTreeMap, BTreeSet};
use std::num::Wrapping;

/// A made-up value, or a sum of products of them.
type Checksum = Wrapping<u64>;

/// The two sums that must agree.
#[derive(Default)]
struct Checksums {
    /// The sum over all terms, from its factors.
    expected: Checksum,
    /// The weighted sum over the terms that the units count.
    found: Checksum,
}

/// Gives each set a made-up value that the symmetries and slides keep, and each term the product of
/// its four. Over all terms those add up to a sum that factors, and so must the units' weighted ones.
/// All the arithmetic wraps around at 2^64.
pub fn probe(numbering: &Numbering, open: &Open, stop: &Stop) -> Option<Probe> {
    let size = open.size();
    if size == 0 || Board::new(size).is_ok_and(|empty| Open::of(&empty) != *open) {
        return Some(Probe::NotApplicable);
    }
    // The key is the heavy color's number of queens, since on an even board one color stands for
    // both.
    let mut sums = BTreeMap::<usize, Checksums>::new();
    for class in Class::all(size) {
        let heavy = class.heavy_queens();
        if !can_fit(size, heavy) {
            continue;
        }
        let slides = numbering
            .families
            .iter()
            .map(UnitFamily::class)
            .any(|other| other.heavy_queens() == heavy && other.sliding != Sliding::None);
        let values = made_up_values(class, slides);
        let even: Checksum = values[Parity::Even as usize].iter().sum();
        let odd: Checksum = values[Parity::Odd as usize].iter().sum();
        let checksums = sums.entry(heavy).or_default();
        checksums.expected += even * odd * even * odd * Wrapping(u64::from(SCALE));
        for family in &numbering.families {
            if family.class().white_queens == class.white_queens {
                stop.check()?;
                checksums.found += weighted_sum(family, &values);
            }
        }
    }
    for (heavy, checksums) in sums {
        if checksums.expected != checksums.found {
            return Some(Probe::Differed(format!(
                "the terms with {heavy} queens on one color are weighted wrongly"
            )));
        }
    }
    Some(Probe::Agreed)
}

/// For each parity, the value of each set. It is 0 for the sets of other classes, and unless the
/// class `slides`, for those that the bound rules out.
fn made_up_values(class: Class, slides: bool) -> [Vec<Checksum>; 2] {
    let size = class.size;
    let is_odd = size % 2 == 1;
    let all = unweighted_terms(class);
    let kept = if slides { all } else { bound::trim(all) };
    [(Parity::Even, kept.c), (Parity::Odd, kept.b)].map(|(parity, list)| {
        let lines = parity.count(size);
        let sets: BTreeSet<Set> = list.iter().map(|necklace| necklace.set).collect();
        let mut values = vec![Wrapping(0); 1 << lines];
        for &set in &sets {
            if is_odd && !sets.contains(&mirror(set, lines)) {
                continue;
            }
            let swapped = if is_odd { set } else { set ^ low_bits(lines) };
            let least = least_form(set, lines, slides).min(least_form(swapped, lines, slides));
            let seed = u64::from(least) << 8 | lines as u64;
            values[set as usize] = Wrapping(fastrand::Rng::with_seed(seed).u64(..) | 1);
        }
        values
    })
}

/// The terms of a class, with no ranks and no weights.
fn unweighted_terms(class: Class) -> Terms {
    let size = class.size;
    let list = |parity: Parity| -> Vec<Necklace> {
        let necklace = |set| Necklace {
            set,
            weight: 1,
            rank: 0,
        };
        parity
            .sets(size, class.white_queens)
            .map(necklace)
            .collect()
    };
    let mut a = list(Parity::Even);
    if size % 2 == 1 {
        // On an odd board, a plan keeps a set B only if it passes with a leading A.
        a.retain(|a| a.set <= mirror(a.set, Parity::Even.count(size)));
    }
    Terms {
        class,
        a,
        b: list(Parity::Odd),
        c: list(Parity::Even),
        d: list(Parity::Odd),
    }
}

/// The least of a set and its mirror image, and of all their rotations if the class `slides`.
fn least_form(set: Set, lines: usize, slides: bool) -> Set {
    let rotations = if slides { lines } else { 1 };
    let mut least = set;
    for form in [set, mirror(set, lines)] {
        for by in 0..rotations {
            let rotated = (form << by | form >> (lines - by)) & low_bits(lines);
            least = least.min(rotated);
        }
    }
    least
}

/// The weighted sum over a family's units, which have every mix of its hands and its tiles.
fn weighted_sum(family: &UnitFamily, values: &[Vec<Checksum>; 2]) -> Checksum {
    let [hands, c_tiles, d_tiles] = family.cuts;
    let class = family.class();
    let parity = class.parity;
    let all_a = family.unit(0).a;
    let value = |parity: Parity, necklace: &Necklace| -> Checksum {
        let sets = class.rotations(parity, necklace.set);
        sets.map(|set| values[parity as usize][set as usize]).sum()
    };
    // Necklaces that a weight cannot tell apart are added up first, which keeps the loops short.
    let by_rivals = |parity, necklaces: &mut dyn Iterator<Item = &Necklace>| {
        let mut sums = BTreeMap::<Rivals, Checksum>::new();
        for necklace in necklaces {
            *sums.entry(Rivals::new(*necklace, all_a)).or_default() += value(parity, necklace);
        }
        sums
    };
    let mut all_b = (0..hands).flat_map(|hand| family.unit(hand * c_tiles * d_tiles).b);
    let mut all_c = (0..c_tiles).flat_map(|tile| family.unit(tile * d_tiles).c);
    let mut all_d = (0..d_tiles).flat_map(|tile| family.unit(tile).d);
    let b_sums = by_rivals(parity.other(), &mut all_b);
    let c_sums = by_rivals(parity, &mut all_c);
    let d_sums = by_rivals(parity.other(), &mut all_d);

    let mut total = Wrapping(0);
    for &a in all_a {
        let of_a = value(parity, &a);
        for (&b, &of_b) in &b_sums {
            for (&c, &of_c) in &c_sums {
                for (&d, &of_d) in &d_sums {
                    let weight = Wrapping(u64::from(b.and(c).and(d).weight(a)));
                    total += weight * of_a * of_b * of_c * of_d;
                }
            }
        }
    }
    total * Wrapping(class.parities().count().pow(2) as u64)
}
