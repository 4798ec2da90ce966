//! Which cases a benchmark times.

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::measure::solver::Solver;
use crate::measure::{Setting, Subject};
use crate::options::sizes;
use crate::options::{TUNED, or};
use crate::show::one_line;
use n_queens::{Engine, Kernel};

/// Sizes that a first solver in a slow language still gets through.
const PROGRAM_SIZES: [usize; 4] = [8, 9, 10, 11];
const SECONDS_EACH: f64 = 2.0;

/// A case that is yet to be timed.
pub struct Entry {
    /// What the rows of a whole process are called.
    pub program: Option<String>,
    pub subject: Subject,
}

pub struct Sweep {
    pub entries: Vec<Entry>,
    /// The time to spend on each case, unless its least number of runs takes longer.
    pub seconds_each: f64,
}

/// A size that takes an engine about half a second on one thread.
fn usual_size(engine: Engine) -> usize {
    match engine {
        Engine::Auto | Engine::ColorSplit => 18,
        Engine::Bitmask => 16,
        _ => 12,
    }
}

pub fn choose(args: &Args, all_threads: usize) -> Outcome<Sweep> {
    let sizes = sizes::flatten(&args.sizes);
    if !args.command.is_empty() {
        let entries = programs(args, or(&sizes, &PROGRAM_SIZES), all_threads)?;
        return Ok(Sweep { entries, seconds_each: SECONDS_EACH });
    }
    let is_picture = sizes.is_empty()
        && args.threads.is_empty()
        && args.engine.is_empty()
        && args.kernel.is_empty();
    let settings =
        if is_picture { picture(all_threads) } else { mixes(args, &sizes, all_threads)? };
    let seconds_each = if is_picture { 30.0 / settings.len() as f64 } else { SECONDS_EACH };
    let entry = |setting| Entry { program: None, subject: Subject::Library(setting) };
    Ok(Sweep { entries: settings.into_iter().map(entry).collect(), seconds_each })
}

/// Every mix of the engines, kernels, sizes and threads.
fn mixes(args: &Args, sizes: &[usize], all_threads: usize) -> Outcome<Vec<Setting>> {
    let mut settings = Vec::new();
    for &engine in or(&args.engine, if sizes.is_empty() { &TUNED } else { &[Engine::Auto] }) {
        for &kernel in or(&args.kernel, &[Kernel::Auto]) {
            // A kernel that the CPU lacks is found now, and not after the others have run.
            let kernel = Setting::real_kernel(engine, kernel)?;
            for &size in or(sizes, &[usual_size(engine)]) {
                for &threads in or(&args.threads, &[0]) {
                    let threads = if threads == 0 { all_threads } else { threads };
                    settings.push(Setting { engine, kernel, size, threads });
                }
            }
        }
    }
    Ok(distinct(settings))
}

/// Ours and the commands, all as whole processes, from the smallest size up.
fn programs(args: &Args, sizes: &[usize], all_threads: usize) -> Outcome<Vec<Entry>> {
    if !args.name.is_empty() && args.name.len() != args.command.len() {
        return Err(Failure::usage("give one --name for each --command, or none"));
    }
    let this_program = std::env::current_exe()
        .map_err(|cause| Failure::usage(format!("cannot find this program's file: {cause}")))?;
    let ours = mixes(args, &[0], all_threads)?;
    let labels = ours.iter().map(|&setting| label(args, setting));
    let names = or(&args.name, &args.command);
    let labels = numbered(labels.chain(names.iter().map(|name| one_line(name))));
    let mut entries = Vec::new();
    for &size in std::collections::BTreeSet::from_iter(sizes) {
        let nqueens =
            |&setting| Subject::Nqueens(this_program.clone(), Setting { size, ..setting });
        let mut subjects: Vec<Subject> = ours.iter().map(nqueens).collect();
        for (name, line) in names.iter().zip(&args.command) {
            subjects.push(Subject::Solver(Solver::new(name, line, size)?));
        }
        let entry =
            |(label, subject): (&String, _)| Entry { program: Some(label.clone()), subject };
        entries.extend(labels.iter().zip(subjects).map(entry));
    }
    Ok(entries)
}

/// `nqueens`, and those parts of the setting that the user chose.
fn label(args: &Args, setting: Setting) -> String {
    let parts = [
        Some("nqueens".into()),
        args.engine.first().map(|_| setting.engine.to_string()),
        args.kernel.first().map(|_| setting.kernel.to_string()),
        args.threads.first().map(|_| format!("t{}", setting.threads)),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join("/")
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
        let (usual, kernel) = (usual_size(engine), kernels[0]);
        let size = usual - 1;
        settings.extend(kernels.iter().map(|&kernel| Setting { engine, kernel, size, threads: 1 }));
        let largest = usual + usize::from(all_threads > 8);
        settings.extend((usual - 4..largest).map(|size| Setting {
            engine,
            kernel,
            size,
            threads: all_threads,
        }));
        let doubling = (0..).map(|power| 1 << power).take_while(|&threads| threads < all_threads);
        let threads = doubling.chain([all_threads]);
        settings.extend(threads.map(|threads| Setting { engine, kernel, size: largest, threads }));
    }
    let rank = |kernel| kernels.iter().position(|&other| other == kernel);
    settings.sort_by_key(|s| (s.engine.to_string(), rank(s.kernel), s.size, s.threads));
    distinct(settings)
}

fn distinct(settings: Vec<Setting>) -> Vec<Setting> {
    let is_first = |(index, setting): &(usize, &Setting)| !settings[..*index].contains(setting);
    settings.iter().enumerate().filter(is_first).map(|(_, &setting)| setting).collect()
}
