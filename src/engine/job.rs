//! Choosing an engine and a plan for a board. A new count, a resumed one and an audit all get
//! their plan here.

use super::bitmask::{self, Bitmask, Split, Survey};
use super::color_split::{self, ColorSplit};
use super::plain::Plain;
use super::{Engine, Plan, SelfChecks};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::published;
use std::collections::BTreeSet;
use std::fmt;

/// The smallest empty board that `color-split` counts faster than `bitmask`.
const COLOR_SPLIT_WINS_FROM: usize = 14;

/// Saved counts may have any plan version from 1 to this.
pub(crate) fn latest_version(engine: Engine) -> u64 {
    match engine {
        Engine::Bitmask => bitmask::LATEST_VERSION,
        Engine::ColorSplit => color_split::LATEST_VERSION,
        Engine::Auto | Engine::Array | Engine::Sets => 1,
    }
}

/// All that decides what a unit's number means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct JobName {
    pub board: Board,
    /// The engine is never [`Engine::Auto`].
    pub engine: Engine,
    pub plan_version: u64,
    /// The lines that `bitmask` splits.
    pub split: Option<Split>,
}

impl JobName {
    pub fn split_rows(&self) -> Option<usize> {
        self.split.as_ref().map(|split| split.lines.len())
    }
}

impl fmt::Display for JobName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "n = {}", self.board.size())?;
        if !self.board.is_empty() {
            write!(formatter, " (position {:08x})", self.board.fingerprint())?;
        }
        write!(formatter, " by {}", self.engine)?;
        if let Some(split @ Split { by_columns, lines }) = &self.split {
            write!(formatter, " split at depth {}", lines.len())?;
            if !split.is_top_rows(&self.board) {
                let axis = if *by_columns { "columns" } else { "rows" };
                write!(formatter, " ({axis} {lines:?})")?;
            }
        }
        write!(formatter, " in plan version {}", self.plan_version)
    }
}

/// A plan, by what it can do: only a tuned one can be saved, estimated and audited.
enum AnyPlan {
    Plain(Plain),
    Tuned(Box<dyn SelfChecks>),
}

/// A board, and the plan that counts it.
pub(crate) struct Job {
    pub name: JobName,
    plan: AnyPlan,
}

impl Job {
    /// A new count. What `engine` and `split_rows` leave open is chosen for speed.
    pub fn new(board: &Board, engine: Engine, split_rows: Option<usize>) -> Result<Self> {
        if split_rows.is_some() && !matches!(engine, Engine::Auto | Engine::Bitmask) {
            let problem = format!("split rows apply to the bitmask engine only, not to {engine}");
            return Err(Error::invalid(problem));
        }
        let latest = *color_split::versions(board).end();
        let plain = |plan| Self::with_plan(board, engine, 1, None, AnyPlan::Plain(plan));
        Ok(match engine {
            Engine::Array => plain(Plain::array(board)),
            Engine::Sets => plain(Plain::sets(board)),
            Engine::ColorSplit => Self::color_split(board, latest, ColorSplit::new(board, latest)),
            Engine::Auto | Engine::Bitmask => {
                let survey = Survey::of(board);
                let may_choose = engine == Engine::Auto && split_rows.is_none();
                let faster = if may_choose {
                    color_split_if_faster(board, latest, &survey)
                } else {
                    None
                };
                match faster {
                    Some(plan) => Self::color_split(board, latest, plan),
                    None => Self::bitmask(board, Bitmask::new(board, survey, split_rows)?),
                }
            }
        })
    }

    /// A new count under a plan version, if one is asked for. `auto` takes an engine that has it.
    pub fn under(
        version: Option<u64>,
        board: &Board,
        engine: Engine,
        split_rows: Option<usize>,
    ) -> Result<Self> {
        let usual = Self::new(board, engine, split_rows)?;
        let Some(version) = version.filter(|&version| version != usual.name.plan_version) else {
            return Ok(usual);
        };
        let mut offered = BTreeSet::from([usual.name.plan_version]);
        if matches!(engine, Engine::Auto | Engine::ColorSplit) && split_rows.is_none() {
            offered.extend(color_split::versions(board));
            if offered.contains(&version) {
                let plan = ColorSplit::new(board, version);
                return Ok(Self::color_split(board, version, plan));
            }
        }
        if matches!(engine, Engine::Auto | Engine::Bitmask) {
            offered.insert(1);
            if version == 1 {
                // Version 1 splits the top rows, as many as the latest version would split.
                let latest = Bitmask::new(board, Survey::of(board), split_rows)?;
                let depth = latest.split().lines.len();
                let plan = Bitmask::with_split(board, &Split::top_rows(board, depth))?;
                return Ok(Self::bitmask(board, plan));
            }
        }
        let offered: Vec<String> = offered.iter().map(u64::to_string).collect();
        Err(Error::invalid(format!(
            "the {engine} engine has no plan version {version} for this board: use {}",
            offered.join(" or ")
        )))
    }

    /// The job of a saved count. Its own name differs from `name` if that cannot be a job's.
    pub fn named(name: &JobName) -> Result<Self> {
        let JobName {
            board,
            plan_version,
            ..
        } = name;
        Ok(match &name.split {
            Some(split) => Self::bitmask(board, Bitmask::with_split(board, split)?),
            None => Self::color_split(board, *plan_version, ColorSplit::new(board, *plan_version)),
        })
    }

    fn bitmask(board: &Board, plan: Bitmask) -> Self {
        let split = Some(plan.split().clone());
        let version = plan.split().plan_version(board);
        Self::with_plan(
            board,
            Engine::Bitmask,
            version,
            split,
            AnyPlan::Tuned(Box::new(plan)),
        )
    }

    fn color_split(board: &Board, version: u64, plan: ColorSplit) -> Self {
        Self::with_plan(
            board,
            Engine::ColorSplit,
            version,
            None,
            AnyPlan::Tuned(Box::new(plan)),
        )
    }

    fn with_plan(
        board: &Board,
        engine: Engine,
        plan_version: u64,
        split: Option<Split>,
        plan: AnyPlan,
    ) -> Self {
        Self {
            name: JobName {
                board: board.clone(),
                engine,
                plan_version,
                split,
            },
            plan,
        }
    }

    /// The same count under the last plan version whose joins are small, if this one's are larger.
    pub fn with_smaller_joins(&self) -> Option<Self> {
        let board = &self.name.board;
        let version = color_split::LEAN_VERSION;
        let has_larger_joins =
            self.name.engine == Engine::ColorSplit && self.name.plan_version > version;
        has_larger_joins.then(|| Self::color_split(board, version, ColorSplit::new(board, version)))
    }

    pub fn plan(&self) -> &dyn Plan {
        match &self.plan {
            AnyPlan::Plain(plan) => plan,
            AnyPlan::Tuned(plan) => &**plan,
        }
    }

    /// The plan, if it is one that can do `what`: a plain one has too few units.
    pub fn tuned_plan(&self, what: &str) -> Result<&dyn SelfChecks> {
        match &self.plan {
            AnyPlan::Tuned(plan) => Ok(&**plan),
            AnyPlan::Plain(_) => Err(Error::invalid(format!(
                "the {} engine cannot {what}: use auto, bitmask or color-split",
                self.name.engine
            ))),
        }
    }

    /// The solutions, from the sum of all units, once it has passed the checks that cost nothing.
    pub fn solutions(&self, sum: u128) -> Result<u128> {
        let scale = self.plan().scale();
        if !sum.is_multiple_of(scale) {
            let size = self.name.board.size();
            return Err(Error::mismatch(format!(
                "wrong count for n = {size}: the weighted sum {sum} is no multiple of {scale}"
            )));
        }
        published::check_total(&self.name.board, sum / scale)?;
        Ok(sum / scale)
    }
}

/// The `color-split` plan, if it should be faster than the survey says that `bitmask` is.
fn color_split_if_faster(board: &Board, version: u64, bitmask: &Survey) -> Option<ColorSplit> {
    match bitmask.seconds {
        Some(seconds) => ColorSplit::if_within(board, seconds),
        None => (board.size() >= COLOR_SPLIT_WINS_FROM).then(|| ColorSplit::new(board, version)),
    }
}
