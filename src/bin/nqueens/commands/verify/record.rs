//! The record of an audit as a view, which `verify` prints in the format that was asked for.

use super::record_json::{self, core_hours, square_names};
use crate::show::one_line;
use crate::show::span::span;
use crate::show::view::{PageBlock, Table, View};
use n_queens::{AuditReport, Check, MachineTime};
use std::time::SystemTime;

/// A list of parts is cut short after this many ranges, since the JSON has it whole.
const MOST_RANGES: usize = 100;

pub fn view(report: &AuditReport) -> View {
    // A date before 1970 cannot be formatted, and only a wrong clock gives one.
    let now = SystemTime::now().max(SystemTime::UNIX_EPOCH);
    let date = humantime::format_rfc3339_seconds(now).to_string();
    let version = env!("CARGO_PKG_VERSION");
    let mut page = vec![
        PageBlock::Heading(1, report.headline()),
        fact_list([
            ("Missing", report.missing.clone().unwrap_or_default()),
            ("Queens", square_names(report.board.queens()).join(" ")),
            ("Blocked", square_names(report.board.blocked()).join(" ")),
            ("Date", date.clone()),
            ("Audit", format!("nqueens {version}, seed {}", report.seed)),
        ]),
    ];
    page.extend(report.routes().flat_map(count_section));
    View {
        page,
        json: record_json::line(report, &date),
        ..View::default()
    }
}

/// The section on one plan's count.
fn count_section(count: &AuditReport) -> Vec<PageBlock> {
    let title = format!(
        "By {} in plan version {}, in {} parts",
        count.engine, count.plan_version, count.parts
    );
    let checksums = std::iter::zip(&count.digests, &count.file_names)
        .map(|(sha256, name)| checksum_line(sha256, name));
    vec![
        PageBlock::Heading(2, title),
        count_facts(count),
        PageBlock::Heading(3, "Checks".into()),
        PageBlock::List(count.checks.iter().map(check_line).collect()),
        PageBlock::Heading(3, "What they cover".into()),
        PageBlock::List(count.coverage.clone()),
        PageBlock::Heading(3, "Machines".into()),
        PageBlock::Table(machine_table(&count.machines)),
        PageBlock::Heading(3, "SHA-256 of each checkpoint".into()),
        PageBlock::Verbatim(checksums.collect()),
    ]
}

fn count_facts(count: &AuditReport) -> PageBlock {
    let total = match count.solutions {
        Some(total) => total.to_string(),
        None => "none yet".into(),
    };
    let twice = &count.parts_counted_twice;
    let by_engine = &count.recounted_by_engine;
    let mut by_search = count.recounted_parts.clone();
    by_search.retain(|part| by_engine.binary_search(part).is_err());
    fact_list([
        ("Total", total),
        ("Core-hours", hours(core_hours(&count.machines))),
        ("Parts that two files agree on", ranges(twice)),
        ("Parts recounted by a plain search", ranges(&by_search)),
        ("Parts recounted by the engine", ranges(by_engine)),
    ])
}

/// A list of labels and their values. A fact whose value is empty is left out.
fn fact_list<const N: usize>(facts: [(&str, String); N]) -> PageBlock {
    let mut lines = Vec::new();
    for (label, value) in facts {
        if !value.is_empty() {
            lines.push(format!("{label}: {value}"));
        }
    }
    PageBlock::List(lines)
}

fn check_line(check: &Check) -> String {
    match &check.problem {
        None => format!("{}  ok", check.name),
        Some(problem) => format!("{}  FAILED: {problem}", check.name),
    }
}

/// A line as `sha256sum -c` reads it. If the name needs escapes, a backslash starts the line.
fn checksum_line(sha256: &str, name: &str) -> String {
    // This spells a line break as `sha256sum` does, and keeps other controls from a terminal too.
    let escaped_name = one_line(&name.replace('\\', r"\\"));
    let marker = if escaped_name == name { "" } else { r"\" };
    format!("{marker}{sha256}  {escaped_name}")
}

fn machine_table(machines: &[MachineTime]) -> Table {
    let or_unknown = |text: &Option<String>| text.as_deref().unwrap_or("unknown").to_owned();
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
    Table::new(&header, machines.iter().map(row))
}

fn hours(hours: f64) -> String {
    match hours {
        ..0.001 => "under 0.001".into(),
        ..1.0 => format!("{hours:.3}"),
        _ => format!("{hours:.1}"),
    }
}

/// Rising numbers as `1-3, 7`.
fn ranges(parts: &[usize]) -> String {
    let mut shown = Vec::new();
    let mut left_out = 0;
    for consecutive in parts.chunk_by(|one, next| one + 1 == *next) {
        if shown.len() == MOST_RANGES {
            left_out += consecutive.len();
            continue;
        }
        shown.push(match consecutive {
            [first, .., last] => format!("{first}-{last}"),
            _ => consecutive[0].to_string(),
        });
    }
    let shown = shown.join(", ");
    match left_out {
        0 => shown,
        more => format!("{shown} and {more} more, which the record in JSON lists"),
    }
}
