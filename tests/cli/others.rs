use crate::harness::{Expect, nqueens};

#[test]
fn verify_checks_every_kernel_that_info_lists() {
    let (info, report) = (nqueens("info --format json").json(), nqueens("verify").stdout_text());
    assert!(info["threads"].as_u64() > Some(0));
    for kernel in info["kernels"].as_array().unwrap() {
        assert!(report.contains(kernel.as_str().unwrap()), "{report}");
    }
    assert!(report.lines().all(|line| line.ends_with("ok")), "{report}");
}

#[test]
fn every_command_has_help_with_an_example() {
    for command in [
        "",
        "count",
        "list",
        "merge",
        "verify",
        "score",
        "bench",
        "compare",
        "info",
        "completions",
        "man",
    ] {
        assert!(
            nqueens(&format!("{command} --help")).stdout_text().contains("Example"),
            "{command}"
        );
    }
}

#[test]
fn completions_and_the_manual_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(nqueens(&format!("completions {shell}")).stdout_text().contains("split-rows"));
    }
    let manual = nqueens("man").stdout_text();
    assert!(manual.contains(r"split\-rows") && manual.contains("NQUEENS VERIFY"));
}
