//! `nqueens verify`: the program checks itself.

use crate::failure::{Failure, Outcome};
use crate::{options, output};
use n_queens::{Board, Counter, Engine, ErrorKind, Kernel};

/// Each engine, with the largest size that it counts in a moment.
const ENGINES: [(Engine, usize); 4] =
    [(Engine::Bitmask, 14), (Engine::ColorSplit, 15), (Engine::Array, 10), (Engine::Sets, 10)];

/// Check every engine and usable kernel against the published counts
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example:\n  nqueens verify")]
pub struct Args {
    /// Worker threads; 0 means RAYON_NUM_THREADS if set, else every CPU
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = options::threads())]
    threads: usize,
}

pub fn run(args: &Args) -> Outcome {
    let mut wrong = 0;
    for (engine, largest) in ENGINES {
        let kernels = if engine.is_tuned() { Kernel::available() } else { vec![Kernel::Scalar] };
        for kernel in kernels {
            let wrong_before = wrong;
            for size in 0..=largest {
                // Every count of an empty board is checked against the published value.
                let counter = Counter::new(Board::new(size)?).engine(engine).kernel(kernel);
                match counter.threads(args.threads).run() {
                    Err(error) if error.kind() == ErrorKind::Mismatch => {
                        output::note(&format!("{engine} on {kernel}: {error}"));
                        wrong += 1;
                    }
                    result => _ = result?,
                }
            }
            let verdict = if wrong == wrong_before { "ok" } else { "WRONG" };
            output::print(format!("{engine:<12} {kernel:<7} n = 0 to {largest}  {verdict}\n"))?;
        }
    }
    match wrong {
        0 => Ok(()),
        _ => Err(Failure::check(format!("{wrong} counts disagree with the published values"))),
    }
}
