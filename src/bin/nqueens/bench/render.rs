//! A report in each of its formats.

use super::report::{Case, Report};
use crate::output::{csv_table, one_line};
use crate::progress::span;
use crate::table::{Table, markdown_text};
use clap::ValueEnum;
use serde_json::{Map, Value, json};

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
        Format::Json => format!("{:#}\n", json!(report)),
        Format::Github => {
            format!("{:#}\n", cases.map(|case| github(case, &machine)).collect::<Value>())
        }
        Format::Bencher => format!("{:#}\n", cases.map(bencher).collect::<Value>()),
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
    csv_table(report.cases.iter().map(|case| {
        let mut fields: Map<String, Value> = json!(case).as_object().cloned().unwrap_or_default();
        fields.shift_remove("samples");
        fields.insert("runs".into(), case.samples.len().into());
        fields.into_iter().chain(report.machine.csv_fields())
    }))
}

fn github(case: &Case, machine: &str) -> Value {
    json!({
        "name": case.name,
        "unit": "ms",
        "value": 1e3 * case.summary.median_seconds,
        "range": format!("± {:.3}", 1e3 * case.summary.spread_seconds),
        "extra": format!("median of {} runs\n{machine}", case.samples.len()),
    })
}

fn bencher(Case { name, summary, .. }: &Case) -> (&str, Value) {
    let [value, lower_value, upper_value] =
        [summary.median_seconds, summary.min_seconds, summary.max_seconds]
            .map(|s| (1e9 * s).round());
    (
        name,
        json!({ "latency": { "value": value, "lower_value": lower_value, "upper_value": upper_value } }),
    )
}
