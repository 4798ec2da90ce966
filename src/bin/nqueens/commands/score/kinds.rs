//! What the two kinds of score have in common. `docs/score.md` has the formats of their files.

use super::conditions::Conditions;
use super::{points, whole};
use crate::measure::reports::machine::Machine;
use crate::measure::reports::stored::Stored;
use crate::show::csv;
use crate::show::plot::{Bar, Panel};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub trait Score: Serialize + Sized {
    /// The header of a league's table.
    const HEADER: &[&str];
    /// The keys that a row of CSV starts with, parted by spaces.
    const COLUMNS: &str;
    const BARS_TITLE: &str;

    fn label(&self) -> &str;
    fn machine(&self) -> &Machine;
    fn conditions(&self) -> &Conditions;
    /// The cells under `HEADER`.
    fn row(&self) -> Vec<String>;
    fn bars(&self) -> Vec<Bar>;
    /// Its class, in which it has rivals, and what it is ranked by there. Less is better.
    fn standing(&self) -> (usize, f64);
    /// Why these rivals may not compare.
    fn mismatch(rivals: &[Self]) -> Option<String>;
    /// What its numbers mean, if that needs saying and this release knows.
    fn unit(&self) -> Option<String>;

    fn csv_row(&self) -> csv::Row {
        let (own, warnings) = (json!(self), self.conditions().warnings.join("; "));
        let conditions = csv::fields(&own, "cut_short other_load swing");
        let (first, machine) = (csv::fields(&own, Self::COLUMNS), self.machine().csv_fields());
        [first, machine, conditions, vec![("warnings", warnings.into())]].concat()
    }

    /// What follows its own table or plot.
    fn notes(&self, opening: impl IntoIterator<Item = String>) -> Vec<String> {
        let warnings = self.conditions().warnings.iter().map(|it| format!("warning: {it}"));
        opening.into_iter().chain(self.machine().lines()).chain(warnings).collect()
    }
}

pub fn bars<S: Score>(scores: &[S]) -> Vec<Panel> {
    let rows = scores.iter().map(|score| (score.label().into(), score.bars()));
    vec![Panel::Bars { title: S::BARS_TITLE, rows: rows.collect() }]
}

/// A score of either kind, from a file.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub enum Saved {
    Points(Box<points::Report>),
    Whole(Box<whole::Report>),
}

impl TryFrom<Value> for Saved {
    type Error = serde_json::Error;

    fn try_from(json: Value) -> Result<Self, Self::Error> {
        if json["format_version"] == 1 {
            return Ok(Self::Points(points::Report::deserialize(json)?.completed().into()));
        }
        let mut report = whole::Report::deserialize(json)?;
        report.conditions.add_warnings();
        Ok(Self::Whole(report.into()))
    }
}

impl Stored for Saved {
    const COMMAND: &str = "score";
    const VERSION: u64 = 2;

    fn damage(&self) -> Option<String> {
        match self {
            Self::Points(report) => report.damage(),
            Self::Whole(report) => report.damage(),
        }
    }
}
