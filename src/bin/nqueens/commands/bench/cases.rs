//! Which cases a benchmark times.

use super::Args;
use crate::common::failure::Outcome;
use crate::common::options::sizes;
use crate::common::options::{TUNED, or};
use n_queens::{Board, Count, Counter, Engine, Kernel};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Setting {
    pub engine: Engine,
    pub kernel: Kernel,
    pub size: usize,
    /// Never 0.
    pub threads: usize,
}

impl Setting {
    pub fn count(self) -> Outcome<Count> {
        let counter = Counter::new(Board::new(self.size)?).engine(self.engine).kernel(self.kernel);
        Ok(counter.threads(self.threads).run()?)
    }
}

pub struct Sweep {
    pub settings: Vec<Setting>,
    /// The time to spend on each case, unless its least number of runs takes longer.
    pub seconds_each: f64,
}

/// A size that takes an engine about half a second on one thread.
pub fn usual_size(engine: Engine) -> usize {
    match engine {
        Engine::Auto | Engine::ColorSplit => 18,
        Engine::Bitmask => 16,
        _ => 12,
    }
}

pub fn choose(args: &Args, all_threads: usize) -> Outcome<Sweep> {
    let sizes = sizes::flatten(&args.sizes);
    if sizes.is_empty()
        && args.threads.is_empty()
        && args.engine.is_empty()
        && args.kernel.is_empty()
    {
        let settings = picture(all_threads);
        return Ok(Sweep { seconds_each: 30.0 / settings.len() as f64, settings });
    }
    let mut settings = Vec::new();
    for &engine in or(&args.engine, if sizes.is_empty() { &TUNED } else { &[Engine::Auto] }) {
        for &kernel in or(&args.kernel, &[Kernel::Auto]) {
            // A kernel that the CPU lacks is found now, and not after the others have run.
            let kernel = Setting { engine, kernel, size: 0, threads: 1 }.count()?.kernel;
            for &size in or(&sizes, &[usual_size(engine)]) {
                for &threads in or(&args.threads, &[0]) {
                    let threads = if threads == 0 { all_threads } else { threads };
                    settings.push(Setting { engine, kernel, size, threads });
                }
            }
        }
    }
    Ok(Sweep { settings: distinct(settings), seconds_each: 2.0 })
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
