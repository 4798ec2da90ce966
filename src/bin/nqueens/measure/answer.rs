//! Finding a total in whatever a solver prints.

/// Thousands separators. The last three are the typeset apostrophe and two unbreakable spaces.
const SEPARATORS: [char; 8] = [',', '.', ' ', '_', '\'', '\u{2019}', '\u{a0}', '\u{202f}'];

/// Whether `total` stands in `output` as a whole number of its own. `n` is the board's size.
pub fn stands_in(output: &str, total: u128, n: usize) -> bool {
    let output = console::strip_ansi_codes(output);
    let digits = total.to_string();
    let grouped = SEPARATORS.map(|separator| grouped(&digits, separator));
    let grouped = grouped.iter().filter(|spelling| **spelling != digits);
    std::iter::once(&digits).chain(grouped).any(|spelling| {
        // From the end, where totals usually are.
        output.rmatch_indices(spelling).any(|(start, _)| {
            let (before, after) = (&output[..start], &output[start + spelling.len()..]);
            !joins_before(before, spelling, n) && !joins_after(after, spelling)
        })
    })
}

fn grouped(digits: &str, separator: char) -> String {
    let mut text = digits.to_owned();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        text.insert(place, separator);
    }
    text
}

fn leading_digits(text: impl Iterator<Item = char>) -> String {
    text.take_while(char::is_ascii_digit).collect()
}

/// A plain space parts two numbers, unless the total itself is written with spaces.
fn separates_thousands(symbol: char, spelling: &str) -> bool {
    SEPARATORS.contains(&symbol) && (symbol != ' ' || spelling.contains(' '))
}

/// Whether the text before a number makes it the end of a word or of another number.
fn joins_before(before: &str, spelling: &str, n: usize) -> bool {
    let mut backwards = before.chars().rev();
    match backwards.next() {
        Some(symbol) if symbol.is_ascii_alphanumeric() => true,
        Some('-') => backwards.next().is_none_or(|it| !it.is_alphanumeric() && it != '-'),
        Some('.') => !leading_digits(backwards).is_empty(),
        Some(symbol) if separates_thousands(symbol, spelling) => {
            let earlier: String = leading_digits(backwards).chars().rev().collect();
            // `10,724` is a row of CSV: the size, and then the total.
            !earlier.is_empty()
                && earlier != n.to_string()
                && leading_digits(spelling.chars()).len() == 3
        }
        _ => false,
    }
}

/// Whether the text after a number makes it the start of a word or of another number.
fn joins_after(after: &str, spelling: &str) -> bool {
    let mut onwards = after.chars();
    match onwards.next() {
        Some(symbol) if symbol.is_ascii_alphanumeric() => true,
        Some('.') => !leading_digits(onwards).is_empty(),
        Some(symbol) if separates_thousands(symbol, spelling) => leading_digits(onwards).len() == 3,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::stands_in;

    #[test]
    fn a_total_is_found_as_people_print_it() {
        for output in [
            "724",
            "724\r\n",
            "There are 724.",
            "10 724 153",
            "10,724,0.5",
            "{\"count\":\"724\"}",
            "\x1b[1;32m724\x1b[0m",
            "共724个解",
            "solutions...724",
        ] {
            assert!(stands_in(output, 724, 10), "{output}");
        }
        for output in
            ["2279184", "2,279,184.", "2.279.184", "15 2 279 184", "2\u{202f}279\u{202f}184"]
        {
            assert!(stands_in(output, 2_279_184, 15), "{output}");
        }
    }

    #[test]
    fn a_part_of_another_number_or_of_a_word_is_no_total() {
        for output in
            ["", "7240", "1724", "0.724 s", "724.5", "-724", "1,724", "724,000", "724ms", "x724"]
        {
            assert!(!stands_in(output, 724, 10), "{output}");
        }
        for output in ["365,596,000", "1 365 596", "365 596 000", "36,5596", "365\n596"] {
            assert!(!stands_in(output, 365_596, 14), "{output}");
        }
    }
}
