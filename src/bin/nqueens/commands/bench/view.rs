//! What a benchmark shows.

use crate::measure::reports::bench::{Case, Report};
use crate::show::plot::{Axes, Line, Panel, Plot};
use crate::show::span::span;
use crate::show::view::{Block, Table, Timing, View};
use crate::show::{csv, json, one_line};
use serde_json::{Value, json};

pub const CUT_SHORT: &str = "cut short: the report has only the runs that had ended";

pub fn of(report: &Report) -> View {
    // Why times are missing, for a page that will be read without standard error.
    let faults = report.faults.iter().map(|faulty| faulty.fault.message.clone());
    let notes: Vec<String> = faults.chain(report.cut_short.then(|| CUT_SHORT.into())).collect();
    let (table, panels) = match report.has_programs() {
        true => (program_table(report), program_panels(&report.cases)),
        false => (setting_table(report), setting_panels(&report.cases)),
    };
    View {
        verdict: None,
        plot: Plot { panels, notes: [&report.machine.lines(), &notes[..]].concat() },
        page: vec![
            Block::Line(report.machine.to_string()),
            Block::Table(table),
            Block::List(notes),
        ],
        json: json::page(report),
        csv: csv_rows(report),
        timings: report.cases.iter().map(|case| timing(case, report)).collect(),
    }
}

fn setting_table(report: &Report) -> Table {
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
fn program_table(report: &Report) -> Table {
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

fn setting_panels(cases: &[Case]) -> Vec<Panel> {
    let ours = || cases.iter().filter_map(|case| Some((case, case.ours.as_ref()?)));
    let mut times = lines(ours().map(|(case, ours)| {
        let label = format!("{}, {}, threads {}", ours.engine, ours.kernel, ours.threads);
        (label, case.n, case.summary.median_seconds)
    }));
    let mut speedups = lines(ours().filter_map(|(case, ours)| {
        let label = format!("{}, {}, n = {}", ours.engine, ours.kernel, case.n);
        Some((label, ours.threads, case.summary.speedup?))
    }));
    // Single points would crowd the legend.
    let is_line = |line: &Line| line.points.len() > 1;
    if times.iter().any(is_line) {
        times.retain(is_line);
    }
    speedups.retain(is_line);
    let speedups = match speedups.is_empty() {
        true => Panel::Message("For speed-ups, give 1 and more to --threads."),
        false => panel("Speed-up over one thread (gray: ideal)", Axes::Threads, speedups),
    };
    vec![panel("Median time", Axes::Sizes(span), times), speedups]
}

fn program_panels(cases: &[Case]) -> Vec<Panel> {
    let by_program = |value: fn(&Case) -> Option<f64>| {
        lines(cases.iter().filter_map(|case| Some((case.program.clone()?, case.n, value(case)?))))
    };
    let times = by_program(|case| Some(case.summary.median_seconds));
    let lags = by_program(|case| case.summary.over_fastest);
    vec![
        panel("Median time of the whole process", Axes::Sizes(span), times),
        panel("Time over the fastest", Axes::Sizes(|lag| format!("{}×", lag as f32)), lags),
    ]
}

fn panel(title: &str, axes: Axes, lines: Vec<Line>) -> Panel {
    match lines.is_empty() {
        true => Panel::Message("No case has a time."),
        false => Panel::Lines { title: title.into(), axes, lines },
    }
}

/// A line for each label, in the order that they come.
fn lines(points: impl Iterator<Item = (String, usize, f64)>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (label, x, y) in points {
        match lines.iter_mut().find(|line| line.label == label) {
            Some(line) => line.points.push((x as f64, y)),
            None => lines.push(Line { label, points: vec![(x as f64, y)] }),
        }
    }
    lines.iter_mut().for_each(|line| line.points.sort_by(|one, other| one.0.total_cmp(&other.0)));
    lines
}

fn csv_rows(report: &Report) -> Vec<csv::Row> {
    const BEFORE_MACHINE: &str = "name n engine kernel threads threads_used count steps \
        median_seconds spread_seconds min_seconds max_seconds solutions_per_second \
        steps_per_second speedup efficiency runs";
    const AFTER_MACHINE: &str = "program growth over_fastest fault message cut_short";
    let timed = report.cases.iter().map(|case| (json!(case), "runs", json!(case.samples.len())));
    let faulty =
        report.faults.iter().map(|faulty| (json!(faulty), "fault", json!(faulty.fault.kind)));
    let row = |(mut row, key, value): (Value, &str, Value)| {
        row[key] = value;
        row["message"] = row["message"].as_str().map(one_line).into();
        row["cut_short"] = report.cut_short.into();
        let machine = report.machine.csv_fields();
        [csv::fields(&row, BEFORE_MACHINE), machine, csv::fields(&row, AFTER_MACHINE)].concat()
    };
    timed.chain(faulty).map(row).collect()
}

fn timing(case: &Case, report: &Report) -> Timing {
    let cut_short = if report.cut_short { ", cut short" } else { "" };
    Timing {
        name: case.name.clone(),
        median: case.summary.median_seconds,
        spread: case.summary.spread_seconds,
        range: [case.summary.min_seconds, case.summary.max_seconds],
        steps: case.steps(),
        remark: format!("median of {} runs{cut_short}\n{}", case.samples.len(), report.machine),
    }
}
