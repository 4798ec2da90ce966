//! The fixed work that a point stands for. The module `measure` has each thread repeat it.

use crate::failure::{Failure, Outcome};
use n_queens::{Board, Counter, Engine, Kernel};

/// Saved points rank together only if they have the same version. A test below fails if the work
/// changes and this does not.
pub const VERSION: u64 = 1;

const SIZE: usize = 14;
const PLAN_VERSION: u64 = 1;
const SPLIT_ROWS: usize = 2;

/// The sentence that defines a point.
pub fn unit() -> String {
    format!(
        "A point is one count a second of the {SIZE}×{SIZE} board, by the bitmask engine (workload {VERSION})."
    )
}

pub struct Workload {
    kernel: Kernel,
    /// The steps of the first count, which every later one must take too.
    steps: u128,
}

impl Workload {
    /// Does the work once, which also warms the machine up.
    pub fn warm_up(kernel: Kernel) -> Outcome<Self> {
        let steps = steps_of_one_count(kernel)?;
        Ok(Self { kernel, steps })
    }

    /// One whole, checked count on one thread. So no thread ever waits for another.
    pub fn count(&self) -> Outcome {
        // The library has checked the total. But most of the search finds no solution, and only
        // the steps show a hardware fault there.
        let steps = steps_of_one_count(self.kernel)?;
        if steps != self.steps {
            return Err(Failure::check(format!(
                "wrong result: the same count took {} steps once, and {steps} another time",
                self.steps
            )));
        }
        Ok(())
    }
}

fn steps_of_one_count(kernel: Kernel) -> Outcome<u128> {
    // The count is over in a moment. A flag to cancel it would start a thread, and cost points.
    let counter = Counter::new(Board::new(SIZE)?)
        .engine(Engine::Bitmask)
        .kernel(kernel)
        .threads(1)
        .plan_version(PLAN_VERSION)
        .split_rows(SPLIT_ROWS);
    Ok(counter.run()?.steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps of one count in each version of the workload, from version 1. Never change one.
    const STEPS_BY_VERSION: &[u128] = &[9_581_685];

    #[test]
    fn the_workload_takes_the_steps_of_its_version_on_every_kernel() {
        for kernel in Kernel::available() {
            let steps = steps_of_one_count(kernel).unwrap();
            assert_eq!(
                STEPS_BY_VERSION.get(VERSION as usize - 1),
                Some(&steps),
                "the bitmask search on {kernel} has changed, so new points do not compare with saved \
                 ones: raise the workload's VERSION, and append {steps} to STEPS_BY_VERSION"
            );
        }
    }

    #[test]
    fn a_count_that_takes_other_steps_than_the_first_is_a_wrong_result() {
        let workload = Workload {
            kernel: Kernel::Auto,
            steps: 1,
        };
        assert_eq!(workload.count().unwrap_err().code, 1);
    }
}
