//! Terms that cannot count, because one color's lines lie too close together for its queens.
//!
//! Take the q queens of one color, with rows x and columns y. The spread of q numbers is
//! q·Σv² − (Σv)², which is q² times their variance. Whatever the queens' places,
//!
//! ```text
//! spread(x + y) + spread(x − y) = 2·spread(x) + 2·spread(y)
//! ```
//!
//! The values x + y name diagonals, so they all differ, and on one color they lie at least 2 apart.
//! So spread(x + y) ≥ q²(q² − 1)/3, and the same holds for x − y. Together:
//!
//! ```text
//! spread(x) + spread(y) ≥ q²(q² − 1)/3
//! ```
//!
//! The left side depends on the term alone. Only the heavy color can fall short.

use super::lines::{Color, Parity, Set, Terms};

/// Whether `queens` queens can stand on one color at all, even on the outermost lines.
pub(super) fn can_fit(size: usize, queens: usize) -> bool {
    // Four times Σv² over that many neighboring lines, measured from their middle.
    let squares = |lines: usize| (lines.pow(3) - lines) / 3;
    2 * squares(queens) <= squares(size) - squares(size - queens)
}

/// Σv and Σv² over some lines.
#[derive(Clone, Copy)]
struct Moments {
    sum: u32,
    squares: u32,
}

/// The bound for the terms with one number of white queens. Its methods take white's sets.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    size: usize,
    heavy: Color,
    queens: u32,
}

impl Bound {
    pub fn new(size: usize, white_queens: usize) -> Self {
        let heavy = Color::heavy(size, white_queens);
        Self { size, heavy, queens: heavy.queens(size, white_queens) as u32 }
    }

    /// Whether a term whose rows and columns have these spreads can count.
    pub fn allows(self, rows: u32, columns: u32) -> bool {
        let squared = self.queens.pow(2);
        3 * (rows + columns) + squared >= squared.pow(2)
    }

    /// The spread of the heavy color's rows, or of its columns.
    pub fn spread(self, even: Set, odd: Set) -> u32 {
        self.joined(self.moments(Parity::Even, even), self.moments(Parity::Odd, odd))
    }

    /// For each even set, and for each odd set, its greatest spread with a set of the other list.
    pub fn best_spreads(self, even: &[Set], odd: &[Set]) -> [Vec<u32>; 2] {
        let moments = |parity, sets: &[Set]| -> Vec<Moments> {
            sets.iter().map(|&set| self.moments(parity, set)).collect()
        };
        let best = |sets: &[Moments], partners: &[Moments]| {
            // Of the partners with one sum, only that with the most squares can be the best.
            let mut partners = partners.to_vec();
            partners.sort_unstable_by_key(|partner| (partner.sum, !partner.squares));
            partners.dedup_by_key(|partner| partner.sum);
            let best = |&set| partners.iter().map(|&other| self.joined(set, other)).max();
            sets.iter().map(|set| best(set).unwrap_or(0)).collect()
        };
        let (even, odd) = (moments(Parity::Even, even), moments(Parity::Odd, odd));
        [best(&even, &odd), best(&odd, &even)]
    }

    /// `terms` without the sets that are in no term that can count.
    pub fn trim(self, terms: &Terms) -> Terms {
        let rows = self.best_spreads(&terms.even_rows, &terms.odd_rows);
        let columns = self.best_spreads(&terms.even_columns, &terms.odd_columns);
        let keep = |sets: &[Set], spreads: &[u32], across: &[u32]| {
            let across = across.iter().copied().max().unwrap_or(0);
            let useful = sets.iter().zip(spreads).filter(|&(_, &own)| self.allows(own, across));
            useful.map(|(&set, _)| set).collect()
        };
        Terms {
            even_rows: keep(&terms.even_rows, &rows[0], &columns[0]),
            odd_rows: keep(&terms.odd_rows, &rows[1], &columns[0]),
            even_columns: keep(&terms.even_columns, &columns[0], &rows[0]),
            odd_columns: keep(&terms.odd_columns, &columns[1], &rows[0]),
        }
    }

    fn moments(self, parity: Parity, white: Set) -> Moments {
        moments(parity.lines(self.heavy.share(self.size, parity, white)))
    }

    fn joined(self, one: Moments, other: Moments) -> u32 {
        self.queens * (one.squares + other.squares) - (one.sum + other.sum).pow(2)
    }
}

fn moments(lines: impl Iterator<Item = usize>) -> Moments {
    lines.fold(Moments { sum: 0, squares: 0 }, |Moments { sum, squares }, line| Moments {
        sum: sum + line as u32,
        squares: squares + (line * line) as u32,
    })
}

/// The spread of one set by itself. Its parity makes no difference.
pub(super) fn spread_of(set: Set) -> u32 {
    let Moments { sum, squares } = moments(Parity::Even.lines(set));
    set.count_ones() * squares - sum.pow(2)
}
