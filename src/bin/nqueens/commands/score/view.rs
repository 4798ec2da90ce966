//! What a score shows, and a league of them.

use super::{figures, workload};
use crate::measure::case::Case;
use crate::measure::report::Report;
use crate::show::plot::{Axes, Bar, Line, Panel, Plot};
use crate::show::view::{Block, Table, View};
use crate::show::{self, json, span::span};

pub fn own(report: &Report) -> View {
    let last = &report.cases[report.cases.len() - 1];
    let (table, panel, opening) = match &report.cases[..] {
        [single, all] => {
            let row = |case: &Case| {
                let slowest = case.rates().into_iter().reduce(f64::min);
                vec![
                    threads(case),
                    points(figures::points(case)),
                    spread(case),
                    points(slowest),
                ]
            };
            let ratio = vec![
                "ratio".into(),
                ratio(single, all),
                String::new(),
                String::new(),
            ];
            let header = [label(report), "points", "spread", "slowest"];
            let lines = vec![line(single, 0.0), line(all, seconds(single))];
            let panel = Panel::Lines {
                title: label(report).into(),
                axes: Axes::Seconds,
                lines,
            };
            let (seconds, kernel) = (seconds(single) + seconds(all), kernel(all));
            let checked = format!("Every count in {seconds:.0} s was right, on kernel {kernel}.");
            (
                Table::new(&header, [row(single), row(all), ratio]),
                panel,
                vec![workload::UNIT.into(), checked],
            )
        }
        _ => {
            let done = 100.0 * report.fraction_done.unwrap_or_default();
            let opening = match last.count {
                Some(count) => format!("The count, {count}, is right."),
                None => format!("Only {done:.1}% of the count was done."),
            };
            (
                table(vec![cells(report)]),
                bars(std::slice::from_ref(report)),
                vec![opening],
            )
        }
    };
    let warnings = report
        .warnings()
        .into_iter()
        .map(|warning| format!("warning: {warning}"));
    let notes: Vec<_> = opening
        .into_iter()
        .chain(report.machine.lines())
        .chain(warnings)
        .collect();
    View {
        verdict: None,
        page: vec![Block::Table(table), Block::List(notes.clone())],
        json: json::page(&figures::json(report, Vec::new())),
        csv: vec![figures::csv_row(report, Vec::new())],
        plot: Plot {
            panels: vec![panel],
            notes,
        },
    }
}

/// There is at least one report, and all are of one kind. Those of one size are rivals.
pub fn league(mut reports: Vec<Report>) -> View {
    let size = |report: &Report| report.cases[0].n;
    let rate = |report: &Report| {
        report
            .cases
            .last()
            .and_then(figures::points)
            .unwrap_or_default()
    };
    reports.sort_by(|one, other| {
        size(one)
            .cmp(&size(other))
            .then(rate(other).total_cmp(&rate(one)))
    });
    let classes = || reports.chunk_by(|one, other| size(one) == size(other));
    let ranked = || classes().flat_map(|rivals| rivals.iter().zip(1_usize..));

    let mismatch = classes()
        .find_map(mismatch)
        .map(|why| format!("warning: {why}"));
    mismatch.iter().for_each(|warning| show::note(warning));
    let unit =
        (reports[0].workload_version == Some(workload::VERSION)).then(|| workload::UNIT.into());
    let warnings = reports.iter().flat_map(|report| {
        report
            .warnings()
            .into_iter()
            .map(|it| format!("warning: {}: {it}", label(report)))
    });
    let notes: Vec<String> = mismatch.or(unit).into_iter().chain(warnings).collect();

    let rows = ranked().map(|(report, rank)| {
        let mut cells = cells(report);
        cells.insert(1, ("rank", rank.to_string()));
        cells
    });
    let key = |rank: usize| vec![("rank", rank.into())];
    View {
        verdict: None,
        page: vec![
            Block::Table(table(rows.collect())),
            Block::List(notes.clone()),
        ],
        json: json::page(&Vec::from_iter(
            ranked().map(|(it, rank)| figures::json(it, key(rank))),
        )),
        csv: ranked()
            .map(|(report, rank)| figures::csv_row(report, key(rank)))
            .collect(),
        plot: Plot {
            panels: vec![bars(&reports)],
            notes,
        },
    }
}

/// Why these rivals may not compare.
fn mismatch(rivals: &[Report]) -> Option<String> {
    let work = |report: &Report| match &report.cases[..] {
        [whole] => {
            format!(
                "version {} with {} steps",
                report.machine.version,
                whole.steps.unwrap_or(0)
            )
        }
        _ => format!("workload {}", report.workload_version.unwrap_or(0)),
    };
    let one = work(&rivals[0]);
    let other = rivals.iter().map(work).find(|other| *other != one)?;
    Some(format!(
        "{one} and {other} are mixed, and their scores do not compare"
    ))
}

/// A row of a league, with the header of each cell.
fn cells(report: &Report) -> Vec<(&'static str, String)> {
    let last = &report.cases[report.cases.len() - 1];
    let mut cells = vec![("machine", label(report).into())];
    let work = if let [single, all] = &report.cases[..] {
        cells.extend([
            ("all threads", points(figures::points(all))),
            ("spread", spread(all)),
        ]);
        cells.extend([
            ("1 thread", points(figures::points(single))),
            ("spread", spread(single)),
        ]);
        cells.push(("ratio", ratio(single, all)));
        ("workload", report.workload_version.unwrap_or(0).to_string())
    } else {
        let unfinished = if report.cut_short { "over " } else { "" };
        cells.extend([
            ("n", last.n.to_string()),
            ("time", format!("{unfinished}{}", span(last.median()))),
        ]);
        ("version", report.machine.version.clone())
    };
    let threads = last.threads_used.or(last.threads).unwrap_or(1).to_string();
    cells.extend([("threads", threads), ("kernel", kernel(last).into()), work]);
    cells
}

fn table(rows: Vec<Vec<(&str, String)>>) -> Table {
    let header: Vec<&str> = rows[0].iter().map(|&(name, _)| name).collect();
    Table::new(
        &header,
        rows.into_iter()
            .map(|row| row.into_iter().map(|cell| cell.1).collect()),
    )
}

fn bars(reports: &[Report]) -> Panel {
    let is_points = reports[0].cases.len() > 1;
    let bar = |case: &Case| match figures::points(case).filter(|_| is_points) {
        Some(length) => Bar {
            length,
            text: format!("{length:.1} on {}", threads(case)),
        },
        None => Bar {
            length: case.median(),
            text: format!("{} at n = {}", span(case.median()), case.n),
        },
    };
    let rows = reports
        .iter()
        .map(|it| (label(it).into(), it.cases.iter().rev().map(bar).collect()));
    let title = match is_points {
        true => "nqueens score, in points: higher is better",
        false => "nqueens score, one whole count: shorter is better",
    };
    Panel::Bars {
        title,
        rows: rows.collect(),
    }
}

/// The rates of a phase that began `start` seconds in.
fn line(case: &Case, start: f64) -> Line {
    let middle =
        |index: u32| start + (f64::from(index) + 0.5) * case.interval_seconds.unwrap_or(0.0);
    Line {
        label: threads(case),
        points: (0..).map(middle).zip(case.rates()).collect(),
    }
}

fn seconds(case: &Case) -> f64 {
    case.interval_seconds.unwrap_or(0.0) * case.samples.len() as f64
}

fn label(report: &Report) -> &str {
    report.label.as_deref().unwrap_or(&report.machine.cpu)
}

fn kernel(case: &Case) -> &str {
    case.kernel.as_deref().unwrap_or_default()
}

fn threads(case: &Case) -> String {
    case.threads
        .filter(|&all| all > 1)
        .map_or("1 thread".into(), |all| format!("{all} threads"))
}

fn points(points: Option<f64>) -> String {
    points.map_or(String::new(), |points| format!("{points:.1}"))
}

fn spread(case: &Case) -> String {
    let percent = |(spread, points): (f64, f64)| format!("±{:.1}%", 100.0 * spread / points);
    figures::spread(case)
        .zip(figures::points(case))
        .map_or(String::new(), percent)
}

fn ratio(single: &Case, all: &Case) -> String {
    figures::ratio(single, all).map_or(String::new(), |ratio| format!("{ratio:.2}×"))
}
