//! Choosing an engine and a plan for a board.

use super::bitmask::{self, Bitmask};
use super::color_split::{self, ColorSplit};
use super::plain::Plain;
use super::{Engine, Plan, TunedPlan};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::published;
use std::fmt;

/// The smallest empty board that `color-split` counts faster than `bitmask`.
const COLOR_SPLIT_WINS_FROM: usize = 14;

/// The version of the plan that new counts use. Saved counts may have any from 1 to this.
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
    /// Never [`Engine::Auto`].
    pub engine: Engine,
    pub plan_version: u64,
    /// The rows that `bitmask` splits.
    pub split_rows: Option<usize>,
}

impl fmt::Display for JobName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "n = {}", self.board.size())?;
        if !self.board.is_empty() {
            write!(formatter, " (position {:08x})", self.board.fingerprint())?;
        }
        write!(formatter, " by {}", self.engine)?;
        if let Some(rows) = self.split_rows {
            write!(formatter, " split at depth {rows}")?;
        }
        write!(formatter, " in plan version {}", self.plan_version)
    }
}

enum AnyPlan {
    Plain(Plain),
    Tuned(Box<dyn TunedPlan>),
}

/// A board, and the plan that counts it.
pub(crate) struct Job {
    pub name: JobName,
    plan: AnyPlan,
}

impl Job {
    /// A new count. What `engine` and `split_rows` leave open is chosen for speed.
    pub fn new(board: &Board, engine: Engine, split_rows: Option<usize>) -> Result<Self> {
        let engine = match engine {
            Engine::Auto if split_rows.is_some() || !board.is_empty() => Engine::Bitmask,
            Engine::Auto if board.size() < COLOR_SPLIT_WINS_FROM => Engine::Bitmask,
            Engine::Auto => Engine::ColorSplit,
            chosen => chosen,
        };
        let plan_version = latest_version(engine);
        Self::named(JobName { board: board.clone(), engine, plan_version, split_rows })
    }

    /// The job of this name. Its own name has the rows that `bitmask` really split.
    pub fn named(mut name: JobName) -> Result<Self> {
        let (board, engine) = (&name.board, name.engine);
        if engine == Engine::ColorSplit && !board.is_empty() {
            return Err(Error::invalid(
                "the color-split engine counts empty boards only: use auto or bitmask for a position",
            ));
        }
        if name.split_rows.is_some() && engine != Engine::Bitmask {
            let problem = format!("split rows apply to the bitmask engine only, not to {engine}");
            return Err(Error::invalid(problem));
        }
        let plan = match engine {
            Engine::Array => AnyPlan::Plain(Plain::array(board)),
            Engine::Sets => AnyPlan::Plain(Plain::sets(board)),
            Engine::ColorSplit => {
                AnyPlan::Tuned(Box::new(ColorSplit::new(board.size(), name.plan_version)))
            }
            Engine::Auto | Engine::Bitmask => {
                let plan = Bitmask::new(board, name.split_rows)?;
                name.split_rows = Some(plan.split_rows());
                AnyPlan::Tuned(Box::new(plan))
            }
        };
        Ok(Self { name, plan })
    }

    pub fn plan(&self) -> &dyn Plan {
        match &self.plan {
            AnyPlan::Plain(plan) => plan,
            AnyPlan::Tuned(plan) => &**plan,
        }
    }

    /// The plan, if it is one that can do `what`: a plain one has too few units.
    pub fn tuned_plan(&self, what: &str) -> Result<&dyn TunedPlan> {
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
