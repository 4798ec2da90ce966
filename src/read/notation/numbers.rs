//! Finding lists of numbers in a text.

use crate::read::brackets::MAX_DEPTH;
use crate::read::characters::{CLOSERS, OPENERS, is_bracket, is_delimiter, is_quote};
use crate::read::squares::Symbols;
use crate::read::text::{Lines, Place, Span};

/// Among words, a shorter list is more often a few statistics than so small a board.
pub const FEWEST_AMONG_WORDS: usize = 4;

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || is_delimiter(c) || is_quote(c) || is_bracket(c);
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// How many numbers a text has, if it has nothing else. A negative number counts, so that it is
/// refused as one.
pub fn count_numbers(text: &str) -> Option<usize> {
    words(text).try_fold(0, |count, word| word.parse::<i64>().ok().map(|_| count + 1))
}

/// Whether numeric text has several numbers, and a digit that is no square.
pub fn is_list(text: &str, symbols: Symbols) -> bool {
    let is_high = |digit| matches!(digit, '2'..='9') && symbols != Symbols::Queen(digit);
    words(text).nth(1).is_some() && text.contains(is_high)
}

/// The text after the list that opens `text`, if that has only numbers and lists of them. Pairs
/// that follow each other go together.
pub fn end_of_numbers<'a>(text: Span<'a>) -> Option<Span<'a>> {
    let end_of_pair = |mut text: Span<'a>| {
        text.eat(|symbol| symbol.is_whitespace() || symbol == ',');
        let after = end_of_list(text)?;
        (count_numbers(text.before(after).text) == Some(2)).then_some(after)
    };
    let pairs = std::iter::successors(end_of_pair(text), |&after| end_of_pair(after));
    // A solution has a high digit by its third pair. Without one, these are rows of 2×2 pictures.
    let is_solution = pairs
        .clone()
        .take(3)
        .last()
        .is_some_and(|after| is_list(text.before(after).text, Symbols::Usual));
    if is_solution { pairs.last() } else { end_of_list(text) }
}

fn end_of_list(mut text: Span<'_>) -> Option<Span<'_>> {
    text.text.starts_with(OPENERS).then_some(())?;
    let mut depth = 0;
    loop {
        match text.next()?.0 {
            symbol if OPENERS.contains(&symbol) && depth < MAX_DEPTH => depth += 1,
            symbol if CLOSERS.contains(&symbol) && depth == 1 => return Some(text),
            symbol if CLOSERS.contains(&symbol) => depth -= 1,
            '0'..='9' | ',' | '-' => {}
            symbol if symbol.is_whitespace() => {}
            _ => return None,
        }
    }
}

/// The numbers that are the next line, or follow a name on it, and the lines after them. Lines of
/// two numbers go together.
pub fn bare_numbers(lines: Lines<'_>) -> Option<(Span<'_>, Lines<'_>)> {
    let mut after = lines;
    let mut line = after.next()?;
    match count_numbers(line.text) {
        Some(2) => {
            while after.peek().is_some_and(|line| count_numbers(line.text) == Some(2)) {
                after.next();
            }
            Some((lines.rest.before(after.rest), after))
        }
        Some(_) => Some((line, after)),
        None => {
            // A name, or the number or bullet of an item.
            let ends = if line.text.contains([':', '=']) { ":=" } else { ".-*" };
            line.eat(|symbol| !ends.contains(symbol));
            line.next();
            (count_numbers(line.text)? >= FEWEST_AMONG_WORDS).then_some((line, after))
        }
    }
}

/// The runs of numbers in some numeric text. Brackets end a run, and outside them lines do.
pub fn runs(mut text: Span<'_>) -> impl Iterator<Item = (Vec<u32>, Place)> + Clone {
    let mut depth = 0_usize;
    std::iter::from_fn(move || {
        let (mut numbers, mut start) = (Vec::new(), text.start);
        loop {
            let word = text.eat(|symbol| symbol.is_ascii_digit() || symbol == '-');
            if !word.text.is_empty() {
                start = if numbers.is_empty() { word.start } else { start };
                numbers.push(word.text.parse().unwrap_or(u32::MAX));
            }
            let symbol = text.next().map(|(symbol, _)| symbol);
            let opens = symbol.is_some_and(|symbol| OPENERS.contains(&symbol));
            let closes = symbol.is_some_and(|symbol| CLOSERS.contains(&symbol));
            depth = (depth + usize::from(opens)).saturating_sub(closes.into());
            let ends_run = opens || closes || symbol.is_none_or(|it| it == '\n' && depth == 0);
            if numbers.is_empty() {
                symbol?;
            } else if ends_run {
                return Some((numbers, start));
            }
        }
    })
}
