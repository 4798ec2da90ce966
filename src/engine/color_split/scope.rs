//! A unit's quarters, and which of their groups are needed. `unit` asks before it slices or lists.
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

/// All that a unit has to join: its terms, and the shapes that their colors slide to.
pub(super) struct UnitScope {
    open: Open,
    pub terms: Terms,
    pub rows: BothShapes,
    pub columns: BothShapes,
    /// Whether the light color is joined even where the bound rules out the heavy one.
    pub keeps_light_color: bool,
}

impl UnitScope {
    /// Finds the shapes of `terms`, which must not be empty.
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
        let mut quarters = Vec::new();
        for color in COLORS {
            for row_grid in 0..grids {
                for column_grid in 0..grids {
                    quarters.push(Quarter {
                        color,
                        row_grid,
                        column_grid,
                    });
                }
            }
        }
        quarters
    }

    /// The grid of a quarter's rows, and the grid of its columns.
    fn grids(&self, quarter: Quarter) -> [&Grid; 2] {
        let color = quarter.color as usize;
        [
            &self.rows.of[color].grids[quarter.row_grid],
            &self.columns.of[color].grids[quarter.column_grid],
        ]
    }

    /// The sets of rows of one side of a quarter, and its sets of columns.
    pub fn sets(&self, quarter: Quarter, side: Side) -> [&Sets; 2] {
        self.grids(quarter).map(|grid| match side {
            Side::Sliced => &grid.sliced,
            Side::Listed => &grid.listed,
        })
    }

    /// One side of a quarter, in its set of rows with this index.
    pub fn half(&self, quarter: Quarter, side: Side, row_set: usize) -> Half {
        let [rows, columns] = self.sets(quarter, side);
        Half::new(&self.open, rows.parity, rows.sets[row_set], columns.parity)
    }

    /// Works out which of a quarter's groups can pass the bound.
    pub fn needs(&self, quarter: Quarter) -> Needs {
        let class = self.terms.class;
        let bound = Bound::of_heavy_color(class);
        let spreads = if quarter.color == class.heavy() {
            let [rows, columns] = self.grids(quarter);
            Some(BestSpreads {
                rows: best_spreads_in(rows, bound),
                columns: best_spreads_in(columns, bound),
            })
        } else if self.keeps_light_color {
            None
        } else {
            // Nothing slides here, so each set of the light color goes with one of the heavy color.
            let [a, b, c, d] = bound::best_spreads(&self.terms);
            let columns = match quarter.color {
                Color::White => [c, d],
                Color::Black => [d, c],
            };
            Some(BestSpreads {
                rows: [a, b],
                columns,
            })
        };
        Needs {
            quarter,
            bound,
            spreads,
        }
    }
}

/// The greatest spread that the heavy color can have with each set. Both fields are indexed by
/// [`Side`], and then by the set.
struct BestSpreads {
    rows: [Vec<u32>; 2],
    columns: [Vec<u32>; 2],
}

/// The greatest spread of each set on each side of one of the heavy color's grids.
fn best_spreads_in(grid: &Grid, bound: Bound) -> [Vec<u32>; 2] {
    let moments = |sets: &Sets| {
        let of_set = |&set| Moments::of(sets.parity, set);
        sets.sets.iter().map(of_set).collect()
    };
    bound.best_spreads([moments(&grid.sliced), moments(&grid.listed)])
}

/// Which groups of a quarter are in terms that count.
pub(super) struct Needs {
    quarter: Quarter,
    bound: Bound,
    /// This is `None` if the bound does not apply to the quarter.
    spreads: Option<BestSpreads>,
}

impl Needs {
    /// Where in `found` the groups of one side are, in one set of rows. Those that are not needed
    /// come out empty. Listed placements are found on the column sets of all quarters at once.
    pub fn groups(
        &self,
        scope: &UnitScope,
        side: Side,
        row_set: usize,
        found: &Placements,
    ) -> Vec<Range<usize>> {
        let [rows, columns] = scope.sets(self.quarter, side);
        let terms = &scope.terms;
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
        if let Some(spreads) = &self.spreads {
            let of_rows = spreads.rows[side as usize][row_set];
            let column_spreads = &spreads.columns[side as usize];
            for (group, &of_columns) in groups.iter_mut().zip(column_spreads) {
                if !self.bound.allows(of_rows, of_columns) {
                    group.end = group.start;
                }
            }
        }
        groups
    }
}
