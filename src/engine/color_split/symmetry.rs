//! Which terms are counted, and how many others each stands for.
//!
//! The eight ways to turn and flip the board permute the terms, and keep their values. The sets
//! that they make of one set are its forms. All the forms of a set have the same rank, and one of
//! them leads. A term is counted only if its even rows are a leading form, and none of its other
//! sets ranks lower. `docs/color-split.md` derives the weights.
//!
//! Turning a position makes another position, so there every term is counted, and counts once.

use super::bound::spread_of;
use super::lines::{Parity, Set};
use crate::board::{low_bits, mirror};
use std::cmp::Reverse;

/// Weights are this many times too large, so that a term shared among up to four stays whole.
pub(super) const SCALE: u32 = 12;

/// How sets are ranked. Any order gives the right total, but each gives other units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// By their masks as numbers.
    Mask,
    /// By the spread of the heavy color's lines, so that neighbors pass or fail the bound together.
    Spread,
    /// Not at all: every set leads, and none is outranked. This is for positions.
    Level,
}

/// A set's place in the order. It ends with the leading form, so only forms of one set tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// On an odd board no symmetry makes an odd set even, so those rank above all the even sets.
    never_leads: bool,
    by_spread: Option<(bool, Reverse<u32>)>,
    leading_form: Set,
    /// How many forms it has: 2, or 1 if the board is odd and it is its own mirror image.
    forms: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    pub size: usize,
    pub order: Order,
}

impl Symmetry {
    pub fn rank(self, parity: Parity, set: Set) -> Rank {
        let never_leads = parity == Parity::Odd;
        if self.order == Order::Level {
            return Rank { never_leads, by_spread: None, leading_form: 0, forms: 1 };
        }
        let lines = parity.count(self.size);
        let [one, other] = match (self.size % 2, parity) {
            // Flipping the rows of an even board swaps their parities, and also the colors.
            (0, Parity::Odd) => return self.rank(Parity::Even, mirror(set, lines)),
            (0, Parity::Even) => [set, set ^ low_bits(lines)],
            (_, Parity::Even) => [set, mirror(set, lines)],
            // These never lead, so their forms do not matter.
            (_, Parity::Odd) => [set, set],
        };
        let rank_if_leading = |form: Set| Rank {
            never_leads,
            by_spread: (self.order == Order::Spread).then(|| by_spread(form, lines)),
            leading_form: form,
            forms: 1 + u32::from(one != other),
        };
        rank_if_leading(one).min(rank_if_leading(other))
    }

    pub fn leads(self, even: Set) -> bool {
        self.order == Order::Level || self.rank(Parity::Even, even).leading_form == even
    }

    /// The sets of `len` lines that a counted term can have, by rank.
    pub fn sets(self, parity: Parity, len: usize) -> Vec<Set> {
        let mut sets = parity.sets(self.size, len);
        // An odd board's rows and columns flip one at a time, so its even columns can lead too.
        sets.retain(|&set| self.size.is_multiple_of(2) || parity == Parity::Odd || self.leads(set));
        sets.sort_by_cached_key(|&set| self.rank(parity, set));
        if self.order == Order::Level {
            // Neighbors should still pass or fail the bound together.
            sets.sort_by_cached_key(|&set| by_spread(set, parity.count(self.size)));
        }
        sets
    }

    /// `SCALE` times the terms that a counted term stands for. `ties` is how many of its other
    /// three sets rank level with its even rows.
    pub fn weight(self, even_rows: Rank, even_columns: Rank, ties: usize) -> u32 {
        const SHARES: [u32; 4] = [SCALE, SCALE / 2, SCALE / 3, SCALE / 4];
        match (self.size, self.order) {
            (0, _) | (_, Order::Level) => SCALE,
            _ => 2 * even_rows.forms * even_columns.forms * SHARES[ties],
        }
    }
}

/// A key that puts the form with more lines first, and then the widest sets.
fn by_spread(set: Set, lines: usize) -> (bool, Reverse<u32>) {
    let is_light = 2 * (set.count_ones() as usize) < lines;
    (is_light, Reverse(spread_of(if is_light { set ^ low_bits(lines) } else { set })))
}
