//! What a comparison shows.

use super::verdict::{Change, Comparison, IN_DOUBT, percent};
use crate::show::view::{Block, Conclusion, Format, Table, View};
use crate::show::{json, span::span};

pub fn of(comparison: &Comparison, format: Format) -> View {
    let Comparison {
        max_slowdown,
        rows,
        notes,
    } = comparison;
    let word = match comparison.outcome() {
        Ok(()) => "Passed",
        Err(failure) if failure.code == IN_DOUBT => "Undecided",
        Err(_) => "Failed",
    };
    let mut page: Vec<Block> = table(comparison).map(Block::Table).into_iter().collect();
    // A terminal has these on standard error.
    if format == Format::Markdown {
        let failures = rows.iter().flat_map(|row| &row.failure);
        page.push(Block::List(failures.chain(notes).cloned().collect()));
    }
    View {
        verdict: Some(Conclusion {
            word,
            rest: format!("with a limit of {max_slowdown}% slower."),
        }),
        page,
        json: rows.iter().map(json::line).collect(),
        ..View::default()
    }
}

/// The cases that have times, if any has.
fn table(comparison: &Comparison) -> Option<Table> {
    // Rounded down, so that it claims no more than is so.
    let confidence = |it: &Change| format!("{}%", (100.0 * it.ratio.confidence + 1e-9).floor());
    let usual = confidence(comparison.rows.iter().find_map(|row| row.time.as_ref())?);
    let cells = |name: &str, change: &Change, steps: String, code: u8| {
        let mut interval = format!(
            "{} to {}",
            percent(change.ratio.low),
            percent(change.ratio.high)
        );
        if confidence(change) != usual {
            interval += &format!(" ({})", confidence(change));
        }
        let [base, candidate] = [change.base_seconds, change.candidate_seconds].map(span);
        let verdict = format!(
            "{}{}",
            if code == 1 { "FAILS, " } else { "" },
            change.verdict
        );
        vec![
            name.into(),
            base,
            candidate,
            percent(change.ratio.median),
            interval,
            steps,
            verdict,
        ]
    };
    let rows = comparison.rows.iter().flat_map(|row| {
        let steps = row.steps_ratio.map(|it| {
            if it == 1.0 {
                "same".into()
            } else {
                percent(it)
            }
        });
        let time = row
            .time
            .as_ref()
            .map(|it| cells(&row.name, it, steps.unwrap_or_default(), row.code));
        let process = row
            .process
            .as_ref()
            .map(|it| cells("  whole process", it, String::new(), it.code));
        time.into_iter().chain(process)
    });
    let interval = format!("{usual} interval");
    Some(Table::new(
        &[
            "case",
            "base",
            "candidate",
            "change",
            &interval,
            "steps",
            "verdict",
        ],
        rows,
    ))
}
