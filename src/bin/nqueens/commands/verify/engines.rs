//! `nqueens verify` without a path: every engine and kernel against the published counts.

use crate::failure::{Failure, Outcome};
use crate::show;
use n_queens::{Board, Counter, Engine, ErrorKind, Kernel};

/// Each engine, with the largest size that it counts in a moment.
const LARGEST_SIZES: [(Engine, usize); 4] = [
    (Engine::Bitmask, 14),
    (Engine::ColorSplit, 15),
    (Engine::Array, 10),
    (Engine::Sets, 10),
];

/// Prints a line for each engine and kernel, and fails if any count was wrong.
pub fn check_all(threads: usize) -> Outcome {
    let mut all_wrong = 0;
    for (engine, largest) in LARGEST_SIZES {
        for kernel in kernels_of(engine) {
            let wrong = wrong_counts(engine, kernel, largest, threads)?;
            let verdict = if wrong == 0 { "ok" } else { "WRONG" };
            show::print(format!(
                "{engine:<12} {kernel:<7} n = 0 to {largest}  {verdict}\n"
            ))?;
            all_wrong += wrong;
        }
    }
    if all_wrong > 0 {
        let problem = format!("{all_wrong} counts disagree with the published values");
        return Err(Failure::check(problem));
    }
    Ok(())
}

/// The kernels that `engine` can run on here.
fn kernels_of(engine: Engine) -> Vec<Kernel> {
    if engine.is_tuned() {
        Kernel::available()
    } else {
        vec![Kernel::Scalar]
    }
}

/// Counts each size up to `largest`, and returns how many counts were wrong. Each gets a note.
fn wrong_counts(
    engine: Engine,
    kernel: Kernel,
    largest: usize,
    threads: usize,
) -> Result<usize, Failure> {
    let mut wrong = 0;
    for size in 0..=largest {
        let counter = Counter::new(Board::new(size)?)
            .engine(engine)
            .kernel(kernel)
            .threads(threads);
        // The library checks every count of an empty board against the published value.
        match counter.run() {
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::Mismatch => {
                show::note(&format!("{engine} on {kernel}: {error}"));
                wrong += 1;
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(wrong)
}
