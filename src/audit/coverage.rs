//! Which share of a count's work an audit covers, and in what way. `report` puts it on the record.
//!
//! Every share is of the work in the whole plan, by the plan's own costs. A share of the claimed sum
//! would let a file decide how much its unchecked parts weigh: one wrongly saved as 0 would weigh
//! nothing.

use super::evidence::Evidence;
use super::recount::Recounter;
use super::sample::SavedPart;
use crate::ledger::percent_of_unfinished;
use crate::published;

/// The best evidence that there is on a saved part. Each part has exactly one standing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// This audit counted it again, and found the saved sum.
    Recounted(Recounter),
    /// This audit counted it again, and found another sum.
    Wrong,
    /// Two files that claim to be separate counts have the same sum for it.
    CountedTwice,
    /// It belongs to a total that a count by another plan claims too.
    SameTotal,
    Unconfirmed,
}

impl Standing {
    /// Every standing, in the order of the record.
    const ALL: [Self; 6] = [
        Self::Recounted(Recounter::PlainSearch),
        Self::Recounted(Recounter::Engine),
        Self::Wrong,
        Self::CountedTwice,
        Self::SameTotal,
        Self::Unconfirmed,
    ];

    fn is_recounted(self) -> bool {
        matches!(self, Self::Recounted(_))
    }

    /// Whether it rests on nothing but what files say.
    fn is_agreed(self) -> bool {
        matches!(self, Self::CountedTwice | Self::SameTotal)
    }

    /// The start of its sentence in the record.
    fn label(self) -> &'static str {
        match self {
            Self::Recounted(Recounter::PlainSearch) => "Recounted by a plain search",
            Self::Recounted(Recounter::Engine) => "Recounted by the engine alone",
            Self::Wrong => "Found wrong by a recount",
            Self::CountedTwice => "Not recounted, but two files agree",
            Self::SameTotal => "Not recounted, but another plan's total agrees",
            Self::Unconfirmed => "Not confirmed",
        }
    }
}

/// The standing of each saved part of one count.
pub(super) struct Coverage<'a> {
    evidence: &'a Evidence<'a>,
    /// Whether counts by other plans have the same total.
    plans_agree: bool,
    /// The work in the whole plan, saved or not.
    total_cost: f64,
}

impl<'a> Coverage<'a> {
    pub fn new(evidence: &'a Evidence<'a>, plans_agree: bool) -> Self {
        let ledger = evidence.saved.ledger();
        let mut total_cost = 0.0;
        for part in ledger.all_parts() {
            total_cost += ledger.cost_of(part, evidence.plan).total;
        }
        Self {
            evidence,
            plans_agree,
            total_cost,
        }
    }

    /// The share of the work that this audit counted again, and found right.
    pub fn recounted_share(&self) -> f64 {
        self.share_of(&self.parts_where(Standing::is_recounted))
    }

    /// The share of the work that was recounted, or that files agree on.
    pub fn confirmed_share(&self) -> f64 {
        let parts = self.parts_where(|standing| standing.is_recounted() || standing.is_agreed());
        self.share_of(&parts)
    }

    /// Whether the recounts are enough for a pass. Anyone can make up a file of empty parts, so
    /// those are enough only if they are the whole count.
    pub fn has_enough_recounts(&self) -> bool {
        let recounted = self.parts_where(Standing::is_recounted);
        let has_solutions = recounted.iter().any(|part| part.claimed_sum > 0);
        has_solutions || self.is_whole_plan(&recounted)
    }

    /// What the audit covers and what it does not, for the record.
    pub fn sentences(&self) -> Vec<String> {
        let saved = self.evidence.saved;
        let all_parts = saved.ledger().records().len();
        let mut sentences = Vec::new();
        for standing in Standing::ALL {
            let parts = self.parts_where(|other| other == standing);
            if !parts.is_empty() {
                sentences.push(format!(
                    "{}: {} of {all_parts} parts, with {} of the work.",
                    standing.label(),
                    parts.len(),
                    percent(self.share_of(&parts))
                ));
            }
        }
        if self.has_part_where(|standing| standing == Standing::Recounted(Recounter::Engine)) {
            sentences.push(LIMIT_OF_THE_ENGINE.into());
        }
        if self.has_part_where(Standing::is_agreed) {
            sentences.push(LIMIT_OF_AGREEMENT.into());
        }
        sentences.extend(self.evidence.checks_left_out.iter().cloned());
        if saved.ledger().total().is_some()
            && let Some(gap) = published::gap(saved.board())
        {
            sentences.push(gap.into());
        }
        sentences
    }

    fn standing_of(&self, part: &SavedPart) -> Standing {
        let counted_twice = self.evidence.saved.histories.counted_twice();
        match self.evidence.recounts.get(&part.number) {
            Some(recount) if recount.is_right() => Standing::Recounted(recount.recounter),
            Some(_) => Standing::Wrong,
            None if counted_twice.contains(&part.number) => Standing::CountedTwice,
            None if self.plans_agree => Standing::SameTotal,
            None => Standing::Unconfirmed,
        }
    }

    fn parts_where(&self, is_wanted: impl Fn(Standing) -> bool) -> Vec<&'a SavedPart> {
        let parts = self.evidence.saved_parts.iter();
        parts
            .filter(|part| is_wanted(self.standing_of(part)))
            .collect()
    }

    fn has_part_where(&self, is_wanted: impl Fn(Standing) -> bool) -> bool {
        !self.parts_where(is_wanted).is_empty()
    }

    fn is_whole_plan(&self, parts: &[&SavedPart]) -> bool {
        let units: u64 = parts.iter().map(|part| part.unit_count()).sum();
        units == self.evidence.plan.units()
    }

    /// The share of the plan's work that is in `parts`. Sums of floats drift, so only the number of
    /// units says when it is 1.
    fn share_of(&self, parts: &[&SavedPart]) -> f64 {
        if self.is_whole_plan(parts) {
            return 1.0;
        }
        let mut cost = 0.0;
        for part in parts {
            cost += part.cost;
        }
        (cost / self.total_cost).min(1.0_f64.next_down())
    }
}

const LIMIT_OF_THE_ENGINE: &str =
    "A recount by the engine finds a fault of a machine or a file, but not one of the method.";
const LIMIT_OF_AGREEMENT: &str =
    "Agreement between files rests on their own word: a made-up file can agree too.";

/// A share in percent, rounded down to a tenth. Only all is 100%, and only nothing is 0%.
pub(super) fn percent(share: f64) -> String {
    match share {
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        ..0.001 => "under 0.1%".into(),
        _ => format!("{:.1}%", percent_of_unfinished(share)),
    }
}
