//! A score, or a league of them, in each format.

use super::conditions::Conditions;
use super::league::League;
use super::report::{Report, Samples};
use super::{whole, workload};
use crate::common::output::span::span;
use crate::common::output::table::{Table, markdown_text};
use crate::common::output::{csv, json, one_line};
use crate::common::reports::machine::Machine;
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

fn points(points: Option<f64>) -> String {
    points.map_or(String::new(), |points| format!("{points:.1}"))
}

fn spread(spread: Option<f64>, score: Option<f64>) -> String {
    let percent = |(spread, score): (f64, f64)| format!("±{:.1}%", 100.0 * spread / score);
    spread.zip(score).map_or(String::new(), percent)
}

fn ratio(report: &Report) -> String {
    report.ratio.map_or(String::new(), |ratio| format!("{ratio:.2}×"))
}

/// What follows one score's table or plot.
pub fn notes(machine: &Machine, conditions: &Conditions) -> impl Iterator<Item = String> {
    let warnings = conditions.warnings.iter().map(|warning| format!("warning: {warning}"));
    machine.lines().into_iter().chain(warnings)
}

pub fn score(report: &Report, format: Format) -> String {
    let (single, all) = (&report.single_thread_samples, &report.all_threads_samples);
    let row = |threads, score, its_spread, samples: &Samples| {
        let slowest = samples.points.iter().copied().reduce(f64::min);
        vec![threads_name(threads), points(score), spread(its_spread, score), points(slowest)]
    };
    let rows = [
        row(1, report.single_thread, report.single_thread_spread, single),
        row(report.threads, report.all_threads, report.all_threads_spread, all),
        vec!["ratio".into(), ratio(report), String::new(), String::new()],
    ];
    let table = Table::new(&[&report.label, "points", "spread", "slowest"], rows.into_iter());
    let seconds = single.seconds() + all.seconds();
    let checked = format!("Every count in {seconds:.0} s was right, on kernel {}.", report.kernel);
    let notes = [workload::UNIT.into(), checked]
        .into_iter()
        .chain(notes(&report.machine, &report.conditions));
    match format {
        Format::Json => json::page(report),
        Format::Csv => csv::table([points_fields(report)]),
        _ => page(&table, notes, format),
    }
}

pub fn whole_score(report: &whole::Report, format: Format) -> String {
    let outcome = match &report.count {
        Some(count) => format!("The count, {count}, is right."),
        None => format!("Only {:.1}% of the count was done.", 100.0 * report.fraction_done),
    };
    let notes = [outcome].into_iter().chain(notes(&report.machine, &report.conditions));
    match format {
        Format::Json => json::page(report),
        Format::Csv => csv::table([whole_fields(report)]),
        _ => page(&Table::new(&WHOLE_HEADER, [whole_row(report)].into_iter()), notes, format),
    }
}

pub fn league(league: &League, format: Format) -> String {
    let notes = league.notes();
    match league {
        League::Points(all) => {
            ranked(all, &POINTS_HEADER, points_row, points_fields, notes, format)
        }
        League::Whole(all) => ranked(all, &WHOLE_HEADER, whole_row, whole_fields, notes, format),
    }
}

#[derive(Serialize)]
struct Ranked<'a, R> {
    #[serde(flatten)]
    report: &'a R,
    rank: usize,
}

/// A league in which each report has its rank added.
fn ranked<R: Serialize>(
    league: &[(usize, R)],
    header: &[&str],
    row: fn(&R) -> Vec<String>,
    fields: fn(&R) -> Fields,
    notes: Vec<String>,
    format: Format,
) -> String {
    let all = league.iter().map(|(rank, report)| Ranked { report, rank: *rank });
    match format {
        Format::Json => json::page(&all.collect::<Vec<_>>()),
        Format::Csv => csv::table(all.map(|Ranked { report, rank }| {
            [("rank".into(), rank.into())].into_iter().chain(fields(report))
        })),
        _ => {
            let mut table = Table::new(header, league.iter().map(|(_, report)| row(report)));
            let ranks = ["rank".into()].into_iter().chain(all.map(|it| it.rank.to_string()));
            table.0.iter_mut().zip(ranks).for_each(|(row, rank)| row.insert(1, rank));
            page(&table, notes.into_iter(), format)
        }
    }
}

const POINTS_HEADER: [&str; 9] = [
    "machine",
    "all threads",
    "spread",
    "1 thread",
    "spread",
    "ratio",
    "threads",
    "kernel",
    "workload",
];

fn points_row(report: &Report) -> Vec<String> {
    vec![
        report.label.clone(),
        points(report.all_threads),
        spread(report.all_threads_spread, report.all_threads),
        points(report.single_thread),
        spread(report.single_thread_spread, report.single_thread),
        ratio(report),
        report.threads.to_string(),
        report.kernel.clone(),
        report.workload_version.to_string(),
    ]
}

const WHOLE_HEADER: [&str; 6] = ["machine", "n", "time", "threads", "kernel", "version"];

fn whole_row(report: &whole::Report) -> Vec<String> {
    let unfinished = if report.conditions.cut_short { "over " } else { "" };
    vec![
        report.label.clone(),
        report.n.to_string(),
        format!("{unfinished}{}", span(report.seconds)),
        report.threads.to_string(),
        report.kernel.clone(),
        report.machine.version.clone(),
    ]
}

fn page(table: &Table, notes: impl Iterator<Item = String>, format: Format) -> String {
    let (table, line): (_, fn(String) -> String) = match format {
        Format::Markdown => (table.markdown(), |note| format!("- {}\n", markdown_text(&note))),
        _ => (table.text(), |note| format!("{}\n", one_line(&note))),
    };
    format!("{table}\n{}", notes.map(line).collect::<String>())
}

type Fields = Vec<(String, Value)>;

fn points_fields(report: &Report) -> Fields {
    let names = "label single_thread all_threads ratio single_thread_spread all_threads_spread \
                 threads kernel workload_version";
    fields(serde_json::json!(report), names, &report.machine, &report.conditions)
}

fn whole_fields(report: &whole::Report) -> Fields {
    let names = "label n seconds fraction_done count steps engine threads kernel";
    fields(serde_json::json!(report), names, &report.machine, &report.conditions)
}

fn fields(
    report: Value,
    names: &'static str,
    machine: &Machine,
    conditions: &Conditions,
) -> Fields {
    (csv::fields(report, names).chain(machine.csv_fields()))
        .chain(csv::fields(serde_json::json!(conditions), "cut_short other_load swing"))
        .chain([("warnings".into(), conditions.warnings.join("; ").into())])
        .collect()
}
