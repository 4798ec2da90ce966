//! Ranks and weights for a class that slides.
//!
//! The symmetries map necklaces to necklaces, so they are used as in `sets`: a term is counted only
//! if its A leads, and no other necklace of it ranks lower. But here the rows and the columns flip
//! without changing places, and many necklaces are their own mirror images. Such an A or C leaves
//! its flip unused, and that thins out B or D instead. `docs/internals/color-split.md` derives the weights.

use super::bound::spread_of;
use super::lines::{Color, Parity, Set};
use super::terms::{Class, LAST_RANK, Necklace, Rank, Sliding, Terms};
use crate::board::{low_bits, mirror};
use std::collections::BTreeMap;

/// How the flips are spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinning {
    /// The flip of the columns thins out C first.
    FrontFirst,
    /// It first thins out what the heavy color lists, which leaves that color more to slice together.
    /// And necklaces that a flip keeps rank last, so that an A seldom leaves one unused.
    ListedFirst,
}

/// A symmetry, by what it does to the necklaces of the rows, or to those of the columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flip {
    mirrors: bool,
    swaps_colors: bool,
}

/// Only equal colors can be swapped within a class, so the other classes have just the first two.
const FLIPS: [Flip; 4] = [
    Flip {
        mirrors: false,
        swaps_colors: false,
    },
    Flip {
        mirrors: true,
        swaps_colors: false,
    },
    Flip {
        mirrors: false,
        swaps_colors: true,
    },
    Flip {
        mirrors: true,
        swaps_colors: true,
    },
];
const NO_FLIP: &[Flip] = FLIPS.split_at(1).0;
const MIRRORS: &[Flip] = FLIPS.split_at(2).0;

/// The necklaces on the lines of one parity. Each goes by the least of its sets.
#[derive(Clone, Copy)]
struct Ring {
    class: Class,
    parity: Parity,
}

impl Ring {
    fn least(self, set: Set) -> Set {
        self.class.rotations(self.parity, set).fold(set, Set::min)
    }

    fn flipped(self, set: Set, flip: Flip) -> Set {
        let lines = self.parity.count(self.class.size);
        let set = if flip.mirrors {
            mirror(set, lines)
        } else {
            set
        };
        self.least(if flip.swaps_colors {
            set ^ low_bits(lines)
        } else {
            set
        })
    }

    /// Bunched lines come first. They have the shortest groups, which are the cheapest to slice.
    fn rank(self, set: Set, flips: &[Flip], thinning: Thinning) -> Rank {
        let leading = flips
            .iter()
            .map(|&flip| self.flipped(set, flip))
            .fold(set, Set::min);
        let rotations = self.class.rotations(self.parity, leading).map(spread_of);
        let (count, spreads) = rotations.fold((0, 0), |(count, sum), one| (count + 1, sum + one));
        // For each of `FLIPS`. The last keeps by far the most necklaces, so those wait longest.
        let delays = if thinning == Thinning::ListedFirst {
            [0, 1, 1, 2]
        } else {
            [0; 4]
        };
        let keeping = flips
            .iter()
            .zip(delays)
            .filter(|&(&flip, _)| self.flipped(set, flip) == set);
        let delay: Rank = keeping.map(|(_, delay)| delay).sum();
        (delay << 24 | Rank::from(spreads / count)) << Set::BITS | Rank::from(leading)
    }

    fn by_rank(self, flips: &[Flip], thinning: Thinning) -> Vec<Necklace> {
        let sets = self.parity.sets(self.class.size, self.class.white_queens);
        let necklace = |set| Necklace {
            set,
            rank: self.rank(set, flips, thinning),
            weight: 1,
        };
        let mut all: Vec<Necklace> = sets
            .filter(|&set| self.least(set) == set)
            .map(necklace)
            .collect();
        all.sort_by_key(|necklace| necklace.rank);
        all
    }

    /// The least of each few that `flips` turn into each other, with their number as its weight.
    fn thinned(self, necklaces: &[Necklace], flips: &[Flip]) -> Vec<Necklace> {
        let leading = necklaces.iter().filter_map(|&necklace| {
            let forms = || flips.iter().map(|&flip| self.flipped(necklace.set, flip));
            let weight =
                (flips.len() / forms().filter(|&form| form == necklace.set).count()) as u32;
            forms()
                .all(|form| form >= necklace.set)
                .then_some(Necklace { weight, ..necklace })
        });
        let leading: Vec<Necklace> = leading.collect();
        let stand_for = || {
            leading
                .iter()
                .map(|necklace| necklace.weight as usize)
                .sum::<usize>()
        };
        debug_assert_eq!(
            stand_for(),
            necklaces.len(),
            "the weights make up for all that is left out"
        );
        leading
    }

    /// Those that `thinned` keeps, sorted by the flips that leave them as they are.
    fn leading_by_unused_flips(
        self,
        necklaces: &[Necklace],
        flips: &[Flip],
    ) -> BTreeMap<Vec<Flip>, Vec<Necklace>> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for necklace in self.thinned(necklaces, flips) {
            let keeps_it = |&flip: &Flip| self.flipped(necklace.set, flip) == necklace.set;
            parts
                .entry(flips.iter().copied().filter(keeps_it).collect())
                .or_default()
                .push(necklace);
        }
        parts
    }
}

/// The counted terms of a class, in a few parts. On an even board, white must be the heavy color,
/// and stands for both. Plainly:
///
/// ```text
/// for each A that leads among its flips, and each B that leads among the flips that keep A:
///     for each C that leads among its mirror images, and each D that leads among those that keep C:
///         count (A, B, C, D), with the product of their numbers of forms as its weight
/// ```
///
/// A part has every mix of its four lists. So it takes only necklaces A that the same flips keep,
/// and likewise C, unless fewer than `enough` necklaces C would then have a part to themselves.
/// With `Thinning::ListedFirst` and a heavy white, C and D trade roles in this.
pub fn symmetric_terms(class: Class, enough: usize, thinning: Thinning) -> Vec<Terms> {
    let are_equal = 2 * class.white_queens == class.size;
    let flips = if are_equal { &FLIPS } else { MIRRORS };
    let [front, back] = [class.parity, class.parity.other()].map(|parity| Ring { class, parity });
    let (fronts, mut backs) = (
        front.by_rank(flips, thinning),
        back.by_rank(flips, thinning),
    );
    if class.sliding == Sliding::ByTwo {
        // The halves of an odd board cannot swap, so nothing brings B or D to the place of A.
        backs
            .iter_mut()
            .for_each(|necklace| necklace.rank = LAST_RANK);
    }
    let first = usize::from(thinning == Thinning::ListedFirst && class.heavy() == Color::White);
    let mut columns = [(front, &fronts), (back, &backs)];
    columns.rotate_left(first);
    let [(ring, firsts), (other_ring, seconds)] = columns;
    let mut column_parts = ring.leading_by_unused_flips(firsts, MIRRORS);
    if column_parts.get(MIRRORS).map_or(0, Vec::len) < enough {
        column_parts = BTreeMap::from([(NO_FLIP.to_vec(), ring.thinned(firsts, MIRRORS))]);
    }
    // With equal colors, the forms of A have counted each term twice already.
    let for_transposing = if are_equal { 1 } else { 2 };
    let mut parts = Vec::new();
    for (unused_by_a, mut a) in front.leading_by_unused_flips(&fronts, flips) {
        a.iter_mut().for_each(|a| a.weight *= for_transposing);
        let b = back.thinned(&backs, &unused_by_a);
        for (unused, leading) in &column_parts {
            let mut lists = [leading.clone(), other_ring.thinned(seconds, unused)];
            lists.rotate_left(first);
            let [c, d] = lists;
            parts.push(Terms {
                class,
                a: a.clone(),
                b: b.clone(),
                c,
                d,
            });
        }
    }
    parts
}
