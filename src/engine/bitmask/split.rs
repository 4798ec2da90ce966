//! Cutting a board into units: the ways to place queens in a few of its rows. The `bitmask` plan
//! does the cutting, and checkpoints store its [`Split`].
//!
//! Saved files name units by number. So the units of a given [`Split`] must never change, while the
//! choice of the split may: the files record it.

use crate::board::{Board, MAX_SIZE, bits, low_bits};
use crate::error::{Error, Result};
use crate::position::Open;

/// The most units of a plan. This bounds its memory, and the time to make it.
const MAX_UNITS: usize = 1 << 23;

/// The lines that each unit has a queen in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Split {
    /// Whether the lines are columns. All else then applies to the transposed board.
    pub by_columns: bool,
    /// The numbers of the lines, from 0, in the order in which they are filled.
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

    /// The oldest plan version that has this split. It is part of what identifies a saved count.
    pub fn plan_version(&self, board: &Board) -> u64 {
        if self.is_top_rows(board) { 1 } else { 2 }
    }
}

/// `open`, transposed if the work goes by columns, so that the lines to fill are its rows.
pub(super) fn oriented(open: Open, by_columns: bool) -> Open {
    if by_columns { open.transposed() } else { open }
}

/// A queen in a split row: its column, and its parent among the queens of the row before. The two
/// share a word, since a tree can have millions of nodes.
#[derive(Clone, Copy)]
struct PrefixNode(u32);

impl PrefixNode {
    const COLUMN_BITS: u32 = MAX_SIZE.ilog2();

    fn new(parent: usize, column: usize) -> Self {
        Self((parent << Self::COLUMN_BITS | column) as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize >> Self::COLUMN_BITS
    }

    fn column(self) -> usize {
        self.0 as usize % MAX_SIZE
    }
}

/// A board with queens in the split rows. Each prefix is one unit.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    pub open: Open,
    /// Whether this prefix stands for its mirror image too.
    is_doubled: bool,
}

impl Prefix {
    /// The number of times that each of its solutions counts.
    pub fn weight(&self) -> u128 {
        if self.is_doubled { 2 } else { 1 }
    }
}

/// All the prefixes of a split, in order of their columns from the first split row on.
pub(super) struct PrefixTree {
    pub split: Split,
    /// The position before any split, oriented so that the split's lines are its rows.
    pub root: Open,
    is_symmetric: bool,
    /// One level of the tree for each split row. The leaves are the units.
    levels: Vec<Vec<PrefixNode>>,
}

impl PrefixTree {
    /// A tree with no row split yet.
    pub fn new(board: &Board, by_columns: bool) -> Self {
        let root = oriented(Open::of(board), by_columns);
        Self {
            split: Split {
                by_columns,
                lines: Vec::new(),
            },
            root,
            is_symmetric: root.is_symmetric(),
            levels: Vec::new(),
        }
    }

    /// The number of units. There are none if a line is closed, as when placed queens attack each
    /// other.
    pub fn len(&self) -> usize {
        match self.levels.last() {
            Some(leaves) => leaves.len(),
            None if self.root.has_closed_line() => 0,
            None => 1,
        }
    }

    /// Cuts each unit by the open squares of one more row.
    pub fn split_row(&mut self, row: usize) -> Result<()> {
        let is_free = bits(self.root.free_rows).any(|free| free == row);
        if !is_free || self.split.lines.contains(&row) {
            return Err(Error::invalid(format!(
                "splits line {row}, which is not free"
            )));
        }
        let left_half = low_bits(self.root.size().div_ceil(2));
        let mut level = Vec::new();
        for parent in 0..self.len() {
            let prefix = self
                .prefix(self.root, parent)
                .expect("units lie on open squares");
            let mut squares = prefix.open.rows()[row];
            if self.is_symmetric && !prefix.is_doubled {
                squares &= left_half;
            }
            level.extend(bits(squares).map(|column| PrefixNode::new(parent, column)));
            if level.len() > MAX_UNITS {
                let depth = self.levels.len();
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

    /// Puts a unit's queens on `open`, which is the root or a narrowed one. It returns `None` if
    /// narrowing has closed one of their squares.
    pub fn prefix(&self, mut open: Open, unit: usize) -> Option<Prefix> {
        let mut is_doubled = false;
        let mut index = unit;
        for (level, &row) in self.levels.iter().zip(&self.split.lines).rev() {
            let node = level[index];
            if !open.has(row, node.column()) {
                return None;
            }
            open = open.with_queen(row, node.column());
            // A queen in the middle column is her own mirror image, so another row does the halving.
            let is_in_middle = 2 * node.column() + 1 == open.size();
            is_doubled |= self.is_symmetric && !is_in_middle;
            index = node.parent();
        }
        Some(Prefix { open, is_doubled })
    }
}
