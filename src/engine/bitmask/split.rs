//! Cutting a board into units: the ways to place queens in a few of its rows.
//!
//! Saved files name units by number. So the units of a given [`Split`] must never change, while the
//! choice of the split may: the files record it.

use crate::board::{Board, bits, low_bits};
use crate::error::{Error, Result};
use crate::position::Open;

/// Bounds the plan's memory and the time to make it.
const MAX_UNITS: usize = 1 << 23;

/// The lines that each unit has a queen in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Split {
    /// Whether the lines are columns. All else then applies to the transposed board.
    pub by_columns: bool,
    /// From 0, in the order in which they are filled.
    pub lines: Vec<usize>,
}

impl Split {
    /// The first free rows, which is the only split that plan version 1 has.
    pub fn top_rows(board: &Board, rows: usize) -> Self {
        Self {
            by_columns: false,
            lines: board.free_rows().take(rows).collect(),
        }
    }

    pub fn is_top_rows(&self, board: &Board) -> bool {
        *self == Self::top_rows(board, self.lines.len())
    }

    /// The oldest plan version that has this split, so that older releases can join in.
    pub fn plan_version(&self, board: &Board) -> u64 {
        if self.is_top_rows(board) { 1 } else { 2 }
    }

    /// `open`, turned so that the lines are its rows.
    pub(super) fn turned(&self, open: Open) -> Open {
        if self.by_columns {
            open.transposed()
        } else {
            open
        }
    }
}

/// A queen in a split row: its column, and its parent among the queens of the row before.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(parent: usize, column: usize) -> Self {
        Self((parent << 5 | column) as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize >> 5
    }

    fn column(self) -> usize {
        self.0 as usize & 31
    }
}

/// A board with queens in the split rows.
pub(super) struct Prefix {
    pub open: Open,
    /// Whether this stands for its mirror image too.
    pub doubled: bool,
}

/// The units, in order of their columns from the first split row on.
pub(super) struct Units {
    pub split: Split,
    pub root: Open,
    is_symmetric: bool,
    /// The tree of placements, one level per split row. Its leaves are the units.
    levels: Vec<Vec<Link>>,
}

impl Units {
    /// With no row split yet.
    pub fn new(board: &Board, by_columns: bool) -> Self {
        let split = Split {
            by_columns,
            lines: Vec::new(),
        };
        let root = split.turned(Open::of(board));
        Self {
            split,
            root,
            is_symmetric: root.is_symmetric(),
            levels: Vec::new(),
        }
    }

    /// There are none if a line is closed, as when placed queens attack each other.
    pub fn len(&self) -> usize {
        self.levels
            .last()
            .map_or(usize::from(!self.root.has_closed_line()), Vec::len)
    }

    /// Cuts each unit by the open squares of one more row.
    pub fn split(&mut self, row: usize) -> Result<()> {
        if !bits(self.root.free_rows).any(|free| free == row) || self.split.lines.contains(&row) {
            return Err(Error::invalid(format!(
                "splits line {row}, which is not free"
            )));
        }
        let (depth, size) = (self.levels.len(), self.root.size());
        let mut level = Vec::new();
        for parent in 0..self.len() {
            let prefix = self
                .prefix(self.root, parent)
                .expect("units lie on open squares");
            let mut open = prefix.open.rows()[row];
            if self.is_symmetric && !prefix.doubled {
                open &= low_bits(size.div_ceil(2));
            }
            level.extend(bits(open).map(|column| Link::new(parent, column)));
            if level.len() > MAX_UNITS {
                return Err(Error::invalid(format!(
                    "splitting {} rows makes over {MAX_UNITS} units: split {depth} or fewer",
                    depth + 1
                )));
            }
        }
        self.levels.push(level);
        self.split.lines.push(row);
        Ok(())
    }

    /// Puts a unit's queens on `open`, which is the root or a narrowed one. `None` if that has
    /// closed one of their squares.
    pub fn prefix(&self, open: Open, mut unit: usize) -> Option<Prefix> {
        let mut prefix = Prefix {
            open,
            doubled: false,
        };
        for (level, &row) in self.levels.iter().zip(&self.split.lines).rev() {
            let column = level[unit].column();
            prefix.open.has(row, column).then_some(())?;
            prefix.open = prefix.open.with_queen(row, column);
            // A queen in the middle column is her own mirror image, so another row does the halving.
            prefix.doubled |= self.is_symmetric && 2 * column + 1 != open.size();
            unit = level[unit].parent();
        }
        Some(prefix)
    }
}
