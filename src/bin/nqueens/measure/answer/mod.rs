//! Judging what a solver prints. `Solver::run` calls [`judge`] after each run.
//! `docs/reference/solver-answers.md` has the rules.
//!
//! No number is ever discarded for looking like a time or a size, since it could be the solver's
//! real answer. An output with no obvious answer is unclear, and the user says where it stands.
//!
//! | Module | Job |
//! |---|---|
//! | `question` | Holds the size that was asked, and its total |
//! | `numbers` | Finds the numbers in a line, and compares one with the total |
//! | `sentence` | Recognizes an output that is one plain statement of a number |
//! | `boards` | Checks the boards in an output, and tells their numbers from other numbers |
//! | `pattern` | Finds the answer by a pattern such as `Total: {}` |
//! | `offers` | Works out a pattern for each number that could be the answer |
//! | `advice` | Words the help for an unclear output |

mod advice;
mod boards;
mod numbers;
mod offers;
mod pattern;
mod question;
mod sentence;
#[cfg(test)]
mod tests;

pub use advice::LEETCODE_ADVICE;
pub use question::Question;

use super::fault::{Fault, FaultKind};
use boards::PrintedBoards;
use numbers::Agreement;
use pattern::{Lookup, Pattern};

/// Where a solver's answer stands, as `--answer` says.
#[derive(Clone)]
pub enum AnswerPlace {
    /// There is no `--answer`, so the output must speak for itself.
    Unspecified,
    Boards,
    Pattern(Pattern),
}

impl AnswerPlace {
    /// Parses the value of `--answer`.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        if text == "boards" {
            return Ok(Self::Boards);
        }
        Pattern::new(text)
            .map(Self::Pattern)
            .ok_or("use boards, or a line's start with one {} for the answer, like 'Total: {}'")
    }
}

/// Checks a solver's standard output. A fault's message lacks its subject, which the caller adds.
pub fn judge(output: &str, place: &AnswerPlace, question: Question) -> Result<(), Fault> {
    let output = &*console::strip_ansi_codes(output);
    let lines = nonblank_lines(output);
    let verdict = match place {
        AnswerPlace::Pattern(pattern) => judge_by_pattern(&lines, pattern, question),
        AnswerPlace::Boards => judge_by_boards(PrintedBoards::read(output, question)),
        AnswerPlace::Unspecified => judge_unaided(output, &lines, question),
    };
    verdict.map_err(|fault| match fault.kind {
        FaultKind::UnclearAnswer => fault.advising(advice::for_output(output, &lines, question)),
        _ => fault,
    })
}

/// The lines that have any text, trimmed. A progress meter ends its lines with a bare `\r`.
fn nonblank_lines(output: &str) -> Vec<&str> {
    output
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect()
}

fn judge_by_pattern(lines: &[&str], pattern: &Pattern, question: Question) -> Result<(), Fault> {
    match pattern.find(lines, question.size) {
        Lookup::Number(found) => judge_number(&lines[found.line][found.span], question),
        Lookup::NoNumber { line } => {
            let why = format!("printed no number at {{}} in its last line like `{pattern}`");
            Err(unclear(why).quoting(&advice::quoted(lines[line])))
        }
        Lookup::NoLine => Err(unclear(format!("printed no line like `{pattern}`"))),
    }
}

fn judge_by_boards(boards: PrintedBoards) -> Result<(), Fault> {
    match boards {
        PrintedBoards::AllSolutions { .. } => Ok(()),
        PrintedBoards::Wrong { how, .. } => Err(wrong(&how)),
        PrintedBoards::Unreadable { why } => Err(unclear("printed unclear boards").quoting(&why)),
    }
}

/// Applies the rules for an output without `--answer`, in their order.
fn judge_unaided(output: &str, lines: &[&str], question: Question) -> Result<(), Fault> {
    if let [line] = lines
        && let Some(number) = sentence::only_number(line)
    {
        return judge_number(number, question);
    }

    let boards = PrintedBoards::read(output, question);
    let text_lines = boards::lines_outside_lists(lines, question.size);
    let last_other_number = text_lines.into_iter().rev().find_map(|index| {
        let span = boards::other_numbers(lines[index], question.size).pop()?;
        Some(&lines[index][span])
    });
    let Some(number) = last_other_number else {
        if boards.count() > 0 {
            return judge_by_boards(boards);
        }
        return Err(match lines {
            [] => unclear("printed nothing on standard output"),
            _ => unclear("printed no number, and no boards that can be read"),
        });
    };

    // At the sizes with no solution, any text at all has "all the solutions".
    let has_all_solutions = matches!(boards, PrintedBoards::AllSolutions { count: 1.. })
        && !boards::could_be_figures(lines, question.size);
    if has_all_solutions && numbers::compare(number, question.total) == Agreement::Equal {
        return Ok(());
    }
    Err(unclear(
        "printed more than a plain total, so its answer is unclear",
    ))
}

fn judge_number(number: &str, question: Question) -> Result<(), Fault> {
    let total = question.total;
    match numbers::compare(number, total) {
        Agreement::Equal => Ok(()),
        Agreement::Different => Err(wrong(&format!("{number:.60}, and the total is {total}"))),
        Agreement::Unclear => Err(unclear(format!(
            "printed {number:.60}, which does not read as the total, {total}"
        ))),
    }
}

fn wrong(how: &str) -> Fault {
    FaultKind::WrongAnswer.because(format!("gave a wrong answer: {how}"))
}

fn unclear(why: impl Into<String>) -> Fault {
    FaultKind::UnclearAnswer.because(why)
}
