//! Parsing the arguments, with a short help that fits a screen, and hints at a stray command.

use crate::commands::{Cli, Command};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, CommandFactory, FromArgMatches, Subcommand};
use std::ffi::OsString;

/// The program's own short help has room for these options alone, in these words.
const FIRST_OPTIONS: [(&str, &str); 4] = [
    ("sizes", "Sizes from 0 to 32, like 8, 4..12 or 8,10"),
    ("threads", "Worker threads, if not every CPU"),
    ("queen", "Place a queen, as in b4"),
    ("board", "Count the boards in a file"),
];

pub fn parse(arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let program = match arguments.iter().any(|argument| argument == "-h") {
        true => with_short_help(Cli::command()),
        false => Cli::command(),
    };
    let matches = program.try_get_matches_from(&arguments).map_err(|error| {
        if !error.use_stderr() {
            return error;
        }
        // A word that is no command is taken for a size. Without sizes, clap looks for a near miss.
        let commands = Command::augment_subcommands(clap::Command::new("nqueens"));
        let as_command = commands.try_get_matches_from(&arguments).err();
        let is_near_miss =
            |other: &clap::Error| other.get(ContextKind::SuggestedSubcommand).is_some();
        as_command
            .filter(is_near_miss)
            .or_else(|| late_command(&arguments))
            .unwrap_or(error)
    })?;
    Cli::from_arg_matches(&matches)
}

/// After an option or a size, clap takes a command's name for one more size.
fn late_command(arguments: &[OsString]) -> Option<clap::Error> {
    let program = Cli::command();
    let takes_a_value = |word: &OsString| {
        let options = program
            .get_arguments()
            .filter(|option| option.get_action().takes_values());
        options
            .filter_map(Arg::get_long)
            .any(|name| *word == *format!("--{name}"))
    };
    let (index, name) = arguments.windows(2).enumerate().find_map(|(index, pair)| {
        let command = program
            .find_subcommand(&pair[1])
            .filter(|_| !takes_a_value(&pair[0]))?;
        Some((index, command.get_name()))
    })?;
    let message = format!("a command comes before its options: start with `nqueens {name}`");
    (index > 0).then(|| clap::Error::raw(ErrorKind::InvalidSubcommand, message))
}

/// Cuts `-h` down to 24 lines of 80 columns.
fn with_short_help(program: clap::Command) -> clap::Command {
    let first_only = |option: Arg| match FIRST_OPTIONS.iter().find(|(id, _)| option.get_id() == id)
    {
        Some((_, help)) => option.help(help),
        None => option.hide(true),
    };
    let program = program.mut_subcommands(|command| {
        let is_rarely_typed = ["count", "completions", "man"].contains(&command.get_name());
        brief(command).hide(is_rarely_typed)
    });
    brief(program.mut_args(first_only))
        .disable_help_subcommand(true)
        .override_usage("nqueens [OPTIONS] SIZES...   or   nqueens COMMAND")
        .help_template(
            "{about}\n\n{usage-heading} {usage}\n\nCommands:\n{subcommands}\n\n\
             Counting:\n{positionals}\n{options}{after-help}",
        )
}

/// One group of options, each with no more than its first clause.
fn brief(command: clap::Command) -> clap::Command {
    let command = command.mut_args(|option| {
        let help = option
            .get_help()
            .map(ToString::to_string)
            .unwrap_or_default();
        let first_clause = help
            .split([';', '['])
            .next()
            .unwrap_or_default()
            .trim_end()
            .to_owned();
        let takes_value = option.get_action().takes_values();
        let option = option.help(first_clause).help_heading(None);
        option
            .hide_possible_values(takes_value)
            .hide_default_value(takes_value)
    });
    let template = "{about}\n\n{usage-heading} {usage}\n\n{positionals}\n{options}{after-help}";
    command
        .help_template(template)
        .after_help("--help has every option and its values, with examples.")
}
