//! The thread counts of `bench --threads`, such as `1,2,4`, `1..4` or `sweep`.

use crate::options::ranges;
use n_queens::MAX_THREADS;
use std::str::FromStr;

/// The thread counts in one argument.
#[derive(Clone)]
pub struct ThreadList(Vec<ThreadChoice>);

#[derive(Clone, Copy)]
enum ThreadChoice {
    Exactly(usize),
    AllCpus,
    Sweep,
}

impl FromStr for ThreadList {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut choices = Vec::new();
        for item in ranges::items(text) {
            if item.eq_ignore_ascii_case("sweep") {
                choices.push(ThreadChoice::Sweep);
                continue;
            }
            for threads in ranges::parse(item, parse_threads)? {
                choices.push(match threads {
                    0 => ThreadChoice::AllCpus,
                    _ => ThreadChoice::Exactly(threads),
                });
            }
        }
        Ok(Self(choices))
    }
}

fn parse_threads(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(threads) if threads <= MAX_THREADS => Ok(threads),
        _ => Err(format!(
            "use a number from 0 to {MAX_THREADS}, a range like 1..4, a list like 1,2,4, or sweep"
        )),
    }
}

/// The thread counts that `lists` stand for on a machine with `cpus`, each once, in the order given.
/// With no list, that is all CPUs.
pub fn resolve(lists: &[ThreadList], cpus: usize) -> Vec<usize> {
    let mut counts = Vec::new();
    for &choice in lists.iter().flat_map(|list| &list.0) {
        let chosen = match choice {
            ThreadChoice::Exactly(threads) => vec![threads],
            ThreadChoice::AllCpus => vec![cpus],
            ThreadChoice::Sweep => sweep(cpus),
        };
        for threads in chosen {
            if !counts.contains(&threads) {
                counts.push(threads);
            }
        }
    }
    if counts.is_empty() {
        counts.push(cpus);
    }
    counts
}

/// The powers of two below `cpus`, and then `cpus`.
pub fn sweep(cpus: usize) -> Vec<usize> {
    let powers = (0..).map(|exponent| 1 << exponent);
    let mut counts: Vec<usize> = powers.take_while(|&threads| threads < cpus).collect();
    counts.push(cpus);
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gives_each_count_once() {
        for (text, cpus, expected) in [
            ("sweep", 1, &[1][..]),
            ("sweep", 8, &[1, 2, 4, 8]),
            ("Sweep", 12, &[1, 2, 4, 8, 12]),
            ("1..3", 2, &[1, 2, 3]),
            ("1-3,sweep,16", 6, &[1, 2, 3, 4, 6, 16]),
            ("1,0,6", 6, &[1, 6]),
        ] {
            assert_eq!(resolve(&[text.parse().unwrap()], cpus), expected, "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in [
            "",
            "all",
            "-1",
            "4..1",
            "1..",
            "1..sweep",
            "1..99999999999",
            "1.5",
        ] {
            assert!(text.parse::<ThreadList>().is_err(), "{text}");
        }
    }
}
