//! The order in which units are handed to workers.

use crate::engine::Plan;
use crate::ledger::Ledger;
use std::cmp::Reverse;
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

    /// With few parts a heavy one at the end would leave the other workers idle, so those go first.
    pub fn balanced(mut self, plan: &dyn Plan) -> Self {
        const FEW: usize = 1024;
        if self.parts.len() <= FEW {
            // Floats above zero are in the order of their bits.
            let weight = |units: &Range<u64>| Reverse(plan.weight(units.start).to_bits());
            self.parts.make_contiguous().sort_by_cached_key(|(_, units)| weight(units));
        }
        self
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

    /// The share of the time that workers are busy, if each takes the next cost when free.
    fn efficiency(costs: &[f64], workers: usize) -> f64 {
        let mut busy = vec![0.0_f64; workers];
        for cost in costs {
            *busy.iter_mut().min_by(|a, b| a.total_cmp(b)).unwrap() += cost;
        }
        busy.iter().sum::<f64>() / workers as f64 / busy.into_iter().fold(0.0, f64::max)
    }

    /// Checks the balance of steps, which never varies, and prints that of measured times.
    #[test]
    #[ignore = "counts up to n = 20 on one thread"]
    fn replay_on_many_workers() {
        for (engine, size, enough_for) in [
            (Engine::Bitmask, 18, 128),
            (Engine::ColorSplit, 18, 8),
            (Engine::ColorSplit, 19, 16),
            (Engine::ColorSplit, 20, 64),
        ] {
            let job = Job::new(&Board::new(size).unwrap(), engine, None).unwrap();
            let ledger = Ledger::new(job.plan.units());
            let stop = Stop::default();
            let mut count = job.plan.worker(Backend::new(Kernel::Auto).unwrap(), &stop);
            let schedule = Schedule::new(&ledger, &ledger.all_parts()).balanced(&*job.plan);
            let (steps, seconds): (Vec<f64>, Vec<f64>) = schedule
                .map(|(_, unit)| {
                    let started = Instant::now();
                    (count(unit).unwrap().steps as f64, started.elapsed().as_secs_f64())
                })
                .unzip();
            let shares = [16, 64, 128]
                .map(|workers| format!("{:.0}%", 100.0 * efficiency(&seconds, workers)));
            println!("\nreplay {engine} {size} {} {}", steps.len(), shares.join(" "));
            assert!(efficiency(&steps, enough_for) >= 0.9);
        }
    }
}
