//! Working out the `--answer` patterns to offer for an unclear output. `advice` prints them.
//!
//! A pattern is drafted from its number's line, with a wildcard for all that may differ in another
//! run. Drafts go from short to long, and each is tried on the output, so an offer cannot fail when
//! it is copied. The total helps to choose the lines, but the user chooses the number.

use super::boards;
use super::numbers::{self, Agreement};
use super::pattern::{Lookup, NEXT_LINE, NumberPosition, Pattern, SIZE, SLOT, WILDCARD};
use super::question::Question;
use super::sentence::is_letter;
use regex_lite::Regex;
use std::ops::Range;
use std::sync::LazyLock;

const MOST_LINES: usize = 3;
const MOST_OFFERS_FOR_A_LINE: usize = 12;
/// A line with more numbers is a dump of data, and drafting patterns for it would take long.
const MOST_NUMBERS_IN_A_LINE: usize = 300;
/// How many later lines a pattern may name, to tell its own line from those.
const MOST_LATER_LINES: usize = 4;
/// A word of up to this many bytes may be a unit such as `µs`, which changes with the timing.
const LONGEST_UNIT: usize = 3;
/// Nobody would copy a longer pattern.
const LONGEST_PATTERN: usize = 300;

/// A line of the output, with an offer for each of its numbers.
pub struct OfferedLine<'a> {
    pub text: &'a str,
    pub offers: Vec<Offer<'a>>,
}

pub struct Offer<'a> {
    pub pattern: Pattern,
    /// The number that the pattern takes from this output.
    pub number: &'a str,
}

/// The offers for the last line that has the total, and for the last lines that have any number.
pub fn for_lines<'a>(lines: &[&'a str], question: Question) -> Vec<OfferedLine<'a>> {
    let numbers_of = |index: usize| candidate_spans(lines[index], question);
    let has_total = |&index: &usize| {
        let mut spans = numbers_of(index).into_iter();
        spans.any(|span| is_total(&lines[index][span], question))
    };
    let from_the_end = boards::lines_outside_lists(lines, question.size)
        .into_iter()
        .rev();
    let line_with_total = from_the_end.clone().find(has_total);
    let other_lines = from_the_end
        .filter(|&index| Some(index) != line_with_total)
        .filter(|&index| !numbers_of(index).is_empty());

    let mut chosen: Vec<usize> = line_with_total
        .into_iter()
        .chain(other_lines)
        .take(MOST_LINES)
        .collect();
    chosen.sort_unstable();
    chosen
        .into_iter()
        .map(|index| offered_line(&lines[index..], question))
        .filter(|line| !line.offers.is_empty())
        .collect()
}

fn is_total(number: &str, question: Question) -> bool {
    numbers::compare(number, question.total) == Agreement::Equal
}

/// The numbers in a line that could be the answer, with each field of a table's row apart.
fn candidate_spans(line: &str, question: Question) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for span in boards::other_numbers(line, question.size) {
        if !is_several_fields(line, &span, question) {
            spans.push(span);
            continue;
        }
        let mut start = span.start;
        for field in line[span].split([',', ' ']) {
            spans.push(start..start + field.len());
            start += field.len() + 1;
        }
    }
    spans
}

/// Whether what looks like one number with thousands separators is more likely fields of a row, as
/// in `10,724`, `92 153 ms` and `8,92,153`.
fn is_several_fields(line: &str, span: &Range<usize>, question: Question) -> bool {
    let number = &line[span.clone()];
    let starts_with_size = number.starts_with(&format!("{},", question.size));
    let follows_a_field = line[..span.start].ends_with(',');
    let precedes_a_field = is_before_a_field(&line[span.end..], ',');
    let is_in_a_row = starts_with_size || follows_a_field || precedes_a_field;
    !is_total(number, question) && (number.contains(' ') || is_in_a_row)
}

fn is_before_a_field(after: &str, separator: char) -> bool {
    after
        .strip_prefix(separator)
        .is_some_and(|field| field.starts_with(|symbol: char| symbol.is_ascii_digit()))
}

/// The offers for the first of `lines`. The others are all the lines after it.
fn offered_line<'a>(lines: &[&'a str], question: Question) -> OfferedLine<'a> {
    let text = lines[0];
    let mut spans = candidate_spans(text, question);
    if spans.len() > MOST_NUMBERS_IN_A_LINE {
        spans.clear();
    } else if spans.len() > MOST_OFFERS_FOR_A_LINE {
        spans.sort_by_key(|span| !is_total(&text[span.clone()], question));
        spans.truncate(MOST_OFFERS_FOR_A_LINE);
        spans.sort_by_key(|span| span.start);
    }
    let offer = |span: Range<usize>| {
        Some(Offer {
            pattern: best_pattern(lines, &span, question)?,
            number: &text[span],
        })
    };
    let offers = spans.into_iter().filter_map(offer).collect();
    OfferedLine { text, offers }
}

/// The first draft that takes the number at `span`. A draft is better if it would not slip to
/// another number when this one is missing, as `*,{}` would in `8,nan,92`.
fn best_pattern(lines: &[&str], span: &Range<usize>, question: Question) -> Option<Pattern> {
    let wanted = Lookup::Number(NumberPosition {
        line: 0,
        span: span.clone(),
    });
    let damaged_line = format!("{}nan{}", &lines[0][..span.start], &lines[0][span.end..]);
    let mut damaged_lines = lines.to_vec();
    damaged_lines[0] = &damaged_line;

    let mut fallback = None;
    for pattern in drafts(lines, span, question) {
        if pattern.find(lines, question.size) != wanted {
            continue;
        }
        match pattern.find(&damaged_lines, question.size) {
            Lookup::Number(_) => fallback = fallback.or(Some(pattern)),
            _ => return Some(pattern),
        }
    }
    fallback
}

/// How a draft writes a line's first number, if that equals the board size.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SizeAs {
    /// This comes first, since the number may be 8 milliseconds.
    Wildcard,
    /// A table of all sizes needs this.
    SizeMark,
}

/// Patterns that may take the number at `span` in the first of `lines`, from short to long.
fn drafts(lines: &[&str], span: &Range<usize>, question: Question) -> Vec<Pattern> {
    let mut texts = Vec::new();
    for size_as in [SizeAs::Wildcard, SizeAs::SizeMark] {
        let whole_line = generalized(lines[0], Some(span), size_as, question);
        texts.extend(shortenings(&whole_line, &lines[0][span.end..]));
    }

    // A bare number is told from later ones by the lines that follow it.
    let mut with_later_lines = generalized(lines[0], Some(span), SizeAs::Wildcard, question);
    let is_text = |line: &&&str| {
        line.len() <= LONGEST_PATTERN && boards::board_part(line, question.size).is_none()
    };
    for line in lines[1..].iter().take(MOST_LATER_LINES).take_while(is_text) {
        let line = generalized(line, None, SizeAs::Wildcard, question);
        with_later_lines += NEXT_LINE;
        with_later_lines += line.split(' ').next().unwrap_or_default();
        texts.push(with_later_lines.clone());
    }

    texts.retain(|text| text.len() <= LONGEST_PATTERN);
    texts.iter().filter_map(|text| Pattern::new(text)).collect()
}

/// A line's pattern cut off at the slot, then after the next word, and then whole. `after` is the
/// text that followed the number.
fn shortenings(whole_line: &str, after: &str) -> Vec<String> {
    let (start, rest) = whole_line.split_once(SLOT).expect("it has the slot");
    // At another size, this number and the next could read as one, as in `92 153`.
    if is_before_a_field(after, ' ') || is_before_a_field(after, ',') {
        return vec![whole_line.into()];
    }

    let word_start = rest.find(is_letter).unwrap_or(rest.len());
    let word = &rest[word_start..end_of_word(rest, word_start)];
    let up_to_word = format!("{start}{SLOT}{}", &rest[..word_start]);

    let mut texts = Vec::new();
    if start.contains(is_letter) {
        texts.push(format!("{start}{SLOT}"));
    }
    // A pattern is a line's start, so `solution` also matches `solutions`.
    let singular = word.strip_suffix('s').filter(|_| word.len() > LONGEST_UNIT);
    texts.push(up_to_word + singular.unwrap_or(word));
    texts.push(whole_line.into());
    texts
}

/// A line as a pattern: the slot for the number at `slot`, and wildcards for the other numbers, for
/// their units and for any board.
fn generalized(
    line: &str,
    slot: Option<&Range<usize>>,
    size_as: SizeAs,
    question: Question,
) -> String {
    let mut varying = candidate_spans(line, question);
    varying.extend(boards::board_part(line, question.size));
    varying.sort_by_key(|span| span.start);

    let mut pattern = String::new();
    let mut copied = 0;
    for (index, span) in varying.into_iter().enumerate() {
        pattern += &literal(&line[copied..span.start]);
        copied = span.end;
        let mut unit = unit_after(line, &span);
        let is_size = index == 0 && line[span.clone()] == question.size.to_string();
        if Some(&span) == slot {
            pattern += SLOT;
            // A longer word, such as `solutions`, says what the number is, so it stays.
            unit = unit.filter(|unit| unit.len() <= LONGEST_UNIT);
        } else if is_size && size_as == SizeAs::SizeMark {
            pattern += SIZE;
        } else {
            drop_space_after_punctuation(&mut pattern);
            pattern += WILDCARD;
        }
        if let Some(unit) = unit {
            pattern += &line[span.end..unit.start];
            pattern += WILDCARD;
            copied = unit.end;
        }
    }
    pattern += &literal(&line[copied..]);
    tidied(&pattern)
}

/// The word after a number, as in `3 ms` or `1 thread`, which may change with the number. The key
/// of the next pair, as in `n=8 count=92`, is no such word.
fn unit_after(line: &str, number: &Range<usize>) -> Option<Range<usize>> {
    let after = &line[number.end..];
    let start = line.len() - after.strip_prefix(' ').unwrap_or(after).len();
    let end = end_of_word(line, start);
    let is_key = [':', '='].into_iter().any(|delimiter| {
        let number_has_key = line[..number.start].trim_end().ends_with(delimiter);
        number_has_key && line[end..].trim_start().starts_with(delimiter)
    });
    (end > start && !is_key).then_some(start..end)
}

fn end_of_word(text: &str, start: usize) -> usize {
    text.len() - text[start..].trim_start_matches(is_letter).len()
}

/// The spaces in `n= 8` may be padding, which `n=10` lacks. A wildcard covers them.
fn drop_space_after_punctuation(pattern: &mut String) {
    let trimmed = pattern.trim_end();
    if trimmed.ends_with([':', '=', '|', '(', '[']) {
        pattern.truncate(trimmed.len());
    }
}

/// Text as it can stand in a pattern. A wildcard replaces the pattern's own marks, characters that
/// cannot be copied, and rows of dots or dashes, whose length may vary.
fn literal(text: &str) -> String {
    static UNFIT: LazyLock<Regex> = LazyLock::new(|| {
        let expression = r"\{n?\}|\\n|[\x00-\x08\x0e-\x1f\x7f-\x9f]|[-.=#_]{3,}";
        Regex::new(expression).expect("the expression is ours")
    });
    UNFIT.replace_all(text, WILDCARD).into()
}

/// A pattern with single spaces, and no two wildcards together.
fn tidied(pattern: &str) -> String {
    let words: Vec<&str> = pattern.split_whitespace().collect();
    let mut symbols: Vec<char> = words.join(" ").chars().collect();
    symbols.dedup_by(|one, other| *one == '*' && *other == '*');
    symbols.into_iter().collect()
}
