//! The outcome of one check, as every step of an audit enters it and the record lists it.

use crate::error::Result;

/// One check of an audit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// What was checked.
    pub name: String,
    /// What is wrong, if it failed.
    pub problem: Option<String>,
}

impl Check {
    /// A check that failed if `outcome` is an error.
    ///
    /// The record prints `name` before "ok" or "FAILED", so it is a phrase such as "total, against
    /// the published value". The error's message is also shown without the name, so it must say by
    /// itself what is wrong, and in which file.
    pub(super) fn new(name: impl Into<String>, outcome: Result<()>) -> Self {
        Self {
            name: name.into(),
            problem: outcome.err().map(|error| error.to_string()),
        }
    }

    /// Whether it found nothing wrong.
    pub fn passed(&self) -> bool {
        self.problem.is_none()
    }
}
