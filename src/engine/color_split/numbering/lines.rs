//! Colors, parities, and sets of lines. A line is a row or a column, numbered from 0.

use crate::board::{bits, low_bits};

/// A square is white if its row and its column have the same parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Color {
    White,
    Black,
}

pub const COLORS: [Color; 2] = [Color::White, Color::Black];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    Even,
    Odd,
}

/// Some lines of one parity. Bit i is line 2i in an even set, and line 2i + 1 in an odd set.
pub type Set = u32;

/// The most lines of one parity.
pub const MAX_LINES: usize = 16;

impl Color {
    /// The columns in which a row has this color, as a mask.
    pub fn columns_of(self, row: usize) -> u32 {
        0x5555_5555 << ((row + self as usize) % 2)
    }

    /// This color's set, given white's: black has the lines that white leaves.
    pub fn share(self, size: usize, parity: Parity, white: Set) -> Set {
        match self {
            Self::White => white,
            Self::Black => white ^ low_bits(parity.count(size)),
        }
    }

    /// This color's number of queens, given white's.
    pub fn queens(self, size: usize, white: usize) -> usize {
        match self {
            Self::White => white,
            Self::Black => size - white,
        }
    }

    /// The color with more queens, or white if they are level.
    pub fn heavy(size: usize, white: usize) -> Self {
        if 2 * white >= size {
            Self::White
        } else {
            Self::Black
        }
    }
}

impl Parity {
    pub fn other(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }

    /// How many lines of a board have this parity.
    pub fn count(self, size: usize) -> usize {
        (size + 1 - self as usize) / 2
    }

    /// The line that a bit of a set stands for.
    #[inline(always)]
    pub fn line(self, bit: usize) -> usize {
        2 * bit + self as usize
    }

    pub fn lines(self, set: Set) -> impl Iterator<Item = usize> {
        bits(set).map(move |bit| self.line(bit))
    }

    /// Every set that white can have here if it has so many queens, in order of their masks.
    ///
    /// White's queens in even rows take even columns, and black's take odd ones. The columns only
    /// come out right if white has as many odd lines as even ones, or one fewer on an odd board.
    pub fn sets(self, size: usize, white_queens: usize) -> impl Iterator<Item = Set> {
        let len = self.count(white_queens);
        (0..=low_bits(self.count(size))).filter(move |set| set.count_ones() as usize == len)
    }
}
