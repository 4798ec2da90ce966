//! What an audit confirmed, and what it leaves open.

use super::evidence::{Check, Evidence};
use super::recount::Recounter;
use crate::board::Board;
use crate::checkpoint::{Checkpoints, MachineTime};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::percent_of_unfinished;
use crate::published;
use std::collections::BTreeSet;

const PLAIN: &str = "the plain route";

/// The record of a saved count: what it is, who counted it, and how it was checked. Of several
/// routes, it is that of the first, and holds the others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AuditReport {
    /// The board that was counted.
    pub board: Board,
    /// The engine that counted it.
    pub engine: Engine,
    /// The version of that engine's numbering of units.
    pub plan_version: u64,
    /// How many parts the whole count has.
    pub parts: usize,
    /// What the parts add up to, right or wrong, once none is missing.
    pub solutions: Option<u128>,
    /// If work is missing: how much, and what to run.
    pub missing: Option<String>,
    /// The share of the saved sum that a recount, a second count or another route gave too.
    pub confirmed_share: f64,
    /// The checks that were made.
    pub checks: Vec<Check>,
    /// What they cover and what they do not, in sentences.
    pub coverage: Vec<String>,
    /// Who did the work, second counts included.
    pub machines: Vec<MachineTime>,
    /// The SHA-256 of each checkpoint that was read, as `sha256sum` prints it.
    pub digests: Vec<String>,
    /// The parts that two counts, begun apart, have finished with the same sum.
    pub parts_counted_twice: Vec<usize>,
    /// The seed of the audit's random choices.
    pub seed: u64,
    /// The parts that the audit counted again.
    pub recounted_parts: Vec<usize>,
    /// Those of them that only the engine counted again, and not the plain route.
    pub recounted_by_engine: Vec<usize>,
    /// The counts of the same board under other numberings.
    pub other_routes: Vec<Self>,
    /// What was confirmed and how, as the headline of one route says it.
    pub(super) summary: String,
    pub(super) part_time: Option<String>,
}

impl AuditReport {
    pub(super) fn new(evidence: &Evidence, routes_agree: bool) -> Self {
        let Evidence {
            saved, recounts, ..
        } = evidence;
        let (name, ledger) = (&saved.job.name, saved.ledger());
        let by = |recounter| -> Vec<usize> {
            recounts
                .keys()
                .copied()
                .filter(|part| recounts[part].0 == recounter)
                .collect()
        };
        let twice: Vec<usize> = saved.histories.counted_twice.iter().copied().collect();
        let (mut checks, mut groups) = (evidence.checks.clone(), Vec::new());
        for (recounter, who) in [(Recounter::Plain, PLAIN), (Recounter::Engine, "the engine")] {
            let mut parts = by(recounter);
            let outcome = parts.iter().try_for_each(|&part| evidence.compare(part));
            let name = format!("parts recounted by {who}: {}", parts.len());
            checks.extend((!parts.is_empty()).then(|| Check::new(name, outcome)));
            parts.retain(|&part| evidence.compare(part).is_ok());
            groups.push((who, parts));
        }
        groups.push(("a second count", twice.clone()));
        groups.retain(|(_, parts)| !parts.is_empty());
        let (confirmed_share, coverage) = coverage(evidence, &groups, routes_agree);
        if saved.unchecked_total() != Some(0) {
            groups.retain(|(_, parts)| parts.iter().any(|&part| evidence.saved_sum(part) > 0));
        }
        Self {
            board: name.board.clone(),
            engine: name.engine,
            plan_version: name.plan_version,
            parts: ledger.records().len(),
            solutions: saved.unchecked_total(),
            missing: saved.what_is_missing().map(|error| error.to_string()),
            confirmed_share,
            checks,
            coverage,
            machines: saved.histories.machines(),
            digests: saved.digests.clone(),
            parts_counted_twice: twice,
            seed: evidence.seed,
            recounted_parts: recounts.keys().copied().collect(),
            recounted_by_engine: by(Recounter::Engine),
            other_routes: Vec::new(),
            summary: summary(saved, confirmed_share, &groups, routes_agree),
            part_time: evidence.part_time.clone(),
        }
    }

    /// This route, and then the others.
    pub fn routes(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.other_routes)
    }

    /// Whether the count has passed: no check of any route failed, and some share is confirmed.
    ///
    /// # Errors
    /// [`ErrorKind::Mismatch`] with the problem of each check that failed.
    /// [`ErrorKind::Incomplete`] if nothing was confirmed, with the time that one part would take.
    pub fn verdict(&self) -> Result<()> {
        let checks = self.routes().flat_map(|route| &route.checks);
        let problems: Vec<&str> = checks
            .filter_map(|check| check.problem.as_deref())
            .collect();
        if !problems.is_empty() {
            return Err(Error::mismatch(problems.join("; ")));
        }
        if self.confirmed_share > 0.0 {
            return Ok(());
        }
        let mut reasons: Vec<String> = self.missing.iter().cloned().collect();
        reasons.push("nothing was confirmed: no part that holds solutions was recounted".into());
        reasons.extend(self.part_time.iter().map(|time| {
            format!("one part takes {time}, so allow several times that, or draw more parts")
        }));
        Err(Error::new(ErrorKind::Incomplete, reasons.join("; ")))
    }

    /// The verdict in one line, with what it rests on.
    pub fn headline(&self) -> String {
        match (self.verdict(), self.routes().count()) {
            (Err(error), _) if error.kind() == ErrorKind::Mismatch => format!("FAILED: {error}"),
            (Err(error), _) => format!("NOT CONFIRMED: {error}"),
            (Ok(()), _) if self.missing.is_some() => format!("No total yet: {}", self.summary),
            (Ok(()), 1) => format!("Passed: {}", self.summary),
            (Ok(()), routes) => format!("Passed: {routes} routes agree on {}", self.summary),
        }
    }
}

fn summary(
    saved: &Checkpoints,
    share: f64,
    groups: &[(&str, Vec<usize>)],
    routes_agree: bool,
) -> String {
    let kind = if saved.board().is_empty() {
        ""
    } else {
        "a position of "
    };
    let board = format!("{kind}n = {}", saved.board().size());
    let claim = match saved.unchecked_total() {
        Some(total) => format!(
            "{total} solutions for {board}; {} of that total",
            percent(share)
        ),
        None => {
            let done = percent_of_unfinished(saved.share_done());
            format!(
                "{done}% of {board} is done; {} of its sum so far",
                percent(share)
            )
        }
    };
    let witnesses = match groups {
        _ if routes_agree => vec!["their agreement"],
        [] => vec!["a plan that has no units"],
        _ => groups.iter().map(|&(who, _)| who).collect(),
    };
    format!("{claim} is confirmed, by {}", witnesses.join(" and "))
}

/// The share that is confirmed, and sentences on it. Each group has the parts that one way confirmed.
fn coverage(
    evidence: &Evidence,
    groups: &[(&str, Vec<usize>)],
    routes_agree: bool,
) -> (f64, Vec<String>) {
    let (ledger, board) = (evidence.saved.ledger(), evidence.saved.board());
    let is_complete = ledger.total().is_some();
    let mut saved = ledger.all_parts();
    saved.retain(|&part| ledger.records()[part].done > 0);
    let sum = |parts: &[usize]| {
        parts
            .iter()
            .map(|&part| evidence.saved_sum(part))
            .sum::<u128>()
    };
    // Empty parts confirm nothing, unless they are the whole of a count.
    let share = |parts: &[usize]| match (sum(parts), parts.len() == saved.len()) {
        (some, true) if some > 0 || is_complete => 1.0,
        (0, _) => 0.0,
        (some, _) => (some as f64 / sum(&saved) as f64).min(1.0_f64.next_down()),
    };
    let whole = if is_complete {
        "the total"
    } else {
        "the sum so far"
    };
    let sentence = |what: &str, parts: &[usize]| {
        let (some, all, share) = (parts.len(), saved.len(), percent(share(parts)));
        format!("{what}: {some} of {all} parts, with {share} of {whole}.")
    };
    let covered: BTreeSet<&usize> = groups.iter().flat_map(|(_, parts)| parts).collect();
    let (confirmed, others): (Vec<usize>, Vec<usize>) =
        saved.iter().partition(|part| covered.contains(part));
    let mut sentences: Vec<String> = groups
        .iter()
        .map(|(who, parts)| sentence(&format!("Confirmed by {who}"), parts))
        .collect();
    let rest = if routes_agree {
        "Confirmed only by another route's total"
    } else {
        "Not confirmed"
    };
    sentences.extend((!others.is_empty()).then(|| sentence(rest, &others)));
    if groups.iter().any(|&(who, _)| who != PLAIN) {
        sentences.push("Counting a part in the same way finds a fault of a machine or a file, but not one of the method.".into());
    }
    sentences.extend(evidence.gaps.iter().cloned());
    sentences.extend(
        published::gap(board)
            .filter(|_| is_complete)
            .map(Into::into),
    );
    (
        if routes_agree { 1.0 } else { share(&confirmed) },
        sentences,
    )
}

/// To a tenth. Only all is 100%, and only nothing is 0%.
fn percent(share: f64) -> String {
    match share {
        0.0 | 1.0 => format!("{}%", 100.0 * share),
        ..0.001 => "under 0.1%".into(),
        0.999.. => "over 99.9%".into(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}
