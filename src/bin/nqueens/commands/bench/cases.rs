//! Choosing the cases that `bench` times, from its options.

use super::names::UniqueNames;
use super::threads::{self, ThreadList};
use crate::failure::{Failure, Outcome};
use crate::measure::case::Case;
use crate::measure::home::without_home;
use crate::measure::solver;
use crate::measure::subject::{Setting, Subject};
use crate::options::sizes::{self, Sizes};
use crate::options::{self, TUNED, or};
use crate::show::one_line;
use n_queens::{Engine, Kernel};
use std::collections::BTreeSet;
use std::path::Path;

/// A first solver in a slow language still gets through these sizes.
const PROGRAM_SIZES: [usize; 4] = [8, 9, 10, 11];
/// The time for each case that the user chose.
const SECONDS_PER_CASE: f64 = 2.0;
/// The time for all the cases of the overview, which `bench` takes when no case is chosen.
const OVERVIEW_SECONDS: f64 = 30.0;

#[derive(clap::Args)]
#[group(id = "case_options")]
pub struct Args {
    /// Board sizes: 18, a range like 14..18, or a list like 16,18 [default: one for each engine]
    sizes: Vec<Sizes>,
    /// Thread counts, like 1,2,4 or 1..4 or sweep; that is 1, 2, 4 and so on up to all CPUs, and 0 means all [default: 0]
    #[arg(short, long, value_name = "LIST")]
    threads: Vec<ThreadList>,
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

impl Args {
    fn chooses_settings(&self) -> bool {
        !self.sizes.is_empty()
            || !self.threads.is_empty()
            || !self.engine.is_empty()
            || !self.kernel.is_empty()
    }
}

/// The cases of a benchmark, none of which has run yet.
pub struct Selection {
    pub entries: Vec<BenchEntry>,
    pub seconds_per_case: f64,
}

/// Something to run, with the case that collects its samples.
pub struct BenchEntry {
    pub subject: Subject,
    pub case: Case,
}

impl BenchEntry {
    fn in_this_process(setting: Setting) -> Self {
        Self {
            subject: Subject::Library(setting),
            case: setting.case(),
        }
    }

    /// Names the case after a `program` that is timed as a whole process.
    fn of_program(program: &str, subject: Subject, mut case: Case) -> Self {
        case.name = format!("{program}/n{}", case.n);
        case.program = Some(program.into());
        Self { subject, case }
    }
}

pub fn choose(args: &Args, judging: &solver::Args, cpus: usize) -> Outcome<Selection> {
    let sizes = sizes::flatten(&args.sizes);
    let mut seconds_per_case = SECONDS_PER_CASE;
    let entries = if !args.command.is_empty() {
        programs(args, judging, or(&sizes, &PROGRAM_SIZES), cpus)?
    } else if args.chooses_settings() {
        let settings = combinations(args, &sizes, cpus)?;
        settings
            .into_iter()
            .map(BenchEntry::in_this_process)
            .collect()
    } else {
        let settings = overview(cpus);
        seconds_per_case = OVERVIEW_SECONDS / settings.len() as f64;
        settings
            .into_iter()
            .map(BenchEntry::in_this_process)
            .collect()
    };
    Ok(Selection {
        entries,
        seconds_per_case,
    })
}

/// A size that takes an engine about half a second on one thread.
fn usual_size(engine: Engine) -> usize {
    match engine {
        Engine::Auto | Engine::ColorSplit => 18,
        Engine::Bitmask => 16,
        _ => 12,
    }
}

/// Every combination of the engines, kernels, sizes and threads, each once.
fn combinations(args: &Args, sizes: &[usize], cpus: usize) -> Outcome<Vec<Setting>> {
    let default_engines: &[Engine] = if sizes.is_empty() {
        &TUNED
    } else {
        &[Engine::Auto]
    };
    let thread_counts = threads::resolve(&args.threads, cpus);
    let mut settings = Vec::new();
    for &engine in or(&args.engine, default_engines) {
        for &kernel in or(&args.kernel, &[Kernel::Auto]) {
            // A kernel that the CPU lacks is found now, and not after the others have run.
            let kernel = Setting::real_kernel(engine, kernel)?;
            for &size in or(sizes, &[usual_size(engine)]) {
                for &threads in &thread_counts {
                    let setting = Setting {
                        engine,
                        kernel,
                        size,
                        threads,
                    };
                    if !settings.contains(&setting) {
                        settings.push(setting);
                    }
                }
            }
        }
    }
    Ok(settings)
}

/// `nqueens` and the commands, all as whole processes, from the smallest size up.
fn programs(
    args: &Args,
    judging: &solver::Args,
    sizes: &[usize],
    cpus: usize,
) -> Outcome<Vec<BenchEntry>> {
    if !args.name.is_empty() && args.name.len() != args.command.len() {
        return Err(Failure::usage(
            "give one --name for each --command, or none",
        ));
    }
    let this_program = std::env::current_exe()
        .map_err(|cause| Failure::usage(format!("cannot find this program's file: {cause}")))?;
    // The size of these settings is filled in below.
    let settings = combinations(args, &[0], cpus)?;
    let given_names = or(&args.name, &args.command);
    let solvers = judging.solvers(given_names, &args.command)?;

    let mut names = UniqueNames::default();
    let own_names: Vec<String> = settings
        .iter()
        .map(|&setting| names.take(&own_name(args, setting)))
        .collect();
    let solver_names: Vec<String> = given_names
        .iter()
        .map(|name| names.take(&one_line(&without_home(name))))
        .collect();

    let mut entries = Vec::new();
    for &size in BTreeSet::from_iter(sizes) {
        for (&setting, name) in settings.iter().zip(&own_names) {
            let setting = Setting { size, ..setting };
            let subject = own_process(args, &this_program, setting);
            entries.push(BenchEntry::of_program(name, subject, setting.case()));
        }
        for (solver, name) in solvers.iter().zip(&solver_names) {
            let subject = Subject::solver(solver, size)?;
            let case = subject.case();
            entries.push(BenchEntry::of_program(name, subject, case));
        }
    }
    Ok(entries)
}

/// Without `--threads`, the process chooses its threads as `nqueens N` does. A small board would
/// otherwise pay for starting a thread on every CPU, which no user's count does.
fn own_process(args: &Args, this_program: &Path, mut setting: Setting) -> Subject {
    if args.threads.is_empty() {
        setting.threads = 0;
    }
    Subject::Nqueens(this_program.into(), setting)
}

/// The name of `nqueens` among other programs, with the parts of the setting that the user chose.
fn own_name(args: &Args, setting: Setting) -> String {
    let mut name = String::from("nqueens");
    if !args.engine.is_empty() {
        name += &format!("/{}", setting.engine);
    }
    if !args.kernel.is_empty() {
        name += &format!("/{}", setting.kernel);
    }
    if !args.threads.is_empty() {
        name += &format!("/t{}", setting.threads);
    }
    name
}

/// For each tuned engine: every kernel on one thread, some sizes on all, and a sweep of threads.
fn overview(cpus: usize) -> Vec<Setting> {
    let kernels = Kernel::available();
    let mut settings = Vec::new();
    for engine in TUNED {
        let usual = usual_size(engine);
        // Many threads would finish the usual size too soon to show their speed-up.
        let largest = if cpus > 8 { usual + 1 } else { usual };
        let setting = |kernel, size, threads| Setting {
            engine,
            kernel,
            size,
            threads,
        };
        let best_kernel = kernels[0];
        for &kernel in &kernels {
            settings.push(setting(kernel, usual - 1, 1));
        }
        for size in usual - 4..largest {
            settings.push(setting(best_kernel, size, cpus));
        }
        for threads in threads::sweep(cpus) {
            settings.push(setting(best_kernel, largest, threads));
        }
    }
    settings.sort_by_key(|setting| {
        let kernel_rank = kernels.iter().position(|&kernel| kernel == setting.kernel);
        (
            setting.engine.to_string(),
            kernel_rank,
            setting.size,
            setting.threads,
        )
    });
    settings.dedup();
    settings
}
