//! A report in each of its formats.

use super::report::{Case, Report};
use crate::common::output::csv;
use crate::common::output::json::{self, Object};
use crate::common::output::one_line;
use crate::common::output::span::span;
use crate::common::output::table::{Table, markdown_text};
use clap::ValueEnum;
use serde_json::json;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// A table
    Text,
    /// With every sample; `nqueens compare` reads it
    Json,
    /// A header, then one row for each case
    Csv,
    /// A table for an issue or a README
    Markdown,
    /// For github-action-benchmark, as its tool customSmallerIsBetter
    Github,
    /// Bencher Metric Format, for its json adapter
    Bencher,
}

pub fn render(report: &Report, format: Format) -> String {
    let machine = report.machine.to_string();
    let cases = report.cases.iter();
    match format {
        Format::Text => format!("{}\n\n{}", one_line(&machine), table(report).text()),
        Format::Markdown => format!("{}\n\n{}", markdown_text(&machine), table(report).markdown()),
        Format::Csv => csv(report),
        Format::Json => json::page(report),
        Format::Github => json::page(&cases.map(|case| github(case, &machine)).collect::<Vec<_>>()),
        Format::Bencher => json::page(&Object(cases.map(bencher).collect())),
    }
}

fn table(report: &Report) -> Table {
    let header =
        ["case", "runs", "median", "spread", "solutions/s", "steps/s", "speed-up", "efficiency"];
    let row = |Case { name, samples, summary, threads, threads_used, .. }: &Case| {
        let spread = 100.0 * summary.spread_seconds / summary.median_seconds;
        vec![
            if threads_used < threads {
                format!("{name} ({threads_used} used)")
            } else {
                name.clone()
            },
            samples.len().to_string(),
            span(summary.median_seconds),
            if samples.len() > 1 { format!("±{spread:.1}%") } else { String::new() },
            rate(summary.solutions_per_second),
            rate(summary.steps_per_second),
            summary.speedup.map_or(String::new(), |speedup| format!("{speedup:.2}×")),
            summary.efficiency.map_or(String::new(), |share| format!("{:.0}%", 100.0 * share)),
        ]
    };
    Table::new(&header, report.cases.iter().map(row))
}

fn rate(per_second: f64) -> String {
    match per_second {
        ..1e6 => format!("{:.1} k", per_second / 1e3),
        ..1e9 => format!("{:.1} M", per_second / 1e6),
        _ => format!("{:.2} G", per_second / 1e9),
    }
}

fn csv(report: &Report) -> String {
    const COLUMNS: &str = "name n engine kernel threads threads_used count steps median_seconds \
        spread_seconds min_seconds max_seconds solutions_per_second steps_per_second speedup \
        efficiency runs";
    csv::table(report.cases.iter().map(|case| {
        let mut all = json!(case);
        all["runs"] = case.samples.len().into();
        csv::fields(all, COLUMNS).chain(report.machine.csv_fields())
    }))
}

fn github(case: &Case, machine: &str) -> Object<&'static str> {
    Object(vec![
        ("name", json!(case.name)),
        ("unit", json!("ms")),
        ("value", json!(1e3 * case.summary.median_seconds)),
        ("range", json!(format!("± {:.3}", 1e3 * case.summary.spread_seconds))),
        ("extra", json!(format!("median of {} runs\n{machine}", case.samples.len()))),
    ])
}

fn bencher(Case { name, summary, .. }: &Case) -> (&str, impl serde::Serialize) {
    let latency = [
        ("value", summary.median_seconds),
        ("lower_value", summary.min_seconds),
        ("upper_value", summary.max_seconds),
    ];
    let nanoseconds = latency.map(|(key, seconds)| (key, (1e9 * seconds).round()));
    (name, Object(vec![("latency", Object(nanoseconds.into()))]))
}
