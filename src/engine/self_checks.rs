//! What an engine offers an audit: ways to test its own method. A count never calls them.

use super::{Stop, Tasks, TunedPlan};
use crate::simd::Backend;

/// A plan that can test its own method.
pub(crate) trait SelfChecks: TunedPlan {
    /// Opens `unit` to be counted by a plain search, which shares little with the engine. Only its
    /// sum can be compared with the engine's, and not its steps.
    fn recount<'a>(&'a self, unit: u64, stop: &'a Stop) -> Option<Tasks<'a>>;

    /// Tests the weights of the units, within a few seconds.
    fn check_weights(&self, _stop: &Stop) -> Option<Probe> {
        Some(Probe::NotApplicable)
    }

    /// Tests one random tally against a plain search.
    fn check_tally(&self, _seed: u64, _backend: Backend, _stop: &Stop) -> Option<Probe> {
        Some(Probe::NotApplicable)
    }
}

/// The outcome of a plan's test of its own method.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    Agreed,
    Differed(String),
    NotApplicable,
}
