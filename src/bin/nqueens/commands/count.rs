//! `nqueens count`, the default command.

use crate::common::failure::{Failure, Outcome};
use crate::common::options::sizes::{self, Sizes};
use crate::common::options::{self, position, saving};
use crate::common::output::{self, counts};
use crate::common::running::advice::Advice;
use crate::common::running::watch::Watch;
use crate::common::running::{progress, unique};
use n_queens::{Board, Counter, Engine, Kernel, MAX_SIZE};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Board sizes from 0 to 32; give 8, a range like 4..12 (both ends included), or a list like 8,10
    sizes: Vec<Sizes>,
    #[command(flatten, next_help_heading = "Counting")]
    workers: options::Threads,
    /// The method; auto is the fastest for the board
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = options::engine())]
    engine: Engine,
    /// The instruction set; auto is the best that this CPU has
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = options::kernel())]
    kernel: Kernel,
    /// Rows placed to make one unit of work for the bitmask engine
    #[arg(long, value_name = "D", hide_short_help = true, value_parser = options::number(1..=MAX_SIZE))]
    split_rows: Option<usize>,
    /// Count rotations and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    format: counts::Args,
    #[command(flatten)]
    progress: progress::Args,
    #[command(flatten)]
    position: position::Args,
    #[command(flatten)]
    saving: saving::Args,
}

pub fn run(args: &Args) -> Outcome {
    let sizes = sizes::flatten(&args.sizes);
    let boards = args.position.boards(&sizes, "nqueens 8")?;
    if args.unique {
        position::check_unique(&boards)?;
        if args.saving.shard.is_some() {
            return Err(Failure::usage(
                "a shard has no unique count: give --unique to `nqueens merge`",
            ));
        }
    }
    if !args.engine.is_tuned()
        && !matches!(args.kernel, Kernel::Auto | Kernel::Scalar)
        && Kernel::available().contains(&args.kernel)
    {
        output::note(&format!("the {} engine is scalar, so --kernel has no effect", args.engine));
    }
    args.saving.check(boards.len())?;
    let mut printer = counts::Printer::new(&args.format, sizes.len() > 1);
    boards.into_iter().try_for_each(|board| count(args, board, &mut printer))
}

fn count(args: &Args, board: Board, printer: &mut counts::Printer) -> Outcome {
    let size = board.size();
    position::note_attack(&board);
    let counter = Counter::new(board).engine(args.engine).kernel(args.kernel);
    let mut counter = args.saving.apply(counter.threads(args.workers.threads));
    if let Some(rows) = args.split_rows {
        counter = counter.split_rows(rows);
    }
    let shard = args.saving.shard.map(|choice| choice.shard);
    if args.saving.estimate {
        let estimate =
            shard.map_or_else(|| counter.estimate(), |shard| counter.estimate_shard(shard));
        return printer.estimate(size, shard, &estimate?);
    }
    let advice = Advice::new(match args.saving.checkpoint {
        _ if !args.engine.is_tuned() => Some("--engine auto is far faster, and takes --checkpoint"),
        None => Some("with --checkpoint PATH it would survive an interruption"),
        Some(_) => None,
    });
    let watch = Watch { args: &args.progress, label: format!("n = {size}"), advice };
    if let Some(shard) = shard {
        return printer.shard(
            size,
            shard,
            &watch.run(counter, |counter| counter.run_shard(shard))?,
        );
    }
    let mut count = watch.run(counter, |counter| counter.run())?;
    let unique = args.unique.then(|| unique::of(&mut count, args.workers.threads, &args.progress));
    printer.count(&count, unique.transpose()?)
}
