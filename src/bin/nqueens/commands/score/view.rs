//! The views of a score that was just measured, and of a league of saved ones.
//! They are laid out alike for both kinds of score, which differ by the trait [`Score`].

use crate::measure::report::{Conditions, ReportKind, SavedReport};
use crate::show::json::{self, Object};
use crate::show::plot::{Bar, BarChart, BarGroup, Panel, Plot};
use crate::show::view::{PageBlock, Table, View};
use crate::show::{as_warning, csv};
use serde::Serialize;
use serde_json::json;

/// What a view needs to know of one kind of score.
pub trait Score {
    const KIND: ReportKind;
    /// The title of the bars, which says whether longer is better.
    const BARS_TITLE: &'static str;
    /// The header of [`Score::league_cells`].
    const LEAGUE_HEADER: &'static [&'static str];

    fn conditions(&self) -> &Conditions;
    fn warnings(&self) -> Vec<String>;
    fn swing(&self) -> Option<f64>;

    /// The size of the board, if it was chosen. Only scores of one size rank with each other.
    fn size(&self) -> Option<usize>;
    /// The figure to rank by, of which more is better. A score that was cut short may have none.
    fn speed(&self) -> Option<f64>;
    /// A name for the work that was timed. Scores compare only if it is the same.
    fn work(&self) -> String;

    /// The figures that both JSON and CSV have.
    fn figures(&self) -> csv::Record;
    /// The samples, which only JSON has.
    fn samples(&self) -> csv::Record;

    /// The table, the panel and the first notes of a score that is shown alone.
    fn own_table(&self) -> Table;
    fn own_panel(&self) -> Panel;
    fn own_notes(&self) -> Vec<String>;

    /// The row of a league's table, after the machine and its rank.
    fn league_cells(&self) -> Vec<String>;
    fn bars(&self) -> Vec<Bar>;
    /// A sentence that explains the unit, if that needs one.
    fn unit(&self) -> Option<String>;
}

pub fn own(score: &impl Score) -> View {
    let mut notes = score.own_notes();
    notes.extend(score.conditions().machine.lines());
    notes.extend(score.warnings().iter().map(|warning| as_warning(warning)));
    View {
        verdict: None,
        page: vec![
            PageBlock::Table(score.own_table()),
            PageBlock::List(notes.clone()),
        ],
        json: json::page(&saved(score, None)),
        records: vec![record(score, None)],
        plot: Plot {
            panels: vec![score.own_panel()],
            notes,
        },
    }
}

/// Scores in order: by the size of their boards, and within one size from the fastest down.
pub struct League<S> {
    scores: Vec<S>,
}

/// A score with its place among those of its size, from 1.
struct Ranked<'a, S> {
    score: &'a S,
    rank: usize,
}

impl<S: Score> League<S> {
    /// There must be at least one score.
    pub fn new(mut scores: Vec<S>) -> Self {
        let speed = |score: &S| score.speed().unwrap_or(0.0);
        scores.sort_by(|one, other| {
            let faster_first = speed(other).total_cmp(&speed(one));
            one.size().cmp(&other.size()).then(faster_first)
        });
        Self { scores }
    }

    /// The groups of scores that rank with each other.
    fn divisions(&self) -> impl Iterator<Item = &[S]> {
        self.scores
            .chunk_by(|one, other| one.size() == other.size())
    }

    fn ranked(&self) -> Vec<Ranked<'_, S>> {
        let mut ranked = Vec::new();
        for division in self.divisions() {
            for (score, rank) in division.iter().zip(1..) {
                ranked.push(Ranked { score, rank });
            }
        }
        ranked
    }

    /// A warning, if scores that are ranked together did not time the same work.
    pub fn mismatch(&self) -> Option<String> {
        self.divisions().find_map(|division| {
            let one = division[0].work();
            let other = division.iter().map(S::work).find(|work| *work != one)?;
            Some(format!(
                "{one} and {other} are mixed, and their scores do not compare"
            ))
        })
    }

    pub fn view(&self) -> View {
        let mut rows = Vec::new();
        let mut reports = Vec::new();
        let mut records = Vec::new();
        for Ranked { score, rank } in self.ranked() {
            let mut row = vec![score.conditions().label(), rank.to_string()];
            row.extend(score.league_cells());
            rows.push(row);
            reports.push(saved(score, Some(rank)));
            records.push(record(score, Some(rank)));
        }
        let header = [&["machine", "rank"], S::LEAGUE_HEADER].concat();
        let notes = self.notes();
        View {
            verdict: None,
            page: vec![
                PageBlock::Table(Table::new(&header, rows)),
                PageBlock::List(notes.clone()),
            ],
            json: json::page(&reports),
            records,
            plot: Plot {
                panels: vec![bars(&self.scores)],
                notes,
            },
        }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        match self.mismatch() {
            Some(mismatch) => notes.push(as_warning(&mismatch)),
            None => notes.extend(self.scores[0].unit()),
        }
        for score in &self.scores {
            let label = score.conditions().label();
            for warning in score.warnings() {
                notes.push(as_warning(&format!("{label}: {warning}")));
            }
        }
        notes
    }
}

pub fn bars<S: Score>(scores: &[S]) -> Panel {
    let group = |score: &S| BarGroup {
        label: score.conditions().label(),
        bars: score.bars(),
    };
    Panel::Bars(BarChart {
        title: S::BARS_TITLE,
        groups: scores.iter().map(group).collect(),
    })
}

/// The JSON report of a score. It has a `rank` only in a league.
fn saved<S: Score>(score: &S, rank: Option<usize>) -> impl Serialize {
    let mut body = csv::Record::new();
    body.extend(rank.map(|rank| ("rank", json!(rank))));
    body.extend(score.figures());
    body.push(("swing", json!(score.swing())));
    body.extend(score.samples());
    SavedReport::new(S::KIND, score.conditions(), Object(body), score.warnings())
}

/// The line of CSV for a score. It has a `rank` only in a league.
fn record(score: &impl Score, rank: Option<usize>) -> csv::Record {
    let conditions = score.conditions();
    let mut record = csv::Record::new();
    record.extend(rank.map(|rank| ("rank", json!(rank))));
    record.push(("label", json!(conditions.label())));
    record.extend(score.figures());
    record.extend(conditions.machine.csv_fields());
    record.extend([
        ("cut_short", json!(conditions.cut_short)),
        ("other_load", json!(conditions.other_load)),
        ("swing", json!(score.swing())),
        ("warnings", json!(score.warnings().join("; "))),
    ]);
    record
}
