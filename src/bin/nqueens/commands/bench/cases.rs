//! Which cases a benchmark times.

use crate::failure::{Failure, Outcome};
use crate::measure::case::Case;
use crate::measure::fault::without_home;
use crate::measure::solver;
use crate::measure::subject::{Setting, Subject};
use crate::options::sizes::{self, Sizes};
use crate::options::{self, TUNED, or};
use crate::show::one_line;
use n_queens::{Engine, Kernel};

/// Sizes that a first solver in a slow language still gets through.
const PROGRAM_SIZES: [usize; 4] = [8, 9, 10, 11];

#[derive(clap::Args)]
#[group(id = "case_options")]
pub struct Args {
    /// Board sizes: 18, a range like 14..18, or a list like 16,18 [default: one for each engine]
    sizes: Vec<Sizes>,
    /// Thread counts, like 1,2,4; 0 means all [default: 0]
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', value_parser = options::threads())]
    threads: Vec<usize>,
    /// Engines [default: auto with sizes, else both tuned ones]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = options::engine())]
    engine: Vec<Engine>,
    /// Kernels [default: auto]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = options::kernel())]
    kernel: Vec<Kernel>,
    #[arg(long, value_name = "CMD", help = solver::help("Other solvers to time"))]
    pub command: Vec<String>,
    /// What to call a command; give one for each
    #[arg(long, requires = "command", allow_hyphen_values = true)]
    name: Vec<String>,
}

/// A size that takes an engine about half a second on one thread.
fn usual_size(engine: Engine) -> usize {
    match engine {
        Engine::Auto | Engine::ColorSplit => 18,
        Engine::Bitmask => 16,
        _ => 12,
    }
}

/// The subjects with their empty cases, and the seconds to spend on each.
pub fn choose(
    args: &Args,
    judging: &solver::Args,
    all_threads: usize,
) -> Outcome<(Vec<(Subject, Case)>, f64)> {
    let Args {
        threads,
        engine,
        kernel,
        command,
        ..
    } = args;
    let sizes = sizes::flatten(&args.sizes);
    if !command.is_empty() {
        return Ok((
            programs(args, judging, or(&sizes, &PROGRAM_SIZES), all_threads)?,
            2.0,
        ));
    }
    let is_picture =
        sizes.is_empty() && threads.is_empty() && engine.is_empty() && kernel.is_empty();
    let settings = if is_picture {
        picture(all_threads)
    } else {
        mixes(args, &sizes, all_threads)?
    };
    let seconds_each = if is_picture {
        30.0 / settings.len() as f64
    } else {
        2.0
    };
    Ok((
        settings
            .iter()
            .map(|&it| (Subject::Library(it), it.case()))
            .collect(),
        seconds_each,
    ))
}

/// Every mix of the engines, kernels, sizes and threads, each once.
fn mixes(args: &Args, sizes: &[usize], all_threads: usize) -> Outcome<Vec<Setting>> {
    let mut settings = Vec::new();
    for &engine in or(
        &args.engine,
        if sizes.is_empty() {
            &TUNED
        } else {
            &[Engine::Auto]
        },
    ) {
        for &kernel in or(&args.kernel, &[Kernel::Auto]) {
            // A kernel that the CPU lacks is found now, and not after the others have run.
            let kernel = Setting::real_kernel(engine, kernel)?;
            for &size in or(sizes, &[usual_size(engine)]) {
                for &threads in or(&args.threads, &[0]) {
                    let threads = if threads == 0 { all_threads } else { threads };
                    let setting = Setting {
                        engine,
                        kernel,
                        size,
                        threads,
                    };
                    settings.extend(Some(setting).filter(|it| !settings.contains(it)));
                }
            }
        }
    }
    Ok(settings)
}

/// Ours and the commands, all as whole processes, from the smallest size up.
fn programs(
    args: &Args,
    judging: &solver::Args,
    sizes: &[usize],
    all_threads: usize,
) -> Outcome<Vec<(Subject, Case)>> {
    if !args.name.is_empty() && args.name.len() != args.command.len() {
        return Err(Failure::usage(
            "give one --name for each --command, or none",
        ));
    }
    let this_program = std::env::current_exe()
        .map_err(|cause| Failure::usage(format!("cannot find this program's file: {cause}")))?;
    let (ours, names) = (
        mixes(args, &[0], all_threads)?,
        or(&args.name, &args.command),
    );
    let solvers = judging.solvers(names, &args.command)?;
    let labels = ours.iter().map(|&setting| label(args, setting));
    let labels = numbered(labels.chain(names.iter().map(|name| one_line(&without_home(name)))));
    let mut entries = Vec::new();
    for &size in std::collections::BTreeSet::from_iter(sizes) {
        let nqueens = |&it| {
            Ok(Subject::Nqueens(
                this_program.clone(),
                Setting { size, ..it },
            ))
        };
        let theirs = solvers.iter().map(|solver| Subject::solver(solver, size));
        for (subject, label) in ours.iter().map(nqueens).chain(theirs).zip(&labels) {
            let (subject, name) = (subject?, format!("{label}/n{size}"));
            let case = Case {
                name,
                program: Some(label.clone()),
                ..subject.case()
            };
            entries.push((subject, case));
        }
    }
    Ok(entries)
}

/// `nqueens`, and those parts of the setting that the user chose.
fn label(args: &Args, setting: Setting) -> String {
    let parts = [
        Some("nqueens".into()),
        args.engine.first().map(|_| setting.engine.to_string()),
        args.kernel.first().map(|_| setting.kernel.to_string()),
        args.threads
            .first()
            .map(|_| format!("t{}", setting.threads)),
    ];
    parts
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join("/")
}

/// The labels, with a number after each that came before.
fn numbered(labels: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = Vec::new();
    for label in labels {
        let with_numbers = (2..).map(|number| format!("{label} ({number})"));
        let mut choices = std::iter::once(label.clone()).chain(with_numbers);
        let free = choices.find(|choice| !taken.contains(choice));
        taken.extend(free);
    }
    taken
}

/// For each tuned engine: each kernel on one thread, some sizes on all, and threads by doubling.
fn picture(all_threads: usize) -> Vec<Setting> {
    let kernels = Kernel::available();
    let mut settings = Vec::new();
    for engine in TUNED {
        let usual = usual_size(engine);
        let largest = usual + usize::from(all_threads > 8);
        let best = |size, threads| Setting {
            engine,
            kernel: kernels[0],
            size,
            threads,
        };
        settings.extend(kernels.iter().map(|&kernel| Setting {
            kernel,
            ..best(usual - 1, 1)
        }));
        settings.extend((usual - 4..largest).map(|size| best(size, all_threads)));
        let doubling = (0..)
            .map(|power| 1 << power)
            .take_while(|&threads| threads < all_threads);
        settings.extend(
            doubling
                .chain([all_threads])
                .map(|threads| best(largest, threads)),
        );
    }
    let rank = |kernel| kernels.iter().position(|&other| other == kernel);
    settings.sort_by_key(|s| (s.engine.to_string(), rank(s.kernel), s.size, s.threads));
    settings.dedup();
    settings
}
