//! The table of a benchmark, for `view`. With several machines, its first column names them.

use super::figures::{Figures, Results};
use crate::measure::case::Case;
use crate::show::span::span;
use crate::show::view::Table;

const SETTINGS_HEADER: [&str; 8] = [
    "case",
    "runs",
    "median",
    "spread",
    "solutions/s",
    "steps/s",
    "speed-up",
    "efficiency",
];
/// Beside the machines' names there is no room for the runs and the rates, which CSV and JSON have.
const MACHINES_HEADER: [&str; 5] = ["case", "median", "spread", "speed-up", "efficiency"];
const PROGRAMS_HEADER: [&str; 7] = [
    "program",
    "n",
    "runs",
    "median",
    "spread",
    "growth",
    "× fastest",
];

/// The table of engines, kernels, sizes and threads.
pub fn of_settings(all_results: &[Results]) -> Table {
    if all_results.len() == 1 {
        table(all_results, &SETTINGS_HEADER, |results| {
            results.timed.iter().map(setting_row).collect()
        })
    } else {
        table(all_results, &MACHINES_HEADER, |results| {
            results.timed.iter().map(short_setting_row).collect()
        })
    }
}

/// The table of `--command`. Each program's sizes stand together, so its growth reads downward.
pub fn of_programs(all_results: &[Results]) -> Table {
    table(all_results, &PROGRAMS_HEADER, |results| {
        let cases = results.cases_by_program().into_iter();
        cases
            .map(|case| program_row(case, results.figures_of(case)))
            .collect()
    })
}

fn table(
    all_results: &[Results],
    header: &[&str],
    rows_of: fn(&Results) -> Vec<Vec<String>>,
) -> Table {
    let mut table = Table::new(header, []);
    if all_results.len() > 1 {
        table.header.insert(0, "machine".into());
        table.name_columns += 1;
    }
    for results in all_results {
        for mut row in rows_of(results) {
            if let Some(name) = &results.machine_name {
                row.insert(0, name.clone());
            }
            table.rows.push(row);
        }
    }
    table
}

fn setting_row(figures: &Figures) -> Vec<String> {
    vec![
        case_cell(figures.case),
        figures.case.samples.len().to_string(),
        span(figures.median_seconds),
        spread_cell(figures),
        cell(figures.solutions_per_second, spell_rate),
        cell(figures.steps_per_second, spell_rate),
        cell(figures.speedup, spell_speedup),
        cell(figures.efficiency, spell_share),
    ]
}

fn short_setting_row(figures: &Figures) -> Vec<String> {
    vec![
        case_cell(figures.case),
        span(figures.median_seconds),
        spread_cell(figures),
        cell(figures.speedup, spell_speedup),
        cell(figures.efficiency, spell_share),
    ]
}

fn program_row(case: &Case, figures: Option<&Figures>) -> Vec<String> {
    let mut row = vec![case.program.clone().unwrap_or_default(), case.n.to_string()];
    if let Some(figures) = figures {
        row.extend([
            case.samples.len().to_string(),
            span(figures.median_seconds),
            spread_cell(figures),
            cell(figures.growth, spell_factor),
            cell(figures.over_fastest, spell_factor),
        ]);
    } else if let Some(fault) = &case.fault {
        // The fault stands in the column of the time.
        row.extend([String::new(), fault.kind.to_string().to_lowercase()]);
    }
    row.resize(PROGRAMS_HEADER.len(), String::new());
    row
}

/// The name of a case, which says so if fewer threads ran than it names.
fn case_cell(case: &Case) -> String {
    match (case.threads_used, case.threads) {
        (Some(used), Some(asked)) if used < asked => format!("{} ({used} used)", case.name),
        _ => case.name.clone(),
    }
}

/// One sample has no spread.
fn spread_cell(figures: &Figures) -> String {
    if figures.case.samples.len() < 2 {
        return String::new();
    }
    format!(
        "±{:.1}%",
        100.0 * figures.spread_seconds / figures.median_seconds
    )
}

fn cell(value: Option<f64>, spell: fn(f64) -> String) -> String {
    value.map(spell).unwrap_or_default()
}

fn spell_rate(per_second: f64) -> String {
    match per_second {
        ..1e6 => format!("{:.1} k", per_second / 1e3),
        ..1e9 => format!("{:.1} M", per_second / 1e6),
        _ => format!("{:.2} G", per_second / 1e9),
    }
}

fn spell_speedup(speedup: f64) -> String {
    format!("{speedup:.2}×")
}

fn spell_share(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn spell_factor(factor: f64) -> String {
    match factor {
        ..100.0 => format!("{factor:.1}×"),
        _ => format!("{factor:.0}×"),
    }
}
