//! `--plot` loses nothing: no report, and no earlier plot.

use crate::harness::{Expect, Folder};
#[cfg(unix)]
use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

/// Each command that reads a report and plots it, with a report that it takes.
const READERS: [[&str; 2]; 2] = [
    ["bench --from", "v1/bench-report.json"],
    ["score", "v1/score-report.json"],
];

#[test]
fn a_bad_place_is_refused_before_anything_is_measured() {
    let folder = Folder::new();
    folder.write("first.json", "kept");
    std::fs::create_dir(folder.path().join("folder.svg")).unwrap();
    for endless in ["bench 30", "score --seconds 1000000"] {
        let plot = |name: &str| folder.nqueens(&format!("{endless} --plot {name}"));
        plot("nowhere/chart.svg").fails(2, &["nowhere/chart.svg"]);
        plot("folder.svg").fails(2, &["folder.svg"]);
        plot("first.json").fails(2, &[".svg"]);
    }
    assert_eq!(folder.read("first.json"), "kept");
}

#[test]
fn a_plot_never_replaces_an_input_by_its_name_or_a_hard_link() {
    for [command, report] in READERS {
        let folder = Folder::with(report, "report.svg");
        let saved = folder.read("report.svg");
        std::fs::hard_link(
            folder.path().join("report.svg"),
            folder.path().join("hard.svg"),
        )
        .unwrap();
        for name in ["report.svg", "./report.svg", "hard.svg"] {
            folder
                .nqueens(&format!("{command} report.svg --plot {name}"))
                .fails(2, &["same file"]);
            assert_eq!(folder.read(name), saved);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_followed_only_to_another_plot() {
    for [command, report] in READERS {
        let folder = Folder::with(report, "input.svg");
        let saved = folder.read("input.svg");
        folder.write("other.json", "kept");
        folder.write("earlier.svg", "replaced");
        let plot_through_link = |target: &str| {
            let link = format!("to-{target}.svg");
            symlink(target, folder.path().join(&link)).unwrap();
            folder.nqueens(&format!("{command} input.svg --plot {link}"))
        };
        plot_through_link("input.svg").fails(2, &["same file"]);
        plot_through_link("other.json").fails(2, &["other.json"]);
        plot_through_link("earlier.svg").ends_with(0);
        assert_eq!(folder.read("input.svg"), saved);
        assert_eq!(folder.read("other.json"), "kept");
        assert!(folder.read("earlier.svg").starts_with("<svg"));
        assert!(folder.path().join("to-earlier.svg.svg").is_symlink());
    }
}

#[cfg(unix)]
#[test]
fn parsing_the_arguments_touches_no_file() {
    let folder = Folder::new();
    // Opening this link to write would create its target.
    symlink("target.svg", folder.path().join("link.svg")).unwrap();
    for command in ["bench", "score"] {
        folder
            .nqueens(&format!("{command} --plot link.svg --format none"))
            .fails(2, &["--format"]);
    }
    assert_eq!(folder.names(), ["link.svg"]);
    assert!(folder.path().join("link.svg").is_symlink());
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_earlier_plot_whole() {
    let folder = Folder::with("v1/bench-report.json", "report");
    folder.write("chart.svg", "earlier");
    let arguments = "bench --from report --plot chart.svg";
    let mut limited = crate::harness::nqueens_after("trap '' XFSZ; ulimit -f 1", arguments);
    let (_, message) = limited.current_dir(folder.path()).ends_with(2);
    assert!(message.contains("cannot write chart.svg"), "{message}");
    assert_eq!(folder.read("chart.svg"), "earlier");
    assert_eq!(folder.names().len(), 2, "a temporary file was left");
}

#[cfg(unix)]
#[test]
fn a_plot_has_the_usual_permissions_or_keeps_its_own() {
    let folder = Folder::with("v1/bench-report.json", "report");
    let chart = folder.path().join("chart.svg");
    let mode_after_plotting = || {
        let arguments = "bench --from report --plot chart.svg";
        let mut plot = crate::harness::nqueens_after("umask 022", arguments);
        plot.current_dir(folder.path()).ends_with(0);
        chart.metadata().unwrap().permissions().mode() & 0o777
    };
    assert_eq!(mode_after_plotting(), 0o644);
    fs::set_permissions(&chart, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(mode_after_plotting(), 0o600);
}
