//! The `bitmask` engine: the first rows become units, and a batched search completes each.
//! On a position, a survey first chooses the side to start from. See `docs/bitmask.md`.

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
use split::Units;

/// The newest version that [`Split::plan_version`] gives.
pub(super) const LATEST_VERSION: u64 = 2;
/// With fewer rows than this, a unit cannot keep the search's batches full.
const MIN_UNIT_ROWS: usize = 13;
/// Nor can a position's unit that is over sooner than this.
const MIN_UNIT_SECONDS: f64 = 0.0005;
/// About the longest search that an estimate runs in full.
const TIMED_SECONDS: f64 = 0.02;

pub(crate) struct Bitmask {
    units: Units,
    survey: Survey,
    /// The survey's position, turned as the units are.
    narrowed: Option<Open>,
}

impl Bitmask {
    /// A new plan, which splits the lines that its method would fill first.
    pub fn new(board: &Board, survey: Survey, split_rows: Option<usize>) -> Result<Self> {
        Self::surveyed(board, survey, split_rows).or_else(|too_many_units| {
            // A depth that suits the top rows must keep working, since saved counts have it.
            let rows = split_rows
                .filter(|_| !board.is_empty())
                .ok_or(too_many_units)?;
            Self::with_split(board, &Split::top_rows(board, rows))
        })
    }

    fn surveyed(board: &Board, survey: Survey, split_rows: Option<usize>) -> Result<Self> {
        let mut plan = Self::unsplit(board, survey, survey.by_columns);
        let root = plan.units.root;
        let mut order = survey.method.order(&plan.narrowed.unwrap_or(root));
        // The forced rows come last: splitting them makes no more work to share.
        let forced = root.free_rows & !plan.narrowed.unwrap_or(root).free_rows;
        order.extend(bits(forced));
        for (depth, &row) in order.iter().enumerate() {
            if !split_rows.map_or_else(|| plan.wants_deeper_split(), |rows| depth < rows) {
                break;
            }
            plan.units.split(row)?;
        }
        Ok(plan)
    }

    /// The plan of a saved count.
    pub fn with_split(board: &Board, split: &Split) -> Result<Self> {
        let mut plan = Self::unsplit(board, Survey::of(board), split.by_columns);
        split
            .lines
            .iter()
            .try_for_each(|&row| plan.units.split(row))?;
        Ok(plan)
    }

    fn unsplit(board: &Board, survey: Survey, by_columns: bool) -> Self {
        let units = Units::new(board, by_columns);
        Self {
            narrowed: survey.open.map(|open| units.split.turned(open)),
            units,
            survey,
        }
    }

    pub fn split(&self) -> &Split {
        &self.units.split
    }

    /// Saved files record the split, so this rule is free to change.
    fn wants_deeper_split(&self) -> bool {
        let (rows, split) = (
            self.units.root.free_rows.count_ones() as usize,
            self.split().lines.len(),
        );
        let least = if rows < 6 { 1 } else { 2 };
        // Enough to keep 128 cores level; on long counts, enough that a unit takes seconds.
        let enough = if rows < 20 { 1 << 13 } else { 1 << 17 };
        let is_short = |seconds| seconds < MIN_UNIT_SECONDS * self.units.len() as f64;
        let are_large = rows - split > MIN_UNIT_ROWS && !self.survey.seconds.is_some_and(is_short);
        split < least || (self.units.len() < enough && are_large)
    }

    /// What a unit leaves open, turned as the method needs it, and how many times it counts.
    fn start(&self, unit: u64) -> Option<(Open, u128)> {
        let prefix = self.units.prefix(self.narrowed?, unit as usize)?;
        // These differ only in a saved count, whose split another survey chose.
        let is_turned = self.split().by_columns != self.survey.by_columns;
        let open = if is_turned {
            prefix.open.transposed()
        } else {
            prefix.open
        };
        Some((open, 1 + u128::from(prefix.doubled)))
    }

    fn tasks<'a>(
        start: Option<(Open, u128)>,
        search: impl Fn(&Open) -> Option<Subtotal> + Send + Sync + 'a,
    ) -> Tasks<'a> {
        let Some((open, times)) = start else {
            return Tasks::none();
        };
        // The unit's own last queen is a step too.
        let whole = move |found: Subtotal| Subtotal {
            sum: times * found.sum,
            steps: found.steps + 1,
        };
        Tasks::one(move || search(&open).map(whole))
    }
}

impl Plan for Bitmask {
    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn open<'a>(&'a self, unit: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        let search = move |open: &Open| self.survey.method.count(open, backend, stop);
        Some(Self::tasks(self.start(unit), search))
    }

    fn is_tiny(&self) -> bool {
        self.units.root.free_rows.count_ones() as usize <= TINY_ROWS
    }
}

impl SelfChecks for Bitmask {
    fn recount<'a>(&'a self, unit: u64, stop: &'a Stop) -> Option<Tasks<'a>> {
        let search = move |open: &Open| self.survey.method.recount(open, stop);
        Some(Self::tasks(self.start(unit), search))
    }
}

impl TunedPlan for Bitmask {
    /// Goes down a random path until the rest is short, and times that. As in Knuth's estimate, it
    /// stands for all that the path passed by.
    fn time(&self, unit: u64, backend: Backend, stop: &Stop) -> Option<UnitTime> {
        let (mut random, method) = (fastrand::Rng::new(), self.survey.method);
        let Some((mut open, _)) = self.start(unit) else {
            return Some(UnitTime::default());
        };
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
