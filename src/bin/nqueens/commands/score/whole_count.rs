//! `score --size`: which sizes it takes, and what its score shows. The module `view` lays that out.

use super::view::{self, Score};
use crate::measure::report::{Conditions, ReportKind, WholeCountReport};
use crate::show::csv;
use crate::show::plot::{Bar, Panel};
use crate::show::span::span;
use crate::show::view::Table;
use n_queens::{MAX_SIZE, published_total};
use serde_json::json;

/// In a shorter count, starting and finishing weigh too much for it to rate a machine.
const LEAST_TELLING_SECONDS: f64 = 5.0;
/// Each size takes about this many times as long as the one before.
const GROWTH_PER_SIZE: f64 = 4.0;
/// A smaller size is over in a few seconds even on one thread. The time of a tiny board is mostly
/// overhead, and would predict too small a size.
const LEAST_SUGGESTED_SIZE: usize = 20;

/// The largest size that has a published total to check a count by.
fn largest_size() -> usize {
    let checked = (0..=MAX_SIZE).take_while(|&size| published_total(size).is_some());
    checked.last().unwrap_or(0)
}

/// Parses the value of `--size`.
pub fn parse_size(text: &str) -> Result<usize, String> {
    let largest = largest_size();
    match text.parse() {
        Ok(size) if size <= largest => Ok(size),
        _ => Err(format!(
            "use one size from 0 to {largest}, where the published totals end"
        )),
    }
}

/// Suggests a larger size, if the count was too short to rate the machine by.
pub fn advice(report: &WholeCountReport) -> Option<String> {
    if report.conditions.cut_short {
        return None;
    }
    let size = larger_size(report.n, report.seconds)?;
    Some(format!(
        "a count under {LEAST_TELLING_SECONDS} s is too short to rate a machine: try --size {size}"
    ))
}

/// The first size that should take long enough, if `size` did not in `seconds`.
fn larger_size(size: usize, seconds: f64) -> Option<usize> {
    if seconds >= LEAST_TELLING_SECONDS {
        return None;
    }
    let sizes_more = (LEAST_TELLING_SECONDS / seconds)
        .log(GROWTH_PER_SIZE)
        .ceil() as usize;
    let larger = (size + sizes_more).clamp(LEAST_SUGGESTED_SIZE, largest_size());
    (larger > size).then_some(larger)
}

impl Score for WholeCountReport {
    const KIND: ReportKind = ReportKind::WholeCount;
    const BARS_TITLE: &'static str = "nqueens score, one whole count: shorter is better";
    const LEAGUE_HEADER: &'static [&'static str] = &["n", "time", "threads", "kernel", "version"];

    fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    fn warnings(&self) -> Vec<String> {
        WholeCountReport::warnings(self)
    }

    fn swing(&self) -> Option<f64> {
        self.swing
    }

    fn size(&self) -> Option<usize> {
        Some(self.n)
    }

    fn speed(&self) -> Option<f64> {
        self.count.is_some().then(|| 1.0 / self.seconds)
    }

    fn work(&self) -> String {
        let version = &self.conditions.machine.version;
        let steps = self.steps.unwrap_or(0);
        format!("version {version} with {steps} steps")
    }

    fn figures(&self) -> csv::Record {
        let as_string = |number: Option<u128>| json!(number.map(|number| number.to_string()));
        vec![
            ("n", json!(self.n)),
            ("seconds", json!(self.seconds)),
            ("fraction_done", json!(self.fraction_done)),
            ("count", as_string(self.count)),
            ("steps", as_string(self.steps)),
            ("engine", json!(self.engine)),
            ("threads", json!(self.threads)),
            ("kernel", json!(self.kernel)),
        ]
    }

    fn samples(&self) -> csv::Record {
        // The one sample is among the figures, as `seconds`.
        csv::Record::new()
    }

    fn own_table(&self) -> Table {
        let header = [&["machine"], Self::LEAGUE_HEADER].concat();
        let mut row = vec![self.conditions.label()];
        row.extend(self.league_cells());
        Table::new(&header, [row])
    }

    fn own_panel(&self) -> Panel {
        view::bars(std::slice::from_ref(self))
    }

    fn own_notes(&self) -> Vec<String> {
        let percent_done = 100.0 * self.fraction_done;
        vec![match self.count {
            Some(count) => format!("The count, {count}, is right."),
            None => format!("Only {percent_done:.1}% of the count was done."),
        }]
    }

    fn league_cells(&self) -> Vec<String> {
        let time = match self.count {
            Some(_) => span(self.seconds),
            None => format!("over {}", span(self.seconds)),
        };
        vec![
            self.n.to_string(),
            time,
            self.threads.to_string(),
            self.kernel.clone(),
            self.conditions.machine.version.clone(),
        ]
    }

    fn bars(&self) -> Vec<Bar> {
        vec![Bar {
            length: self.seconds,
            text: format!("{} at n = {}", span(self.seconds), self.n),
        }]
    }

    fn unit(&self) -> Option<String> {
        None
    }
}

#[test]
fn a_count_under_five_seconds_gets_a_size_that_should_take_longer() {
    assert_eq!(larger_size(21, 5.0), None);
    assert_eq!(larger_size(21, 4.9), Some(22));
    assert_eq!(larger_size(20, 0.1), Some(23));
    assert_eq!(larger_size(4, 0.000_1), Some(20));
    assert_eq!(larger_size(26, 0.1), Some(27));
    assert_eq!(larger_size(27, 0.1), None);
}
