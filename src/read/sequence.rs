//! Sequences of numbers that are written alike. The gaps between the numbers give the notation.
//! `lists` then decides which sequences are boards.

use super::labels::Label;
use super::numbers::{Number, Numbers};
use super::prose::MIN_TELLING_ITEMS;
use super::symbols::{is_delimiter, is_filler, is_opener, is_separator, words};
use std::collections::HashSet;

/// A list that starts with a number this large is a date, as in `2026-12-25`.
const MIN_YEAR: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// Each gap ends with a file's letter: `a2 b4 c1 d3`.
    SquareNames,
    /// Two gaps take turns, whatever they are: `q(1,2) q(2,4)` or `{0: 1, 1: 3}`.
    Pairs,
    /// The gaps are only separators: `2, 4, 1, 3`.
    Columns,
}

/// The least and the greatest of some numbers.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub least: u32,
    pub greatest: u32,
}

impl Bounds {
    const EMPTY: Self = Self {
        least: u32::MAX,
        greatest: 0,
    };

    fn include(&mut self, number: u32) {
        self.least = self.least.min(number);
        self.greatest = self.greatest.max(number);
    }

    /// How many whole numbers lie within the bounds.
    fn width(self) -> usize {
        self.greatest.saturating_sub(self.least) as usize + 1
    }

    /// Whether these are the bounds of a board of `size`, counted from 0 or from 1.
    fn fit_exactly(self, size: usize) -> bool {
        self.least <= 1 && self.width() == size
    }
}

/// The items of a sequence, with their numbers as they are written.
pub(super) struct Sequence {
    pub notation: Notation,
    /// Each item's row or rank. A list of columns has none.
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    pub row_bounds: Bounds,
    pub column_bounds: Bounds,
}

impl Sequence {
    /// Takes the sequence that starts at the next number. `size` is the length that it should have.
    pub fn read(numbers: &mut Numbers, size: Option<usize>) -> Self {
        for read_squares in [read_square_names, read_plain_pairs, read_numbered_pairs] {
            let mut after = *numbers;
            let sequence = read_squares(&mut after);
            let is_ended = after.is_at_closer() || after.is_at_line_end();
            let is_long = sequence.len() >= MIN_TELLING_ITEMS || (sequence.len() > 1 && is_ended);
            if is_long && !sequence.is_wrapped_columns(*numbers) {
                *numbers = after;
                return sequence;
            }
        }
        read_columns(numbers, size)
    }

    fn new(notation: Notation) -> Self {
        Self {
            notation,
            rows: Vec::new(),
            columns: Vec::new(),
            row_bounds: Bounds::EMPTY,
            column_bounds: Bounds::EMPTY,
        }
    }

    pub fn len(&self) -> usize {
        self.columns.len()
    }

    /// The bounds of all its numbers.
    pub fn bounds(&self) -> Bounds {
        Bounds {
            least: self.row_bounds.least.min(self.column_bounds.least),
            greatest: self.row_bounds.greatest.max(self.column_bounds.greatest),
        }
    }

    fn push_column(&mut self, column: u32) {
        self.column_bounds.include(column);
        self.columns.push(column);
    }

    fn push_square(&mut self, row: u32, column: u32) {
        self.row_bounds.include(row);
        self.rows.push(row);
        self.push_column(column);
    }

    /// Columns that are wrapped after every second, as `5 7` over `2 6`, look like pairs. But their
    /// numbers go twice as high as there are pairs.
    fn is_wrapped_columns(&self, from_start: Numbers) -> bool {
        let mut second_and_third = from_start.skip(1).take(2);
        self.bounds().width() / 2 == self.len()
            && second_and_third.all(|number| is_separator(&number.gap))
    }

    /// Whether the sequence is a whole board with no room for this square, which then starts the
    /// next board. That parts `(0,1) (1,3) (2,0) (3,2) (0,2) (1,0) …`.
    fn is_full_before(&self, row: u32, column: u32) -> bool {
        let size = self.len();
        if size < MIN_TELLING_ITEMS {
            return false;
        }
        if self.bounds().fit_exactly(size) {
            return row.min(column) <= self.bounds().greatest;
        }
        // Rows from 0 with columns from 1 may also be the start of a larger board.
        self.row_bounds.fit_exactly(size)
            && self.column_bounds.fit_exactly(size)
            && (self.row_bounds.least..=self.row_bounds.greatest).contains(&row)
            && (self.column_bounds.least..=self.column_bounds.greatest).contains(&column)
    }
}

fn has_blank_line(gap: &str) -> bool {
    gap.contains("\n\n")
}

/// Reads `a2 b4 c1 d3`, with each square's rank as its row.
fn read_square_names(numbers: &mut Numbers) -> Sequence {
    let mut sequence = Sequence::new(Notation::SquareNames);
    let mut after = *numbers;
    while let Some(rank) = after.next() {
        let gap = rank.gap.trim_end_by(|symbol| symbol.is_ascii_alphabetic());
        let Some(file) = Label::of_file(&rank.gap.skip(gap.len())) else {
            break;
        };
        let file = file.value as u32;
        // In `q1 = 2`, the name is that of a variable.
        let is_variable = after.rest.trim_start().starts_with(['=', ':']);
        let follows = sequence.len() == 0 || joins_square_names(&gap);
        if is_variable || !follows || sequence.is_full_before(rank.value, file) {
            break;
        }
        sequence.push_square(rank.value, file);
        *numbers = after;
    }
    sequence
}

/// Whether a gap keeps a list of names going, as in `b4, d3 and ♛ a2`.
fn joins_square_names(gap: &str) -> bool {
    let is_joining_word = |word| ["and", "Q", "♛", "♕", "-"].contains(&word);
    !has_blank_line(gap) && !gap.contains(']') && words(gap).all(is_joining_word)
}

/// One item of a list of pairs.
#[derive(Clone, Copy)]
struct PairItem<'a> {
    /// The number that counts the items, as the first does in `Queen 1: (1, 2)`.
    counter: Option<Number<'a>>,
    first: Number<'a>,
    second: Number<'a>,
}

impl<'a> PairItem<'a> {
    fn read_plain(numbers: &mut Numbers<'a>) -> Option<Self> {
        Some(Self {
            counter: None,
            first: numbers.next()?,
            second: numbers.next()?,
        })
    }

    fn read_numbered(numbers: &mut Numbers<'a>) -> Option<Self> {
        let counter = Some(numbers.next()?);
        let item = Self::read_plain(numbers)?;
        Some(Self { counter, ..item })
    }

    /// The text between the item before and this one.
    fn gap_before(self) -> &'a str {
        self.counter.unwrap_or(self.first).gap.as_str()
    }

    /// Whether the gap before `number` is the one inside this pair, spaces aside.
    fn has_inner_gap(self, number: Number) -> bool {
        let is_space = |symbol| symbol != '\n' && is_filler(symbol);
        is_same_without(&number.gap, &self.second.gap, is_space)
    }

    /// Whether the item is a pair that is written like `model`. `after` follows it.
    fn is_pair_like(self, model: Self, after: Numbers) -> bool {
        let inner_gap = model.second.gap;
        // In `1 [2, 4]` the first two numbers are no pair, and nor are `1` over `2` outside brackets.
        let is_split =
            inner_gap.contains(is_opener) || (inner_gap.contains('\n') && !after.is_at_closer());
        let is_longer = || after.peek().is_some_and(|third| model.has_inner_gap(third));
        !is_split && model.has_inner_gap(self.second) && !is_longer()
    }

    /// Whether the item's counter, if it has one, is `index` more than that of `model`.
    fn is_counted(self, model: Self, index: usize) -> bool {
        let (Some(counter), Some(first_counter)) = (self.counter, model.counter) else {
            return true;
        };
        // `1, 2, 4` is three of a kind, and no counter with a pair.
        counter.value == first_counter.value.saturating_add(index as u32)
            && !model.has_inner_gap(self.first)
    }
}

fn is_same_without(one: &str, other: &str, is_ignored: impl Fn(char) -> bool) -> bool {
    let is_kept = |&symbol: &char| !is_ignored(symbol);
    one.chars()
        .filter(is_kept)
        .eq(other.chars().filter(is_kept))
}

/// Whether two gaps between pairs are alike. They may be wrapped differently.
fn is_same_outer_gap(one: &str, other: &str) -> bool {
    let is_loose = |symbol| is_filler(symbol) || is_delimiter(symbol);
    is_same_without(one, other, is_loose) && has_blank_line(one) == has_blank_line(other)
}

fn read_plain_pairs(numbers: &mut Numbers) -> Sequence {
    read_pairs(numbers, PairItem::read_plain)
}

fn read_numbered_pairs(numbers: &mut Numbers) -> Sequence {
    read_pairs(numbers, PairItem::read_numbered)
}

/// Reads pairs for as long as they are written like the first.
fn read_pairs<'a>(
    numbers: &mut Numbers<'a>,
    read_item: impl Fn(&mut Numbers<'a>) -> Option<PairItem<'a>>,
) -> Sequence {
    let mut sequence = Sequence::new(Notation::Pairs);
    let mut first_item = None;
    let mut first_outer_gap = None;
    let mut after = *numbers;
    while let Some(item) = read_item(&mut after) {
        let model = *first_item.get_or_insert(item);
        let gap = item.gap_before();
        // A sentence ends its list with `and (4, 3)`.
        let follows = sequence.len() == 0
            || gap.ends_with(" and (")
            || is_same_outer_gap(gap, first_outer_gap.get_or_insert(gap));
        // `{"col": 2, "row": 1}` has the column first.
        let (row, column) = if model.second.gap.contains("row") {
            (item.second.value, item.first.value)
        } else {
            (item.first.value, item.second.value)
        };
        let belongs =
            follows && item.is_counted(model, sequence.len()) && item.is_pair_like(model, after);
        if !belongs || sequence.is_full_before(row, column) {
            break;
        }
        sequence.push_square(row, column);
        *numbers = after;
    }
    sequence
}

/// Reads numbers with only separators between them, which may be wrapped over several lines.
fn read_columns(numbers: &mut Numbers, size: Option<usize>) -> Sequence {
    let has_label = numbers.peek().is_some_and(|first| !first.lead().is_empty());
    let first_line = read_line(numbers);
    let mut list = WrappedList {
        sequence: Sequence::new(Notation::Columns),
        size,
        has_label,
        first_line_length: first_line.len(),
        earlier_values: HashSet::new(),
        last_line: Vec::new(),
    };
    list.push_line(first_line);
    while let Some(line) = list.take_next_line(numbers) {
        list.push_line(line);
    }
    list.sequence
}

/// A list of columns, while it is read line by line.
struct WrappedList {
    sequence: Sequence,
    size: Option<usize>,
    /// Whether text stands before the list on its first line.
    has_label: bool,
    first_line_length: usize,
    /// The numbers above the last line. They are hashed only when another line may follow, since
    /// one line can have millions.
    earlier_values: HashSet<u32>,
    last_line: Vec<u32>,
}

impl WrappedList {
    fn push_line(&mut self, line: Vec<u32>) {
        for &column in &line {
            self.sequence.push_column(column);
        }
        self.last_line = line;
    }

    /// Takes the next line if it goes on with the list. The size must have room for it. With no
    /// size, it must repeat no number, as the next solution would.
    fn take_next_line(&mut self, numbers: &mut Numbers) -> Option<Vec<u32>> {
        let next = numbers.peek()?;
        let length = self.sequence.len();
        let has_room = match self.size {
            Some(size) => length < size,
            None => !self.last_line.contains(&next.value),
        };
        if !has_room || !is_separator(&next.gap) || has_blank_line(&next.gap) {
            return None;
        }
        self.earlier_values.extend(self.last_line.drain(..));
        let mut after = *numbers;
        let line = read_line(&mut after);
        let fits = match self.size {
            Some(size) => length + line.len() <= size,
            None => !line.iter().any(|value| self.earlier_values.contains(value)),
        };
        let goes_on = match line[..] {
            [value] => after.is_at_line_end() && self.takes_lone_number(value),
            // The `4` above `2 4 1 3` is a size.
            _ => self.first_line_length > 1,
        };
        if !(fits && goes_on) {
            return None;
        }
        *numbers = after;
        Some(line)
    }

    /// Whether a number on a line of its own is an item. It is not if it follows a line like
    /// `Solution 1`, nor if it is too large, as the total `92` is under a list of 8.
    fn takes_lone_number(&self, value: u32) -> bool {
        if self.first_line_length == 1 {
            !self.has_label
        } else {
            value as usize <= self.sequence.len() + 1
        }
    }
}

/// Reads the numbers up to the end of a line, of a bracket, or of one list in `2 4 1 3; 3 1 4 2`.
fn read_line(numbers: &mut Numbers) -> Vec<u32> {
    let Some(first) = numbers.next() else {
        return Vec::new();
    };
    let is_bracketed = first.follows_opener();
    let semicolons_part_items = numbers
        .peek()
        .is_some_and(|second| second.gap.contains(';'));
    let mut values = vec![first.value];
    while let Some(next) = numbers.peek() {
        let gap = next.gap.as_str();
        let ends_line = gap.contains('\n') && !is_bracketed;
        let ends_list = gap.contains(';') && !semicolons_part_items;
        let is_joined = is_separator(gap) || (gap == "-" && first.value < MIN_YEAR);
        if ends_line || ends_list || !is_joined {
            break;
        }
        values.push(next.value);
        numbers.pass(next);
    }
    values
}
