//! What the record of a count shows.

use crate::show::json::{self, Object};
use crate::show::span::span;
use crate::show::view::{Block, Table, View};
use n_queens::{AuditReport, Check, MachineTime, Square};
use serde_json::{Value, json};
use std::time::SystemTime;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn view(report: &AuditReport) -> View {
    let now = SystemTime::now().max(SystemTime::UNIX_EPOCH);
    let date = humantime::format_rfc3339_seconds(now).to_string();
    let mut page = vec![
        Block::Heading(1, report.headline()),
        facts([
            ("Missing", report.missing.clone().unwrap_or_default()),
            ("Queens", names(report.board.queens()).join(" ")),
            ("Blocked", names(report.board.blocked()).join(" ")),
            ("Date", date.clone()),
            ("Audit", format!("nqueens {VERSION}, seed {}", report.seed)),
        ]),
    ];
    page.extend(report.routes().flat_map(route_page));
    View {
        page,
        json: json(report, &date),
        ..View::default()
    }
}

fn route_page(route: &AuditReport) -> Vec<Block> {
    let AuditReport {
        engine,
        plan_version,
        parts,
        ..
    } = route;
    let check = |check: &Check| format!("{}  {}", check.name, result(check));
    let mut by_plain_route = route.recounted_parts.clone();
    by_plain_route.retain(|part| route.recounted_by_engine.binary_search(part).is_err());
    vec![
        Block::Heading(
            2,
            format!("By {engine} in plan version {plan_version}, in {parts} parts"),
        ),
        facts([
            (
                "Total",
                route
                    .solutions
                    .map_or("none yet".into(), |count| count.to_string()),
            ),
            ("Core-hours", hours(core_hours(&route.machines))),
            (
                "Parts counted twice that agreed",
                ranges(&route.parts_counted_twice),
            ),
            (
                "Parts recounted by the plain route",
                ranges(&by_plain_route),
            ),
            (
                "Parts recounted by the engine",
                ranges(&route.recounted_by_engine),
            ),
        ]),
        Block::Heading(3, "Checks".into()),
        Block::List(route.checks.iter().map(check).collect()),
        Block::Heading(3, "What they cover".into()),
        Block::List(route.coverage.clone()),
        Block::Heading(3, "Machines".into()),
        Block::Table(machines(route)),
        Block::Heading(3, "SHA-256 of each checkpoint".into()),
        Block::List(route.digests.clone()),
    ]
}

/// Those that are not empty.
fn facts<const N: usize>(facts: [(&str, String); N]) -> Block {
    let known = facts.into_iter().filter(|(_, fact)| !fact.is_empty());
    Block::List(
        known
            .map(|(name, fact)| format!("{name}: {fact}"))
            .collect(),
    )
}

fn json(report: &AuditReport, date: &str) -> String {
    let routes: Vec<&AuditReport> = report.routes().collect();
    let mut fields = vec![
        ("verdict", json!(report.headline())),
        ("passed", json!(report.verdict().is_ok())),
        ("confirmed_share", json!(report.confirmed_share)),
        ("n", json!(report.board.size())),
        ("queens", json!(names(report.board.queens()))),
        ("blocked", json!(names(report.board.blocked()))),
        ("date", json!(date)),
        ("seed", json!(report.seed)),
        ("version", json!(VERSION)),
    ];
    fields.extend(route_fields(&routes));
    let each = routes
        .iter()
        .map(|route| json!(Object(route_fields(&[route]))));
    fields.push(("routes", each.collect()));
    json::line(&Object(fields))
}

/// The job and the parts of the first route, and the lists of them all.
fn route_fields(routes: &[&AuditReport]) -> Vec<(&'static str, Value)> {
    let first = routes[0];
    let check = |check: &Check| json!({"name": check.name, "passed": check.passed(), "problem": check.problem});
    let digests = routes.iter().flat_map(|route| &route.digests);
    let machines: Vec<_> = routes
        .iter()
        .flat_map(|route| route.machines.clone())
        .collect();
    let mut fields = vec![
        ("engine", json!(first.engine.to_string())),
        ("plan_version", json!(first.plan_version)),
        ("parts", json!(first.parts)),
        ("complete", json!(first.missing.is_none())),
    ];
    fields.extend(
        first
            .solutions
            .map(|count| ("count", json!(count.to_string()))),
    );
    fields.extend([
        (
            "checks",
            routes
                .iter()
                .flat_map(|route| &route.checks)
                .map(check)
                .collect(),
        ),
        (
            "coverage",
            routes
                .iter()
                .flat_map(|route| route.coverage.clone())
                .collect(),
        ),
        ("machines", json!(machines)),
        ("core_hours", json!(core_hours(&machines))),
        (
            "files",
            digests.map(|sha256| json!({"sha256": sha256})).collect(),
        ),
        (
            "parts_counted_twice",
            json!(first.parts_counted_twice.len()),
        ),
        ("counted_twice", json!(first.parts_counted_twice)),
        ("recounted_parts", json!(first.recounted_parts)),
        ("recounted_by_engine", json!(first.recounted_by_engine)),
    ]);
    fields
}

fn result(check: &Check) -> String {
    check
        .problem
        .as_ref()
        .map_or("ok".into(), |problem| format!("FAILED: {problem}"))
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
    machines
        .iter()
        .map(|machine| machine.core_seconds / 3600.0)
        .sum()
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
