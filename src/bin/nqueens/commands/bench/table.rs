//! A report as a table, for people.

use crate::common::output::span::span;
use crate::common::output::table::Table;
use crate::common::reports::bench::{Case, Report};

pub fn of(report: &Report) -> Table {
    if report.has_programs() { programs(report) } else { settings(report) }
}

fn settings(report: &Report) -> Table {
    let header =
        ["case", "runs", "median", "spread", "solutions/s", "steps/s", "speed-up", "efficiency"];
    let row = |case: &Case| {
        let Case { name, ours, summary, .. } = case;
        let name = match ours {
            Some(ours) if ours.threads_used < ours.threads => {
                format!("{name} ({} used)", ours.threads_used)
            }
            _ => name.clone(),
        };
        let rates = [
            rate(summary.solutions_per_second),
            summary.steps_per_second.map_or(String::new(), rate),
            summary.speedup.map_or(String::new(), |speedup| format!("{speedup:.2}×")),
            summary.efficiency.map_or(String::new(), |share| format!("{:.0}%", 100.0 * share)),
        ];
        [name].into_iter().chain(times(case)).chain(rates).collect()
    };
    Table::new(&header, report.cases.iter().map(row))
}

/// Each program's sizes stand together, so that its growth reads down the column.
fn programs(report: &Report) -> Table {
    let timed = report.cases.iter().map(|case| {
        let [runs, median, spread] = times(case);
        let [growth, lag] = [case.summary.growth, case.summary.over_fastest].map(factor);
        (case.program.as_ref().unwrap_or(&case.name), case.n, [runs, median, spread, growth, lag])
    });
    let faulty = report.faults.iter().map(|faulty| {
        let cells = ["", faulty.fault.kind.name(), "", "", ""].map(String::from);
        (faulty.program.as_ref().unwrap_or(&faulty.name), faulty.n, cells)
    });
    let mut rows: Vec<_> = timed.chain(faulty).collect();
    let order: Vec<&String> = rows.iter().map(|&(program, ..)| program).collect();
    rows.sort_by_cached_key(|&(program, n, _)| (order.iter().position(|&it| it == program), n));
    let rows = rows.into_iter().map(|(program, n, cells)| {
        [program.clone(), n.to_string()].into_iter().chain(cells).collect()
    });
    Table::new(&["program", "n", "runs", "median", "spread", "growth", "× fastest"], rows)
}

/// The runs, their median and their spread.
fn times(Case { samples, summary, .. }: &Case) -> [String; 3] {
    let spread = 100.0 * summary.spread_seconds / summary.median_seconds;
    let spread = if samples.len() > 1 { format!("±{spread:.1}%") } else { String::new() };
    [samples.len().to_string(), span(summary.median_seconds), spread]
}

fn factor(factor: Option<f64>) -> String {
    match factor {
        None => String::new(),
        Some(factor @ ..100.0) => format!("{factor:.1}×"),
        Some(factor) => format!("{factor:.0}×"),
    }
}

fn rate(per_second: f64) -> String {
    match per_second {
        ..1e6 => format!("{:.1} k", per_second / 1e3),
        ..1e9 => format!("{:.1} M", per_second / 1e6),
        _ => format!("{:.2} G", per_second / 1e9),
    }
}
