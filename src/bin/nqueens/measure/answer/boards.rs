//! The boards in a solver's output. The library's `Reader` reads them, as it does for `check`.
//! This file checks that they are all the solutions, and tells their numbers from other numbers.

use super::numbers;
use super::question::Question;
use n_queens::{Flaw, Reader, Solution};
use std::collections::HashSet;
use std::ops::Range;

/// The smallest size at which a few small numbers on a line suggest a board.
const SMALLEST_PLAIN_LIST: usize = 4;
const QUEENS: [char; 4] = ['Q', 'q', '♛', '♕'];
/// The reader takes these for queens in a picture that has one in each row, and no other queen.
const QUEEN_MARKS: [char; 5] = ['*', '#', 'x', 'X', '×'];
/// What a picture's row has in its other squares, or between them.
const SQUARE_MARKS: &str = ".-_·□⭘*#xX×0|│,;\t";

/// What the boards in an output amount to.
pub enum PrintedBoards {
    /// Each solution is there once, and no other board is.
    AllSolutions {
        count: usize,
    },
    Wrong {
        count: usize,
        /// Whether any board has the size that the solver was given.
        has_right_size: bool,
        how: String,
    },
    Unreadable {
        why: String,
    },
}

impl PrintedBoards {
    pub fn read(output: &str, question: Question) -> Self {
        let reader = Reader::new().size(question.size);
        let boards = match reader.solutions(output.as_bytes()) {
            Ok(reading) => reading.boards,
            Err(error) => {
                let why = error.to_string();
                return Self::Unreadable { why };
            }
        };
        let count = boards.len();
        let has_right_size = boards
            .iter()
            .any(|board| !matches!(board, Err(Flaw::WrongSize { .. })));
        match check_all_solutions(boards, question.total) {
            Ok(()) => Self::AllSolutions { count },
            Err(how) => Self::Wrong {
                count,
                has_right_size,
                how,
            },
        }
    }

    /// The number of boards that were read.
    pub fn count(&self) -> usize {
        match *self {
            Self::AllSolutions { count } | Self::Wrong { count, .. } => count,
            Self::Unreadable { .. } => 0,
        }
    }
}

fn check_all_solutions(boards: Vec<Result<Solution, Flaw>>, total: u128) -> Result<(), String> {
    let mut solutions = HashSet::new();
    for (number, board) in (1..).zip(boards) {
        let solution = board.map_err(|flaw| format!("in board {number}, {flaw}"))?;
        if !solutions.insert(solution) {
            return Err(format!("board {number} is a repeat"));
        }
    }
    if solutions.len() as u128 == total {
        Ok(())
    } else {
        Err(format!("{} of the {total} boards", solutions.len()))
    }
}

/// Whether any line is plainly part of a board.
pub fn has_board_line(lines: &[&str], size: usize) -> bool {
    lines.iter().any(|line| board_part(line, size).is_some())
}

/// Whether the boards that were read may be no boards at all. At the smallest sizes, the reader also
/// takes a count such as `1`, or a line of figures such as `1,0,0`, for one.
pub fn could_be_figures(lines: &[&str], size: usize) -> bool {
    size < SMALLEST_PLAIN_LIST && !has_board_line(lines, size)
}

/// The indexes of the lines that may have other numbers: all but those of lists with one queen to a
/// line. One line such as `(6, 5)` could be anything, so only a run of whole boards is left out.
pub fn lines_outside_lists(lines: &[&str], size: usize) -> Vec<usize> {
    let is_queen: Vec<bool> = lines.iter().map(|line| is_one_queen(line, size)).collect();
    let mut indexes = Vec::new();
    let mut start = 0;
    for run in is_queen.chunk_by(|one, next| one == next) {
        let is_list = run[0] && size >= SMALLEST_PLAIN_LIST && run.len().is_multiple_of(size);
        if !is_list {
            indexes.extend(start..start + run.len());
        }
        start += run.len();
    }
    indexes
}

/// Recognizes `(1, 3)`, `1 3` and `queen(1,3).`
fn is_one_queen(line: &str, size: usize) -> bool {
    let [row, column] = &cells(line)[..] else {
        return false;
    };
    let gap = &line[row.span.end..column.span.start];
    row.is_at_most(size) && column.is_at_most(size) && is_list_gap(gap)
}

/// Where the numbers in a line stand that are not part of a board.
pub fn other_numbers(line: &str, size: usize) -> Vec<Range<usize>> {
    // Most lines of a large output are rows without digits, which need no closer look.
    if !line.contains(|symbol: char| symbol.is_ascii_digit()) {
        return Vec::new();
    }
    let Some(board) = board_part(line, size) else {
        return numbers::spans(line);
    };
    let after = numbers::spans(&line[board.end..])
        .into_iter()
        .map(|span| board.end + span.start..board.end + span.end);
    let mut spans = numbers::spans(&line[..board.start]);
    spans.extend(after);
    spans
}

/// The part of a line that is a row of a picture, or a list of queens. In doubt there is none, so
/// that the line's numbers count against the output.
pub fn board_part(line: &str, size: usize) -> Option<Range<usize>> {
    let cells = cells(line);
    if is_picture_row(line, &cells, size) {
        return Some(0..line.len());
    }
    list_part(line, &cells, size)
}

/// A run of digits that could be a square, a column or a label. Commas and spaces always part these.
struct PrintedCell<'a> {
    digits: &'a str,
    span: Range<usize>,
}

impl PrintedCell<'_> {
    fn is_at_most(&self, limit: usize) -> bool {
        self.digits.parse().is_ok_and(|value: usize| value <= limit)
    }

    /// Whether it is a whole row or a whole list with no separators, as `0100` and `2413` are.
    fn is_packed(&self, size: usize) -> bool {
        let is_column = |digit: char| digit.to_digit(10).is_some_and(|it| it as usize <= size);
        size >= SMALLEST_PLAIN_LIST
            && self.digits.len() == size
            && self.digits.chars().all(is_column)
    }
}

fn cells(line: &str) -> Vec<PrintedCell<'_>> {
    let mut cells = Vec::new();
    let mut end = 0;
    while let Some(gap) = line[end..].find(|symbol: char| symbol.is_ascii_digit()) {
        let start = end + gap;
        end = end_of_digits(line, start);
        if line[end..].starts_with('.') && end_of_digits(line, end + 1) > end + 1 {
            end = end_of_digits(line, end + 1);
        }
        cells.push(PrintedCell {
            digits: numbers::without_zero_fraction(&line[start..end]),
            span: start..end,
        });
    }
    cells
}

fn end_of_digits(line: &str, start: usize) -> usize {
    start + line[start..].bytes().take_while(u8::is_ascii_digit).count()
}

/// Recognizes `3 | . Q . . |`, `2: 0 1 0 0` and `['0100', '0001']`: squares, and perhaps labels.
fn is_picture_row(line: &str, cells: &[PrintedCell], size: usize) -> bool {
    let is_word_letter = |symbol: char| {
        symbol.is_alphabetic() && !QUEENS.contains(&symbol) && !SQUARE_MARKS.contains(symbol)
    };
    // One letter may be the row's label.
    if line.matches(is_word_letter).count() > 1 {
        return false;
    }
    if !cells.is_empty() && cells.iter().all(|cell| cell.is_packed(size)) {
        return true;
    }
    if !cells.iter().all(|cell| cell.is_at_most(size)) {
        return false;
    }
    if is_label_and_squares(line, cells) {
        return true;
    }
    if line.contains(QUEENS) {
        let marks = line.matches(|symbol| SQUARE_MARKS.contains(symbol)).count();
        let is_one_row = line.matches(QUEENS).count() == 1;
        return marks + 1 >= size && (is_one_row || cells.iter().all(|cell| cell.is_at_most(0)));
    }
    let zeros = cells.iter().filter(|cell| cell.is_at_most(0)).count();
    let has_labels_at_most = cells.len() <= size + 2;
    size >= SMALLEST_PLAIN_LIST && zeros + 1 >= size && cells.len() >= size && has_labels_at_most
}

/// Recognizes `3    Q`, whose other squares are spaces, and `3 . * . .`, whose queen is a mark.
fn is_label_and_squares(line: &str, cells: &[PrintedCell]) -> bool {
    let [label] = cells else {
        return false;
    };
    let squares = line[label.span.end..].trim_start_matches(':');
    let is_queen = |symbol: char| QUEENS.contains(&symbol) || QUEEN_MARKS.contains(&symbol);
    let is_square =
        |symbol: char| symbol.is_whitespace() || is_queen(symbol) || SQUARE_MARKS.contains(symbol);
    label.span.start == 0
        && squares.chars().all(is_square)
        && squares.matches(is_queen).count() == 1
}

/// Finds the list in `Solution 7: [1, 3, 0, 2]`, `q(1,2) q(2,4) …` or `b4 d3 a2 c1`: the longest run
/// of numbers that could be columns, with as many as whole boards have.
fn list_part(line: &str, cells: &[PrintedCell], size: usize) -> Option<Range<usize>> {
    let gap = |left: &PrintedCell, right: &PrintedCell| &line[left.span.end..right.span.start];
    let are_neighbors = |left: &PrintedCell, right: &PrintedCell| {
        left.is_at_most(size) && right.is_at_most(size) && is_list_gap(gap(left, right))
    };
    let run = cells.chunk_by(are_neighbors).max_by_key(|run| run.len())?;
    // One number too many is the solution's own number at the start of the line, or else a count.
    let list = match run {
        [label, list @ ..] if list.len() == size && !is_bracketed(line, label) => list,
        _ => run,
    };
    let (first, last) = (list.first()?, list.last()?);
    let is_whole = list.len().checked_rem(size) == Some(0) && first.is_at_most(size);
    let is_long_enough = size >= SMALLEST_PLAIN_LIST || is_bracketed(line, first);
    (is_whole && is_long_enough).then_some(first.span.start..last.span.end)
}

/// Between two numbers of a list stand punctuation, a file's letter, or the name of an atom.
/// A line such as `n=4 s=3 u=1 t=0` is no list.
fn is_list_gap(gap: &str) -> bool {
    let letters = gap.matches(char::is_alphabetic).count();
    let is_separator = letters <= 1 && !gap.contains('=');
    is_separator || (gap.contains(')') && gap.ends_with('('))
}

fn is_bracketed(line: &str, cell: &PrintedCell) -> bool {
    line[..cell.span.start]
        .trim_end()
        .ends_with(['[', '(', '{'])
}
