//! `nqueens info`: what this machine and this build are.

use crate::failure::Outcome;
use crate::measure::machine::Machine;
use crate::show::{self, json};

/// Describe this machine and this build
///
/// That includes the default threads and the usable kernels.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nqueens info --format json")]
pub struct Args {
    /// How to print it
    #[arg(long, default_value = "text", ignore_case = true)]
    format: InfoFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum InfoFormat {
    /// For a terminal
    Text,
    /// For programs, and to keep
    Json,
}

pub fn run(args: &Args) -> Outcome {
    let machine = Machine::detect()?;
    show::print(match args.format {
        InfoFormat::Text => text(machine),
        InfoFormat::Json => json::line(&machine),
    })
}

/// A line for each fact that is known.
fn text(machine: Machine) -> String {
    let cores = machine.cores();
    let memory = machine.memory();
    let lines = [
        ("version", Some(machine.version)),
        ("build", Some(machine.build)),
        ("cpu", Some(machine.cpu)),
        ("threads", Some(machine.threads.to_string())),
        ("kernels", Some(machine.kernels.join(" "))),
        ("model", machine.cpu_id),
        ("cores", cores),
        ("memory", memory),
        ("os", machine.os),
        ("date", machine.date),
        ("rustc", machine.rustc),
        ("target", machine.target),
        ("flags", machine.flags),
    ];
    lines
        .into_iter()
        .filter_map(|(name, value)| Some(format!("{name:<9}{}\n", value?)))
        .collect()
}
