//! Tells the program how it was built, for `nqueens info` and the reports.

use std::{env, process::Command};

fn main() {
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let version = Command::new(setting("RUSTC")).arg("--version").output();
    let version = version.map(|output| output.stdout).unwrap_or_default();
    for (name, value) in [
        (
            "RUSTC",
            String::from_utf8_lossy(&version)
                .trim()
                .trim_start_matches("rustc ")
                .into(),
        ),
        ("TARGET", setting("TARGET")),
        ("OPT_LEVEL", setting("OPT_LEVEL")),
        (
            "RUSTFLAGS",
            setting("CARGO_ENCODED_RUSTFLAGS").replace('\n', " "),
        ),
    ] {
        println!("cargo::rustc-env=NQUEENS_BUILD_{name}={value}");
    }
    println!("cargo::rerun-if-changed=src/build.rs");
}
