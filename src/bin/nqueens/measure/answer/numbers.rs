//! The numbers in a line of a solver's output, in the ways that programs write them.

use regex_lite::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// The thousands separators. The last three are the typeset apostrophe and two no-break spaces.
const SEPARATORS: [char; 7] = [',', ' ', '_', '\'', '\u{2019}', '\u{a0}', '\u{202f}'];

/// How a printed number compares with the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Equal,
    Different,
    /// It has a separator, a point or an exponent, and does not read as the total. It may be two
    /// numbers, or a time, so we cannot call it wrong.
    Unclear,
}

/// A regular expression for a number without its sign: `92`, `14,200`, `92.0` or `1e-05`.
pub fn unsigned_regex() -> String {
    let grouped = SEPARATORS
        .map(|separator| format!(r"\d{{1,3}}(?:{separator}\d{{3}})+(?:\.\d+)?\b"))
        .join("|");
    format!(r"(?:{grouped}|\d+(?:\.\d+)*(?:[eE][-+]?\d+)?)")
}

/// Where the numbers in a line stand. Each of its ASCII digits is in one of them.
pub fn spans(line: &str) -> Vec<Range<usize>> {
    static UNSIGNED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&unsigned_regex()).expect("the expression is ours"));
    let with_sign = |span: Range<usize>| match line[..span.start].strip_suffix('-') {
        Some(before) if may_precede_sign(before) => before.len()..span.end,
        _ => span,
    };
    UNSIGNED
        .find_iter(line)
        .map(|found| with_sign(found.range()))
        .collect()
}

/// A `-` is a sign in `count = -1`, but not in `avx-512`, `---92` or `Total:-92`.
fn may_precede_sign(before: &str) -> bool {
    before.is_empty() || before.ends_with(char::is_whitespace) || before.ends_with(['=', '(', ','])
}

pub fn compare(number: &str, total: u128) -> Agreement {
    let is_integer = is_digits(number.strip_prefix('-').unwrap_or(number));
    if reads_as(number, total) {
        Agreement::Equal
    } else if is_integer {
        Agreement::Different
    } else {
        Agreement::Unclear
    }
}

fn reads_as(number: &str, total: u128) -> bool {
    let is_total = |digits: &str| digits.parse() == Ok(total);
    let ungrouped = number.replace(SEPARATORS, "");
    is_total(without_zero_fraction(&ungrouped))
        || (is_grouped_by_points(number) && is_total(&number.replace('.', "")))
}

/// Turns `92.0` into `92`.
pub fn without_zero_fraction(number: &str) -> &str {
    match number.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => number,
    }
}

/// Much of Europe writes `14.200` for 14,200. Nobody writes `0.724` for 724.
fn is_grouped_by_points(number: &str) -> bool {
    let mut groups = number.split('.');
    let first = groups.next().unwrap_or_default();
    first.len() <= 3 && !first.starts_with('0') && groups.all(|group| group.len() == 3)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
