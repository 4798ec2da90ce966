//! The characters that lay squares out, and are no squares themselves.

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

pub(super) fn is_bracket(symbol: char) -> bool {
    OPENERS.contains(&symbol) || CLOSERS.contains(&symbol)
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
    is_wall(symbol) || is_bracket(symbol) || symbol == '>'
}

/// Whether a symbol lays squares out, and so is never one.
pub(super) fn is_layout(symbol: char) -> bool {
    is_side(symbol) || is_filler(symbol) || is_delimiter(symbol) || symbol.is_control()
}
