//! The record of an audit as JSON. `record` puts it in the view, beside the page for people.

use crate::show::json;
use n_queens::{AuditReport, MachineTime, Square};
use serde::Serialize;

/// The whole record. The fields of this and the other structs are its keys, in their order.
#[derive(Serialize)]
struct RecordJson<'a> {
    verdict: String,
    passed: bool,
    n: usize,
    queens: Vec<String>,
    blocked: Vec<String>,
    date: &'a str,
    seed: u64,
    version: &'static str,
    /// The first count's own keys, with the lists of all counts together.
    #[serde(flatten)]
    summary: CountJson<'a>,
    routes: Vec<CountJson<'a>>,
}

/// One plan's count.
#[derive(Serialize)]
struct CountJson<'a> {
    confirmed_share: f64,
    recounted_share: f64,
    agreed_share: f64,
    engine: String,
    plan_version: u64,
    parts: usize,
    complete: bool,
    /// The total is a string, since it can be too large for a reader of JSON to keep whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<String>,
    checks: Vec<CheckJson<'a>>,
    coverage: Vec<String>,
    machines: Vec<MachineTime>,
    core_hours: f64,
    files: Vec<FileJson<'a>>,
    parts_counted_twice: usize,
    counted_twice: &'a [usize],
    recounted_parts: &'a [usize],
    recounted_by_engine: &'a [usize],
}

#[derive(Serialize)]
struct CheckJson<'a> {
    name: &'a str,
    passed: bool,
    problem: Option<&'a str>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    name: &'a str,
    sha256: &'a str,
}

/// The record of `report`, on one line.
pub fn line(report: &AuditReport, date: &str) -> String {
    let mut summary = CountJson::of(report);
    for other in &report.other_routes {
        summary.add_lists_of(CountJson::of(other));
    }
    json::line(&RecordJson {
        verdict: report.headline(),
        passed: report.verdict().is_ok(),
        n: report.board.size(),
        queens: square_names(report.board.queens()),
        blocked: square_names(report.board.blocked()),
        date,
        seed: report.seed,
        version: env!("CARGO_PKG_VERSION"),
        summary,
        routes: report.routes().map(CountJson::of).collect(),
    })
}

impl<'a> CountJson<'a> {
    fn of(count: &'a AuditReport) -> Self {
        let checks = count.checks.iter().map(|check| CheckJson {
            name: &check.name,
            passed: check.passed(),
            problem: check.problem.as_deref(),
        });
        let files = std::iter::zip(&count.file_names, &count.digests)
            .map(|(name, sha256)| FileJson { name, sha256 });
        Self {
            confirmed_share: count.confirmed_share,
            recounted_share: count.recounted_share,
            agreed_share: count.agreed_share,
            engine: count.engine.to_string(),
            plan_version: count.plan_version,
            parts: count.parts,
            complete: count.missing.is_none(),
            count: count.solutions.map(|total| total.to_string()),
            checks: checks.collect(),
            coverage: count.coverage.clone(),
            machines: count.machines.clone(),
            core_hours: core_hours(&count.machines),
            files: files.collect(),
            parts_counted_twice: count.parts_counted_twice.len(),
            counted_twice: &count.parts_counted_twice,
            recounted_parts: &count.recounted_parts,
            recounted_by_engine: &count.recounted_by_engine,
        }
    }

    fn add_lists_of(&mut self, other: Self) {
        self.checks.extend(other.checks);
        self.coverage.extend(other.coverage);
        self.machines.extend(other.machines);
        self.core_hours += other.core_hours;
        self.files.extend(other.files);
    }
}

pub fn core_hours(machines: &[MachineTime]) -> f64 {
    let core_seconds: f64 = machines.iter().map(|machine| machine.core_seconds).sum();
    core_seconds / 3600.0
}

pub fn square_names(squares: impl Iterator<Item = Square>) -> Vec<String> {
    squares.map(|square| square.to_string()).collect()
}
