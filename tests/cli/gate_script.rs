//! `scripts/gate.sh`, in a repository of its own, with a stand-in for cargo.

use crate::harness::{Expect, Folder};
use std::process::Command;

/// This stand-in builds a program that prints the two programs that it is to compare. Each of those ends with
/// the configuration that its build saw.
const CARGO: &str = r#"for target; do :; done
[ ! -e broken ] || exit 1
mkdir -p "$target/release"
printf '#!/bin/sh\ntail -q -n 1 "$2" "$3"; exit "$4"\n' > "$target/release/nqueens"
cat .cargo/config.toml >> "$target/release/nqueens"
chmod +x "$target/release/nqueens""#;

#[test]
fn help_needs_no_build_and_no_repository() {
    let folder = Folder::new();
    folder.write("gate.sh", include_str!("../../scripts/gate.sh"));
    for arguments in ["--help", "-h", "HEAD --seconds 5 --help"] {
        let help = Command::new("bash")
            .arg("gate.sh")
            .args(arguments.split(' '))
            .current_dir(folder.path())
            .stdout_text();
        assert!(help.starts_with("Usage:"), "{help}");
    }
}

#[test]
fn each_side_has_its_own_configuration_and_only_a_verdict_is_exit_1() {
    let folder = Folder::new();
    let run = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        let path = format!(
            "{}/bin:{}",
            folder.path().display(),
            std::env::var("PATH").unwrap()
        );
        // Under a git hook, the inherited variables would point git at the real repository.
        command
            .env_clear()
            .env("PATH", path)
            .current_dir(folder.path());
        command.args(arguments.split(' '));
        command
    };
    run("mkdir", "bin scripts .cargo").ends_with(0);
    folder.script("bin/cargo", CARGO);
    folder.script("bin/rustc", "echo rustc");
    folder.script("bin/tar", "exit 1");
    folder.script("bin/realpath", "exit 1");
    folder.write("scripts/gate.sh", include_str!("../../scripts/gate.sh"));
    folder.write(".gitignore", "target\n");
    folder.write(".cargo/config.toml", "# old\n");
    folder.write("deleted", "");
    for arguments in [
        "init",
        "add .",
        "-c user.name=test -c user.email=test commit -m base",
    ] {
        run("git", arguments).ends_with(0);
    }
    run("rm", "deleted").ends_with(0);
    folder.write(".cargo/config.toml", "# new\n");
    for code in [0, 1, 3] {
        let printed = run("bash", &format!("scripts/gate.sh HEAD {code}"))
            .ends_with(code)
            .0;
        assert_eq!(printed, "# old\n# new\n");
    }
    folder.write("broken", "");
    run("bash", "scripts/gate.sh HEAD 0").ends_with(2);
}
