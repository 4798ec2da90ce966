//! `nqueens completions` and `nqueens man`, both made from the command line's definition.

use crate::failure::{Failure, Outcome};
use crate::show;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use std::io;

/// Print shell completions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(nqueens completions bash)")]
pub struct CompletionsArgs {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn completions(args: &CompletionsArgs, program: Command) -> Outcome {
    show::print(match args.shell {
        Shell::Zsh => zsh_script(&program),
        Shell::Fish => fish_script(program),
        shell => script(shell, program),
    })
}

/// The script as clap's generator writes it. It goes to a buffer, since the generator panics on a
/// failed write.
fn script(shell: Shell, mut program: Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "nqueens", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// The generator expects a command after the sizes, where ours stands in their place. So it gets
/// no sizes, and a word that starts with a digit is completed as `count` is.
fn zsh_script(program: &Command) -> String {
    let without_sizes = Command::new("nqueens")
        .version(env!("CARGO_PKG_VERSION"))
        .args(
            program
                .get_arguments()
                .filter(|argument| !argument.is_positional()),
        )
        .subcommands(program.get_subcommands());
    let script = script(Shell::Zsh, without_sizes).replacen("(count)", "(count|[0-9]*)", 1);
    // With two colons, zsh would complete no option after a list of sizes or paths has begun.
    script.replace("'*::", "'*:")
}

/// The generator takes the first word that is no option for the command, and finds none named `8`.
/// So a word that starts with a digit is renamed to `count`.
fn fish_script(program: Command) -> String {
    script(Shell::Fish, program).replacen(
        "echo $argv[1]",
        "string replace --regex -- '^[0-9].*' count $argv[1]",
        1,
    )
}

pub fn man(program: Command) -> Outcome {
    show::print(page(program).map_err(Failure::of_stdout)?)
}

/// One page for the whole program, with a section for each command's options.
fn page(program: Command) -> io::Result<String> {
    let mut program = with_all_options(program)
        .mut_subcommands(with_all_options)
        .disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone());
    let mut page = render(|roff| {
        man.render_title(roff)?;
        man.render_name_section(roff)?;
        man.render_synopsis_section(roff)?;
        man.render_options_section(roff)
    })?;
    for command in program.get_subcommands() {
        // The options of `count` are the program's own, which are on the page already.
        if command.get_name() != "count" {
            page += &command_section(command)?;
        }
    }
    let examples = render(|roff| man.render_extra_section(roff))?;
    // The request `.nf` keeps the examples' lines as they are.
    Ok(page + &examples.replace(".SH EXTRA", ".SH NOTES\n.nf"))
}

/// Unhides the options that `-h` hides, since clap_mangen would leave out their text.
fn with_all_options(command: Command) -> Command {
    command.mut_args(|option| option.hide_short_help(false))
}

/// A command's own page, with its sections (`.SH`) turned into subsections (`.SS`).
fn command_section(command: &Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let body = render(|roff| {
        man.render_synopsis_section(roff)?;
        man.render_description_section(roff)?;
        man.render_options_section(roff)
    })?;
    let title = command.get_name().to_uppercase();
    let subsections = body.replace(".SH ", ".SS ");
    Ok(format!(".SH NQUEENS {title}\n{subsections}"))
}

/// The roff source that `write` produces.
fn render(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut roff = Vec::new();
    write(&mut roff)?;
    Ok(String::from_utf8_lossy(&roff).into_owned())
}
