//! [`Shard`], one of several equal shares of a count. The counter runs one, and a checkpoint names it.

use crate::error::{Error, Result};
use crate::ledger::{Ledger, MAX_PARTS};
use std::{fmt, str::FromStr};

/// One of several shares of a count, which take about equally long and can run anywhere.
///
/// It displays as `I/K`, and parses from the same.
///
/// ```
/// let shard: n_queens::Shard = "3/8".parse()?;
/// assert_eq!((shard.number(), shard.count()), (3, 8));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shard {
    pub(super) count: usize,
    pub(super) number: usize,
}

impl Shard {
    /// The one shard of a count that is not divided.
    pub(crate) const WHOLE: Self = Self {
        count: 1,
        number: 1,
    };

    /// Shard `number` of `count`, from 1.
    ///
    /// # Errors
    /// Unless 1 ≤ `number` ≤ `count` ≤ 65,536.
    pub fn new(number: usize, count: usize) -> Result<Self> {
        if number == 0 || number > count || count as u64 > MAX_PARTS {
            return Err(Error::invalid(format!(
                "there is no shard {number}/{count}: use I/K with I from 1 to K, and K up to {MAX_PARTS}"
            )));
        }
        Ok(Self { count, number })
    }

    /// Which shard this is, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// How many shards make up the whole count.
    pub fn count(self) -> usize {
        self.count
    }

    /// This shard's parts. They are dealt out in turn, since neighbors take about equally long.
    pub(crate) fn parts(self, ledger: &Ledger) -> Vec<usize> {
        (self.number - 1..ledger.records().len())
            .step_by(self.count)
            .collect()
    }

    /// Whether `part` is among this shard's [`parts`](Self::parts).
    pub(super) fn owns(self, part: usize) -> bool {
        part % self.count == self.number - 1
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let not_a_shard = || Error::invalid(format!("{text:?} is not a shard: use I/K, like 3/8"));
        let (number, count) = text.split_once('/').ok_or_else(not_a_shard)?;
        let number = number.parse().map_err(|_| not_a_shard())?;
        let count = count.parse().map_err(|_| not_a_shard())?;
        Self::new(number, count)
    }
}
