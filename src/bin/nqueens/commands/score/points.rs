//! What a score in points shows. The module `view` lays it out.

use super::view::Score;
use super::workload;
use crate::measure::report::{Conditions, PointsReport, ReportKind, ScorePhase};
use crate::show::csv;
use crate::show::plot::{Axes, Bar, LineChart, Panel, Point, Series};
use crate::show::view::Table;
use serde_json::json;

impl Score for PointsReport {
    const KIND: ReportKind = ReportKind::Points;
    const BARS_TITLE: &'static str = "nqueens score, in points: higher is better";
    const LEAGUE_HEADER: &'static [&'static str] = &[
        "all threads",
        "spread",
        "1 thread",
        "spread",
        "ratio",
        "threads",
        "kernel",
        "workload",
    ];

    fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    fn warnings(&self) -> Vec<String> {
        PointsReport::warnings(self)
    }

    fn swing(&self) -> Option<f64> {
        PointsReport::swing(self)
    }

    fn size(&self) -> Option<usize> {
        None
    }

    fn speed(&self) -> Option<f64> {
        // A league shows both phases, so it needs both.
        self.single_thread.score().and(self.all_threads.score())
    }

    fn work(&self) -> String {
        format!("workload {}", self.workload_version)
    }

    fn figures(&self) -> csv::Record {
        vec![
            ("single_thread", json!(self.single_thread.score())),
            ("all_threads", json!(self.all_threads.score())),
            ("ratio", json!(self.ratio())),
            ("single_thread_spread", json!(self.single_thread.spread())),
            ("all_threads_spread", json!(self.all_threads.spread())),
            ("threads", json!(self.threads)),
            ("kernel", json!(self.kernel)),
            ("workload_version", json!(self.workload_version)),
        ]
    }

    fn samples(&self) -> csv::Record {
        vec![
            ("single_thread_samples", json!(self.single_thread)),
            ("all_threads_samples", json!(self.all_threads)),
        ]
    }

    fn own_table(&self) -> Table {
        let row = |threads: usize, phase: &ScorePhase| {
            vec![
                spell_threads(threads),
                points_cell(phase.score()),
                spread_cell(phase),
                points_cell(phase.slowest()),
            ]
        };
        let rows = [
            row(1, &self.single_thread),
            row(self.threads, &self.all_threads),
            vec![
                "ratio".into(),
                ratio_cell(self),
                String::new(),
                String::new(),
            ],
        ];
        Table::new(
            &[&self.conditions.label(), "points", "spread", "slowest"],
            rows,
        )
    }

    fn own_panel(&self) -> Panel {
        if self.single_thread.points.is_empty() {
            return Panel::Message("The run was cut short before it had a rate.");
        }
        Panel::Lines(LineChart {
            title: self.conditions.label(),
            axes: Axes::PointsBySeconds,
            series: vec![
                rates(&self.single_thread, 1, 0.0),
                rates(
                    &self.all_threads,
                    self.threads,
                    self.single_thread.seconds(),
                ),
            ],
        })
    }

    fn own_notes(&self) -> Vec<String> {
        let seconds = self.single_thread.seconds() + self.all_threads.seconds();
        let kernel = &self.kernel;
        vec![
            workload::unit(),
            format!("Every count in {seconds:.0} s was right, on kernel {kernel}."),
        ]
    }

    fn league_cells(&self) -> Vec<String> {
        vec![
            points_cell(self.all_threads.score()),
            spread_cell(&self.all_threads),
            points_cell(self.single_thread.score()),
            spread_cell(&self.single_thread),
            ratio_cell(self),
            self.threads.to_string(),
            self.kernel.clone(),
            self.workload_version.to_string(),
        ]
    }

    fn bars(&self) -> Vec<Bar> {
        let mut bars = Vec::new();
        bars.extend(bar(&self.all_threads, self.threads));
        bars.extend(bar(&self.single_thread, 1));
        bars
    }

    fn unit(&self) -> Option<String> {
        (self.workload_version == workload::VERSION).then(workload::unit)
    }
}

/// The rates of a phase that began `start` seconds into the run, each in the middle of its interval.
fn rates(phase: &ScorePhase, threads: usize, start: f64) -> Series {
    let point = |(index, &rate): (usize, &f64)| Point {
        x: start + (index as f64 + 0.5) * phase.interval_seconds,
        y: Some(rate),
    };
    Series {
        label: spell_threads(threads),
        points: phase.points.iter().enumerate().map(point).collect(),
    }
}

fn bar(phase: &ScorePhase, threads: usize) -> Option<Bar> {
    let score = phase.score()?;
    Some(Bar {
        length: score,
        text: format!("{score:.1} on {}", spell_threads(threads)),
    })
}

fn spell_threads(threads: usize) -> String {
    match threads {
        1 => "1 thread".into(),
        _ => format!("{threads} threads"),
    }
}

fn points_cell(points: Option<f64>) -> String {
    points.map_or(String::new(), |points| format!("{points:.1}"))
}

fn spread_cell(phase: &ScorePhase) -> String {
    match (phase.spread(), phase.score()) {
        (Some(spread), Some(score)) => format!("±{:.1}%", 100.0 * spread / score),
        _ => String::new(),
    }
}

fn ratio_cell(report: &PointsReport) -> String {
    report
        .ratio()
        .map_or(String::new(), |ratio| format!("{ratio:.2}×"))
}
