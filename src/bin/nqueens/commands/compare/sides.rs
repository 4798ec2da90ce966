//! The base and the candidate, which the other modules of `compare` treat alike.

use crate::failure::Outcome;

/// A value for each of the two things that are compared.
#[derive(Clone, Copy)]
pub struct Sides<T> {
    pub base: T,
    pub candidate: T,
}

impl<T> Sides<T> {
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Sides<U> {
        Sides {
            base: convert(&self.base),
            candidate: convert(&self.candidate),
        }
    }

    pub fn try_map<U>(&self, convert: impl Fn(&T) -> Outcome<U>) -> Outcome<Sides<U>> {
        Ok(Sides {
            base: convert(&self.base)?,
            candidate: convert(&self.candidate)?,
        })
    }
}
