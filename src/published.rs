//! Published counts. They check an answer, and never supply one.

use crate::board::Board;
use crate::error::{Error, Result};

/// OEIS A000170, from n = 0.
const TOTALS: [u64; 28] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2_680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
    227_514_171_973_736,
    2_207_893_435_808_352,
    22_317_699_616_364_044,
    234_907_967_154_122_528,
];

/// Fails if `board` has a published total and `count` is not it.
pub(crate) fn check_total(board: &Board, count: u128) -> Result<()> {
    let n = board.size();
    match TOTALS.get(n) {
        Some(&published) if board.is_empty() && count != published.into() => Err(Error::mismatch(
            format!("wrong count for n = {n}: got {count}, but the published value is {published}"),
        )),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_cut_to_32_bits_is_a_mismatch() {
        let board = Board::new(19).unwrap();
        assert!(check_total(&board, 4_968_057_848).is_ok());
        let error = check_total(&board, 4_968_057_848 - (1 << 32)).unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::Mismatch);
    }
}
