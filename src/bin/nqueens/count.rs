//! `nqueens count`, the default command.

use crate::failure::{Failure, Outcome};
use crate::sizes::{self, Sizes};
use crate::{format, options, output, progress, signals};
use n_queens::{Board, Counter, Engine, Kernel, MAX_SIZE};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Board sizes from 0 to 32: 8, a range like 4..12 (both ends included), or a list like 8,10
    sizes: Vec<Sizes>,
    /// Worker threads; 0 means RAYON_NUM_THREADS if set, else every CPU
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = options::threads())]
    threads: usize,
    /// The method; auto is the fastest for the board
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = options::engine())]
    engine: Engine,
    /// The instruction set; auto is the best that this CPU has
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = options::kernel())]
    kernel: Kernel,
    /// Rows placed to make one subproblem of the bitmask engine
    #[arg(long, value_name = "D", value_parser = options::number(1..=MAX_SIZE))]
    split_rows: Option<usize>,
    #[command(flatten)]
    format: format::Args,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let sizes = sizes::flatten(&args.sizes);
    if sizes.is_empty() {
        return Err(Failure::usage(format!(
            "give a size from 0 to {MAX_SIZE}, as in `nqueens 8` (see --help)"
        )));
    }
    if !args.engine.is_tuned()
        && !matches!(args.kernel, Kernel::Auto | Kernel::Scalar)
        && Kernel::available().contains(&args.kernel)
    {
        output::note(&format!("the {} engine is scalar, so --kernel has no effect", args.engine));
    }
    let mut printer = format::Printer::new(&args.format, sizes.len() > 1);
    for size in sizes {
        let board = Board::new(size)?;
        let count = signals::deferred(|caught| {
            let display = progress::Display::new(&args.progress, format!("n = {size}"));
            counter(args, board)
                .cancel_on(caught)
                .on_progress(|progress| display.update(progress))
                .run()
        })?;
        printer.count(&count)?;
    }
    Ok(())
}

fn counter<'a>(args: &Args, board: Board) -> Counter<'a> {
    let counter = Counter::new(board).engine(args.engine).kernel(args.kernel).threads(args.threads);
    match args.split_rows {
        Some(rows) => counter.split_rows(rows),
        None => counter,
    }
}
