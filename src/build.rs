//! The build script. It tells the program how it was built, for `nqueens info` and the reports.

use std::{env, process::Command};

fn main() {
    // Cargo separates the flags by the character 0x1f, and the program splits them there.
    let flags = cargo_setting("CARGO_ENCODED_RUSTFLAGS").replace('\n', " ");
    export("RUSTC", &compiler_version());
    export("TARGET", &cargo_setting("TARGET"));
    export("OPT_LEVEL", &cargo_setting("OPT_LEVEL"));
    export("RUSTFLAGS", &flags);
    println!("cargo::rerun-if-changed=src/build.rs");
}

/// Lets the program read `value` with `env!("NQUEENS_BUILD_<name>")`.
fn export(name: &str, value: &str) {
    println!("cargo::rustc-env=NQUEENS_BUILD_{name}={value}");
}

fn cargo_setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// The compiler's version without its name, or nothing if the compiler cannot be asked.
fn compiler_version() -> String {
    let compiler = cargo_setting("RUSTC");
    let Ok(output) = Command::new(compiler).arg("--version").output() else {
        return String::new();
    };
    let version = String::from_utf8_lossy(&output.stdout);
    version.trim().trim_start_matches("rustc ").into()
}
