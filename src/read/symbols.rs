//! What each character is: a square, or something that lays squares out.

pub(super) fn is_opener(symbol: char) -> bool {
    matches!(symbol, '[' | '{' | '(')
}

pub(super) fn is_closer(symbol: char) -> bool {
    matches!(symbol, ']' | '}' | ')')
}

pub(super) fn is_delimiter(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t')
}

/// An upright line of a frame.
pub(super) fn is_wall(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '┃' | '║' | '┆' | '╎' | '¦')
}

pub(super) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// What means nothing in a row: quotes, spaces, and the marks that editors leave unseen.
pub(super) fn is_filler(symbol: char) -> bool {
    let is_unseen = matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}');
    is_quote(symbol) || is_unseen || (symbol.is_whitespace() && symbol != '\t')
}

/// Whether a symbol can stand at the side of a row. `>` quotes a line in Markdown and in mail.
pub(super) fn is_side(symbol: char) -> bool {
    is_wall(symbol) || is_opener(symbol) || is_closer(symbol) || symbol == '>'
}

/// Whether a symbol lays squares out, and so is never one.
pub(super) fn is_layout(symbol: char) -> bool {
    is_side(symbol) || is_filler(symbol) || is_delimiter(symbol) || symbol.is_control()
}

/// What may fill a cell around its mark, beside the symbols of empty and blocked squares.
pub(super) fn is_shading(symbol: char) -> bool {
    matches!(symbol, ':' | '/' | '░' | '▒' | '▓' | '█')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_layout).filter(|word| !word.is_empty())
}

/// Whether a word is what programs print for a row that has no queen yet.
pub(super) fn is_unset(word: &str) -> bool {
    matches!(
        word,
        "?" | "_" | "None" | "null" | "nil" | "undefined" | "NaN" | "nan" | "NA"
    )
}

/// The number that is all of a line, if it could be a size.
pub(super) fn lone_number(line: &str) -> Option<usize> {
    // A spreadsheet pads every line to its width.
    let text = line.trim_end_matches(is_delimiter).trim_matches(is_filler);
    text.parse()
        .ok()
        .filter(|&number: &usize| number < 100 && number.to_string() == text)
}

/// The symbol that a line is drawn with, if it could be a rule: two or more of one kind of stroke,
/// and perhaps corners and joints.
pub(super) fn stroke(line: &str) -> Option<char> {
    let is_stroke = |symbol: &char| "-_=~*#—–‾¯─━═╌┄▀▄".contains(*symbol);
    let is_box_drawing = |symbol| matches!(symbol, '\u{2500}'..='\u{257f}' | '█' | '▌' | '▐');
    let is_joint = |c| is_side(c) || is_filler(c) || is_box_drawing(c) || "+:".contains(c);
    let mut strokes = line
        .chars()
        .filter(|symbol| is_stroke(symbol) || !is_joint(*symbol));
    let first = strokes.next().filter(is_stroke)?;
    (strokes.next() == Some(first) && strokes.all(|symbol| symbol == first)).then_some(first)
}

/// Whether a line is a spreadsheet's empty row.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|symbol| is_delimiter(symbol) || is_filler(symbol))
}

pub(super) fn is_rule(line: &str) -> bool {
    stroke(line).is_some() || line.starts_with("```")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    /// Empty by having nothing between its separators.
    Unwritten,
    Queen,
    Blocked,
    /// Filled like `###`: a dark square if such cells alternate, and otherwise blocked.
    Filled,
}

/// The symbols that the user has named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Symbols {
    pub queen: Option<char>,
    pub open: Option<char>,
}

impl Symbols {
    pub fn usual(symbol: char) -> Option<Cell> {
        match symbol {
            '.' | '-' | '_' | '0' | '·' | '□' | '⭘' => Some(Cell::Empty),
            'Q' | 'q' | '1' | '♛' | '♕' => Some(Cell::Queen),
            '*' | '#' | 'x' | 'X' | '×' => Some(Cell::Blocked),
            _ => None,
        }
    }

    pub fn names(self, symbol: char) -> bool {
        self.queen == Some(symbol) || self.open == Some(symbol)
    }

    pub fn cell(self, symbol: char) -> Option<Cell> {
        match (self.queen, self.open) {
            (None, None) => Self::usual(symbol),
            (Some(queen), _) if symbol == queen => Some(Cell::Queen),
            (_, Some(open)) if symbol == open => Some(Cell::Empty),
            // These belong to labels and to Markdown's fences.
            _ if matches!(symbol, '2'..='9' | '`') => None,
            (Some(_), None) => Some(Cell::Empty),
            (None, _) if Self::usual(symbol) == Some(Cell::Queen) => Some(Cell::Queen),
            _ => Some(Cell::Blocked),
        }
    }
}
