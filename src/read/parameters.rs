//! The `.param` files of CSPLib's problems 79 and 80. `Reader` sends such a file here instead of
//! scanning it. It is parsed completely or refused: only comments are skipped.
//!
//! ```text
//! language ESSENCE' 1.0
//! letting n = 8                      $ `n = 8;` and `letting n be 8` are the same
//! letting init = [[0, 0], [4, 2]]
//! ```

use super::error::{ParseError, Parsed};
use super::found::{AxisNumbering, BoardForm, FoundBoard};
use super::span::Span;
use super::symbols::{is_closer, is_digit, is_opener};
use crate::board::{Board, Square};
use crate::solutions::Coordinates;

/// A parameter that lists squares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ListParameter {
    Init,
    Blocks,
    Diags,
    SumDiags,
    DiffDiags,
}

impl ListParameter {
    const ALL: [Self; 5] = [
        Self::Init,
        Self::Blocks,
        Self::Diags,
        Self::SumDiags,
        Self::DiffDiags,
    ];

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|list| list.name() == name)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Init => "init",
            Self::Blocks => "blocks",
            Self::Diags => "diags",
            Self::SumDiags => "sumdiags",
            Self::DiffDiags => "diffdiags",
        }
    }

    /// The parameter that may give this list's length.
    fn length_name(self) -> Option<&'static str> {
        match self {
            Self::Init | Self::Blocks => None,
            Self::Diags => Some("numdiags"),
            Self::SumDiags => Some("numsum"),
            Self::DiffDiags => Some("numdiff"),
        }
    }

    fn has_pairs(self) -> bool {
        !matches!(self, Self::SumDiags | Self::DiffDiags)
    }

    /// The column that an item marks in `row`, all counted from 0. It may be off the board.
    fn column_in(self, row: i64, item: &[i64], size: i64) -> Option<i64> {
        match (self, item) {
            (Self::Init, &[its_row, column]) => (row == its_row).then_some(column),
            (Self::Blocks, &[its_row, column]) => (row == its_row - 1).then_some(column - 1),
            (Self::SumDiags, &[sum]) | (Self::Diags, &[sum, 1]) => Some(sum - row),
            (Self::DiffDiags, &[difference]) => Some(row + difference),
            (Self::Diags, &[number, 0]) => Some(row - (number - (size - 1))),
            _ => None,
        }
    }
}

/// Whether some line gives one of the lists. Programs also call their variables `init`, so that
/// name counts only after `letting`.
pub(super) fn is_parameter_file(file: Span) -> bool {
    let gives_list = |piece: Span| {
        let mut parser = Parser { rest: piece };
        parser.rest.eat(is_space);
        let has_letting = parser.eat_keyword("letting");
        let name = parser.word();
        match ListParameter::named(&name) {
            None => false,
            Some(_) if has_letting => true,
            Some(ListParameter::Init) => false,
            Some(_) => file.starting_at(name.end()).trim_start().starts_with('='),
        }
    };
    file.split_by(|symbol| matches!(symbol, '\n' | ';'))
        .any(gives_list)
}

/// The one board of a parameter file.
pub(super) fn parse(file: Span) -> Parsed<FoundBoard> {
    let statements = Parser { rest: file }.statements()?;
    let start = statements.first().map_or(file, |first| first.name);
    let find = |name: &str| {
        let mut all = statements.iter();
        all.find(|statement| statement.name.eq_ignore_ascii_case(name))
    };
    let Some(size) = find("n") else {
        return Err(ParseError::new(start, "no `letting n` gives the size"));
    };
    let mut board = Board::new(size.count()?)
        .map_err(|cause| ParseError::new(size.value, cause.to_string()))?;
    for list in ListParameter::ALL {
        let items = find(list.name()).map_or(&[][..], |statement| &statement.items);
        for item in items {
            mark_item(&mut board, list, item)?;
        }
        if let Some(length) = list.length_name().and_then(find)
            && length.count()? != items.len()
        {
            let name = length.name.as_str();
            let cause = format!(
                "`{name}` is not {}, the length of `{}`",
                items.len(),
                list.name()
            );
            return Err(ParseError::new(length.value, cause));
        }
    }
    Ok(found_board(&board, start))
}

fn found_board<'a>(board: &Board, span: Span<'a>) -> FoundBoard<'a> {
    let size = board.size();
    let coordinates = |square: Square| Coordinates::of(square, size);
    FoundBoard {
        queens: board.queens().map(coordinates).collect(),
        blocked: board.blocked().map(coordinates).collect(),
        // The queens are those of `init`, which counts from 0.
        row_numbering: AxisNumbering::UpFrom(0),
        column_numbering: AxisNumbering::UpFrom(0),
        ..FoundBoard::new(span, BoardForm::Parameters, size)
    }
}

/// Places the queen of one item, or blocks its squares.
fn mark_item(board: &mut Board, list: ListParameter, item: &Item) -> Parsed<()> {
    let size = board.size();
    let square_in = |row: usize| {
        let column = list.column_in(row as i64, &item.numbers, size as i64)?;
        Square::at(size, row, usize::try_from(column).ok()?)
    };
    let squares: Vec<Square> = (0..size).filter_map(square_in).collect();
    if squares.is_empty() {
        let what = match list {
            ListParameter::Init | ListParameter::Blocks => "row and column",
            _ => "diagonal",
        };
        let base = u8::from(list == ListParameter::Blocks);
        let cause = format!("this is no {what} of the {size}×{size} board, counting from {base}");
        return Err(ParseError::new(item.span, cause));
    }
    for square in squares {
        let marked = match list {
            ListParameter::Init => board.place(square),
            _ => board.block(square),
        };
        marked.map_err(|cause| {
            ParseError::new(item.span, format!("in `{}`, {cause}", list.name()))
        })?;
    }
    Ok(())
}

/// One `name = value`.
struct Statement<'a> {
    name: Span<'a>,
    /// The value's text. Only that of a single number is used.
    value: Span<'a>,
    /// The items, if the value is a list.
    items: Vec<Item<'a>>,
}

impl Statement<'_> {
    /// The value of `n`, or of a list's length.
    fn count(&self) -> Parsed<usize> {
        let cause = format!("`{}` should be a whole number", self.name.as_str());
        self.value
            .parse()
            .map_err(|_| ParseError::new(self.value, cause))
    }
}

/// One square or diagonal of a list.
struct Item<'a> {
    span: Span<'a>,
    numbers: Vec<i64>,
}

fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '\u{feff}'
}

/// A recursive-descent parser for the statements.
struct Parser<'a> {
    rest: Span<'a>,
}

impl<'a> Parser<'a> {
    fn statements(mut self) -> Parsed<Vec<Statement<'a>>> {
        let mut statements: Vec<Statement> = Vec::new();
        loop {
            self.skip_comments();
            if self.rest.is_empty() {
                return Ok(statements);
            }
            if self.rest.eat_one(|symbol| matches!(symbol, ';' | ',')) {
                continue;
            }
            if self.rest.starts_with("language ESSENCE") || self.rest.starts_with("```") {
                self.rest.eat(|symbol| symbol != '\n');
                continue;
            }
            let statement = self.statement()?;
            let name = statement.name;
            if statements
                .iter()
                .any(|it| it.name.eq_ignore_ascii_case(&name))
            {
                let cause = format!("`{}` comes twice: give one board a file", name.as_str());
                return Err(ParseError::new(name, cause));
            }
            statements.push(statement);
        }
    }

    /// Skips white space, and comments from `$`, `%` or `#` to the end of their line.
    fn skip_comments(&mut self) {
        self.rest.eat(is_space);
        while self.rest.starts_with(['$', '%', '#']) {
            self.rest.eat(|symbol| symbol != '\n');
            self.rest.eat(is_space);
        }
    }

    fn word(&mut self) -> Span<'a> {
        self.rest
            .eat(|symbol| symbol.is_alphanumeric() || symbol == '_')
    }

    /// Takes a keyword and the space after it, and says whether it was there.
    fn eat_keyword(&mut self, keyword: &str) -> bool {
        let start = self.rest;
        if self.word().as_str() != keyword {
            self.rest = start;
            return false;
        }
        self.skip_comments();
        true
    }

    fn statement(&mut self) -> Parsed<Statement<'a>> {
        let start = self.rest;
        let has_letting = self.eat_keyword("letting");
        let name = self.word();
        self.skip_comments();
        let is_assigned =
            self.rest.eat_one(|symbol| symbol == '=') || (has_letting && self.eat_keyword("be"));
        if name.is_empty() || !is_assigned {
            let cause = "this is no statement like `letting n = 8`: start a comment with $";
            return Err(ParseError::new(start, cause));
        }
        self.skip_comments();
        let value_start = self.rest;
        let mut items = Vec::new();
        match ListParameter::named(&name) {
            Some(list) => items = self.list(list)?,
            None if is_count_name(&name) => _ = self.word(),
            None => {
                let known = ListParameter::ALL.map(ListParameter::name).join(", ");
                let cause = format!("unknown parameter `{}`: use n, {known}", name.as_str());
                return Err(ParseError::new(name, cause));
            }
        }
        Ok(Statement {
            name,
            value: value_start.before(self.rest.start()),
            items,
        })
    }

    /// Parses `[3, 12]`, `[[1, 2], [3, 3]]`, `{(1, 2)}`, `[1 2; 3 3]` or MiniZinc's `[| 1, 2 | 3, 3 |]`.
    fn list(&mut self, list: ListParameter) -> Parsed<Vec<Item<'a>>> {
        if !self.rest.eat_one(is_opener) {
            return Err(self.unexpected(list));
        }
        let mut items = Vec::new();
        loop {
            self.skip_comments();
            if self.rest.eat_one(is_closer) {
                return Ok(items);
            }
            // MiniZinc's arrays count from 1, as only `blocks` does.
            let ends_pair =
                |symbol| symbol == ';' || (symbol == '|' && list == ListParameter::Blocks);
            if self.rest.eat_one(ends_pair) {
                continue;
            }
            let item = self.item(list)?;
            // `[[]]` is an empty list of pairs.
            if !item.numbers.is_empty() {
                items.push(item);
            }
            self.skip_comma();
        }
    }

    /// Parses one number, or one pair with or without its brackets.
    fn item(&mut self, list: ListParameter) -> Parsed<Item<'a>> {
        let is_bracketed = self.rest.eat_one(is_opener);
        self.skip_comments();
        let span = self.rest;
        let mut numbers = Vec::new();
        while let Some(number) = self.number() {
            numbers.push(number);
            if !list.has_pairs() && !is_bracketed {
                break;
            }
            self.skip_comma();
        }
        let is_whole = if is_bracketed {
            self.rest.eat_one(is_closer)
        } else {
            !numbers.is_empty()
        };
        if !is_whole {
            return Err(self.unexpected(list));
        }
        Ok(Item { span, numbers })
    }

    fn number(&mut self) -> Option<i64> {
        let mut after = self.rest;
        after.eat_one(|symbol| symbol == '-');
        after.eat(is_digit);
        let number: i32 = self.rest.before(after.start()).parse().ok()?;
        // `1-3` is no two numbers.
        if after.starts_with('-') {
            return None;
        }
        self.rest = after;
        Some(number.into())
    }

    fn skip_comma(&mut self) {
        self.skip_comments();
        self.rest.eat_one(|symbol| symbol == ',');
        self.skip_comments();
    }

    /// The error for what comes next in the value of `list`.
    fn unexpected(&self, list: ListParameter) -> ParseError {
        let name = list.name();
        if self.rest.is_empty() {
            // The loaded text ends with a line break, which is on no line.
            let cause = format!("the file is cut off inside `{name}`");
            return ParseError::at_offset(self.rest.start() - 1, cause);
        }
        let cause = format!("`{name}` should be a list of numbers, with no item left out");
        ParseError::new(self.rest, cause)
    }
}

/// Whether a name is that of the size, or of a list's length.
fn is_count_name(name: &str) -> bool {
    let is_length_of = |list: ListParameter| list.length_name() == Some(name);
    name.eq_ignore_ascii_case("n") || ListParameter::ALL.into_iter().any(is_length_of)
}
