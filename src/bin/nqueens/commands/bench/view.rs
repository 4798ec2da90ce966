//! The view of one benchmark, or of several machines' together: its page, JSON, CSV and plot.

use super::figures::{Figures, Results};
use super::{charts, table};
use crate::measure::case::Case;
use crate::measure::report::{Conditions, ReportKind, SavedReport};
use crate::show::format::Audience;
use crate::show::plot::Plot;
use crate::show::view::{PageBlock, View};
use crate::show::{as_warning, csv, json, one_line};
use serde::Serialize;
use serde_json::{Value, json};

/// The columns of CSV. Spreadsheets may go by their places, so a new one is added at the end.
const COLUMNS_BEFORE_MACHINE: [&str; 17] = [
    "name",
    "n",
    "engine",
    "kernel",
    "threads",
    "threads_used",
    "count",
    "steps",
    "median_seconds",
    "spread_seconds",
    "min_seconds",
    "max_seconds",
    "solutions_per_second",
    "steps_per_second",
    "speedup",
    "efficiency",
    "runs",
];
const COLUMNS_AFTER_MACHINE: [&str; 7] = [
    "program",
    "growth",
    "over_fastest",
    "fault",
    "message",
    "cut_short",
    "label",
];

/// The keys of a saved report that only `bench` has.
#[derive(Serialize)]
struct SavedCases<'a> {
    cases: &'a [Figures<'a>],
    faults: Vec<&'a Case>,
}

/// There must be at least one machine's results, and either all or none are of programs.
pub fn of(all_results: &[Results], audience: Audience) -> View {
    let (table, panels) = if all_results[0].report.has_programs() {
        (
            table::of_programs(all_results),
            charts::of_programs(all_results),
        )
    } else {
        (
            table::of_settings(all_results),
            charts::of_settings(all_results),
        )
    };
    let machines: Vec<String> = all_results.iter().flat_map(machine_lines).collect();
    let faults: Vec<String> = all_results.iter().flat_map(fault_lines).collect();
    let warnings = warning_lines(all_results);
    let faults_and_warnings = [faults, warnings.clone()].concat();
    let plot_notes = [machines.clone(), faults_and_warnings.clone()].concat();
    let page_notes = match audience {
        // The faults were printed to standard error already.
        Audience::Terminal => warnings,
        Audience::Document | Audience::Program => faults_and_warnings,
    };
    View {
        verdict: None,
        page: vec![
            PageBlock::List(machines),
            PageBlock::Table(table),
            PageBlock::List(page_notes),
        ],
        json: match all_results {
            [results] => json::page(&saved(results)),
            _ => json::page(&all_results.iter().map(saved).collect::<Vec<_>>()),
        },
        records: all_results.iter().flat_map(records).collect(),
        plot: Plot {
            panels,
            notes: plot_notes,
        },
    }
}

/// The lines that describe the machine and the build.
fn machine_lines(results: &Results) -> [String; 2] {
    let conditions = &results.report.conditions;
    let [mut hardware, build] = conditions.machine.lines();
    // The line starts with the CPU's model, which is also the default label.
    let label = conditions.label();
    if label != conditions.machine.cpu_model() {
        hardware = format!("{label}: {hardware}");
    }
    [hardware, results.attribute(&build)]
}

fn fault_lines(results: &Results) -> Vec<String> {
    let faults = results.report.cases.iter().flat_map(|case| &case.fault);
    faults
        .map(|fault| results.attribute(&fault.message))
        .collect()
}

fn warning_lines(all_results: &[Results]) -> Vec<String> {
    Results::warnings_of_all(all_results)
        .iter()
        .map(|warning| as_warning(warning))
        .collect()
}

fn saved<'a>(results: &'a Results) -> SavedReport<'a, SavedCases<'a>> {
    let report = results.report;
    let body = SavedCases {
        cases: &results.timed,
        faults: report.faulty(),
    };
    SavedReport::new(
        ReportKind::Bench,
        &report.conditions,
        body,
        report.warnings(),
    )
}

/// A line of CSV for each timed case, and then one for each fault.
fn records(results: &Results) -> Vec<csv::Record> {
    let report = results.report;
    let timed = results.timed.iter().map(|figures| json!(figures));
    let faulty = report.faulty().into_iter().map(|case| json!(case));
    timed
        .chain(faulty)
        .map(|keys| record(keys, &report.conditions))
        .collect()
}

/// Makes a line of CSV from the `keys` that a case has in JSON.
fn record(mut keys: Value, conditions: &Conditions) -> csv::Record {
    keys["runs"] = json!(keys["samples"].as_array().map(Vec::len));
    keys["fault"] = keys["kind"].take();
    keys["message"] = json!(keys["message"].as_str().map(one_line));
    keys["cut_short"] = json!(conditions.cut_short);
    keys["label"] = json!(conditions.label());
    let mut record = csv::select(&keys, &COLUMNS_BEFORE_MACHINE);
    record.extend(conditions.machine.csv_fields());
    record.extend(csv::select(&keys, &COLUMNS_AFTER_MACHINE));
    record
}
