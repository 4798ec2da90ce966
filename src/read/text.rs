//! The first stage of the reader: from bytes to the text that a person would see.

use super::symbols::is_layout;
use crate::error::{Error, Result};
use anstream::adapter::strip_str;
use std::io::Read;

pub(super) const OUT_OF_MEMORY: &str = "there is not enough memory to read it";

/// A word this long is not a number that a program printed as a float.
const MAX_FLOAT_LENGTH: usize = 30;

/// All of `input` as a person sees it, with a `\n` before and after every line.
pub(super) fn load(input: impl Read, max_mebibytes: u64) -> Result<String> {
    let bytes = read_at_most(input, max_mebibytes)?;
    // A byte order mark selects UTF-16.
    let (decoded, _, _) = encoding_rs::UTF_8.decode(&bytes);
    if decoded.contains('\0') {
        return Err(Error::invalid(
            "it has NUL characters: save it as UTF-8 text",
        ));
    }
    let mut text = String::new();
    text.try_reserve_exact(decoded.len() + 2)
        .map_err(|_| Error::system(OUT_OF_MEMORY))?;
    let lines = decoded
        .split("\r\n")
        .flat_map(|piece| piece.split(['\r', '\n']));
    for line in lines {
        text.push('\n');
        if line.contains("\\u") {
            push_as_seen(&mut text, &unescape_queens(line));
        } else {
            push_as_seen(&mut text, line);
        }
    }
    text.push('\n');
    Ok(text)
}

fn read_at_most(input: impl Read, max_mebibytes: u64) -> Result<Vec<u8>> {
    let max_bytes = max_mebibytes << 20;
    let mut bytes = Vec::new();
    input
        .take(max_bytes + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::system(cause.to_string()).because(cause))?;
    if bytes.len() as u64 > max_bytes {
        let problem = format!("it is over {max_mebibytes} MiB, too large for a board file");
        return Err(Error::invalid(problem));
    }
    Ok(bytes)
}

/// JSON writers escape a queen, as in `[".\u265b.."]`.
fn unescape_queens(line: &str) -> String {
    line.replace("\\u265b", "♛").replace("\\u2655", "♕")
}

/// Appends a line without its terminal colors, and with `1` for `1.0`.
fn push_as_seen(text: &mut String, line: &str) {
    let may_have_float = line.contains(['.', '+', '-']) && line.contains(char::is_numeric);
    let has_colors = line.contains('\x1b');
    if !may_have_float && !has_colors {
        text.push_str(line);
        return;
    }
    for piece in strip_str(line).flat_map(|visible| visible.split_inclusive(is_layout)) {
        let word = piece.trim_end_matches(is_layout);
        match float_as_whole_number(word) {
            // The padding keeps the columns that messages give.
            Some(number) => text.push_str(&format!("{number:<width$}", width = word.len())),
            None => text.push_str(word),
        }
        text.push_str(&piece[word.len()..]);
    }
}

/// The value of a whole number that is written like `1.0` or `1e+01`.
fn float_as_whole_number(word: &str) -> Option<u32> {
    let looks_like_float = word.starts_with(char::is_numeric)
        && word.ends_with(char::is_numeric)
        && word.contains(['.', '+', '-']);
    if !looks_like_float || word.len() >= MAX_FLOAT_LENGTH {
        return None;
    }
    let float: f64 = word.parse().ok()?;
    let whole = float as u32;
    (f64::from(whole) == float).then_some(whole)
}
