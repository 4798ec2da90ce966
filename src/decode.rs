//! The one way from bytes to text, for board files, reports and checkpoints.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

/// UTF-8, or UTF-16 with or without its mark.
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // In UTF-16, the high byte of most characters is 0. A byte order mark overrules this guess.
    let start = &bytes[..bytes.len().min(256)];
    let is_zero_at = |half: usize| {
        8 * start.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count() > start.len()
    };
    let encoding = match (is_zero_at(0), is_zero_at(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ => UTF_8,
    };
    encoding.decode(bytes).0
}
