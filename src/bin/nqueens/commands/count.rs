//! `nqueens count`, the default command.

use crate::failure::{Failure, Outcome};
use crate::measure::load;
use crate::options::sizes::{self, Sizes};
use crate::options::{self, position, saving};
use crate::running::advice::Advice;
use crate::running::watch::Watch;
use crate::running::{progress, unique};
use crate::show::{self, counts};
use n_queens::{Board, Counter, Engine, Kernel, MAX_SIZE, Shard};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Board sizes from 0 to 32; give 8, a range like 4..12 (both ends included), or a list like 8,10
    sizes: Vec<Sizes>,
    #[command(flatten, next_help_heading = "Counting")]
    workers: options::ThreadsOption,
    /// The method; auto is the fastest for the board
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = options::engine())]
    engine: Engine,
    /// The instruction set; auto is the best that this CPU has
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = options::kernel())]
    kernel: Kernel,
    /// Rows placed to make one unit of work for the bitmask engine
    #[arg(long, value_name = "D", hide_short_help = true, value_parser = options::number(1..=MAX_SIZE))]
    split_rows: Option<usize>,
    /// Number the units of work as this plan version does, in place of the latest
    #[arg(long, value_name = "V", hide_short_help = true)]
    plan_version: Option<u64>,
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
        if !args.saving.shards().is_empty() {
            return Err(Failure::usage(
                "a shard has no unique count: give --unique to `nqueens merge`",
            ));
        }
    }
    if kernel_is_ignored(args) {
        show::note(&format!(
            "the {} engine is scalar, so --kernel has no effect",
            args.engine
        ));
    }
    args.saving.check(boards.len())?;
    let mut printer = counts::Printer::new(&args.format, sizes.len() > 1);
    for board in boards {
        count(args, board, &mut printer)?;
    }
    Ok(())
}

/// Whether a vector kernel that this CPU has was asked for, with an engine that cannot use it.
fn kernel_is_ignored(args: &Args) -> bool {
    let is_vector = !matches!(args.kernel, Kernel::Auto | Kernel::Scalar);
    !args.engine.is_tuned() && is_vector && Kernel::available().contains(&args.kernel)
}

/// Counts or estimates one board, whole or by shards, and prints the results.
fn count(args: &Args, board: Board, printer: &mut counts::Printer) -> Outcome {
    let size = board.size();
    let shards = args.saving.shards();
    position::note_attack(&board);
    if args.saving.estimate {
        return estimate(args, &board, printer);
    }
    if shards.is_empty() {
        let watch = watch(args, format!("n = {size}"));
        let mut count = watch.run(counter(args, &board), |counter| counter.run())?;
        let unique = args
            .unique
            .then(|| unique::of(&mut count, args.workers.threads, &args.progress));
        return printer.count(&count, unique.transpose()?);
    }
    for &shard in shards {
        let which = if shards.len() > 1 {
            format!(", shard {shard}")
        } else {
            String::new()
        };
        let watch = watch(args, format!("n = {size}{which}"));
        let report = watch.run(counter(args, &board), |counter| counter.run_shard(shard))?;
        printer.shard(size, shard, &report)?;
    }
    Ok(())
}

fn estimate(args: &Args, board: &Board, printer: &mut counts::Printer) -> Outcome {
    let size = board.size();
    let shards = args.saving.shards();
    let watch = Watch::new(&args.progress, format!("n = {size}, sampling"));
    let (estimate, other_load) = load::during(|| {
        watch.run(counter(args, board), |counter| match shards {
            [] => counter.estimate(),
            _ => counter.estimate_shards(shards),
        })
    });
    let estimate = estimate?;
    if shards.len() > 1 {
        show::note(&format!(
            "the estimate is for the {} shards together",
            shards.len()
        ));
    }
    note_empty_shards(shards, estimate.fillable_shards);
    note_too_few_cpus(estimate.threads);
    if let Some(warning) = load::busy_warning(other_load) {
        show::warn(&format!("{warning}, so the estimate may be far too high"));
    }
    let only_shard = match shards {
        &[shard] => Some(shard),
        _ => None,
    };
    printer.estimate(size, only_shard, &estimate)
}

/// Someone who plans on a login node could take its wall time for that of a larger node.
fn note_too_few_cpus(threads: usize) {
    let cpus = num_cpus::get();
    if threads > cpus {
        show::note(&format!(
            "the wall time is for {threads} threads on the {cpus} CPUs here: for another machine, go by the CPU time"
        ));
    }
}

fn note_empty_shards(shards: &[Shard], fillable: usize) {
    let is_empty = |shard: &&Shard| shard.number() > fillable;
    let which = match shards.iter().filter(is_empty).collect::<Vec<_>>()[..] {
        [] => return,
        [shard] => format!("shard {shard} is"),
        ref several => format!("{} of these shards are", several.len()),
    };
    show::note(&format!(
        "{which} empty, as the plan can fill only {fillable} of the shards"
    ));
}

fn counter(args: &Args, board: &Board) -> Counter<'static> {
    let counter = Counter::new(board.clone())
        .engine(args.engine)
        .kernel(args.kernel);
    let mut counter = args.saving.apply(counter.threads(args.workers.threads));
    if let Some(rows) = args.split_rows {
        counter = counter.split_rows(rows);
    }
    if let Some(version) = args.plan_version {
        counter = counter.plan_version(version);
    }
    counter
}

fn watch(args: &Args, label: String) -> Watch<'_> {
    let advice = Advice::new(match args.saving.checkpoint {
        _ if !args.engine.is_tuned() => Some("--engine auto is far faster, and takes --checkpoint"),
        None => Some("with --checkpoint PATH it would survive an interruption"),
        Some(_) => None,
    });
    Watch {
        args: &args.progress,
        label,
        advice,
    }
}
