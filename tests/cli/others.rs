//! `info`, the help, and what is made from the definition of the command line.

use crate::harness::{Expect, nqueens};

#[test]
fn verify_checks_every_kernel_that_info_lists() {
    let (info, report) = (
        nqueens("info --format json").json(),
        nqueens("verify").stdout_text(),
    );
    assert!(info["threads"].as_u64() > Some(0));
    let kernels = info["kernels"].as_array().unwrap();
    assert!(kernels.contains(&"scalar".into()), "{info}");
    for kernel in kernels {
        assert!(report.contains(kernel.as_str().unwrap()), "{report}");
    }
    assert!(
        report.lines().count() >= 4 && report.lines().all(|line| line.ends_with("ok")),
        "{report}"
    );
}

#[test]
fn every_command_has_help_with_an_example_and_a_short_help_that_fits_a_screen() {
    let commands = " count list solve check merge verify score bench compare info completions man";
    for command in commands.split(' ') {
        let help = |flag| {
            nqueens(&format!("{command} {flag}"))
                .env("COLUMNS", "80")
                .stdout_text()
        };
        let short = help("-h");
        assert!(help("--help").contains("Example"), "{command}");
        assert!(
            short.lines().count() <= 24 && short.contains("--help"),
            "{short}"
        );
        assert!(
            short.lines().all(|line| line.chars().count() <= 80),
            "{short}"
        );
    }
    let long = nqueens("--help").stdout_text();
    assert!(
        ["Counting:", "Output:", "Positions:", "Long counts:"]
            .iter()
            .all(|it| long.contains(it))
    );
}

#[test]
fn the_mark_for_the_size_shows_in_help() {
    for (arguments, marks) in [
        ("bench --help", 2),
        ("compare --help", 3),
        ("completions fish", 2),
    ] {
        let text = nqueens(arguments).stdout_text();
        assert!(
            text.matches("{n}").count() == marks && !text.contains('\x1b'),
            "{text}"
        );
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    nqueens("lst 8").fails(2, &["lst", "'list'"]);
    nqueens("slove 8 --format svg").fails(2, &["'solve'"]);
    nqueens("eight").fails(2, &["use a size"]);
}

#[test]
fn completions_and_the_manual_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            nqueens(&format!("completions {shell}"))
                .stdout_text()
                .contains("split-rows")
        );
    }
    let manual = nqueens("man").stdout_text();
    assert!(manual.contains(r"split\-rows") && manual.contains("NQUEENS VERIFY"));
}
