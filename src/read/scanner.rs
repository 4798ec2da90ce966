//! The one pass through a file, which `Reader` starts. It tries each line as the start of a picture,
//! and searches the text between the pictures for FEN and for lists of numbers.

use super::brackets::NestedLists;
use super::error::{ParseError, Parsed};
use super::findings::Findings;
use super::found::{BoardForm, FoundBoard};
use super::frame::typo_in_neighbor;
use super::mode::BoardResult;
use super::notes::Note;
use super::picture::Picture;
use super::span::{Span, TrimmedLines};
use super::surroundings::{self, PictureLabels};
use super::symbols::{Symbols, is_blank, is_opener};
use super::{fen, lists, prose};
use crate::solutions::Flaw;
use std::ops::Range;

/// Enters every board of the file into `findings`.
pub(super) fn scan<'a, T: BoardResult>(
    file: Span<'a>,
    symbols: Symbols,
    findings: &mut Findings<'a, T>,
) -> Parsed<()> {
    if let Some(queen) = symbols.queen
        && !file.contains(queen)
    {
        findings.note(file, |_| Note::NoQueen(queen));
    }
    let content = file.trimmed();
    if let Some(size) = tiny_board_size(&content, findings.wanted_size()) {
        let board = FoundBoard::new(content, BoardForm::Picture, size);
        return findings.enter(content, Ok(board));
    }
    let mut scanner = Scanner {
        symbols,
        content,
        lines: TrimmedLines::new(file),
        unsearched: file,
        brackets_tried_to: 0,
        findings,
    };
    while let Some(line) = scanner.lines.peek() {
        if !scanner.take_nested_lists(line)? && !scanner.take_picture(line)? {
            scanner.lines.next();
        }
    }
    scanner.cut_out(file.end()..file.end())?;
    Ok(())
}

/// The size of the board if the whole file is `[[]]` or `0`. Among other text, these are a list
/// that lost its queens and the end of the input. For a caller who gives a size, `0` is a total.
fn tiny_board_size(content: &str, wanted_size: Option<usize>) -> Option<usize> {
    match content {
        "[[]]" => Some(0),
        "0" if wanted_size.is_none() => Some(1),
        _ => None,
    }
}

struct Scanner<'a, 'f, T> {
    symbols: Symbols,
    /// The file without the white space around it.
    content: Span<'a>,
    /// The lines that are still to be tried as pictures.
    lines: TrimmedLines<'a>,
    /// The file from the end of the latest picture on.
    unsearched: Span<'a>,
    /// The offset up to which text has been tried as nested lists. No text is tried twice, which
    /// keeps the time linear.
    brackets_tried_to: usize,
    findings: &'f mut Findings<'a, T>,
}

impl<'a, T: BoardResult> Scanner<'a, '_, T> {
    /// Moves past a picture and returns its text. It first searches the text above the picture, so
    /// that boards are entered in the file's order.
    fn cut_out(&mut self, picture: Range<usize>) -> Parsed<Span<'a>> {
        let above = self.unsearched.before(picture.start);
        let text = self.unsearched.within(picture.clone());
        self.unsearched = self.unsearched.starting_at(picture.end);
        self.lines.rest = self.unsearched;
        self.search_notations(above)?;
        Ok(text)
    }

    /// Enters the FEN and the lists of numbers in text that has no picture.
    fn search_notations(&mut self, text: Span<'a>) -> Parsed<()> {
        let mut rest = text;
        for word in fen::candidates(text) {
            if let Some(board) = fen::parse(word, self.symbols) {
                lists::search(rest.before(word.start()), self.findings)?;
                self.findings.enter(word, board)?;
                rest = rest.starting_at(word.end());
            }
        }
        lists::search(rest, self.findings)
    }

    /// The lines between the latest picture and `line`, the nearest first.
    fn lines_above(&self, line: Span) -> impl Iterator<Item = Span<'a>> + use<'a, T> {
        self.unsearched.before(line.start()).lines_upward()
    }

    /// Takes the pictures whose brackets open on this line, and says whether there were any.
    fn take_nested_lists(&mut self, line: Span<'a>) -> Parsed<bool> {
        let mut rest = self.unsearched.starting_at(line.start());
        let mut has_taken_any = false;
        loop {
            let lead = rest.eat(|symbol| symbol != '\n' && !is_opener(symbol));
            if !rest.starts_with(is_opener) {
                break;
            }
            let is_untried = rest.start() >= self.brackets_tried_to;
            if is_untried && may_introduce_board(lead.trim()) && self.take_pictures_in(rest)? {
                has_taken_any = true;
                rest = self.unsearched;
            } else {
                rest.eat_one(is_opener);
            }
        }
        if has_taken_any {
            self.lines.rest = rest;
        }
        Ok(has_taken_any)
    }

    /// Takes the pictures in the list that `text` opens, and says whether there were any.
    fn take_pictures_in(&mut self, text: Span<'a>) -> Parsed<bool> {
        let mut lists = NestedLists::new(text, self.symbols);
        let mut has_taken_any = false;
        loop {
            let board = lists.next_picture()?;
            self.brackets_tried_to = lists.offset();
            let Some(board) = board else {
                return Ok(has_taken_any);
            };
            let text = self.cut_out(board.span.start()..lists.offset())?;
            self.findings.enter(text, Ok(board))?;
            has_taken_any = true;
            if lists.is_closed() {
                return Ok(true);
            }
        }
    }

    /// Takes the picture that starts on `line`, and says whether the scanner has moved on.
    fn take_picture(&mut self, line: Span<'a>) -> Parsed<bool> {
        let above = self.lines_above(line).next().unwrap_or_default();
        if surroundings::underlines_table_header(&line, &above) {
            return Ok(false);
        }
        let picture = self.picture_after_prompt();
        let Some(picture) = picture.or_else(|| Picture::read(self.lines, self.symbols)) else {
            return Ok(false);
        };
        let below = picture.after.peek().unwrap_or_default();
        if surroundings::is_no_picture(&picture, [above, below]) {
            self.lines = picture.after;
            return Ok(true);
        }
        let Err(error) = &picture.board else {
            return self.enter_picture(line, picture);
        };
        // A row with a typo ends the picture early, so the typo is the cause to report.
        let typo = [above, below]
            .into_iter()
            .find_map(|neighbor| typo_in_neighbor(neighbor, line, self.symbols));
        if typo.is_none() && picture.rows.len() == 1 {
            // One row by itself may be an ellipsis.
            self.findings.doubt(error.clone());
            return Ok(false);
        }
        let cause = typo.or_else(|| prose::unreadable_board(above));
        Err(cause.unwrap_or_else(|| error.clone()))
    }

    /// The whole picture that starts after a prompt on the next line.
    fn picture_after_prompt(&self) -> Option<Picture<'a>> {
        let row = surroundings::row_after_prompt(self.lines, self.symbols)?;
        let lines = TrimmedLines::new(self.unsearched.starting_at(row.start()));
        Picture::read(lines, self.symbols).filter(|picture| picture.board.is_ok())
    }

    /// Enters a picture with its size line and its labels, unless it is a stray mark.
    fn enter_picture(&mut self, line: Span<'a>, picture: Picture<'a>) -> Parsed<bool> {
        let mut board = picture.board?;
        let size_line = surroundings::size_line(self.lines_above(line));
        check_size_line(size_line, board.size, line)?;
        let is_lone_square = board.size == 1 && size_line.is_none();
        let is_whole_file = self.content.len() <= line.len();
        if is_lone_square && board.queens.is_empty() && !is_whole_file {
            let cause = "a lone square may be stray: put its size above";
            self.findings.doubt(ParseError::new(line, cause));
            return Ok(false);
        }

        let lines_above = self.lines_above(line);
        let labels = PictureLabels::find(board.size, picture.row_label, lines_above, picture.after);
        labels.number(&mut board);
        if labels.contradict_chess_notation() {
            self.findings.note(line, Note::OtherLabels);
        }

        let first_line = labels.header.unwrap_or(picture.rows[0]);
        let last_line = labels.footer.or(picture.rows.last().copied());
        let text = self.cut_out(first_line.start()..last_line.unwrap_or(line).end())?;
        if is_lone_square && self.findings.expects_larger_picture() {
            board.flaw = Some(Flaw::CutShort);
        }
        self.findings.enter(text, Ok(board))?;
        Ok(true)
    }
}

/// Whether a bracket after this text may open a board. After `board =` or at the start of a line it
/// may, but in the middle of a sentence it does not.
fn may_introduce_board(lead: &str) -> bool {
    lead.ends_with([':', '=']) || is_blank(lead)
}

/// Refuses a picture under another size. A `0` or a `1` there may be the number of the board.
fn check_size_line(size_line: Option<usize>, width: usize, first_row: Span) -> Parsed<()> {
    match size_line {
        Some(size @ 2..) if size != width => {
            let cause = format!("this is {width} wide, but a line above gives the size {size}");
            Err(ParseError::at_offset(first_row.end(), cause))
        }
        _ => Ok(()),
    }
}
