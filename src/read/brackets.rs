//! Pictures as nested lists, from JSON, Python, numpy, MATLAB or C.
//!
//! They are read by hand, since no library takes all of those, or keeps each character's place.

use super::found::Found;
use super::grid;
use super::row::Row;
use super::symbols::{Cell, Symbols, is_closer, is_layout, is_opener, is_quote, words};
use super::text::{Fault, Parsed, before, eat, eat_one};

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
        if eat_one(text, is_opener) {
            let is_comment = between.trim_start_matches(is_layout).starts_with(['#', '/']);
            (is_comment || between.chars().all(is_layout)).then_some(())?;
            (outer, inner, *depth) = (inner.unwrap_or(outer), Some(bracket), *depth + 1);
            continue;
        }
        if !eat_one(text, is_closer) {
            let is_picture = !rows.is_empty() || between.starts_with(is_quote);
            return is_picture
                .then(|| Err(Fault::new(outer, format!("this {} is never closed", &outer[..1]))));
        }
        *depth = depth.checked_sub(1)?;
        match inner.take() {
            Some(start) if has_rows(between) && rows.is_empty() => {
                let is_end = |c| c == ';' || !between.contains(';') && ",\n".contains(c);
                let is_end = |c| is_end(c) || c == ' ' && !between.contains([',', ';', '\n']);
                let mut rows = between.split(is_end).filter(|row| words(row).next().is_some());
                let first = read_row(rows.next()?, symbols).ok()?;
                let rows = [Ok(first)].into_iter().chain(rows.map(|it| read_row(it, symbols)));
                let at = before(start, text);
                return Some(rows.collect::<Parsed<_>>().and_then(|rows| grid::board(rows, at)));
            }
            Some(_) if *depth > 0 => match read_row(between, symbols) {
                Ok(row) if row.cells.is_empty() && rows.is_empty() => {}
                Ok(row) => rows.push(row),
                Err(why) => return (!rows.is_empty()).then_some(Err(why)),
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
    if text.contains("\\u") {
        // JSON writers make `\u265b` of a queen.
        let plain = text.replace("\\u265b", "♛").replace("\\u2655", "♕").replace("\\u00b7", "·");
        let cells =
            Row::read(&plain, symbols).map_err(|_| Fault::new(text, "this is no row"))?.cells;
        return Ok(Row { text, cells });
    }
    match words(text).map(|word| symbols.cell(digit(word)?)).collect::<Option<Vec<Cell>>>() {
        Some(cells) if !text.contains(is_quote) => Ok(Row { text, cells }),
        _ => Row::read(text, symbols),
    }
}
