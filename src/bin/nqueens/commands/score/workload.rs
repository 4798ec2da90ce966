//! The work that a score times. Any change to that of a point needs a new `VERSION`.

use crate::failure::{Failure, Outcome};
use crate::measure::subject::Setting;
use n_queens::{Counter, Engine, Kernel};

pub const VERSION: u64 = 1;
pub const UNIT: &str =
    "A point is one count a second of the 14×14 board, by the bitmask engine (workload 1).";

const SIZE: usize = 14;
const SPLIT_ROWS: usize = 2;
/// Saved scores rank together only while a count takes these steps.
const STEPS: u128 = 9_581_685;

pub fn setting(kernel: Kernel, threads: usize) -> Setting {
    Setting {
        engine: Engine::Bitmask,
        kernel,
        size: SIZE,
        threads,
    }
}

/// The count of `--size`. Its plan is pinned, so that a new one leaves saved times comparable.
pub fn whole<'a>(setting: Setting) -> Outcome<Counter<'a>> {
    let (engine, plan) = if setting.size < 14 {
        (Engine::Bitmask, 1)
    } else {
        (Engine::ColorSplit, 3)
    };
    Ok(Setting { engine, ..setting }.counter()?.plan_version(plan))
}

/// One whole count on one thread. Each thread repeats it, so none ever waits for another.
pub fn count(kernel: Kernel) -> Outcome {
    let counter = setting(kernel, 1).counter()?.plan_version(1);
    // It is over in a moment. A flag to cancel it would start another thread, and cost points.
    let steps = counter.split_rows(SPLIT_ROWS).run()?.steps;
    // The library has checked the total. But most of the search finds no solution, and only the
    // steps show a fault there.
    match steps {
        STEPS => Ok(()),
        _ => Err(Failure::check(format!(
            "wrong result: a count of workload {VERSION} takes {STEPS} steps, but one took {steps}"
        ))),
    }
}

#[test]
fn the_workload_takes_its_released_steps_on_every_kernel() {
    Kernel::available()
        .iter()
        .for_each(|&kernel| count(kernel).unwrap());
}
