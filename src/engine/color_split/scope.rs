//! A unit's quarters, and which of their groups are needed.
//!
//! Terms are not tested one by one. A group that is in no term that counts is left empty, so its
//! tallies are 0, and so are their products.

use super::half::Half;
use super::numbering::bound::{self, Bound, Moments};
use super::numbering::lines::{COLORS, Color};
use super::numbering::terms::{Sliding, Terms};
use super::placements::Placements;
use super::shapes::{Axis, BothShapes, Grid, Sets};
use crate::position::Open;
use std::ops::Range;

/// The tallies of one color that share a sliced half: those of a grid of rows with one of columns.
/// A color has four with sliding, and else one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Quarter {
    pub color: Color,
    pub row_grid: usize,
    pub column_grid: usize,
}

/// The two halves of a join.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Sliced,
    Listed,
}

pub(super) struct Scope {
    open: Open,
    pub terms: Terms,
    pub rows: BothShapes,
    pub columns: BothShapes,
    /// Whether the light color is joined even where the bound rules out the heavy one.
    pub keeps_light_color: bool,
}

impl Scope {
    /// There must be some terms.
    pub fn new(open: Open, terms: Terms) -> Self {
        let rows = BothShapes::new(terms.class, Axis::Rows, [&terms.a, &terms.b]);
        let columns = BothShapes::new(terms.class, Axis::Columns, [&terms.c, &terms.d]);
        // A shape of the light color goes with several of the heavy one.
        Self {
            open,
            keeps_light_color: terms.class.sliding != Sliding::None,
            terms,
            rows,
            columns,
        }
    }

    pub fn quarters(&self) -> Vec<Quarter> {
        let grids = self.rows.of[0].grids.len();
        let of_color = |color| {
            (0..grids * grids).map(move |at| Quarter {
                color,
                row_grid: at / grids,
                column_grid: at % grids,
            })
        };
        COLORS.into_iter().flat_map(of_color).collect()
    }

    /// A quarter's rows, and its columns.
    fn grids(&self, quarter: Quarter) -> [&Grid; 2] {
        let color = quarter.color as usize;
        [
            &self.rows.of[color].grids[quarter.row_grid],
            &self.columns.of[color].grids[quarter.column_grid],
        ]
    }

    /// The sets of rows of one side of a quarter, and its sets of columns.
    pub fn sets(&self, quarter: Quarter, side: Side) -> [&Sets; 2] {
        self.grids(quarter).map(|grid| {
            if side == Side::Sliced {
                &grid.sliced
            } else {
                &grid.listed
            }
        })
    }

    /// One side of a quarter, in its set of rows with this index.
    pub fn half(&self, quarter: Quarter, side: Side, row_set: usize) -> Half {
        let [rows, columns] = self.sets(quarter, side);
        Half::new(&self.open, rows.parity, rows.sets[row_set], columns.parity)
    }

    pub fn needs(&self, quarter: Quarter) -> Needs {
        let class = self.terms.class;
        let bound = Bound {
            queens: class.queens(class.heavy()),
        };
        let of_grid = |grid: &Grid| {
            let moments = |sets: &Sets| {
                sets.sets
                    .iter()
                    .map(|&set| Moments::of(sets.parity, set))
                    .collect()
            };
            bound.best_spreads([moments(&grid.sliced), moments(&grid.listed)])
        };
        let spreads = if quarter.color == class.heavy() {
            Some(self.grids(quarter).map(of_grid))
        } else if self.keeps_light_color {
            None
        } else {
            let [a, b, c, d] = bound::best_spreads(&self.terms);
            Some([
                [a, b],
                if quarter.color == Color::White {
                    [c, d]
                } else {
                    [d, c]
                },
            ])
        };
        Needs {
            quarter,
            bound,
            spreads,
        }
    }
}

/// Which groups of a quarter are in terms that count.
pub(super) struct Needs {
    quarter: Quarter,
    bound: Bound,
    /// For the rows and the columns, for each side, the heavy color's greatest spread with each set.
    spreads: Option<[[Vec<u32>; 2]; 2]>,
}

impl Needs {
    /// Where in `found` the groups of one side are, in one set of rows. Those that are not needed
    /// come out empty. Listed placements are found on the column sets of all quarters at once.
    pub fn groups(
        &self,
        scope: &Scope,
        side: Side,
        row_set: usize,
        found: &Placements,
    ) -> Vec<Range<usize>> {
        let ([rows, columns], terms) = (scope.sets(self.quarter, side), &scope.terms);
        let sliced_columns = if self.quarter.color == Color::White {
            &terms.c
        } else {
            &terms.d
        };
        let mut groups: Vec<_> = match side {
            Side::Sliced => (0..columns.len()).map(|set| found.group(set)).collect(),
            Side::Listed => columns
                .among_all
                .iter()
                .map(|&set| found.group(set))
                .collect(),
        };
        if side == Side::Sliced {
            let rank = terms.a[rows.necklaces[row_set]].rank;
            let is_outranked = |&necklace: &usize| sliced_columns[necklace].rank < rank;
            groups[..columns.necklaces.partition_point(is_outranked)].fill(0..0);
        }
        if let Some([rows, columns]) = &self.spreads {
            let (bound, of_rows) = (self.bound, rows[side as usize][row_set]);
            for (group, &of_columns) in groups.iter_mut().zip(&columns[side as usize]) {
                group.end = if bound.allows(of_rows, of_columns) {
                    group.end
                } else {
                    group.start
                };
            }
        }
        groups
    }
}
