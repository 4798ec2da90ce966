//! What a comparison shows: a table of its cases, and a conclusion. `show` spells that in each format.

use super::change::{Change, Status, signed_percent};
use super::comparison::{CaseResult, Comparison};
use crate::show::format::Audience;
use crate::show::view::{Conclusion, PageBlock, Table, View};
use crate::show::{json, span::span};

/// The index of the table's column of steps.
const STEPS_COLUMN: usize = 5;

pub fn of(comparison: &Comparison, audience: Audience) -> View {
    let mut page = Vec::new();
    page.extend(table(&comparison.results).map(PageBlock::Table));
    // A terminal has the failures and the notes on standard error.
    if audience == Audience::Document {
        let mut items = comparison.failures();
        items.extend_from_slice(&comparison.notes);
        page.push(PageBlock::List(items));
    }
    View {
        verdict: Some(conclusion(comparison)),
        page,
        json: comparison.results.iter().map(json::line).collect(),
        ..View::default()
    }
}

fn conclusion(comparison: &Comparison) -> Conclusion {
    let limit = format!("with a limit of {}% slower.", comparison.limit.percent);
    match comparison.status() {
        Status::Pass => Conclusion {
            word: "Passed",
            rest: qualify_pass(&comparison.results, limit),
        },
        Status::InDoubt => Conclusion {
            word: "Undecided",
            rest: format!("{limit} Measure for longer, or on a quieter machine."),
        },
        Status::Fail => Conclusion {
            word: "Failed",
            rest: limit,
        },
    }
}

/// Adds to the sentence about the limit what a pass has not shown.
fn qualify_pass(results: &[CaseResult], mut text: String) -> String {
    let cases = results.len();
    let untimed = results.iter().filter(|case| case.time.is_none()).count();
    if untimed == cases {
        return "since the candidate is right. The base failed, so speed was not compared.".into();
    }
    if untimed > 0 {
        text += &format!(" In {untimed} of {cases} cases the base failed,");
        text += " so speed was not compared.";
    }
    let worst_ratio = results
        .iter()
        .flat_map(CaseResult::changes)
        .filter_map(Change::worst_ratio_past_limit)
        .reduce(f64::max);
    if let Some(ratio) = worst_ratio {
        let percent = 100.0 * (ratio - 1.0);
        text += &format!(" A slowdown of up to {percent:.1}% could not be ruled out.");
    }
    text
}

/// The table of the cases that have times, if any has.
fn table(results: &[CaseResult]) -> Option<Table> {
    let first_time = results.iter().find_map(|result| result.time.as_ref())?;
    let usual_confidence = confidence(first_time);
    let mut rows = Vec::new();
    for result in results {
        if let Some(change) = &result.time {
            let row = ChangeRow {
                name: &result.name,
                change,
                steps_ratio: result.steps_ratio,
                status: result.status,
            };
            rows.push(row.cells(&usual_confidence));
        }
        if let Some(change) = &result.process {
            let row = ChangeRow {
                name: "  whole process",
                change,
                steps_ratio: None,
                status: change.status(),
            };
            rows.push(row.cells(&usual_confidence));
        }
    }
    let interval = format!("{usual_confidence} interval");
    let header = [
        "case",
        "base",
        "candidate",
        "change",
        &interval,
        "steps",
        "verdict",
    ];
    let mut table = Table::new(&header, rows);
    // Solvers do not report steps.
    if results.iter().all(|result| result.steps_ratio.is_none()) {
        table.header.remove(STEPS_COLUMN);
        for row in &mut table.rows {
            row.remove(STEPS_COLUMN);
        }
    }
    Some(table)
}

/// One row of the table.
struct ChangeRow<'a> {
    name: &'a str,
    change: &'a Change,
    steps_ratio: Option<f64>,
    status: Status,
}

impl ChangeRow<'_> {
    /// The interval states its confidence only where that is not the one in the header.
    fn cells(&self, usual_confidence: &str) -> Vec<String> {
        let change = self.change;
        let low = signed_percent(change.ratio.low);
        let high = signed_percent(change.ratio.high);
        let mut interval = format!("{low} to {high}");
        if confidence(change) != usual_confidence {
            interval += &format!(" ({})", confidence(change));
        }
        let steps = match self.steps_ratio {
            None => String::new(),
            Some(1.0) => "same".into(),
            Some(ratio) => signed_percent(ratio),
        };
        let verdict = match self.status {
            Status::Fail => format!("FAILS, {}", change.trend),
            Status::Pass | Status::InDoubt => change.trend.to_string(),
        };
        vec![
            self.name.into(),
            span(change.base_seconds),
            span(change.candidate_seconds),
            signed_percent(change.ratio.median),
            interval,
            steps,
            verdict,
        ]
    }
}

/// The interval's confidence in whole percent. It is rounded down, so that it claims no more than is so.
fn confidence(change: &Change) -> String {
    // The tiny term keeps an exact 90% from becoming 89% by a rounding error.
    format!("{}%", (100.0 * change.ratio.confidence + 1e-9).floor())
}
