//! The options that are offered for an unclear output, read back from the message as a user would.

use super::{RIGHT, all_boards, assert_judged, picture, total, verdict};
use crate::measure::fault::FaultKind;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// An option as the shell passes it on, and what the message says that it takes.
#[derive(Debug)]
struct CopiedOffer {
    answer: String,
    takes: String,
}

fn advice(size: usize, output: &str) -> Vec<String> {
    let fault = verdict(size, output, None).expect_err(output);
    assert_eq!(fault.kind, FaultKind::UnclearAnswer, "{output}");
    fault.advice
}

fn copied_offers(size: usize, output: &str) -> Vec<CopiedOffer> {
    let copy = |line: &String| {
        let offer = line.trim_start().strip_prefix("--answer ")?;
        let (option, takes) = offer.rsplit_once("  takes ")?;
        let [answer] = shlex::split(option).unwrap().try_into().unwrap();
        let takes = takes.into();
        Some(CopiedOffer { answer, takes })
    };
    advice(size, output).iter().filter_map(copy).collect()
}

fn offered_answers(size: usize, output: &str) -> Vec<String> {
    let offers = copied_offers(size, output).into_iter();
    offers.map(|offer| offer.answer).collect()
}

#[test]
fn offers_are_as_short_as_is_safe() {
    for (output, expected) in [
        ("92 solutions in 3 ms", &["{} solution", "* * in {}"][..]),
        (
            "count=8 reference=92",
            &["count={}", "count=* reference={}"],
        ),
        ("Total: 92\nTime: 0.5 s", &["Total: {}", "Time: {}"]),
        ("92\n0.003", &[r"{}\n*", "{}"]),
        ("8,92,153", &["{},*,*", "*,{},*", "*,*,{}"]),
    ] {
        assert_eq!(offered_answers(8, output), expected);
    }
}

#[test]
fn the_line_with_the_total_and_the_last_lines_are_quoted() {
    let advice = advice(8, "a 1\nb 92\nc 92\nd 4\ne 5\nf 6\nbye");
    let quoted: Vec<&str> = advice
        .iter()
        .filter_map(|line| line.strip_prefix("from "))
        .collect();
    assert_eq!(quoted, [r#""c 92""#, r#""e 5""#, r#""f 6""#]);
}

#[test]
fn boards_come_first_and_their_rows_are_never_offered() {
    let pictures = all_boards(6, |_, columns| {
        let rows = picture(columns, ["-", "Q"], |label, row| {
            format!("{label}\t{}", row.join("\t"))
        });
        format!("\t1\t2\t3\t4\t5\t6\n{rows}")
    });
    let lists = all_boards(6, |_, columns| format!("{columns:?}"));
    for boards in [pictures, lists] {
        let output = format!("Size: 6\n{boards}");
        assert_eq!(offered_answers(6, &output), ["boards", "Size: {}"]);
        assert_judged(RIGHT, 6, &output, Some("boards"));
    }
}

#[test]
fn a_table_of_all_sizes_is_read_at_the_size_that_was_asked() {
    let table: String = (4..=12).map(|n| format!("{n}: {}\n", total(n))).collect();
    let answers = offered_answers(8, &table);
    assert!(answers.contains(&"{n}: {}".into()), "{answers:?}");
    assert_judged(RIGHT, 10, &table, Some("{n}: {}"));
}

/// Lines that give the answer, which is `@`. `N` is the size, `T` a duration and `K` a counter.
const ANSWER_LINES: [&str; 20] = [
    "@",
    "@ solutions",
    "Total: @",
    "Total:P",
    "Found @ solutions in T",
    "@ Lösungen für N Damen (T)",
    "N-queens has @ solutions.",
    "The NxN board took T and has @ solutions",
    "n=N count=@ time=T",
    "N: @ solutions, K nodes",
    "K nodes, @ solutions (it's \"done\")",
    "N,@,K",
    "N @ K",
    "N\t@\tT",
    "| N | @ | T |",
    r#"{"n": N, "count": @, "nodes": K}"#,
    "Temps\u{a0}: T, total\u{a0}: @",
    "[T] *** result {} $HOME \\n -> @",
    "N皇后共有@个解，用时T",
    "Solving..... @ found",
];
const OTHER_LINES: [&str; 10] = [
    "Solver 2.1 (avx2)",
    "Size: N",
    "Elapsed: T",
    "That took T.",
    "T",
    "K placements",
    "K",
    "10%\r55%\r100%",
    "----------",
    "Done",
];
const DURATIONS: [&str; 6] = ["8 ms", "92 ms", "153 ms", "0.003 s", "850 µs", "1e-05 s"];

/// What varies between two runs of one solver.
#[derive(Clone, Debug)]
struct Circumstances {
    size: usize,
    duration: &'static str,
    counter: u32,
}

fn circumstances() -> impl Strategy<Value = Circumstances> {
    let counters = prop_oneof![0..1000u32, 0..10_000_000u32];
    (1..=16usize, select(&DURATIONS[..]), counters).prop_map(|(size, duration, counter)| {
        Circumstances {
            size,
            duration,
            counter,
        }
    })
}

/// A solver's output with its marks still in it. It has a line besides the answer's, so it is unclear.
fn templates() -> impl Strategy<Value = String> {
    let other_lines = proptest::sample::subsequence(&OTHER_LINES[..], 1..=3).prop_shuffle();
    (select(&ANSWER_LINES[..]), other_lines, 0..=3usize).prop_map(|(answer, mut lines, place)| {
        lines.insert(place.min(lines.len()), answer);
        lines.join("\n")
    })
}

fn print(template: &str, run: &Circumstances, answer: &str) -> String {
    let mut output = String::new();
    let mut symbols = template.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let starts_word = symbols.peek().is_some_and(|next| "oeh".contains(*next));
        match symbol {
            '@' => output += answer,
            'P' => output += &format!("{answer:>5}"),
            'N' => output += &run.size.to_string(),
            'K' => output += &run.counter.to_string(),
            'T' if !starts_word => output += run.duration,
            _ => output.push(symbol),
        }
    }
    output
}

/// Whether `answer` finds some number in the output, be it right or not.
fn finds_a_number(size: usize, output: &str, answer: &str) -> bool {
    let fault = verdict(size, output, Some(answer)).err();
    fault.is_none_or(|fault| !fault.message.starts_with("printed no "))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(92),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_offer_matches_when_copied_and_the_real_one_catches_a_wrong_total(
        template in templates(),
        first in circumstances(),
        later in circumstances(),
    ) {
        let right = |run: &Circumstances| print(&template, run, &total(run.size).to_string());
        let offers = copied_offers(first.size, &right(&first));
        for offer in &offers {
            let answer = Some(offer.answer.as_str());
            match verdict(first.size, &right(&first), answer) {
                Ok(()) => prop_assert_eq!(&offer.takes, &total(first.size).to_string()),
                Err(fault) => prop_assert!(fault.message.contains(&offer.takes), "{fault:?}"),
            }
            let output = right(&later);
            prop_assert!(finds_a_number(later.size, &output, &offer.answer), "{offer:?} {output:?}");
        }

        // The offer for the real answer is the one that follows it when it changes.
        let marked = print(&template, &first, "7777777");
        let is_real = |offer: &&CopiedOffer| {
            let fault = verdict(first.size, &marked, Some(&offer.answer)).err();
            fault.is_some_and(|fault| fault.message.contains("answer: 7777777,"))
        };
        let Some(real) = offers.iter().find(is_real) else {
            // Only the last line with the total is sure to be quoted, and that may be "92 ms".
            let mut numbers = marked.split(|symbol: char| !symbol.is_ascii_digit());
            let has_total_by_chance = numbers.any(|number| number.parse() == Ok(total(first.size)));
            prop_assert!(has_total_by_chance, "{offers:?}");
            return Ok(());
        };
        let answer = Some(real.answer.as_str());
        assert_judged(RIGHT, later.size, &right(&later), answer);
        for wrong in [&(total(later.size) + 1).to_string(), "nan"] {
            let output = print(&template, &later, wrong);
            prop_assert!(verdict(later.size, &output, answer).is_err(), "{answer:?} {output:?}");
        }
    }
}
