//! Ranks and weights for a class that does not slide.
//!
//! The eight ways to turn and flip the board permute the terms, and keep their values. The sets
//! that they make of one set are its forms. All the forms of a set have the same rank, and one of
//! them leads. A term is counted only if its A is a leading form, and none of its other sets ranks
//! lower. `docs/internals/color-split.md` derives the weights.

use super::bound::spread_of;
use super::lines::{Parity, Set};
use super::terms::{Class, LAST_RANK, Necklace, Rank, Terms};
use crate::board::{low_bits, mirror};

/// How sets are ranked. Any order gives the right total, but each gives other units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Sets are ranked by their masks as numbers.
    Mask,
    /// Sets are ranked by the spread of the heavy color's lines,
    /// so that neighbors pass or fail the bound together.
    Spread,
}

impl Order {
    /// A set's sort key. The key ends with the set, so only equal sets tie.
    fn place(self, set: Set, lines: usize) -> Rank {
        let first = if self == Self::Spread {
            by_spread(set, lines)
        } else {
            0
        };
        Rank::from(first) << Set::BITS | Rank::from(set)
    }
}

/// A key that puts the form with more lines first, and then the widest sets.
fn by_spread(set: Set, lines: usize) -> u32 {
    let is_light = 2 * (set.count_ones() as usize) < lines;
    let spread = spread_of(if is_light { set ^ low_bits(lines) } else { set });
    u32::from(is_light) << 16 | (0xffff - spread)
}

/// The counted terms of an empty board.
pub fn symmetric_terms(class: Class, order: Order) -> Terms {
    let Class {
        size,
        white_queens,
        parity,
        ..
    } = class;
    let (is_even, lines) = (size.is_multiple_of(2), parity.count(size));
    // Flipping the rows of an even board swaps the parities of their sets, and also the colors.
    let other_form = |set| {
        if is_even {
            set ^ low_bits(lines)
        } else {
            mirror(set, lines)
        }
    };
    let rank = |set| {
        order
            .place(set, lines)
            .min(order.place(other_form(set), lines))
    };
    let leads = |necklace: &Necklace| necklace.rank == order.place(necklace.set, lines);
    let list = |parity: Parity, rank: &dyn Fn(Set) -> Rank| {
        let necklace = |set| Necklace {
            set,
            rank: rank(set),
            weight: 1,
        };
        let mut list: Vec<Necklace> = parity.sets(size, white_queens).map(necklace).collect();
        list.sort_by_key(|necklace| necklace.rank);
        list
    };
    let mut c = list(parity, &rank);
    let b = if is_even {
        list(parity.other(), &|set| rank(mirror(set, lines)))
    } else {
        // No symmetry changes a set's parity here. But the columns flip alone, so C can lead too.
        c.retain(leads);
        c.iter_mut()
            .for_each(|c| c.weight = 1 + u32::from(other_form(c.set) != c.set));
        let mut b = list(parity.other(), &|set| {
            order.place(set, parity.other().count(size))
        });
        b.iter_mut().for_each(|b| b.rank = LAST_RANK);
        b
    };
    let weighed = |a: Necklace| Necklace {
        weight: if is_even { 8 } else { 2 * a.weight },
        ..a
    };
    let a = c.iter().copied().filter(leads).map(weighed).collect();
    Terms {
        class,
        a,
        d: b.clone(),
        b,
        c,
    }
}

/// The terms of a position. Turning it makes another position, so every term counts, and once.
pub fn all_terms(class: Class) -> Terms {
    let Class {
        size,
        white_queens,
        parity,
        ..
    } = class;
    let list = |parity: Parity, rank| {
        let necklace = |set| Necklace {
            set,
            rank,
            weight: 1,
        };
        let mut list: Vec<Necklace> = parity.sets(size, white_queens).map(necklace).collect();
        list.sort_by_cached_key(|necklace| by_spread(necklace.set, parity.count(size)));
        list
    };
    let b = list(parity.other(), LAST_RANK);
    Terms {
        class,
        a: list(parity, 0),
        c: list(parity, LAST_RANK),
        d: b.clone(),
        b,
    }
}
