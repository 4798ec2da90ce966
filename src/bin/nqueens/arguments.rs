//! Parsing the command line for `main`. This adds two things to what clap does: a short help that
//! fits a screen, and better errors for a command that is misspelled or out of place.

use crate::commands::{Cli, Command};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, CommandFactory, FromArgMatches, Subcommand};
use std::ffi::OsString;

/// The ids of the only options for which `nqueens -h` has room, each with its help there.
const SHORT_HELP_OPTIONS: [(&str, &str); 4] = [
    ("sizes", "Sizes from 0 to 32, like 8, 4..12 or 8,10"),
    ("threads", "Worker threads, if not every CPU"),
    ("queen", "Place a queen, as in b4"),
    ("board", "Count the boards in a file"),
];
/// The commands that `nqueens -h` leaves out.
const RARELY_TYPED_COMMANDS: [&str; 3] = ["count", "completions", "man"];

pub fn parse(arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let mut program = Cli::command();
    if arguments.iter().any(|argument| argument == "-h") {
        program = with_short_help(program);
    }
    match program.try_get_matches_from(&arguments) {
        Ok(matches) => Cli::from_arg_matches(&matches),
        Err(error) if error.use_stderr() => Err(misspelled_command(&arguments)
            .or_else(|| late_command(&arguments))
            .unwrap_or(error)),
        Err(help) => Err(help),
    }
}

/// The error for `nqueens lst 8`. clap takes a word that is no command for a size, so this parses
/// again without sizes, which makes clap suggest a similar command.
fn misspelled_command(arguments: &[OsString]) -> Option<clap::Error> {
    let only_commands = Command::augment_subcommands(clap::Command::new("nqueens"));
    let error = only_commands.try_get_matches_from(arguments).err()?;
    let has_suggestion = error.get(ContextKind::SuggestedSubcommand).is_some();
    has_suggestion.then_some(error)
}

/// The error for `nqueens -t 1 list 4`. After an option or a size, clap takes a command's name for
/// one more size.
fn late_command(arguments: &[OsString]) -> Option<clap::Error> {
    let program = Cli::command();
    // The first argument is the program's own name.
    for position in 1..arguments.len() {
        let Some(command) = program.find_subcommand(&arguments[position]) else {
            continue;
        };
        if takes_a_value(&program, &arguments[position - 1]) {
            continue;
        }
        if position == 1 {
            return None;
        }
        let name = command.get_name();
        let message = format!("a command comes before its options: start with `nqueens {name}`");
        return Some(clap::Error::raw(ErrorKind::InvalidSubcommand, message));
    }
    None
}

/// Whether `word` is a long option that takes the next word as its value.
fn takes_a_value(program: &clap::Command, word: &OsString) -> bool {
    program
        .get_arguments()
        .filter(|option| option.get_action().takes_values())
        .filter_map(Arg::get_long)
        .any(|name| *word == *format!("--{name}"))
}

/// Cuts `-h` down to 24 lines of 80 columns.
fn with_short_help(program: clap::Command) -> clap::Command {
    let program = program
        .mut_args(shorten_or_hide)
        .mut_subcommands(|command| {
            let is_rarely_typed = RARELY_TYPED_COMMANDS.contains(&command.get_name());
            with_brief_options(command).hide(is_rarely_typed)
        });
    with_brief_options(program)
        .disable_help_subcommand(true)
        .override_usage("nqueens [OPTIONS] SIZES...   or   nqueens COMMAND")
        .help_template(
            "{about}\n\n{usage-heading} {usage}\n\nCommands:\n{subcommands}\n\n\
             Counting:\n{positionals}\n{options}{after-help}",
        )
}

/// An option as `nqueens -h` shows it.
fn shorten_or_hide(option: Arg) -> Arg {
    for (id, help) in SHORT_HELP_OPTIONS {
        if option.get_id() == id {
            return option.help(help);
        }
    }
    option.hide(true)
}

/// Lists a command's options in one group, each on a short line.
fn with_brief_options(command: clap::Command) -> clap::Command {
    let template = "{about}\n\n{usage-heading} {usage}\n\n{positionals}\n{options}{after-help}";
    command
        .mut_args(brief_option)
        .help_template(template)
        .after_help("--help has every option and its values, with examples.")
}

/// An option with only the first clause of its help, and no heading, values or default.
fn brief_option(option: Arg) -> Arg {
    let help = option.get_help().map(ToString::to_string);
    let help = help.unwrap_or_default();
    let first_clause = help.split([';', '[']).next().unwrap_or_default();
    let takes_value = option.get_action().takes_values();
    option
        .help(first_clause.trim_end().to_owned())
        .help_heading(None)
        .hide_possible_values(takes_value)
        .hide_default_value(takes_value)
}
