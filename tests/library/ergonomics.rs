//! Tests of what makes the library pleasant to call: its traits, conversions and errors.

use crate::counter;
use n_queens::{
    Audit, AuditReport, Board, Checkpoints, Counter, ErrorKind, Flaw, Note, Reader, Reading, Shard,
};
use std::error::Error;
use std::fmt::Debug;
use std::io;

/// This fails to compile if one of the types cannot be printed, or shared between threads.
const _: fn() = || {
    fn shared<T: Debug + Send + Sync>() {}
    shared::<Audit>();
    shared::<AuditReport>();
    shared::<Checkpoints>();
    shared::<n_queens::Error>();
    shared::<Flaw>();
    shared::<Note>();
    shared::<Reader>();
    shared::<Reading<Board>>();
};

#[test]
fn a_board_parses_from_what_it_displays() {
    for size in [0, 1, 2, 8, 32] {
        let mut board = Board::new(size).unwrap();
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        if size >= 2 {
            board.place("a1".parse().unwrap()).unwrap();
            board.block("b2".parse().unwrap()).unwrap();
            assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        }
    }
}

#[test]
fn text_parses_as_a_board_only_if_it_has_exactly_one() {
    let board: Board = "2 4 1 3".parse().unwrap();
    assert_eq!(board.to_string(), ".Q..\n...Q\nQ...\n..Q.\n");
    for (text, cause) in [("", "no board"), ("2 4 1 3\n3 1 4 2\n", "2 boards")] {
        let error = text.parse::<Board>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_shard_parses_from_what_it_displays() {
    for (number, count) in [(1, 1), (3, 8), (65_536, 65_536)] {
        let shard = Shard::new(number, count).unwrap();
        assert_eq!(shard.to_string().parse::<Shard>().unwrap(), shard);
    }
    for text in [
        "", "3", "3/", "/8", "0/8", "9/8", "1/65537", "-1/8", "1/2/3",
    ] {
        let error = text.parse::<Shard>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert!(error.to_string().contains("use I/K"), "{error}");
    }
}

#[test]
fn squares_come_from_numbers_and_go_back() {
    let mut board = Board::new(5).unwrap();
    let [queen, blocked] = [(0, 1), (4, 3)].map(|(row, column)| board.square(row, column).unwrap());
    board.place(queen).unwrap();
    board.block(blocked).unwrap();
    assert_eq!(board.to_string(), ".Q...\n.....\n.....\n.....\n...*.\n");
    assert!(board.queens().eq([queen]) && board.blocked().eq([blocked]));
    assert_eq!(board.row_and_column(blocked).unwrap(), (4, 3));
    assert!(board.square(5, 0).is_err() && board.square(0, usize::MAX).is_err());
    assert!(Board::new(2).unwrap().row_and_column(queen).is_err());
}

#[test]
fn a_counter_shows_its_settings() {
    let shown = format!("{:?}", counter(8).threads(3).on_progress(|_| {}));
    assert!(shown.contains("threads: 3"), "{shown}");
}

#[test]
fn an_io_error_states_its_cause_once_and_keeps_it_as_a_value() {
    let cause = |error: n_queens::Error| {
        assert_eq!(error.kind(), ErrorKind::Io);
        let cause = error.io_error().unwrap();
        assert_eq!(error.to_string().matches(&cause.to_string()).count(), 1);
        assert!(error.source().is_none());
        cause.kind()
    };
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("no/such");
    assert_eq!(
        cause(Checkpoints::open([&missing]).unwrap_err()),
        io::ErrorKind::NotFound
    );
    assert_eq!(
        cause(counter(8).checkpoint(missing).run().unwrap_err()),
        io::ErrorKind::NotFound
    );
    struct Broken;
    impl io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    assert_eq!(
        cause(Board::read(Broken).unwrap_err()),
        io::ErrorKind::TimedOut
    );
}

#[test]
fn missing_shards_are_data() {
    let folder = tempfile::tempdir().unwrap();
    let shards = [1, 2, 3].map(|number| Shard::new(number, 3).unwrap());
    let counter: Counter = counter(9).checkpoint(folder.path());
    counter.run_shard(shards[1]).unwrap();
    let saved = Checkpoints::open([folder.path()]).unwrap();
    assert_eq!(saved.missing_shards(), [shards[0], shards[2]]);
}

/// Cargo turns a dependency's features on for every crate in a build, as it does for this test.
#[test]
fn our_features_leave_serde_json_as_it_is() {
    assert_eq!(
        serde_json::json!({ "b": 1, "a": 2 }).to_string(),
        r#"{"a":2,"b":1}"#
    );
}
