//! The lines that follow the message for an unclear output, and say how to settle it.

use super::boards::{self, PrintedBoards};
use super::offers::{self, OfferedLine};
use super::question::Question;

/// How to run a file that only defines a class. LeetCode lets the class use `List` and the other
/// names of `typing` without importing them, so this command does too.
pub const LEETCODE_ADVICE: [&str; 2] = [
    "to call a LeetCode class that is saved as solve.py, give",
    "--command 'python3 -c \"import builtins, typing; vars(builtins).update(vars(typing)); \
        from solve import *; print(Solution().totalNQueens({n}))\"'",
];
const LONGEST_QUOTATION: usize = 100;

/// The advice for an output, whose nonblank lines are `lines`.
pub fn for_output(output: &str, lines: &[&str], question: Question) -> Vec<String> {
    let mut advice = Vec::new();
    let boards = PrintedBoards::read(output, question);

    if let Some(description) = describe_boards(&boards)
        && !boards::could_be_figures(lines, question.size)
    {
        advice.push(format!("--answer boards  {description}"));
    }
    for line in &offers::for_lines(lines, question) {
        advice.extend(list_offers(line));
    }
    if !advice.is_empty() {
        advice.insert(
            0,
            "add the option that takes the solver's own result:".into(),
        );
    } else if question.total == 0 {
        advice.push("--answer boards  suits a solver that prints only boards".into());
    }

    match boards {
        PrintedBoards::Unreadable { why } if boards::has_board_line(lines, question.size) => {
            advice.push(format!("its boards cannot be read: {why}"));
        }
        _ if lines.is_empty() => advice.extend(LEETCODE_ADVICE.map(String::from)),
        _ if advice.is_empty() => {
            let last_line = quoted(lines[lines.len() - 1]);
            advice.push(format!("its last line is {last_line}"));
            advice.push("have it print its total in digits, or all its boards".into());
        }
        _ => {}
    }
    advice
}

/// What `--answer boards` would judge, if the output has boards of the size that was asked for.
fn describe_boards(boards: &PrintedBoards) -> Option<String> {
    match boards {
        PrintedBoards::AllSolutions { count: 1.. } => {
            Some("takes its boards, which are all the solutions".into())
        }
        PrintedBoards::Wrong {
            has_right_size: true,
            how,
            ..
        } => Some(format!("takes its boards, which are wrong: {how}")),
        _ => None,
    }
}

/// A line of the output, and below it each option with the number that it takes.
fn list_offers(line: &OfferedLine) -> Vec<String> {
    let options: Vec<String> = line
        .offers
        .iter()
        .map(|offer| shell_quoted(&offer.pattern.to_string()))
        .collect();
    let width = options.iter().map(|option| option.chars().count()).max();
    let width = width.unwrap_or_default();

    let mut advice = vec![format!("from {}", quoted(line.text))];
    for (option, offer) in options.iter().zip(&line.offers) {
        let number = offer.number;
        advice.push(format!("  --answer {option:width$}  takes {number:.60}"));
    }
    advice
}

fn shell_quoted(pattern: &str) -> String {
    let quoted = shlex::try_quote(pattern);
    quoted.expect("a pattern has no NUL character").into()
}

/// A line of a solver's output in quotation marks, cut short if it is long.
pub fn quoted(line: &str) -> String {
    let line = line.replace('\t', " ");
    let ellipsis = if line.chars().count() > LONGEST_QUOTATION {
        "…"
    } else {
        ""
    };
    format!("\"{line:.LONGEST_QUOTATION$}{ellipsis}\"")
}
