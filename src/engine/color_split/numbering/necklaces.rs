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

/// The order in which the flips thin out the lists. To thin out a list is to keep one necklace of
/// each orbit, that is, of each few that the flips turn into each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinning {
    /// The flip of the columns thins out C first.
    FrontFirst,
    /// The flip first thins out what the heavy color lists, which leaves it more to slice together.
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

    /// A necklace's rank. Bunched lines come first,
    /// since they have the shortest groups, which are the cheapest to slice.
    fn rank(self, set: Set, flips: &[Flip], thinning: Thinning) -> Rank {
        let leading = flips
            .iter()
            .map(|&flip| self.flipped(set, flip))
            .fold(set, Set::min);
        let rotations = || self.class.rotations(self.parity, leading);
        let mean_spread = rotations().map(spread_of).sum::<u32>() / rotations().count() as u32;
        // Each of `FLIPS` that keeps a necklace delays it in the order.
        // The last flip keeps by far the most necklaces, so those wait longest.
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
        (delay << 24 | Rank::from(mean_spread)) << Set::BITS | Rank::from(leading)
    }

    /// All the necklaces, in order of rank.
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

    /// The least necklace of each orbit under `flips`, with the size of the orbit as its weight.
    fn thinned(self, necklaces: &[Necklace], flips: &[Flip]) -> Vec<Necklace> {
        let mut leading = Vec::new();
        for &necklace in necklaces {
            let forms = || flips.iter().map(|&flip| self.flipped(necklace.set, flip));
            if forms().all(|form| form >= necklace.set) {
                let keeping_flips = forms().filter(|&form| form == necklace.set).count();
                let weight = (flips.len() / keeping_flips) as u32;
                leading.push(Necklace { weight, ..necklace });
            }
        }
        debug_assert_eq!(
            leading.iter().map(|each| each.weight).sum::<u32>() as usize,
            necklaces.len(),
            "the weights make up for all that is left out"
        );
        leading
    }

    /// The necklaces that `thinned` keeps, sorted by the flips that leave them as they are.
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
    let fronts = front.by_rank(flips, thinning);
    let mut backs = back.by_rank(flips, thinning);
    if class.sliding == Sliding::ByTwo {
        // The halves of an odd board cannot swap, so nothing brings B or D to the place of A.
        backs
            .iter_mut()
            .for_each(|necklace| necklace.rank = LAST_RANK);
    }
    let thins_d_first = thinning == Thinning::ListedFirst && class.heavy() == Color::White;
    let (ring, other_ring) = if thins_d_first {
        (back, front)
    } else {
        (front, back)
    };
    let (firsts, seconds) = if thins_d_first {
        (&backs, &fronts)
    } else {
        (&fronts, &backs)
    };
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
            let mut c = leading.clone();
            let mut d = other_ring.thinned(seconds, unused);
            if thins_d_first {
                std::mem::swap(&mut c, &mut d);
            }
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
