//! A report in each of its formats.

use super::{history, table};
use crate::common::output::table::markdown_text;
use crate::common::output::{csv, json, one_line};
use crate::common::reports::bench::Report;
use clap::ValueEnum;
use serde_json::{Value, json};

pub const CUT_SHORT: &str = "cut short: the report has only the runs that had ended";

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// A table
    Text,
    /// With every sample; `nqueens compare` and --from read it
    Json,
    /// A header, then one row for each case
    Csv,
    /// A table for an issue or a README
    Markdown,
    /// For github-action-benchmark, as its tool customSmallerIsBetter
    Github,
    /// The same with steps, which have no noise, in place of times
    GithubSteps,
    /// Bencher Metric Format version 0, for its json adapter
    Bencher,
    /// Bencher Metric Format version 1
    BencherV1,
}

pub fn render(report: &Report, format: Format) -> String {
    let machine = report.machine.to_string();
    match format {
        Format::Text => {
            let mark = if report.cut_short { format!("\n{CUT_SHORT}\n") } else { String::new() };
            format!("{}\n\n{}{mark}", one_line(&machine), table::of(report).text())
        }
        Format::Markdown => {
            let notes = notes(report).map(|note| format!("\n- {}\n", markdown_text(&note)));
            let (machine, table) = (markdown_text(&machine), table::of(report).markdown());
            format!("{machine}\n\n{table}{}", notes.collect::<String>())
        }
        Format::Csv => csv(report),
        Format::Json => json::page(report),
        Format::Github => history::github_times(report),
        Format::GithubSteps => history::github_steps(report),
        Format::Bencher => history::bencher_v0(report),
        Format::BencherV1 => history::bencher_v1(report),
    }
}

/// Why times are missing, for a page that will be read without standard error.
pub fn notes(report: &Report) -> impl Iterator<Item = String> {
    let faults = report.faults.iter().map(|faulty| faulty.fault.message.clone());
    faults.chain(report.cut_short.then(|| CUT_SHORT.into()))
}

fn csv(report: &Report) -> String {
    const BEFORE_MACHINE: &str = "name n engine kernel threads threads_used count steps \
        median_seconds spread_seconds min_seconds max_seconds solutions_per_second \
        steps_per_second speedup efficiency runs";
    const AFTER_MACHINE: &str = "program growth over_fastest fault message cut_short";
    let timed = report.cases.iter().map(|case| (json!(case), "runs", json!(case.samples.len())));
    let faulty =
        report.faults.iter().map(|faulty| (json!(faulty), "fault", json!(faulty.fault.kind)));
    csv::table(timed.chain(faulty).map(|(mut row, key, value): (Value, _, _)| {
        row[key] = value;
        row["message"] = row["message"].as_str().map(one_line).into();
        row["cut_short"] = report.cut_short.into();
        let first = csv::fields(row.clone(), BEFORE_MACHINE);
        first.chain(report.machine.csv_fields()).chain(csv::fields(row, AFTER_MACHINE))
    }))
}
