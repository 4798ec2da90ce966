//! Saved scores, ranked.

use super::kinds::{self, Saved, Score};
use crate::failure::{Failure, Outcome};
use crate::measure::reports::stored;
use crate::show::plot::Plot;
use crate::show::view::{Block, Table, View};
use crate::show::{self, json};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Serialize)]
struct Ranked<'a, S> {
    #[serde(flatten)]
    score: &'a S,
    rank: usize,
}

pub fn read(paths: &[PathBuf]) -> Outcome<View> {
    let (mut points, mut wholes) = (Vec::new(), Vec::new());
    for path in paths {
        let refuse = |cause| Err(Failure::usage(format!("{} {cause}", path.display())));
        match stored::read(path)? {
            Saved::Points(report) if report.ratio.is_some() => points.push(*report),
            Saved::Whole(report) if report.count.is_some() => wholes.push(*report),
            _ => return refuse("was cut short before it had a score to rank"),
        }
        if !points.is_empty() && !wholes.is_empty() {
            return refuse("is of another kind: points do not rank with the times of --size");
        }
    }
    Ok(if points.is_empty() { view(wholes) } else { view(points) })
}

/// There is at least one score.
fn view<S: Score>(mut scores: Vec<S>) -> View {
    scores.sort_by(|one, other| {
        let [(class, merit), (other_class, other_merit)] = [one.standing(), other.standing()];
        class.cmp(&other_class).then(merit.total_cmp(&other_merit))
    });
    let classes = || scores.chunk_by(|one, other| one.standing().0 == other.standing().0);
    let ranked: Vec<Ranked<S>> = classes()
        .flat_map(|rivals| rivals.iter().zip(1..).map(|(score, rank)| Ranked { score, rank }))
        .collect();

    let mismatch = classes().find_map(S::mismatch).map(|why| format!("warning: {why}"));
    mismatch.iter().for_each(|warning| show::note(warning));
    let warnings = scores.iter().flat_map(|score| {
        let own = score.conditions().warnings.iter();
        own.map(|warning| format!("warning: {}: {warning}", score.label()))
    });
    let notes: Vec<String> = mismatch.or(scores[0].unit()).into_iter().chain(warnings).collect();

    let mut table = Table::new(S::HEADER, scores.iter().map(S::row));
    let ranks = ["rank".into()].into_iter().chain(ranked.iter().map(|it| it.rank.to_string()));
    table.0.iter_mut().zip(ranks).for_each(|(row, rank)| row.insert(1, rank));
    let csv_row = |it: &Ranked<S>| [vec![("rank", it.rank.into())], it.score.csv_row()].concat();
    View {
        page: vec![Block::Table(table), Block::List(notes.clone())],
        json: json::page(&ranked),
        csv: ranked.iter().map(csv_row).collect(),
        plot: Plot { panels: kinds::bars(&scores), notes },
        ..View::default()
    }
}
