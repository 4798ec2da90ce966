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
        shell => script(shell, program),
    })
}

/// Through a buffer, because the generator panics on a failed write.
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

pub fn man(program: Command) -> Outcome {
    show::print(page(program).map_err(Failure::of_stdout)?)
}

/// One page for the whole program, with a section for each command's options.
fn page(program: Command) -> io::Result<String> {
    // clap_mangen leaves out the text of an option that `-h` hides.
    let unhide = |command: Command| command.mut_args(|option| option.hide_short_help(false));
    let mut command = unhide(program)
        .mut_subcommands(unhide)
        .disable_help_subcommand(true);
    command.build();
    let section = |render: &dyn Fn(&mut Vec<u8>) -> io::Result<()>| {
        let mut roff = Vec::new();
        render(&mut roff).map(|()| String::from_utf8_lossy(&roff).into_owned())
    };
    let top = Man::new(command.clone());
    let mut page = section(&|roff| {
        top.render_title(roff)?;
        top.render_name_section(roff)?;
        top.render_synopsis_section(roff)?;
        top.render_options_section(roff)
    })?;
    for subcommand in command
        .get_subcommands()
        .filter(|command| command.get_name() != "count")
    {
        let man = Man::new(subcommand.clone());
        let body = section(&|roff| {
            man.render_synopsis_section(roff)?;
            man.render_description_section(roff)?;
            man.render_options_section(roff)
        })?;
        page += &format!(".SH NQUEENS {}\n", subcommand.get_name().to_uppercase());
        page += &body.replace(".SH ", ".SS ");
    }
    let examples = section(&|roff| top.render_extra_section(roff))?;
    Ok(page + &examples.replace(".SH EXTRA", ".SH NOTES\n.nf"))
}
