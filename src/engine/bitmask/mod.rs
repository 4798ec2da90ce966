//! The `bitmask` engine: the first rows become units, and a batched search completes each.

mod partial;
mod search;
#[cfg(test)]
mod tests;

use super::{Plan, Stop, Subtotal, Tasks, TunedPlan, UnitTime, timed};
use crate::board::{Board, bits, low_bits, mirror};
use crate::error::{Error, Result};
use crate::simd::Backend;
use partial::{Partial, Row};

/// The newest way to number the units.
pub(super) const LATEST_VERSION: u64 = 1;
/// Bounds the plan's memory and the time to make it.
const MAX_UNITS: usize = 1 << 23;
/// With fewer rows than this, a unit cannot keep the search's batches full.
const MIN_UNIT_ROWS: usize = 13;
/// The most rows that an estimate searches in full.
const TIMED_ROWS: usize = 16;

/// A queen in one of the first rows: its column, and its parent among the queens one row up.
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

/// Queens in the first rows.
#[derive(Clone, Copy)]
struct Prefix {
    partial: Partial,
    /// Whether this stands for its mirror image too.
    doubled: bool,
}

/// Units are the placements of the first rows, in order of their columns from the top row down.
pub(crate) struct Bitmask {
    size: usize,
    rows: Vec<Row>,
    /// `None` if a row or a column has no open square, as when placed queens attack each other.
    root: Option<Partial>,
    symmetric: bool,
    /// The tree of placements, one level per split row. Its leaves are the units.
    levels: Vec<Vec<Link>>,
}

impl Bitmask {
    pub fn new(board: &Board, split_rows: Option<usize>) -> Result<Self> {
        let size = board.size();
        let open: Vec<u32> = (0..size).map(|row| board.open(row)).collect();
        let reached = open.iter().fold(0, |reached, row| reached | row);
        let mut plan = Self {
            size,
            rows: Row::all(board),
            root: (!open.contains(&0) && reached == board.all_columns())
                .then(|| Partial::new(board)),
            symmetric: open.iter().all(|&row| row == mirror(row, size)),
            levels: Vec::new(),
        };
        while plan.levels.len() < plan.rows.len()
            && split_rows.map_or_else(|| plan.wants_deeper_split(), |rows| plan.levels.len() < rows)
        {
            plan.split_next_row()?;
        }
        Ok(plan)
    }

    pub fn split_rows(&self) -> usize {
        self.levels.len()
    }

    /// Saved files record the depth, so this rule is free to change.
    fn wants_deeper_split(&self) -> bool {
        let split = self.levels.len();
        let least = if self.rows.len() < 6 { 1 } else { 2 };
        // Enough to keep 128 cores level; on long counts, enough that a unit takes seconds.
        let enough = if self.rows.len() < 20 { 1 << 13 } else { 1 << 17 };
        split < least || (self.units() < enough && self.rows.len() - split > MIN_UNIT_ROWS)
    }

    fn split_next_row(&mut self) -> Result<()> {
        let depth = self.levels.len();
        let mut level = Vec::new();
        for parent in 0..self.units() as usize {
            let prefix = self.prefix(depth, parent);
            let mut open = prefix.partial.open(self.rows[depth]);
            if self.symmetric && !prefix.doubled {
                open &= low_bits(self.size.div_ceil(2));
            }
            level.extend(bits(open).map(|column| Link::new(parent, column)));
            if level.len() > MAX_UNITS {
                return Err(Error::invalid(format!(
                    "splitting {} rows makes over {MAX_UNITS} subproblems: split {depth} or fewer",
                    depth + 1
                )));
            }
        }
        self.levels.push(level);
        Ok(())
    }

    /// Placement number `index` of the first `depth` rows.
    fn prefix(&self, depth: usize, index: usize) -> Prefix {
        let Some(above) = depth.checked_sub(1) else {
            return Prefix {
                partial: self.root.expect("a plan with units has a root"),
                doubled: false,
            };
        };
        let link = self.levels[above][index];
        let parent = self.prefix(above, link.parent());
        // A queen in the middle column is its own mirror image, so the next row does the halving.
        let off_center = 2 * link.column() + 1 != self.size;
        Prefix {
            partial: parent.partial.with_queen(self.rows[above], link.column()),
            doubled: parent.doubled || (self.symmetric && off_center),
        }
    }

    /// Completes a unit by `search`, and adds its mirror image.
    fn count(
        &self,
        unit: u64,
        search: impl FnOnce(Partial, &[Row]) -> Option<Subtotal>,
    ) -> Option<Subtotal> {
        let depth = self.levels.len();
        let prefix = self.prefix(depth, unit as usize);
        let found = search(prefix.partial, &self.rows[depth..])?;
        // The unit's own last queen is a step too.
        Some(Subtotal { sum: found.sum << u32::from(prefix.doubled), steps: found.steps + 1 })
    }
}

impl Plan for Bitmask {
    fn units(&self) -> u64 {
        self.levels.last().map_or(usize::from(self.root.is_some()), Vec::len) as u64
    }

    fn open<'a>(&'a self, unit: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        let search = move |start, rows: &[Row]| search::complete(start, rows, backend, stop);
        Some(Tasks::one(move || self.count(unit, search)))
    }
}

impl TunedPlan for Bitmask {
    fn recount<'a>(&'a self, unit: u64, stop: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::one(move || self.count(unit, |start, rows| start.complete(rows, stop))))
    }

    /// Knuth's estimate: go down a random path, and take it to stand for all that it passed by.
    fn time(&self, unit: u64, backend: Backend, stop: &Stop) -> Option<UnitTime> {
        let mut random = fastrand::Rng::with_seed(unit);
        let mut partial = self.prefix(self.levels.len(), unit as usize).partial;
        let (mut rows, mut paths) = (&self.rows[self.levels.len()..], 1.0);
        while rows.len() > TIMED_ROWS {
            let open: Vec<usize> = bits(partial.open(rows[0])).collect();
            paths *= open.len() as f64;
            let Some(column) = random.choice(open) else { return Some(UnitTime::default()) };
            (partial, rows) = (partial.with_queen(rows[0], column), &rows[1..]);
        }
        let (_, seconds) = timed(|| search::complete(partial, rows, backend, stop))?;
        Some(UnitTime { opening: 0.0, tasks: paths * seconds })
    }
}
