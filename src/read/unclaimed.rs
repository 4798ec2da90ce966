//! The text of a file that no board has claimed. `findings` keeps it here, and has it judged at the
//! end: each line is plainly prose, or it raises a *suspicion*.

use super::error::ParseError;
use super::prose::{self, BoardVocabulary, tokens};
use super::span::Span;
use super::symbols::{is_closer, is_layout, is_opener, lone_number};

/// The first text of each kind that could not be read.
#[derive(Default)]
pub(super) struct Suspicions {
    /// Text that is surely meant as a board.
    pub damage: Option<ParseError>,
    /// Text that may be a board.
    pub doubt: Option<ParseError>,
}

impl Suspicions {
    pub fn add_damage(&mut self, error: ParseError) {
        error.keep_if_earliest(&mut self.damage);
    }

    pub fn add_doubt(&mut self, error: ParseError) {
        error.keep_if_earliest(&mut self.doubt);
    }
}

pub(super) struct Unclaimed<'a> {
    /// The text before each board. After the first, pieces of only white space are left out.
    pieces: Vec<Span<'a>>,
    /// The text after the latest board.
    rest: Span<'a>,
    vocabulary: BoardVocabulary<'a>,
}

impl<'a> Unclaimed<'a> {
    pub fn new(file: Span<'a>) -> Self {
        Self {
            pieces: Vec::new(),
            rest: file,
            vocabulary: BoardVocabulary::default(),
        }
    }

    /// Claims the text of a list or of FEN, and learns how it and its label are written.
    pub fn claim_notation(&mut self, text: Span<'a>) {
        self.learn_line(text.start(), text.end());
        self.claim(text);
    }

    /// Claims the text of a picture. Every line of squares is tried as a picture anyway, so only
    /// the label and the bracket of one like `board = [` are learned.
    pub fn claim_picture(&mut self, text: Span<'a>) {
        if text.starts_with(is_opener) {
            self.learn_line(text.start(), text.start() + 1);
        }
        self.claim(text);
    }

    /// Learns the text from the start of the line of `start` up to `end`.
    fn learn_line(&mut self, start: usize, end: usize) {
        let label = self.rest.before(start).last_line();
        self.vocabulary.learn(self.rest.within(label.start()..end));
    }

    fn claim(&mut self, text: Span<'a>) {
        let piece = self.rest.before(text.start());
        if self.pieces.is_empty() || !piece.trimmed().is_empty() {
            self.pieces.push(piece);
        }
        self.rest = self.rest.starting_at(text.end());
    }

    /// All the pieces, in order.
    pub fn all(&self) -> impl Iterator<Item = Span<'a>> {
        self.pieces.iter().copied().chain([self.rest])
    }

    /// Judges each line, and returns the offsets of the empty lists among them. `total` is a number
    /// that may stand on a line of its own.
    pub fn judge(&self, total: Option<usize>, suspicions: &mut Suspicions) -> Vec<usize> {
        let mut judge = LineJudge {
            vocabulary: &self.vocabulary,
            first_title: self.pieces.first().and_then(|&piece| prose::title(piece)),
            total,
            suspicions,
            empty_lists: Vec::new(),
        };
        for &piece in &self.pieces {
            judge.judge_piece(piece, Next::Board);
        }
        judge.judge_piece(self.rest, Next::EndOfFile);
        judge.empty_lists
    }
}

/// What follows a piece of unclaimed text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Board,
    EndOfFile,
}

/// The part that an unclaimed line plays.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The line is a size, the total, the `0` that ends the input, or the label of a board.
    Harmless,
    /// The line is written like the first board's title, but no board follows it.
    TitleWithoutBoard,
    Other,
}

struct LineJudge<'a, 's> {
    vocabulary: &'s BoardVocabulary<'a>,
    /// The title of the first board. Lines that are written like it are titles too.
    first_title: Option<Span<'a>>,
    total: Option<usize>,
    suspicions: &'s mut Suspicions,
    empty_lists: Vec<usize>,
}

impl<'a> LineJudge<'a, '_> {
    fn judge_piece(&mut self, piece: Span<'a>, next: Next) {
        let heading = match next {
            Next::Board => prose::title(piece),
            Next::EndOfFile => None,
        };
        for whole_line in piece.split_by(|symbol| symbol == '\n') {
            let line = whole_line.trimmed();
            // The last line of a piece has no line break, since a board follows on that line.
            let role = if whole_line.end() == piece.end() {
                Role::Harmless
            } else {
                self.role(line, heading, next)
            };
            self.judge_line(line, role, piece);
        }
        if let Some(error) = prose::unreadable_board(piece) {
            self.suspicions.add_doubt(error);
        }
    }

    /// `heading` is the title right above the next board.
    fn role(&self, line: Span, heading: Option<Span>, next: Next) -> Role {
        if self.total.is_some_and(|total| line.parse() == Ok(total)) {
            return Role::Harmless;
        }
        let is_title = self
            .first_title
            .is_some_and(|title| tokens(title).eq(tokens(line)));
        if !is_title {
            return Role::Other;
        }
        let is_heading = heading.is_some_and(|heading| heading.range() == line.range());
        match lone_number(&line) {
            Some(_) if is_heading => Role::Harmless,
            Some(0) if next == Next::EndOfFile => Role::Harmless,
            _ if is_heading => Role::Other,
            _ => Role::TitleWithoutBoard,
        }
    }

    fn judge_line(&mut self, line: Span<'a>, role: Role, piece: Span<'a>) {
        let is_like_boards = role != Role::Harmless && self.vocabulary.covers(line);
        // Among other words than a board's label, as in `call f()`, only a nested list counts.
        let takes_any_list = is_like_boards || line.chars().all(is_layout);
        let mut has_empty_list = false;
        for (index, _) in line.match_indices(is_opener) {
            let offset = line.start() + index;
            if is_empty_list(piece.starting_at(offset))
                && (takes_any_list || is_nested(line.prefix(index)))
            {
                self.empty_lists.push(offset);
                has_empty_list = true;
            }
        }
        if is_like_boards && !has_empty_list {
            let cause = "this is written like the other boards, but is no whole board";
            self.suspicions.add_damage(ParseError::new(line, cause));
        } else if role == Role::TitleWithoutBoard {
            let cause = "no board follows this title";
            self.suspicions.add_doubt(ParseError::new(line, cause));
        }
    }
}

/// Whether the bracket that starts `text` closes at once.
fn is_empty_list(text: Span) -> bool {
    text.skip(1).trim_start().starts_with(is_closer)
}

/// Whether a list after this text stands in another list or beside one, as in `[[], []]`.
fn is_nested(before: Span) -> bool {
    before.trim_end_matches([' ', ',']).ends_with(['[', ']'])
}
