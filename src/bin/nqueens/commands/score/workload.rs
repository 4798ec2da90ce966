//! The work that a score is made of. Any change to what it does needs a new `VERSION`.

use crate::common::failure::{Failure, Outcome};
use n_queens::{Board, Count, Counter, Engine, Kernel};

pub const VERSION: u64 = 1;
pub const UNIT: &str =
    "A point is one count a second of the 14×14 board, by the bitmask engine (workload 1).";

const SIZE: usize = 14;
const SPLIT_ROWS: usize = 2;

/// One whole count on one thread. Each thread repeats it, so none ever waits for another.
pub struct Workload {
    /// Never `Auto`.
    pub kernel: Kernel,
    steps: u128,
}

fn count(kernel: Kernel) -> Outcome<Count> {
    let counter = Counter::new(Board::new(SIZE)?).engine(Engine::Bitmask).split_rows(SPLIT_ROWS);
    Ok(counter.kernel(kernel).threads(1).run()?)
}

impl Workload {
    /// Counts once, which is also the warm-up.
    pub fn new(kernel: Kernel) -> Outcome<Self> {
        count(kernel).map(|first| Self { kernel: first.kernel, steps: first.steps })
    }

    pub fn count(&self) -> Outcome {
        self.check(&count(self.kernel)?)
    }

    /// Most of the search finds no solution, and only the steps show a fault there.
    fn check(&self, count: &Count) -> Outcome {
        n_queens::check(SIZE, count.solutions)?;
        if count.steps != self.steps {
            let (now, before) = (count.steps, self.steps);
            return Err(Failure::check(format!(
                "wrong result: the same count took {before} steps, and then {now}"
            )));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::measure::Phase;
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    /// Saved scores are ranked together only while this holds.
    #[test]
    fn the_work_is_that_of_its_version() {
        assert_eq!((VERSION, Workload::new(Kernel::Auto).unwrap().steps), (1, 9_581_685));
    }

    #[test]
    fn one_wrong_result_ends_a_long_run_with_exit_1() {
        let faults: [fn(&mut Count); 2] = [|count| count.solutions ^= 1, |count| count.steps ^= 1];
        for fault in faults {
            let (workload, counts) = (Workload::new(Kernel::Auto).unwrap(), AtomicUsize::new(0));
            let faulty = || {
                let mut count = count(workload.kernel)?;
                if counts.fetch_add(1, Ordering::Relaxed) == 4 {
                    fault(&mut count);
                }
                workload.check(&count)
            };
            let phase = Phase { threads: 3, length: Duration::from_secs(1_000_000) };
            assert_eq!(phase.run(&faulty, &|_| {}).unwrap_err().code, 1);
        }
    }
}
