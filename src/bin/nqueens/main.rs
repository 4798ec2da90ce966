//! The `nqueens` command. `commands` has a module for each command.

mod arguments;
mod commands;
mod failure;
mod measure;
mod options;
mod running;
mod show;
mod signals;

use failure::{Failure, Outcome};
use std::process::ExitCode;

fn run() -> Outcome {
    let cli = match arguments::parse(std::env::args_os().collect()) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(error.into()),
        // clap returns the text of --help and --version as an error too.
        Err(help) => return help.print().map_err(Failure::of_stdout),
    };
    signals::install()
        .map_err(|cause| Failure::usage(format!("cannot handle signals: {cause}")))?;
    show::probe()?;
    cli.run()
}

fn main() -> ExitCode {
    let code = match run() {
        Ok(()) => 0,
        Err(failure) => {
            if !failure.message.is_empty() {
                show::note(&failure.message);
            }
            failure.code
        }
    };
    signals::end_if_typed();
    code.into()
}
