//! The order in which units are handed to workers.

use crate::ledger::Ledger;
use std::collections::VecDeque;
use std::ops::Range;

/// Hands out one unit of each part in turn, with the parts scattered over the plan. Any stretch of
/// a run is then a fair sample of the whole, which keeps the ETA honest.
pub(super) struct Schedule {
    parts: VecDeque<(usize, Range<u64>)>,
}

impl Schedule {
    pub fn new(ledger: &Ledger, parts: &[usize]) -> Self {
        /// 2^32 over the golden ratio: its multiples spread most evenly.
        const GOLDEN: u32 = 0x9e37_79b9;
        let missing = parts.iter().map(|&part| (part, ledger.missing_from(part)));
        let mut parts: Vec<_> = missing.filter(|(_, units)| !units.is_empty()).collect();
        parts.sort_unstable_by_key(|&(part, _)| (part as u32).wrapping_mul(GOLDEN));
        Self { parts: parts.into() }
    }
}

impl Iterator for Schedule {
    /// A part, and a unit in it.
    type Item = (usize, u64);

    fn next(&mut self) -> Option<(usize, u64)> {
        let (part, mut units) = self.parts.pop_front()?;
        let unit = units.next()?;
        if !units.is_empty() {
            self.parts.push_back((part, units));
        }
        Some((part, unit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Job, Stop};
    use crate::simd::Backend;
    use crate::{Board, Engine, Kernel};
    use std::time::Instant;

    /// The share of the time that 128 workers are busy, if each takes the next cost when free.
    fn efficiency(costs: &[f64]) -> f64 {
        let mut busy = [0.0_f64; 128];
        for cost in costs {
            *busy.iter_mut().min_by(|a, b| a.total_cmp(b)).unwrap() += cost;
        }
        busy.iter().sum::<f64>() / 128.0 / busy.into_iter().fold(0.0, f64::max)
    }

    /// Checks the balance of steps, which never varies, and prints that of measured times.
    #[test]
    #[ignore = "counts n = 18 on one thread"]
    fn replay_on_128_workers() {
        for engine in [Engine::Bitmask, Engine::ColorSplit] {
            let job = Job::new(&Board::new(18).unwrap(), engine, None).unwrap();
            let ledger = Ledger::new(job.plan.units());
            let parts = ledger.all_parts();
            let stop = Stop::default();
            let mut count = job.plan.worker(Backend::new(Kernel::Auto).unwrap(), &stop);
            let (steps, seconds): (Vec<f64>, Vec<f64>) = Schedule::new(&ledger, &parts)
                .map(|(_, unit)| {
                    let started = Instant::now();
                    (count(unit).unwrap().steps as f64, started.elapsed().as_secs_f64())
                })
                .unzip();
            println!("{engine}: {:.1}% over {} units", 100.0 * efficiency(&seconds), steps.len());
            assert!(efficiency(&steps) >= 0.9);
        }
    }
}
