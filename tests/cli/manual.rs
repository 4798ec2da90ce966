//! The manual: its examples print what they show, and its links lead somewhere.

use regex_lite::Regex;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// `README.md`, and every Markdown file under `docs`. Cargo runs tests from the top of the checkout.
fn pages() -> Vec<PathBuf> {
    let mut pages = vec![PathBuf::from("README.md")];
    let mut folders = vec![PathBuf::from("docs")];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    pages.sort();
    pages
}

fn read_page(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

/// The first group of each match of `pattern`.
fn first_groups(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let matches = pattern.captures_iter(text);
    matches.map(|groups| groups[1].to_owned()).collect()
}

/// A page without its fenced blocks, in which nothing is a link or a heading.
fn prose(page: &Path) -> String {
    let fenced_block = Regex::new(r"(?ms)^ *```.*?^ *```$").unwrap();
    fenced_block.replace_all(&read_page(page), "").into_owned()
}

/// Where a page's links and images lead.
fn link_targets(page: &Path) -> Vec<String> {
    let inline_code = Regex::new(r"`[^`\n]*`").unwrap();
    let prose = prose(page);
    let text = inline_code.replace_all(&prose, "");
    let mut targets = first_groups(r"\]\(([^)\s]+)", &text);
    targets.extend(first_groups(r"(?m)^\[[^\]^]+\]: +(\S+)", &text));
    targets.extend(first_groups(r#"(?:src|href)="([^"]+)""#, &text));
    targets
}

/// The anchors that GitHub gives a page's headings. It numbers those that repeat.
fn anchors(page: &Path) -> HashSet<String> {
    let mut anchors = HashSet::new();
    for heading in first_groups(r"(?m)^#+ +(.+)$", &prose(page)) {
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|symbol| symbol.is_alphanumeric() || matches!(symbol, '-' | '_'));
        let mut anchor = plain.clone();
        let mut repeats = 0;
        while !anchors.insert(anchor) {
            repeats += 1;
            anchor = format!("{plain}-{repeats}");
        }
    }
    anchors
}

fn leads_somewhere(page: &Path, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let file = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    file.exists() && (anchor.is_empty() || anchors(&file).contains(anchor))
}

/// The examples show the paths and the output of Unix.
#[cfg(unix)]
#[test]
fn the_examples_print_what_they_show() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("nqueens", Path::new(crate::harness::PROGRAM));
    let mut commands = Vec::new();
    for page in pages() {
        let examples = first_groups(r"(?ms)^```console$(.*?)^```$", &read_page(&page));
        if !examples.is_empty() {
            commands.extend(first_groups(r"(?m)^\$ (.*)$", &examples.concat()));
            cases.case(page);
        }
    }
    assert!(!commands.is_empty(), "the manual has no example to run");
    // trycmd passes over a command whose program it does not know.
    for command in commands {
        assert!(command.starts_with("nqueens "), "cannot run {command}");
    }
    cases.run();
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let mut checked = 0;
    let mut broken = Vec::new();
    for page in pages() {
        let targets = link_targets(&page);
        for target in targets.iter().filter(|target| !target.contains("://")) {
            checked += 1;
            if !leads_somewhere(&page, target) {
                broken.push(format!("{}: {target}", page.display()));
            }
        }
    }
    assert!(checked > 0, "the manual has no link to check");
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}
