//! `score --size`: the time of one whole count, and the JSON file that keeps it.

use super::conditions::{self, Conditions, LoadMeter};
use super::kinds::{self, Saved, Score};
use super::phase::Phase;
use super::{Entrant, workload};
use crate::failure::{Failure, Outcome};
use crate::measure::fault::Kind;
use crate::measure::reports::machine::Machine;
use crate::measure::reports::stats;
use crate::measure::reports::stored::Stored;
use crate::measure::{Setting, Timer, is_time};
use crate::running::progress::Display;
use crate::show::json;
use crate::show::plot::{Bar, Plot};
use crate::show::span::span;
use crate::show::view::{Block, Table, View};
use n_queens::Engine;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// A count's own rate is uneven, so the machine's is taken for this long before it and after it.
const PROBE: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: String,
    format_version: u64,
    label: String,
    machine: Machine,
    n: usize,
    kernel: String,
    threads: usize,
    /// Until the end, or until it was cut short.
    seconds: f64,
    fraction_done: f64,
    /// These three are known only at the end. The numbers are in decimal.
    engine: Option<String>,
    pub count: Option<String>,
    steps: Option<String>,
    #[serde(flatten)]
    pub conditions: Conditions,
}

pub fn measure(
    entrant: Entrant,
    size: usize,
    stop: &AtomicBool,
    display: &Display,
) -> Outcome<Report> {
    if n_queens::published_total(size).is_none() {
        return Err(Failure::usage(format!(
            "n = {size} has no published total to check a score by"
        )));
    }
    let Entrant { label, machine, kernel, threads } = entrant;
    let setting = Setting { engine: Engine::Auto, kernel, size, threads };
    let probe = || -> Outcome<Option<f64>> {
        let phase = Phase { threads: setting.threads.min(machine.threads), length: PROBE };
        let rates = phase.run(stop, &|| workload::count(setting.kernel), &|_| {})?.points;
        Ok((!rates.is_empty()).then(|| stats::median(rates)))
    };
    let (meter, before) = (LoadMeter::start(), probe()?);
    let (started, fraction_done) = (Instant::now(), Cell::new(0.0));
    let counter = setting.counter()?.on_progress(|progress| {
        fraction_done.set(progress.fraction);
        display.update(progress);
    });
    let work = match Timer::new(stop).count(counter) {
        Ok(work) => Some(work),
        Err(fault) if fault.kind == Kind::Interrupted => None,
        Err(fault) => return Err(fault.into()),
    };
    let seconds = work.as_ref().map_or(started.elapsed().as_secs_f64(), |work| work.seconds);
    let swing =
        before.zip(probe()?).and_then(|(before, after)| conditions::swing(&[before, after]));
    let (cut_short, other_load) = (work.is_none(), meter.other_load());
    let mut conditions = Conditions { cut_short, other_load, swing, ..Conditions::default() };
    conditions.add_warnings();
    Ok(Report {
        format: Saved::format(),
        format_version: 2,
        label,
        machine,
        n: setting.size,
        kernel: setting.kernel.to_string(),
        threads: work.as_ref().map_or(setting.threads, |work| work.threads),
        seconds,
        fraction_done: if cut_short { fraction_done.get() } else { 1.0 },
        count: work.as_ref().map(|work| work.count.to_string()),
        steps: work.as_ref().map(|work| work.steps.to_string()),
        engine: work.map(|work| work.engine),
        conditions,
    })
}

impl Report {
    pub fn damage(&self) -> Option<String> {
        let total = n_queens::published_total(self.n).map(|total| total.to_string());
        if total.is_none() || self.count.is_some() && self.count != total {
            return Some(format!("its count is not the published total for n = {}", self.n));
        }
        (!is_time(self.seconds) || self.threads == 0)
            .then(|| "its time or its threads are out of range".into())
    }

    pub fn view(&self) -> View {
        let notes = self.notes([match &self.count {
            Some(count) => format!("The count, {count}, is right."),
            None => format!("Only {:.1}% of the count was done.", 100.0 * self.fraction_done),
        }]);
        let table = Table::new(Self::HEADER, [self.row()]);
        View {
            page: vec![Block::Table(table), Block::List(notes.clone())],
            json: json::page(self),
            csv: vec![self.csv_row()],
            plot: Plot { panels: kinds::bars(std::slice::from_ref(self)), notes },
            ..View::default()
        }
    }
}

impl Score for Report {
    const HEADER: &[&str] = &["machine", "n", "time", "threads", "kernel", "version"];
    const COLUMNS: &str = "label n seconds fraction_done count steps engine threads kernel";
    const BARS_TITLE: &str = "nqueens score, one whole count: shorter is better";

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
        let unfinished = if self.conditions.cut_short { "over " } else { "" };
        vec![
            self.label.clone(),
            self.n.to_string(),
            format!("{unfinished}{}", span(self.seconds)),
            self.threads.to_string(),
            self.kernel.clone(),
            self.machine.version.clone(),
        ]
    }

    fn bars(&self) -> Vec<Bar> {
        vec![Bar {
            length: self.seconds,
            text: format!("{} at n = {}", span(self.seconds), self.n),
        }]
    }

    fn standing(&self) -> (usize, f64) {
        (self.n, self.seconds)
    }

    fn mismatch(rivals: &[Self]) -> Option<String> {
        let Self { n, machine, steps, .. } = &rivals[0];
        let differs =
            |other: &Self| other.machine.version != machine.version || other.steps != *steps;
        (rivals.iter().any(differs))
            .then(|| format!("versions of nqueens are mixed at n = {n}, and may differ in speed"))
    }

    fn unit(&self) -> Option<String> {
        None
    }
}
