//! A score, or a league of them, in each format.

use super::report::{self, Report};
use super::workload;
use crate::common::output::one_line;
use crate::common::output::table::{Table, markdown_text};
use crate::common::output::{csv, json};
use clap::ValueEnum;
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// A table
    Text,
    /// To keep; `nqueens score REPORT...` reads it
    Json,
    /// A header, then one row for each score
    Csv,
    /// A table for a review or a README
    Markdown,
}

pub fn threads_name(threads: usize) -> String {
    if threads == 1 { "1 thread".into() } else { format!("{threads} threads") }
}

fn spread(spread: f64, score: f64) -> String {
    format!("±{:.1}%", 100.0 * spread / score)
}

pub fn score(report: &Report, format: Format) -> String {
    let row = |threads, score: f64, its_spread, samples: &report::Samples| {
        let slowest = samples.points.iter().copied().fold(score, f64::min);
        vec![
            threads_name(threads),
            format!("{score:.1}"),
            spread(its_spread, score),
            format!("{slowest:.1}"),
        ]
    };
    let rows = [
        row(1, report.single_thread, report.single_thread_spread, &report.single_thread_samples),
        row(
            report.threads,
            report.all_threads,
            report.all_threads_spread,
            &report.all_threads_samples,
        ),
        vec!["ratio".into(), format!("{:.2}×", report.ratio()), String::new(), String::new()],
    ];
    let table = Table::new(&[&report.label, "points", "spread", "slowest"], rows.into_iter());
    let seconds = report.single_thread_samples.seconds() + report.all_threads_samples.seconds();
    let checked = format!("Every count in {seconds:.0} s was right, on kernel {}.", report.kernel);
    let [machine, build] = report.machine.lines();
    match format {
        Format::Json => json::page(report),
        Format::Csv => csv::table([fields(report)]),
        _ => page(&table, &[workload::UNIT.into(), checked, machine, build], format),
    }
}

#[derive(Serialize)]
struct Ranked<'a> {
    #[serde(flatten)]
    report: &'a Report,
    rank: usize,
}

pub fn league(league: &[Report], format: Format) -> String {
    let header = [
        "machine",
        "rank",
        "all threads",
        "spread",
        "1 thread",
        "spread",
        "ratio",
        "threads",
        "kernel",
        "workload",
    ];
    let ranked = || (1_usize..).zip(league);
    let row = |(rank, report): (usize, &Report)| {
        vec![
            report.label.clone(),
            rank.to_string(),
            format!("{:.1}", report.all_threads),
            spread(report.all_threads_spread, report.all_threads),
            format!("{:.1}", report.single_thread),
            spread(report.single_thread_spread, report.single_thread),
            format!("{:.2}×", report.ratio()),
            report.threads.to_string(),
            report.kernel.clone(),
            report.workload_version.to_string(),
        ]
    };
    match format {
        Format::Json => {
            json::page(&ranked().map(|(rank, report)| Ranked { report, rank }).collect::<Vec<_>>())
        }
        Format::Csv => csv::table(ranked().map(|(rank, report)| {
            [("rank".into(), rank.into())].into_iter().chain(fields(report))
        })),
        _ => page(&Table::new(&header, ranked().map(row)), &league_notes(league), format),
    }
}

/// The warning, if there is one, and else the unit, if it is this release's.
pub fn league_notes(league: &[Report]) -> Vec<String> {
    let unit = (league[0].workload_version == workload::VERSION).then(|| workload::UNIT.into());
    report::warning(league).or(unit).into_iter().collect()
}

fn page(table: &Table, notes: &[String], format: Format) -> String {
    let (table, line): (_, fn(&String) -> String) = match format {
        Format::Markdown => (table.markdown(), |note| format!("- {}\n", markdown_text(note))),
        _ => (table.text(), |note| format!("{}\n", one_line(note))),
    };
    format!("{table}\n{}", notes.iter().map(line).collect::<String>())
}

fn fields(report: &Report) -> impl Iterator<Item = (String, Value)> + use<> {
    let names = "label single_thread all_threads ratio single_thread_spread all_threads_spread \
                 threads kernel workload_version";
    csv::fields(serde_json::json!(report), names).chain(report.machine.csv_fields())
}
