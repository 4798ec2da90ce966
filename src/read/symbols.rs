//! What each character is: a square, or something that lays squares out. Every other file of the
//! reader asks here.
//!
//! **To add a symbol for a square,** add it to one of the three lists below, and to the table under
//! "Symbols" in `docs/reference/board-formats.md`. The tests in `tests.rs` then read it in every
//! kind of picture, and check that the table has it. It must not be a layout character
//! ([`is_layout`]), shading ([`is_shading`]) or a digit from 2 to 9.

pub(super) const EMPTY_SYMBOLS: &[char] = &['.', '-', '_', '0', '·', '□', '⭘'];
pub(super) const QUEEN_SYMBOLS: &[char] = &['Q', 'q', '1', '♛', '♕'];
pub(super) const BLOCKED_SYMBOLS: &[char] = &['*', '#', 'x', 'X', '×'];

/// What a picture shows on one square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    /// An empty square that has nothing between its separators, as in `,Q,`.
    Unwritten,
    Queen,
    Blocked,
    /// A cell like `###`: a dark square if such cells alternate, and otherwise a blocked one.
    Filled,
}

/// What a symbol means if the caller has named none.
pub(super) fn usual_cell(symbol: char) -> Option<Cell> {
    if EMPTY_SYMBOLS.contains(&symbol) {
        Some(Cell::Empty)
    } else if QUEEN_SYMBOLS.contains(&symbol) {
        Some(Cell::Queen)
    } else if BLOCKED_SYMBOLS.contains(&symbol) {
        Some(Cell::Blocked)
    } else {
        None
    }
}

/// The symbols that the caller has named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Symbols {
    pub queen: Option<char>,
    pub open: Option<char>,
}

impl Symbols {
    pub fn is_named(self, symbol: char) -> bool {
        self.queen == Some(symbol) || self.open == Some(symbol)
    }

    /// What a symbol means, if it can be a square.
    pub fn cell(self, symbol: char) -> Option<Cell> {
        match (self.queen, self.open) {
            (None, None) => usual_cell(symbol),
            (Some(queen), _) if symbol == queen => Some(Cell::Queen),
            (_, Some(open)) if symbol == open => Some(Cell::Empty),
            // These characters belong to labels and to Markdown's fences.
            _ if is_digit_above_one(symbol) || symbol == '`' => None,
            (Some(_), None) => Some(Cell::Empty),
            (None, _) if QUEEN_SYMBOLS.contains(&symbol) => Some(Cell::Queen),
            _ => Some(Cell::Blocked),
        }
    }
}

pub(super) fn is_digit(symbol: char) -> bool {
    symbol.is_ascii_digit()
}

/// Whether a symbol is a digit that is not a square, as 0 and 1 are.
pub(super) fn is_digit_above_one(symbol: char) -> bool {
    matches!(symbol, '2'..='9')
}

pub(super) fn is_opener(symbol: char) -> bool {
    matches!(symbol, '[' | '{' | '(')
}

pub(super) fn is_closer(symbol: char) -> bool {
    matches!(symbol, ']' | '}' | ')')
}

/// Whether a symbol separates the cells of a spreadsheet.
pub(super) fn is_delimiter(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t')
}

/// Whether a symbol is a *wall*: an upright line of a frame.
pub(super) fn is_wall(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '┃' | '║' | '┆' | '╎' | '¦')
}

pub(super) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// Whether a symbol means nothing in a row: a quote, a space, or a mark that editors do not show.
pub(super) fn is_filler(symbol: char) -> bool {
    let is_invisible = matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}');
    let is_space = symbol.is_whitespace() && symbol != '\t';
    is_quote(symbol) || is_invisible || is_space
}

/// Whether a symbol can stand at the side of a row. `>` quotes a line in Markdown and in mail.
pub(super) fn is_side(symbol: char) -> bool {
    is_wall(symbol) || is_opener(symbol) || is_closer(symbol) || symbol == '>'
}

/// Whether a symbol lays squares out, and so is never one.
pub(super) fn is_layout(symbol: char) -> bool {
    is_side(symbol) || is_filler(symbol) || is_delimiter(symbol) || symbol.is_control()
}

/// Whether a symbol may fill a cell around its mark, as the colons do in `|:Q:|`.
pub(super) fn is_shading(symbol: char) -> bool {
    matches!(symbol, ':' | '/' | '░' | '▒' | '▓' | '█')
}

/// The pieces of a text between its layout characters.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_layout).filter(|word| !word.is_empty())
}

/// Whether a word is what programs print for a row that has no queen yet.
pub(super) fn is_unset(word: &str) -> bool {
    const UNSET_WORDS: [&str; 12] = [
        "?",
        "_",
        "None",
        "null",
        "NULL",
        "nil",
        "undefined",
        "NaN",
        "nan",
        "NA",
        "N/A",
        "#N/A",
    ];
    UNSET_WORDS.contains(&word)
}

/// The number that is all of a line, if it could be a size. A spreadsheet pads it, as in `8,,,`.
pub(super) fn lone_number(line: &str) -> Option<usize> {
    let text = line.trim_end_matches(is_delimiter).trim_matches(is_filler);
    let number: usize = text.parse().ok()?;
    // `01` is a row, and `+1` is no size either.
    let is_plain = number.to_string() == text;
    (number < 100 && is_plain).then_some(number)
}

/// The *stroke* that a line is drawn with, if it could be a horizontal rule. Such a line has two or
/// more of one stroke, and perhaps corners and joints: `----`, `+---+---+`, `├───┼───┤`.
pub(super) fn stroke(line: &str) -> Option<char> {
    let mut strokes = line
        .chars()
        .filter(|&symbol| is_stroke(symbol) || !is_joint(symbol));
    let first = strokes.next().filter(|&symbol| is_stroke(symbol))?;
    let is_repeated = strokes.next() == Some(first);
    (is_repeated && strokes.all(|symbol| symbol == first)).then_some(first)
}

fn is_stroke(symbol: char) -> bool {
    "-_=~*#—–‾¯─━═╌┄▀▄".contains(symbol)
}

fn is_joint(symbol: char) -> bool {
    let is_box_drawing = matches!(symbol, '\u{2500}'..='\u{257f}' | '█' | '▌' | '▐');
    is_side(symbol) || is_filler(symbol) || is_box_drawing || matches!(symbol, '+' | ':')
}

/// Whether a line is a horizontal rule or a Markdown fence.
pub(super) fn is_rule(line: &str) -> bool {
    stroke(line).is_some() || line.starts_with("```")
}

/// Whether a line is empty, or is a spreadsheet's empty row like `,,,`.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|symbol| is_delimiter(symbol) || is_filler(symbol))
}

/// Whether a text has only what may stand between the numbers of a plain list.
pub(super) fn is_separator(text: &str) -> bool {
    text.chars()
        .all(|symbol| is_filler(symbol) || is_delimiter(symbol) || is_wall(symbol))
}
