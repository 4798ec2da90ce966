//! What a unit is: four lists of necklaces, and the weight of each mix of them.

use super::lines::{Color, Parity, Set};
use crate::board::low_bits;

/// Weights are this many times too large, so that a term shared among up to four stays whole.
pub const SCALE: u32 = 12;

/// How far a color can slide, and still be in a term of the same unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sliding {
    /// The color does not slide. A necklace is then just its one set.
    None,
    /// It slides by two lines, on an odd board. A necklace is a set with all its rotations.
    ByTwo,
    /// It slides by one line, on an even board. Each necklace also takes both parities in turn.
    ByOne,
}

/// The terms with one number of white queens, and how their necklaces are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    pub size: usize,
    pub white_queens: usize,
    pub sliding: Sliding,
    /// The parity of the sets A and C. B and D have the other.
    pub parity: Parity,
}

impl Class {
    /// Every class of a board, with no sliding and with A on the even lines.
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        (size % 2..=size).step_by(2).map(move |white_queens| Self {
            size,
            white_queens,
            sliding: Sliding::None,
            parity: Parity::Even,
        })
    }

    pub fn queens(self, color: Color) -> usize {
        color.queens(self.size, self.white_queens)
    }

    pub fn heavy(self) -> Color {
        Color::heavy(self.size, self.white_queens)
    }

    pub fn heavy_queens(self) -> usize {
        self.queens(self.heavy())
    }

    /// The parities that A can have. C can have the same ones, whichever A has.
    pub fn parities(self) -> impl Iterator<Item = Parity> {
        let count = if self.sliding == Sliding::ByOne { 2 } else { 1 };
        [self.parity, self.parity.other()].into_iter().take(count)
    }

    /// The most sets in a necklace.
    pub fn most_rotations(self) -> usize {
        if self.sliding == Sliding::None {
            1
        } else {
            self.size.div_ceil(2)
        }
    }

    /// The sets of a necklace on lines of `parity`, each once.
    pub fn rotations(self, parity: Parity, set: Set) -> impl Iterator<Item = Set> {
        let lines = parity.count(self.size);
        std::iter::successors(Some(set), move |&last| {
            let next = || (last >> 1 | last << (lines - 1)) & low_bits(lines);
            (self.sliding != Sliding::None)
                .then(next)
                .filter(|&next| next != set)
        })
    }
}

/// A necklace's place in the order of its class. Only forms of one necklace tie.
pub type Rank = u64;

/// The rank of what no symmetry can bring to the place of A.
pub const LAST_RANK: Rank = Rank::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Necklace {
    /// One of its sets, which are white's.
    pub set: Set,
    /// How many necklaces it stands for, that symmetry has left out of its list.
    pub weight: u32,
    pub rank: Rank,
}

/// The necklaces B, C and D of a term are the rivals of its A: if one ranks lower, an image of the
/// term is counted in its place. This is all that a weight needs to know of some rivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rivals {
    /// The lowest rank among the rivals.
    lowest: Rank,
    /// How many rivals have that rank.
    ties: u32,
    /// The product of the rivals' weights.
    weight: u32,
}

impl Rivals {
    /// One necklace, as a rival of each of `a`. All that rank above those are alike.
    pub fn new(necklace: Necklace, a: &[Necklace]) -> Self {
        let Necklace { rank, weight, .. } = necklace;
        if a.last().is_some_and(|highest| rank <= highest.rank) {
            Self {
                lowest: rank,
                ties: 1,
                weight,
            }
        } else {
            Self {
                lowest: LAST_RANK,
                ties: 0,
                weight,
            }
        }
    }

    /// The rivals of both together.
    pub fn and(self, other: Self) -> Self {
        let lowest = self.lowest.min(other.lowest);
        let ties = |one: Self| if one.lowest == lowest { one.ties } else { 0 };
        Self {
            lowest,
            ties: ties(self) + ties(other),
            weight: self.weight * other.weight,
        }
    }

    /// `SCALE` times the terms that a term stands for, if these are all three rivals of its `a`.
    pub fn weight(self, a: Necklace) -> u32 {
        const SHARES: [u32; 4] = [SCALE, SCALE / 2, SCALE / 3, SCALE / 4];
        let ties = if self.lowest == a.rank { self.ties } else { 0 };
        u32::from(self.lowest >= a.rank) * a.weight * self.weight * SHARES[ties as usize]
    }
}

/// The terms with any mix of these necklaces. White has rows A with columns C, and rows B with
/// columns D. Each list is in order of rank.
#[derive(Clone, Debug)]
pub struct Terms {
    pub class: Class,
    pub a: Vec<Necklace>,
    pub b: Vec<Necklace>,
    pub c: Vec<Necklace>,
    pub d: Vec<Necklace>,
}

impl Terms {
    pub fn lists(&self) -> [&[Necklace]; 4] {
        [&self.a, &self.b, &self.c, &self.d]
    }

    pub fn is_empty(&self) -> bool {
        self.lists().iter().any(|list| list.is_empty())
    }
}
