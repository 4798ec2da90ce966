//! Pictures as nested lists, from JSON, Python, numpy, MATLAB or C.
//!
//! They are read by hand, since no library takes all of those, or keeps each character's place.

use super::found::Found;
use super::symbols::{Cell, Symbols, is_blank, is_closer, is_layout, is_opener, is_quote, words};
use super::text::{Fault, Parsed, before, eat, eat_one};
use super::{grid, grid::Row, numbers::count};

/// The next picture in the list that `text` opens, or that it is `depth` deep in. An innermost list
/// is a row of single squares, or else a board of rows.
pub(super) fn next<'a>(
    text: &mut &'a str,
    depth: &mut usize,
    symbols: Symbols,
) -> Option<Parsed<Found<'a>>> {
    let (mut outer, mut inner, mut rows) = (*text, None, Vec::new());
    loop {
        let between = eat(text, |symbol| !is_opener(symbol) && !is_closer(symbol));
        let bracket = *text;
        let is_comment = between
            .trim_start_matches(is_layout)
            .starts_with(['#', '/']);
        if (is_comment || between.chars().all(is_layout)) && eat_one(text, is_opener) {
            (outer, inner, *depth) = (inner.unwrap_or(outer), Some(bracket), *depth + 1);
            continue;
        }
        if !eat_one(text, is_closer) {
            let is_picture = !rows.is_empty() || text.is_empty() && between.starts_with(is_quote);
            let why = || Fault::new(outer, "this list is never closed");
            return is_picture.then(why).map(Err);
        }
        *depth = depth.checked_sub(1)?;
        match inner.take() {
            Some(start) if has_rows(between) && rows.is_empty() => {
                let end = [';', ',', '\n']
                    .into_iter()
                    .find(|&end| between.contains(end));
                let rows = between.split(end.unwrap_or(' ')).filter(|it| !is_blank(it));
                let mut rows = rows.map(|row| read_row(row, symbols)).peekable();
                // Other numbers than ones and zeros make all of it a list of columns or pairs.
                let is_list = count(between) > 0 && between.contains(|it| matches!(it, '2'..='9'));
                rows.peek()?.as_ref().ok().filter(|_| !is_list)?;
                let rows = rows.collect::<Parsed<_>>();
                return Some(rows.and_then(|rows| grid::board(rows, before(start, text))));
            }
            Some(_) if *depth > 0 => match read_row(between, symbols) {
                Ok(row) if row.cells.is_empty() && rows.is_empty() => {}
                Ok(row) => rows.push(row),
                Err(why) => return (!rows.is_empty() && count(between) == 0).then_some(Err(why)),
            },
            None if !rows.is_empty() => return Some(grid::board(rows, before(outer, text))),
            _ => (*depth > 0).then_some(())?,
        }
    }
}

/// The symbol that a program's word stands for.
fn digit(word: &str) -> Option<char> {
    match word {
        "True" | "true" | "1." | "1" => Some('1'),
        "False" | "false" | "0." | "0" => Some('0'),
        _ => None,
    }
}

fn has_rows(list: &str) -> bool {
    let is_row = |word: &str| word.chars().nth(1).is_some() && digit(word).is_none();
    let is_quoted = list.trim_start().starts_with(is_quote);
    // 10 is a number, and no row.
    let is_string = |word: &&str| is_quoted || word.parse::<i64>().is_err();
    list.contains(';')
        || words(list).next().filter(is_string).is_some_and(is_row)
        || is_quoted && list.trim().trim_end_matches(',').chars().count() == 3
}

fn read_row(text: &str, symbols: Symbols) -> Parsed<Row<'_>> {
    let text = text.trim().trim_end_matches(',');
    match words(text)
        .map(|word| symbols.cell(digit(word)?))
        .collect::<Option<Vec<Cell>>>()
    {
        Some(cells) if !text.contains(is_quote) => Ok(Row { text, cells }),
        _ if count(text) > 0 && !text.contains(is_quote) => Err(Fault::new(text, "this is no row")),
        _ => Row::read(text, symbols),
    }
}
