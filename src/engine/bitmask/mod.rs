//! The `bitmask` engine: the placements of the first rows become units, and a batched search
//! completes each. On a position, a survey first chooses the side to start from.
//!
//! A `Job` builds this plan, and the runner counts its units. See `docs/internals/bitmask.md`.

mod method;
mod search;
mod split;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use split::Split;
pub(super) use survey::Survey;

use super::{Plan, SelfChecks, Stop, Subtotal, TINY_ROWS, Tasks, TunedPlan, UnitTime, timed};
use crate::board::{Board, bits};
use crate::error::Result;
use crate::position::Open;
use crate::simd::Backend;
use method::Method;
use split::{Prefix, PrefixTree, oriented};

/// The newest version that [`Split::plan_version`] gives.
pub(super) const LATEST_VERSION: u64 = 2;
/// With fewer rows than this, a unit cannot keep the search's batches full.
const MIN_UNIT_ROWS: usize = 13;
/// Nor can a position's unit that is over sooner than this.
const MIN_UNIT_SECONDS: f64 = 0.0005;
/// From this many free rows on, at least two rows are split.
const TWO_SPLIT_ROWS_FROM: usize = 6;
/// This many units are enough to keep 128 cores level.
const ENOUGH_UNITS: usize = 1 << 13;
/// From this many free rows on, a count is long.
const LONG_COUNT_ROWS: usize = 20;
/// A long count gets this many units, so that each takes seconds.
const ENOUGH_UNITS_WHEN_LONG: usize = 1 << 17;
/// About the longest search that an estimate runs in full.
const TIMED_SECONDS: f64 = 0.02;

/// The engine's plan for one board.
pub(crate) struct Bitmask {
    prefixes: PrefixTree,
    survey: Survey,
    /// The survey's position, oriented as the split is.
    narrowed: Option<Open>,
}

impl Bitmask {
    /// A new plan, which splits the lines that its method would fill first. `split_rows` is their
    /// number, if the caller chooses it.
    pub fn new(board: &Board, survey: Survey, split_rows: Option<usize>) -> Result<Self> {
        match (Self::as_surveyed(board, survey, split_rows), split_rows) {
            // A depth can make too many units from the survey's side, and still suit the top rows.
            // Counts were saved with such depths, and the same settings must resume them.
            (Err(_), Some(rows)) if !board.is_empty() => {
                Self::with_split(board, &Split::top_rows(board, rows))
            }
            (plan, _) => plan,
        }
    }

    /// The plan of a saved count.
    pub fn with_split(board: &Board, split: &Split) -> Result<Self> {
        let mut plan = Self::unsplit(board, Survey::of(board), split.by_columns);
        for &row in &split.lines {
            plan.prefixes.split_row(row)?;
        }
        Ok(plan)
    }

    fn as_surveyed(board: &Board, survey: Survey, split_rows: Option<usize>) -> Result<Self> {
        let mut plan = Self::unsplit(board, survey, survey.strategy.by_columns);
        for (depth, row) in plan.rows_to_split().into_iter().enumerate() {
            let goes_deeper = match split_rows {
                Some(rows) => depth < rows,
                None => plan.wants_deeper_split(),
            };
            if !goes_deeper {
                break;
            }
            plan.prefixes.split_row(row)?;
        }
        Ok(plan)
    }

    fn unsplit(board: &Board, survey: Survey, by_columns: bool) -> Self {
        Self {
            prefixes: PrefixTree::new(board, by_columns),
            survey,
            narrowed: survey.open.map(|open| oriented(open, by_columns)),
        }
    }

    pub fn split(&self) -> &Split {
        &self.prefixes.split
    }

    fn method(&self) -> Method {
        self.survey.strategy.method
    }

    /// All the free rows, in the order in which to split them.
    fn rows_to_split(&self) -> Vec<usize> {
        let root = self.prefixes.root;
        let narrowed = self.narrowed.unwrap_or(root);
        let mut rows = self.method().order(&narrowed);
        // The forced rows come last, since splitting them makes no more work to share.
        let forced = root.free_rows & !narrowed.free_rows;
        rows.extend(bits(forced));
        rows
    }

    /// Whether to split one more row. Saved files record the split, so this rule is free to change.
    fn wants_deeper_split(&self) -> bool {
        let free_rows = self.prefixes.root.free_row_count();
        let depth = self.split().lines.len();
        let least_depth = if free_rows < TWO_SPLIT_ROWS_FROM {
            1
        } else {
            2
        };
        if depth < least_depth {
            return true;
        }
        let enough_units = if free_rows < LONG_COUNT_ROWS {
            ENOUGH_UNITS
        } else {
            ENOUGH_UNITS_WHEN_LONG
        };
        let units = self.prefixes.len();
        let has_rows_to_spare = free_rows - depth > MIN_UNIT_ROWS;
        let has_time_to_spare = match self.survey.seconds {
            Some(seconds) => seconds >= MIN_UNIT_SECONDS * units as f64,
            None => true,
        };
        units < enough_units && has_rows_to_spare && has_time_to_spare
    }

    /// Where a unit's search starts, oriented as the method needs it. It is `None` if narrowing has
    /// shown that the unit has no solution.
    fn start(&self, unit: u64) -> Option<Prefix> {
        let mut prefix = self.prefixes.prefix(self.narrowed?, unit as usize)?;
        // The two differ only where the split did not come from this survey, as in a saved count.
        if self.split().by_columns != self.survey.strategy.by_columns {
            prefix.open = prefix.open.transposed();
        }
        Some(prefix)
    }

    /// The one task that counts `unit` by `search`, or no task if the unit has no solution.
    fn tasks<'a>(
        &self,
        unit: u64,
        search: impl Fn(&Open) -> Option<Subtotal> + Send + Sync + 'a,
    ) -> Tasks<'a> {
        let Some(prefix) = self.start(unit) else {
            return Tasks::none();
        };
        Tasks::one(move || {
            let found = search(&prefix.open)?;
            Some(Subtotal {
                sum: prefix.weight() * found.sum,
                // The unit's own last queen is a step too.
                steps: found.steps + 1,
            })
        })
    }
}

impl Plan for Bitmask {
    fn units(&self) -> u64 {
        self.prefixes.len() as u64
    }

    fn open<'a>(&'a self, unit: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        let search = move |open: &Open| self.method().count(open, backend, stop);
        Some(self.tasks(unit, search))
    }

    fn seconds_per_cost(&self) -> Option<f64> {
        let seconds = match self.survey.seconds {
            Some(seconds) => seconds,
            None => self.survey.strategy.seconds(self.survey.open?),
        };
        Some(seconds / self.units() as f64)
    }

    fn is_tiny(&self) -> bool {
        self.prefixes.root.free_row_count() <= TINY_ROWS
    }
}

impl SelfChecks for Bitmask {
    fn recount<'a>(&'a self, unit: u64, stop: &'a Stop) -> Option<Tasks<'a>> {
        let search = move |open: &Open| self.method().recount(open, stop);
        Some(self.tasks(unit, search))
    }
}

impl TunedPlan for Bitmask {
    /// Goes down a random path until the rest of the search is short, and times that. As in Knuth's
    /// estimate, the path stands for all those that it passed by.
    fn time(&self, unit: u64, backend: Backend, stop: &Stop) -> Option<UnitTime> {
        let Some(Prefix { mut open, .. }) = self.start(unit) else {
            return Some(UnitTime::default());
        };
        let method = self.method();
        let mut random = fastrand::Rng::new();
        let mut paths = 1.0;
        while method.seconds(&open) > TIMED_SECONDS {
            let children = method.children(&open);
            paths *= children.len() as f64;
            open = random
                .choice(children)
                .expect("a long search has a first step");
        }
        let (_, seconds) = timed(|| method.count(&open, backend, stop))?;
        Some(UnitTime {
            opening: 0.0,
            tasks: paths * seconds,
        })
    }
}
