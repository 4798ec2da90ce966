//! Which of a unit's terms count.
//!
//! A unit has every mix of its sets, but a term counts only if none of its sets ranks below its even
//! rows, and if it passes the bound. Terms are not tested one by one. A group that is in no term that
//! counts is left empty, so its tallies are 0, and so are their products.

use super::bound::Bound;
use super::lines::{Color, Parity, Set, Terms};
use super::symmetry::{Rank, Symmetry};
use crate::position::Open;

/// What the symmetry and the bound need to know of a set.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub rank: Rank,
    /// Its greatest spread with one of the unit's sets of the other parity.
    best_spread: u32,
}

pub(super) struct Scope {
    pub open: Open,
    pub symmetry: Symmetry,
    pub terms: Terms,
    bound: Bound,
    /// Both are indexed by parity, and then like the sets in `terms`.
    rows: [Vec<Facts>; 2],
    columns: [Vec<Facts>; 2],
}

impl Scope {
    /// There must be some terms.
    pub fn new(open: Open, symmetry: Symmetry, terms: Terms) -> Self {
        let bound = Bound::new(symmetry.size, terms.white_queens());
        let of_list = |parity, sets: &[Set], spreads: Vec<u32>| {
            let facts =
                |(&set, best_spread)| Facts { rank: symmetry.rank(parity, set), best_spread };
            sets.iter().zip(spreads).map(facts).collect()
        };
        let of_both = |even: &[Set], odd: &[Set]| {
            let [even_spreads, odd_spreads] = bound.best_spreads(even, odd);
            [of_list(Parity::Even, even, even_spreads), of_list(Parity::Odd, odd, odd_spreads)]
        };
        let rows = of_both(&terms.even_rows, &terms.odd_rows);
        let columns = of_both(&terms.even_columns, &terms.odd_columns);
        Self { open, symmetry, terms, bound, rows, columns }
    }

    pub fn rows(&self, parity: Parity) -> &[Facts] {
        &self.rows[parity as usize]
    }

    pub fn columns(&self, parity: Parity) -> &[Facts] {
        &self.columns[parity as usize]
    }

    /// A color's own column sets, for its half in the rows of one parity.
    pub fn column_sets(&self, color: Color, rows: Parity) -> Vec<Set> {
        let parity = color.columns_in(rows);
        let sets = self.terms.columns(parity).iter();
        sets.map(|&white| color.share(self.symmetry.size, parity, white)).collect()
    }

    /// For each column set of a color's half in one set of rows, whether its group is needed.
    ///
    /// In the even rows white has the even columns and black the odd ones, so between them they
    /// rule out every column set that is outranked.
    pub fn wanted_groups(&self, color: Color, parity: Parity, row_set: usize) -> Vec<bool> {
        let rows = self.rows(parity)[row_set];
        let is_wanted = |columns: &Facts| {
            self.bound.allows(rows.best_spread, columns.best_spread)
                && (parity == Parity::Odd || columns.rank >= rows.rank)
        };
        self.columns(color.columns_in(parity)).iter().map(is_wanted).collect()
    }
}
