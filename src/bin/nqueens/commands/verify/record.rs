//! What the record of a count shows.

use crate::show::json::{self, Object};
use crate::show::span::span;
use crate::show::view::{Block, Format, Table, View};
use n_queens::{AuditReport, Check, MachineTime, Square};
use serde_json::json;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A text opens with the checks, which scripts read. A page opens with the count.
pub fn view(report: &AuditReport, format: Format) -> View {
    let facts = facts(report).into_iter().map(|(name, fact)| format!("{name}: {fact}"));
    let (facts, coverage) = (Block::List(facts.collect()), Block::List(report.coverage.clone()));
    let checks = report.checks.iter().map(|check| vec![check.name.clone(), result(check)]);
    let machines = Block::Table(machines(report));
    let page = match format {
        Format::Markdown => vec![
            Block::Heading(1, format!("Record of a count of n = {}", report.board.size())),
            facts,
            Block::Heading(2, "Checks".into()),
            Block::Table(Table::new(&["Check", "Result"], checks)),
            Block::Heading(2, "What they cover".into()),
            coverage,
            Block::Heading(2, "Machines".into()),
            machines,
        ],
        _ => {
            let checks = Block::List(checks.map(|cells| cells.join("  ")).collect());
            vec![checks, coverage, facts, machines]
        }
    };
    View { page, json: json(report), ..View::default() }
}

fn json(report: &AuditReport) -> String {
    let check = |check: &Check| json!({"name": check.name, "passed": check.passed(), "problem": check.problem});
    let mut fields = vec![
        ("n", json!(report.board.size())),
        ("queens", json!(names(report.board.queens()))),
        ("blocked", json!(names(report.board.blocked()))),
        ("engine", json!(report.engine.to_string())),
        ("plan_version", json!(report.plan_version)),
        ("parts", json!(report.parts)),
        ("complete", json!(report.missing.is_none())),
    ];
    fields.extend(report.solutions.map(|count| ("count", json!(count.to_string()))));
    fields.extend([
        ("passed", json!(report.verdict().is_ok())),
        ("checks", report.checks.iter().map(check).collect()),
        ("coverage", json!(report.coverage)),
        ("machines", json!(report.machines)),
        ("core_hours", json!(core_hours(&report.machines))),
        ("parts_counted_twice", json!(report.parts_counted_twice.len())),
        ("counted_twice", json!(report.parts_counted_twice)),
        ("seed", json!(report.seed)),
        ("recounted_parts", json!(report.recounted_parts)),
        ("recounted_by_engine", json!(report.recounted_by_engine)),
        ("version", json!(VERSION)),
    ]);
    json::line(&Object(fields))
}

/// What the tables and the coverage leave out.
fn facts(report: &AuditReport) -> Vec<(&'static str, String)> {
    let AuditReport { board, engine, plan_version, parts, .. } = report;
    let size = board.size();
    let job = format!("n = {size} by {engine} in plan version {plan_version}, in {parts} parts");
    let total = report.solutions.map(|count| count.to_string());
    let verdict = match report.verdict() {
        _ if report.checks.is_empty() => "nothing could be checked",
        Ok(()) => "every check passed",
        Err(_) => "FAILED",
    };
    let mut by_plain_route = report.recounted_parts.clone();
    by_plain_route.retain(|part| report.recounted_by_engine.binary_search(part).is_err());
    let mut facts = vec![
        ("Job", job),
        ("Queens", names(board.queens()).join(" ")),
        ("Blocked", names(board.blocked()).join(" ")),
        ("Total", total.unwrap_or("none yet".into())),
        ("Result", verdict.into()),
        ("Core-hours", hours(core_hours(&report.machines))),
        ("Parts counted twice that agreed", ranges(&report.parts_counted_twice)),
        ("Audit", format!("nqueens {VERSION}, seed {}", report.seed)),
        ("Parts recounted by the plain route", ranges(&by_plain_route)),
        ("Parts recounted by the engine", ranges(&report.recounted_by_engine)),
    ];
    facts.retain(|(_, fact)| !fact.is_empty());
    facts
}

fn result(check: &Check) -> String {
    check.problem.as_ref().map_or("ok".into(), |problem| format!("FAILED: {problem}"))
}

fn machines(report: &AuditReport) -> Table {
    let or_unknown = |text: &Option<String>| text.clone().unwrap_or("unknown".into());
    let row = |machine: &MachineTime| {
        vec![
            or_unknown(&machine.cpu),
            machine.kernel.clone(),
            machine.threads.to_string(),
            or_unknown(&machine.version),
            span(machine.seconds),
            hours(machine.core_seconds / 3600.0),
        ]
    };
    let header = ["CPU", "Kernel", "Threads", "Version", "Time", "Core-hours"];
    Table::new(&header, report.machines.iter().map(row))
}

fn core_hours(machines: &[MachineTime]) -> f64 {
    machines.iter().map(|machine| machine.core_seconds / 3600.0).sum()
}

fn hours(hours: f64) -> String {
    match hours {
        ..0.001 => "under 0.001".into(),
        ..1.0 => format!("{hours:.3}"),
        _ => format!("{hours:.1}"),
    }
}

fn names(squares: impl Iterator<Item = Square>) -> Vec<String> {
    squares.map(|square| square.to_string()).collect()
}

/// Rising numbers as `1-3, 7`. A long list is cut short, since JSON has it whole.
fn ranges(parts: &[usize]) -> String {
    const MOST: usize = 100;
    let mut runs = parts.chunk_by(|a, b| a + 1 == *b);
    let shown = runs.by_ref().take(MOST).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let shown = shown.collect::<Vec<_>>().join(", ");
    match runs.map(<[usize]>::len).sum() {
        0 => shown,
        more => format!("{shown} and {more} more, which the record in JSON lists"),
    }
}
