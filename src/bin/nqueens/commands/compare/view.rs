//! What a comparison shows.

use super::verdict::{Row, Time, Verdict, change};
use crate::measure::reports::stats::CONFIDENCE;
use crate::show::json::{self, Object};
use crate::show::span::span;
use crate::show::view::{Block, Table, View};
use serde_json::json;

pub struct Comparison {
    pub rows: Vec<Row>,
    /// The cases that only the base has.
    pub lost: Vec<String>,
    /// The greatest ratio that passes, and the same in percent as it was given.
    pub limit: f64,
    pub max_slowdown: f64,
    pub passed: bool,
}

/// Rounded down, so that it claims no more than is so.
fn percent(confidence: f64) -> String {
    format!("{}%", (100.0 * confidence + 1e-9).floor())
}

impl Comparison {
    pub fn view(&self) -> View {
        View {
            verdict: Some((if self.passed { "Passed" } else { "Failed" }, self.terms())),
            page: vec![Block::Table(self.table())],
            json: self.rows.iter().map(|row| json::line(&self.json(row))).collect(),
            ..View::default()
        }
    }

    fn terms(&self) -> String {
        let mut terms = format!("with a limit of {}% slower.", self.max_slowdown);
        let is_noisy = |row: &&Row| row.time.verdict(self.limit) == Verdict::TooNoisy;
        let (noisy, all) = (self.rows.iter().filter(is_noisy).count(), self.rows.len());
        if noisy > 0 {
            terms += &format!(" The times of {noisy} of {all} cases were too noisy to tell.");
        }
        if !self.lost.is_empty() {
            terms += &format!(" The candidate lacks {}.", self.lost.join(", "));
        }
        terms
    }

    /// The confidence of all the intervals, if they have the same.
    fn confidence(&self) -> Option<String> {
        let mut all = self.rows.iter().map(|row| percent(row.time.ratio.confidence));
        let first = all.next().unwrap_or_else(|| percent(CONFIDENCE));
        all.all(|other| other == first).then_some(first)
    }

    fn table(&self) -> Table {
        let shared = self.confidence();
        let cells = |name: String, time: &Time, steps: String, verdict: &str, fails: bool| {
            let mut interval = format!("{} to {}", change(time.ratio.low), change(time.ratio.high));
            if shared.is_none() {
                interval += &format!(" ({})", percent(time.ratio.confidence));
            }
            let [base, candidate] = time.seconds().map(span);
            let verdict = if fails { format!("FAILS, {verdict}") } else { verdict.into() };
            vec![name, base, candidate, change(time.ratio.median), interval, steps, verdict]
        };
        let mut rows = Vec::new();
        for row in &self.rows {
            let steps = match row.steps {
                Some([base, candidate]) if base == candidate => "same".into(),
                _ => row.steps_ratio().map_or(String::new(), change),
            };
            let verdict =
                row.wrong_count().map_or(row.time.verdict(self.limit).name(), |_| "wrong count");
            let fails = row.count_failure(self.limit).is_some();
            rows.push(cells(row.name.clone(), &row.time, steps, verdict, fails));
            if let Some(process) = &row.process {
                let (verdict, failure) =
                    (process.verdict(self.limit), row.process_failure(self.limit));
                let name = "  whole process".into();
                rows.push(cells(name, process, String::new(), verdict.name(), failure.is_some()));
            }
        }
        let interval = shared.map_or("interval".into(), |shared| format!("{shared} interval"));
        let header = ["case", "base", "candidate", "change", &interval, "steps", "verdict"];
        Table::new(&header, rows)
    }

    fn json(&self, row: &Row) -> Object<&'static str> {
        let mut keys = vec![("name", json!(row.name))];
        keys.extend(times(&row.time));
        let process = row.process.map(|process| {
            let mut keys = times(&process).to_vec();
            keys.push(("verdict", json!(process.verdict(self.limit).name())));
            Object(keys)
        });
        keys.extend([
            ("steps_ratio", json!(row.steps_ratio())),
            ("verdict", json!(row.time.verdict(self.limit).name())),
            ("failure", json!(row.failure(self.limit))),
            ("confidence", json!(row.time.ratio.confidence)),
            ("process", json!(process)),
        ]);
        Object(keys)
    }
}

fn times(time: &Time) -> [(&'static str, serde_json::Value); 5] {
    let [base, candidate] = time.seconds();
    [
        ("base_seconds", json!(base)),
        ("candidate_seconds", json!(candidate)),
        ("ratio", json!(time.ratio.median)),
        ("ratio_low", json!(time.ratio.low)),
        ("ratio_high", json!(time.ratio.high)),
    ]
}
