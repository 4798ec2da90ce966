//! What a benchmark shows.

use super::history;
use crate::measure::case::{Case, Figures};
use crate::measure::report::{BENCH, Report};
use crate::show::plot::{Axes, Line, Panel, Plot};
use crate::show::view::{Block, Format, Table, View};
use crate::show::{csv, json, one_line, span::span};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
struct Body<'a> {
    cases: Vec<Figures<'a>>,
    faults: Vec<&'a Case>,
}

pub fn of(report: &Report, format: Format) -> View {
    let timed = report.timed();
    let cases = timed.iter().map(|case| case.figures(&timed)).collect();
    let body = Body {
        cases,
        faults: report
            .cases
            .iter()
            .filter(|it| it.fault.is_some())
            .collect(),
    };
    // For a page that will be read without standard error.
    let faults = report
        .cases
        .iter()
        .flat_map(|case| &case.fault)
        .map(|it| it.message.clone());
    let warnings = report
        .warnings()
        .into_iter()
        .map(|warning| format!("warning: {warning}"));
    let notes: Vec<String> = faults.chain(warnings).collect();
    let (table, panels) = match report.cases.iter().any(|case| case.program.is_some()) {
        true => of_programs(&body),
        false => of_settings(&body.cases),
    };
    let machine = report.machine.lines();
    View {
        verdict: None,
        plot: Plot {
            panels,
            notes: [&machine, &notes[..]].concat(),
        },
        page: vec![
            Block::Line(machine.join("; ")),
            Block::Table(table),
            Block::List(notes),
        ],
        csv: csv_rows(&body, report),
        json: match format {
            Format::Github => history::github_times(&body.cases, report),
            Format::GithubSteps => history::github_steps(&body.cases),
            Format::Bencher => history::bencher(&body.cases, |measures| measures),
            Format::BencherV1 => history::bencher(&body.cases, |it| json!([{"measures": it}])),
            _ => json::page(&report.file(BENCH, &body)),
        },
    }
}

fn of_settings(all: &[Figures]) -> (Table, Vec<Panel>) {
    let row = |it: &Figures| {
        let used = it
            .case
            .threads_used
            .filter(|&used| Some(used) < it.case.threads);
        let name = it.case.name.clone() + &cell(used, |used| format!(" ({used} used)"));
        let rates = [
            cell(it.solutions_per_second, rate),
            cell(it.steps_per_second, rate),
            cell(it.speedup, |speedup| format!("{speedup:.2}×")),
            cell(it.efficiency, |share| format!("{:.0}%", 100.0 * share)),
        ];
        [name].into_iter().chain(times(it)).chain(rates).collect()
    };
    let header = [
        "case",
        "runs",
        "median",
        "spread",
        "solutions/s",
        "steps/s",
        "speed-up",
        "efficiency",
    ];
    let method = |case: &Case| {
        Some(format!(
            "{}, {}",
            case.engine.as_ref()?,
            case.kernel.as_ref()?
        ))
    };
    let mut times = lines(all.iter().filter_map(
        |&Figures {
             case,
             median_seconds,
             ..
         }| {
            Some((
                format!("{}, threads {}", method(case)?, case.threads?),
                case.n,
                median_seconds,
            ))
        },
    ));
    let mut speedups = lines(all.iter().filter_map(|&Figures { case, speedup, .. }| {
        Some((
            format!("{}, n = {}", method(case)?, case.n),
            case.threads?,
            speedup?,
        ))
    }));
    // Single points would crowd the legend.
    let is_line = |line: &Line| line.points.len() > 1;
    if times.iter().any(is_line) {
        times.retain(is_line);
    }
    speedups.retain(is_line);
    let speedups = match speedups.is_empty() {
        true => Panel::Message("For speed-ups, give 1 and more to --threads."),
        false => panel(
            "Speed-up over one thread (gray: ideal)",
            Axes::Threads,
            speedups,
        ),
    };
    let panels = vec![panel("Median time", Axes::Sizes(span), times), speedups];
    (Table::new(&header, all.iter().map(row)), panels)
}

fn of_programs(Body { cases, faults }: &Body) -> (Table, Vec<Panel>) {
    let timed = cases.iter().map(|it| (it.case, Some(it)));
    let mut all: Vec<_> = timed
        .chain(faults.iter().map(|&case| (case, None)))
        .collect();
    // Each program's sizes stand together, so that its growth reads down the column.
    let order: Vec<_> = all.iter().map(|(case, _)| &case.program).collect();
    all.sort_by_cached_key(|(case, _)| (order.iter().position(|&it| *it == case.program), case.n));
    let label = |case: &Case| case.program.clone().unwrap_or_default();
    let factor = |factor: f64| format!("{factor:.*}×", usize::from(factor < 100.0));
    let row = |&(case, figures): &(&Case, Option<&Figures>)| {
        let fault = cell(case.fault.as_ref(), |fault| {
            fault.kind.to_string().to_lowercase()
        });
        let [runs, median, spread] = figures.map_or([String::new(), fault, String::new()], times);
        let growth = cell(figures.and_then(|it| it.growth), factor);
        let lag = cell(figures.and_then(|it| it.over_fastest), factor);
        vec![
            label(case),
            case.n.to_string(),
            runs,
            median,
            spread,
            growth,
            lag,
        ]
    };
    let by_program = |value: fn(&Figures) -> Option<f64>| {
        lines(
            all.iter()
                .map(|(case, it)| (label(case), case.n, it.and_then(value).unwrap_or(f64::NAN))),
        )
    };
    let (times, lags) = (
        by_program(|it| Some(it.median_seconds)),
        by_program(|it| it.over_fastest),
    );
    let panels = vec![
        panel("Median time of the whole process", Axes::Sizes(span), times),
        panel(
            "Time over the fastest",
            Axes::Sizes(|lag| format!("{}×", lag as f32)),
            lags,
        ),
    ];
    let header = [
        "program",
        "n",
        "runs",
        "median",
        "spread",
        "growth",
        "× fastest",
    ];
    (Table::new(&header, all.iter().map(row)), panels)
}

fn cell<T>(value: Option<T>, spell: impl Fn(T) -> String) -> String {
    value.map(spell).unwrap_or_default()
}

/// The runs, their median and their spread.
fn times(it: &Figures) -> [String; 3] {
    let (runs, spread) = (
        it.case.samples.len(),
        100.0 * it.spread_seconds / it.median_seconds,
    );
    let spread = if runs > 1 {
        format!("±{spread:.1}%")
    } else {
        String::new()
    };
    [runs.to_string(), span(it.median_seconds), spread]
}

fn rate(per_second: f64) -> String {
    match per_second {
        ..1e6 => format!("{:.1} k", per_second / 1e3),
        ..1e9 => format!("{:.1} M", per_second / 1e6),
        _ => format!("{:.2} G", per_second / 1e9),
    }
}

fn panel(title: &str, axes: Axes, lines: Vec<Line>) -> Panel {
    match lines.is_empty() {
        true => Panel::Message("No case has a time."),
        false => Panel::Lines {
            title: title.into(),
            axes,
            lines,
        },
    }
}

/// A line for each label, in the order that they come.
fn lines(points: impl Iterator<Item = (String, usize, f64)>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (label, x, y) in points {
        match lines.iter_mut().find(|line| line.label == label) {
            Some(line) => line.points.push((x as f64, y)),
            None => lines.push(Line {
                label,
                points: vec![(x as f64, y)],
            }),
        }
    }
    lines.retain(|line| line.points.iter().any(|(_, y)| !y.is_nan()));
    lines
        .iter_mut()
        .for_each(|line| line.points.sort_by(|one, other| one.0.total_cmp(&other.0)));
    lines
}

fn csv_rows(Body { cases, faults }: &Body, report: &Report) -> Vec<csv::Row> {
    const BEFORE_MACHINE: &str = "name n engine kernel threads threads_used count steps \
        median_seconds spread_seconds min_seconds max_seconds solutions_per_second \
        steps_per_second speedup efficiency runs";
    const AFTER_MACHINE: &str = "program growth over_fastest fault message cut_short";
    let row = |mut row: Value| {
        row["runs"] = row["samples"].as_array().map(Vec::len).into();
        row["fault"] = row["kind"].take();
        row["message"] = row["message"].as_str().map(one_line).into();
        row["cut_short"] = report.cut_short.into();
        let machine = report.machine.csv_fields();
        [
            csv::fields(&row, BEFORE_MACHINE),
            machine,
            csv::fields(&row, AFTER_MACHINE),
        ]
        .concat()
    };
    cases
        .iter()
        .map(|it| json!(it))
        .chain(faults.iter().map(|it| json!(it)))
        .map(row)
        .collect()
}
