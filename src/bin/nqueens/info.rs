//! `nqueens info`: what this machine and this build are.

use crate::failure::Outcome;
use crate::output;
use clap::ValueEnum;
use n_queens::Kernel;
use serde::{Deserialize, Serialize};
use std::fmt;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// Show the CPU, the default threads and the usable kernels
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nqueens info --format json")]
pub struct Args {
    /// How to print it
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub version: String,
    pub build: String,
    pub cpu: String,
    pub threads: usize,
    /// Best first.
    pub kernels: Vec<String>,
}

impl Machine {
    pub fn detect() -> Outcome<Self> {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let cpu =
            system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").into(),
            build: format!("{profile} {}-{}", std::env::consts::ARCH, std::env::consts::OS),
            cpu: cpu.unwrap_or("unknown").into(),
            threads: n_queens::default_threads()?,
            kernels: Kernel::available().iter().map(Kernel::to_string).collect(),
        })
    }

    /// Whether times on the two can be compared. The program's version may differ.
    pub fn is_like(&self, other: &Self) -> bool {
        *self == Self { version: self.version.clone(), ..other.clone() }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { version, build, cpu, threads, kernels } = self;
        let kernels = kernels.join(" ");
        write!(formatter, "nqueens {version}, {build}, {cpu}, threads {threads}, kernels {kernels}")
    }
}

pub fn run(args: &Args) -> Outcome {
    let machine = Machine::detect()?;
    let Machine { version, build, cpu, threads, kernels } = &machine;
    output::print(match args.format {
        Format::Json => format!("{}\n", serde_json::json!(machine)),
        Format::Text => format!(
            "version  {version}\nbuild    {build}\ncpu      {cpu}\nthreads  {threads}\nkernels  {}\n",
            kernels.join(" ")
        ),
    })
}
