//! The order of arguments, completions and the manual page. `scripts/test-install.sh` tries real shells.

use crate::harness::{Expect, nqueens};

#[test]
fn a_command_after_an_option_or_a_size_is_told_to_come_first() {
    for arguments in [
        "-t 1 list 4",
        "--unique list 4",
        "4 list",
        "--limit 1 list 4",
    ] {
        nqueens(arguments).fails(2, &["start with `nqueens list`"]);
    }
}

#[test]
fn a_value_that_is_named_like_a_command_is_no_command() {
    nqueens("40 --checkpoint list").fails(2, &["use a size"]);
    nqueens("8 --engine list").fails(2, &["--engine"]);
    nqueens("list check").fails(2, &["use a whole number"]);
}

/// These edits of the generated scripts would silently stop applying if the generator changed.
#[test]
fn zsh_and_fish_take_a_size_for_the_count_command() {
    for (shell, edit) in [("zsh", "(count|[0-9]*)"), ("fish", "'^[0-9].*' count")] {
        let script = nqueens(&format!("completions {shell}")).stdout_text();
        assert!(script.contains(edit), "{shell}");
    }
}

#[test]
fn the_manual_describes_the_options_that_the_short_help_hides() {
    let manual = nqueens("man").stdout_text();
    for text in ["Rows placed", "Number the units", "Seconds between saves"] {
        assert!(manual.contains(text), "{text}");
    }
}
