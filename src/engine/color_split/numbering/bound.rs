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
//! The left side depends on the term alone. Only the heavy color can fall short. The same bound for
//! single placements would spare at most 5% of the steps.

use super::lines::{Parity, Set};
use super::terms::{Class, Necklace, Terms};

/// Whether `queens` queens can stand on one color at all, even on the outermost lines.
pub fn can_fit(size: usize, queens: usize) -> bool {
    // Four times Σv² over that many neighboring lines, measured from their middle.
    let squares = |lines: usize| (lines.pow(3) - lines) / 3;
    2 * squares(queens) <= squares(size) - squares(size - queens)
}

/// Σv and Σv² over some lines.
#[derive(Clone, Copy)]
pub struct Moments {
    sum: u32,
    squares: u32,
}

impl Moments {
    pub fn of(parity: Parity, set: Set) -> Self {
        let mut moments = Self { sum: 0, squares: 0 };
        for line in parity.lines(set) {
            moments.sum += line as u32;
            moments.squares += (line * line) as u32;
        }
        moments
    }
}

/// The bound for a color with so many queens.
#[derive(Clone, Copy)]
pub struct Bound {
    pub queens: usize,
}

impl Bound {
    pub fn of_heavy_color(class: Class) -> Self {
        Self {
            queens: class.heavy_queens(),
        }
    }

    /// Whether rows and columns with these spreads can hold the queens.
    pub fn allows(self, rows: u32, columns: u32) -> bool {
        let squared = self.queens.pow(2) as u32;
        3 * (rows + columns) + squared >= squared.pow(2)
    }

    /// The spread of the lines of both halves.
    pub fn spread(self, one: Moments, other: Moments) -> u32 {
        self.queens as u32 * (one.squares + other.squares) - (one.sum + other.sum).pow(2)
    }

    /// For each set of each half, its greatest spread with a set of the other half.
    pub fn best_spreads(self, [one, other]: [Vec<Moments>; 2]) -> [Vec<u32>; 2] {
        let best = |sets: &[Moments], partners: &[Moments]| {
            // Of the partners with one sum, only that with the most squares can be the best.
            let mut partners = partners.to_vec();
            partners.sort_unstable_by_key(|partner| (partner.sum, !partner.squares));
            partners.dedup_by_key(|partner| partner.sum);
            let best = |&set| partners.iter().map(|&other| self.spread(set, other)).max();
            sets.iter().map(|set| best(set).unwrap_or(0)).collect()
        };
        [best(&one, &other), best(&other, &one)]
    }
}

/// Each necklace's greatest spread of the heavy color's lines, in terms that do not slide.
pub fn best_spreads(terms: &Terms) -> [Vec<u32>; 4] {
    let class @ Class { size, parity, .. } = terms.class;
    let of_list = |parity, list: &[Necklace]| {
        let heavy = |white: &Necklace| class.heavy().share(size, parity, white.set);
        list.iter()
            .map(|white| Moments::of(parity, heavy(white)))
            .collect()
    };
    let bound = Bound {
        queens: class.heavy_queens(),
    };
    let [a, b] = bound.best_spreads([of_list(parity, &terms.a), of_list(parity.other(), &terms.b)]);
    let [c, d] = bound.best_spreads([of_list(parity, &terms.c), of_list(parity.other(), &terms.d)]);
    [a, b, c, d]
}

/// Drops the sets that are in no term that can count, from terms that do not slide.
pub fn trim(mut terms: Terms) -> Terms {
    let bound = Bound::of_heavy_color(terms.class);
    // A set stays if it passes with the widest lines that run across it.
    let keep_useful = |list: &mut Vec<Necklace>, spreads: &[u32], across: u32| {
        let mut are_useful = spreads.iter().map(|&own| bound.allows(own, across));
        list.retain(|_| are_useful.next() == Some(true));
    };
    let [a, b, c, d] = best_spreads(&terms);
    let widest_rows = a.iter().copied().max().unwrap_or(0);
    let widest_columns = c.iter().copied().max().unwrap_or(0);
    keep_useful(&mut terms.a, &a, widest_columns);
    keep_useful(&mut terms.b, &b, widest_columns);
    keep_useful(&mut terms.c, &c, widest_rows);
    keep_useful(&mut terms.d, &d, widest_rows);
    terms
}

/// The spread of one set by itself. Its parity makes no difference.
pub fn spread_of(set: Set) -> u32 {
    let Moments { sum, squares } = Moments::of(Parity::Even, set);
    set.count_ones() * squares - sum.pow(2)
}
