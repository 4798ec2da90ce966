//! The result of an audit, and its verdict. `Audit::run` builds it from the evidence on each count.

use super::check::Check;
use super::coverage::{Coverage, percent};
use super::evidence::Evidence;
use super::part_time::PartTime;
use super::recount::Recounter;
use crate::board::Board;
use crate::checkpoint::MachineTime;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::percent_of_unfinished;

/// The record of a saved count: what it is, who counted it, and how it was checked.
///
/// If the checkpoints hold counts by several plans, this is the record of the first, and
/// [`routes`](Self::routes) gives them all.
///
/// Each share is of the work in the whole plan, from 0 to 1, by the plan's own estimate of each
/// part. No sum that a checkpoint claims has any weight in it.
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
    /// The share of the work that this audit counted again, and found right.
    pub recounted_share: f64,
    /// The share of the work that was not recounted, but that a second count or another plan's total
    /// agrees on. This rests on the files' own word.
    pub agreed_share: f64,
    /// The sum of those two shares. Only the [`verdict`](Self::verdict) says whether the count passed.
    pub confirmed_share: f64,
    /// The checks that were made.
    pub checks: Vec<Check>,
    /// What they cover and what they do not, in sentences.
    pub coverage: Vec<String>,
    /// Who did the work, second counts included.
    pub machines: Vec<MachineTime>,
    /// The name of each checkpoint that was read, without its folder.
    pub file_names: Vec<String>,
    /// The SHA-256 of each of those files, in the same order, as `sha256sum` prints it.
    pub digests: Vec<String>,
    /// The parts that two files, which claim to be separate counts, have finished with the same sum.
    pub parts_counted_twice: Vec<usize>,
    /// The seed of the audit's random choices.
    pub seed: u64,
    /// The parts that the audit counted again.
    pub recounted_parts: Vec<usize>,
    /// Those of them that only the engine counted again, and not the plain search.
    pub recounted_by_engine: Vec<usize>,
    /// The records of the counts of the same board by other plans.
    pub other_routes: Vec<Self>,
    /// The share of the work that the checkpoints hold.
    saved_share: f64,
    has_enough_recounts: bool,
    part_time: Option<PartTime>,
}

impl AuditReport {
    /// The record of one count. `plans_agree` says that counts by other plans have the same total.
    pub(super) fn new(evidence: &Evidence, plans_agree: bool) -> Self {
        let saved = evidence.saved;
        let mut checks = evidence.checks.clone();
        checks.extend(evidence.check_recounts(Recounter::PlainSearch));
        checks.extend(evidence.check_recounts(Recounter::Engine));
        let coverage = Coverage::new(evidence, plans_agree);
        let recounted_share = coverage.recounted_share();
        let confirmed_share = coverage.confirmed_share();
        let by_engine = evidence.recounted_by(Recounter::Engine);
        let files = saved.files();
        Self {
            board: saved.board().clone(),
            engine: saved.job.name.engine,
            plan_version: saved.job.name.plan_version,
            parts: saved.ledger().records().len(),
            solutions: saved.unchecked_total(),
            missing: saved.what_is_missing().map(|error| error.to_string()),
            recounted_share,
            agreed_share: confirmed_share - recounted_share,
            confirmed_share,
            checks,
            coverage: coverage.sentences(),
            machines: saved.histories.machines(),
            file_names: files.iter().map(|file| file.name()).collect(),
            digests: files.iter().map(|file| file.sha256.clone()).collect(),
            parts_counted_twice: saved.histories.counted_twice().iter().copied().collect(),
            seed: evidence.seed,
            recounted_parts: evidence.recounts.keys().copied().collect(),
            recounted_by_engine: by_engine.map(|part| part.saved.number).collect(),
            other_routes: Vec::new(),
            saved_share: saved.share_done(),
            has_enough_recounts: coverage.has_enough_recounts(),
            part_time: evidence.part_time,
        }
    }

    /// The record of each plan's count: this one, and then the others.
    pub fn routes(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.other_routes)
    }

    /// Whether the count has passed: no check failed, and this audit recounted a part that holds
    /// solutions, or else every part. Agreement between files is never enough by itself.
    ///
    /// # Errors
    /// [`ErrorKind::Mismatch`] with the problem of each check that failed.
    /// [`ErrorKind::Incomplete`] if too little was recounted, with the time that one part would take.
    pub fn verdict(&self) -> Result<()> {
        let problems: Vec<&str> = self
            .routes()
            .flat_map(|count| &count.checks)
            .filter_map(|check| check.problem.as_deref())
            .collect();
        if !problems.is_empty() {
            return Err(Error::mismatch(problems.join("; ")));
        }
        if !self.routes().any(|count| count.has_enough_recounts) {
            return Err(self.too_little_was_recounted());
        }
        Ok(())
    }

    /// The verdict in one line, with what it rests on.
    pub fn headline(&self) -> String {
        match self.verdict() {
            Err(error) if error.kind() == ErrorKind::Mismatch => format!("FAILED: {error}"),
            Err(error) => format!("NOT CONFIRMED: {error}"),
            Ok(()) => format!("{}; {}", self.claim(), self.grounds()),
        }
    }

    fn too_little_was_recounted(&self) -> Error {
        let mut clauses = Vec::new();
        clauses.extend(self.missing.clone());
        clauses.push(
            "nothing was confirmed by this audit: it recounted no part that holds solutions".into(),
        );
        if self.agreed_share > 0.0 {
            let share = percent(self.agreed_share);
            clauses.push(format!(
                "files agree on {share} of the work, but only on their own word"
            ));
        }
        if let Some(time) = self.part_time {
            clauses.push(format!(
                "one part takes {time}, so allow several times that, or draw more parts"
            ));
        }
        Error::new(ErrorKind::Incomplete, clauses.join("; "))
    }

    /// The first half of a passing headline: what the checkpoints say.
    fn claim(&self) -> String {
        let size = self.board.size();
        let board = if self.board.is_empty() {
            format!("n = {size}")
        } else {
            format!("a position of n = {size}")
        };
        let Some(total) = self.solutions else {
            let done = percent_of_unfinished(self.saved_share);
            return format!("No total yet: {done}% of {board} is done");
        };
        match self.routes().count() {
            1 => format!("Passed: {total} solutions for {board}"),
            plans => format!("Passed: {plans} plans agree on {total} solutions for {board}"),
        }
    }

    /// The second half of a passing headline: what was recounted, and then what files agree on.
    fn grounds(&self) -> String {
        if !self.other_routes.is_empty() {
            return self.grounds_of_several_plans();
        }
        if self.parts == 0 {
            return "its plan has no units to recount".into();
        }
        let recounted = percent(self.recounted_share);
        let mut grounds = format!("this audit recounted {recounted} of the work");
        if self.agreed_share > 0.0 {
            let agreed = percent(self.agreed_share);
            grounds += &format!("; files agree on another {agreed}, on their own word");
        }
        grounds
    }

    fn grounds_of_several_plans(&self) -> String {
        let shares: Vec<String> = self
            .routes()
            .map(|count| percent(count.recounted_share))
            .collect();
        let shares = shares.join(" and ");
        let mut grounds = format!("this audit recounted {shares} of their work");
        if self.routes().any(|count| count.agreed_share > 0.0) {
            grounds += "; files agree on the rest, on their own word";
        }
        grounds
    }
}
