//! A score in points: the workload's rate on one thread, and on all.

use super::conditions::{self, Conditions, LoadMeter};
use super::kinds::{Saved, Score};
use super::phase::{Phase, Samples};
use super::{Entrant, workload};
use crate::failure::Outcome;
use crate::measure::reports::machine::Machine;
use crate::measure::reports::stored::Stored;
use crate::running::progress::Display;
use crate::show::json;
use crate::show::plot::{Axes, Bar, Line, Panel, Plot};
use crate::show::view::{Block, Table, View};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// One thread gets half of the time, but no more than this: a long run is for loading all of them.
const LONGEST_ALONE: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: String,
    format_version: u64,
    workload_version: u64,
    label: String,
    machine: Machine,
    kernel: String,
    threads: usize,
    /// These two are the medians of their samples. A run that was cut short may lack them.
    single_thread: Option<f64>,
    all_threads: Option<f64>,
    /// Worked out whenever a report is made, and never trusted from a file.
    #[serde(skip_deserializing)]
    pub ratio: Option<f64>,
    /// The median distance from the median, in points.
    single_thread_spread: Option<f64>,
    all_threads_spread: Option<f64>,
    single_thread_samples: Samples,
    all_threads_samples: Samples,
    #[serde(flatten)]
    pub conditions: Conditions,
}

pub fn measure(
    entrant: Entrant,
    length: Duration,
    stop: &AtomicBool,
    display: &Display,
) -> Outcome<Report> {
    let Entrant { label, machine, kernel, threads } = entrant;
    // A warm-up.
    workload::count(kernel)?;
    let (meter, started) = (LoadMeter::start(), Instant::now());
    let phase = |threads, its_length| {
        Phase { threads, length: its_length }.run(stop, &|| workload::count(kernel), &|rate| {
            let (elapsed, name) = (started.elapsed(), threads_name(threads));
            display.set_detail(rate.map(|rate| format!("{name}: {rate:.1} points")));
            let fraction = elapsed.div_duration_f64(length).min(0.999);
            display.show(fraction, elapsed, Some(length.saturating_sub(elapsed)));
        })
    };
    let alone = LONGEST_ALONE.min(length / 2);
    let (single, all) = (phase(1, alone)?, phase(threads, length - alone)?);
    let (cut_short, other_load) = (stop.load(Ordering::Relaxed), meter.other_load());
    let (single_thread, single_thread_spread) = single.score_and_spread();
    let (all_threads, all_threads_spread) = all.score_and_spread();
    let report = Report {
        format: Saved::format(),
        format_version: 1,
        workload_version: workload::VERSION,
        label,
        machine,
        kernel: kernel.to_string(),
        threads,
        single_thread,
        all_threads,
        ratio: None,
        single_thread_spread,
        all_threads_spread,
        single_thread_samples: single,
        all_threads_samples: all,
        conditions: Conditions { cut_short, other_load, ..Conditions::default() },
    };
    Ok(report.completed())
}

impl Report {
    /// The report, with what is not read from a file.
    pub fn completed(mut self) -> Self {
        self.ratio = self.all_threads.zip(self.single_thread).map(|(all, single)| all / single);
        let phases = [&self.single_thread_samples, &self.all_threads_samples];
        let swings = phases.iter().filter_map(|samples| conditions::swing(&samples.points));
        self.conditions.swing = swings.reduce(f64::max);
        self.conditions.add_warnings();
        self
    }

    pub fn damage(&self) -> Option<String> {
        let is_in = |least: f64, points: Option<f64>| {
            points.map_or(self.conditions.cut_short, |points| (least..1e12).contains(&points))
        };
        let is_sound = is_in(1e-6, self.single_thread)
            && is_in(1e-6, self.all_threads)
            && is_in(0.0, self.single_thread_spread)
            && is_in(0.0, self.all_threads_spread)
            && self.threads > 0;
        (!is_sound).then(|| "its scores, their spreads or its threads are out of range".into())
    }

    pub fn view(&self) -> View {
        let (single, all) = (&self.single_thread_samples, &self.all_threads_samples);
        let row = |threads, score, its_spread, samples: &Samples| {
            let slowest = samples.points.iter().copied().reduce(f64::min);
            vec![threads_name(threads), points(score), spread(its_spread, score), points(slowest)]
        };
        let rows = [
            row(1, self.single_thread, self.single_thread_spread, single),
            row(self.threads, self.all_threads, self.all_threads_spread, all),
            vec!["ratio".into(), factor(self.ratio), String::new(), String::new()],
        ];
        let table = Table::new(&[&self.label, "points", "spread", "slowest"], rows);
        let seconds = single.seconds() + all.seconds();
        let checked =
            format!("Every count in {seconds:.0} s was right, on kernel {}.", self.kernel);
        let notes = self.notes([workload::UNIT.into(), checked]);
        let lines = vec![line(1, 0.0, single), line(self.threads, single.seconds(), all)];
        let rates = Panel::Lines { title: self.label.clone(), axes: Axes::Seconds, lines };
        View {
            page: vec![Block::Table(table), Block::List(notes.clone())],
            json: json::page(self),
            csv: vec![self.csv_row()],
            plot: Plot { panels: vec![rates], notes },
            ..View::default()
        }
    }
}

impl Score for Report {
    const HEADER: &[&str] = &[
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
    const COLUMNS: &str = "label single_thread all_threads ratio single_thread_spread \
                           all_threads_spread threads kernel workload_version";
    const BARS_TITLE: &str = "nqueens score, in points: higher is better";

    fn label(&self) -> &str {
        &self.label
    }

    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    fn row(&self) -> Vec<String> {
        vec![
            self.label.clone(),
            points(self.all_threads),
            spread(self.all_threads_spread, self.all_threads),
            points(self.single_thread),
            spread(self.single_thread_spread, self.single_thread),
            factor(self.ratio),
            self.threads.to_string(),
            self.kernel.clone(),
            self.workload_version.to_string(),
        ]
    }

    fn bars(&self) -> Vec<Bar> {
        let bar = |(threads, score): (usize, Option<f64>)| {
            Some(Bar {
                length: score?,
                text: format!("{} on {}", points(score), threads_name(threads)),
            })
        };
        [(self.threads, self.all_threads), (1, self.single_thread)]
            .into_iter()
            .filter_map(bar)
            .collect()
    }

    fn standing(&self) -> (usize, f64) {
        (0, -self.all_threads.unwrap_or_default())
    }

    fn mismatch(rivals: &[Self]) -> Option<String> {
        let one = rivals[0].workload_version;
        let other = rivals.iter().map(|it| it.workload_version).find(|&other| other != one)?;
        Some(format!("workloads {one} and {other} are mixed, and their points do not compare"))
    }

    fn unit(&self) -> Option<String> {
        (self.workload_version == workload::VERSION).then(|| workload::UNIT.into())
    }
}

/// The rates of a phase that began `start` seconds in.
fn line(threads: usize, start: f64, samples: &Samples) -> Line {
    let middle = |interval: usize| start + (interval as f64 + 0.5) * samples.interval_seconds;
    let points = (0..).map(middle).zip(samples.points.iter().copied());
    Line { label: threads_name(threads), points: points.collect() }
}

fn threads_name(threads: usize) -> String {
    if threads == 1 { "1 thread".into() } else { format!("{threads} threads") }
}

fn points(points: Option<f64>) -> String {
    points.map_or(String::new(), |points| format!("{points:.1}"))
}

fn spread(spread: Option<f64>, score: Option<f64>) -> String {
    let percent = |(spread, score): (f64, f64)| format!("±{:.1}%", 100.0 * spread / score);
    spread.zip(score).map_or(String::new(), percent)
}

fn factor(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| format!("{ratio:.2}×"))
}
