//! Recognizing a line that plainly states one number, such as `Total: 92` or `92 Lösungen.`
//! If that is a solver's whole output, the number is its answer.

use super::numbers;

/// Words of failure or expectation. Beside one, the number may be what the solver should have found.
/// These lists can only refuse an output, so they need not be complete.
const DOUBTFUL_WORDS: &str = "nan nil none not null undefined want wanted";
/// Parts of such words, for those that are inflected, or written without spaces.
const DOUBTFUL_STEMS: &str = "abort assert erro exception expect fail incorrect invalid known \
    mismatch oeis panic reference should timeout wrong \
    erwart falsch fehl attendu échec erreur esperad fallo falha atteso \
    ожида ошибк неверн 预期 期望 错误 失败 期待 失敗 エラー 예상 오류 실패";

/// The number in a line, if the line has one number and otherwise only plain words.
pub fn only_number(line: &str) -> Option<&str> {
    let [span] = &numbers::spans(line)[..] else {
        return None;
    };
    let after = &line[span.end..];
    let after = after.strip_suffix(['.', '!']).unwrap_or(after);
    let words = format!("{} {after}", &line[..span.start]);
    let words = words.replacen([':', '='], " ", 1);

    let is_plain = words
        .chars()
        .all(|symbol| symbol.is_whitespace() || is_letter(symbol));
    (is_plain && !has_doubtful_word(&words)).then(|| &line[span.clone()])
}

/// Whether a character is a letter of any script, or an accent that is stored apart from its letter.
pub fn is_letter(symbol: char) -> bool {
    let has_no_width = || textwrap::core::display_width(symbol.encode_utf8(&mut [0; 4])) == 0;
    let is_accent = !symbol.is_control() && has_no_width();
    (symbol.is_alphabetic() && !symbol.is_numeric()) || is_accent
}

fn has_doubtful_word(words: &str) -> bool {
    let words = words.to_lowercase();
    let is_doubtful = |word: &str| DOUBTFUL_WORDS.split(' ').any(|doubtful| doubtful == word);
    words.split_whitespace().any(is_doubtful)
        || DOUBTFUL_STEMS.split(' ').any(|stem| words.contains(stem))
}
