//! What makes the library pleasant to call.

use crate::counter;
use n_queens::{
    Audit, AuditReport, Board, Checkpoints, Counter, ErrorKind, Flaw, Note, Reader, Reading, Shard,
};
use std::error::Error;
use std::fmt::Debug;
use std::io;

const _: fn() = || {
    fn shared<T: Debug + Send + Sync>() {}
    let _ = [
        shared::<Checkpoints>,
        shared::<Reader>,
        shared::<Reading<Board>>,
    ];
    let _ = [
        shared::<Note>,
        shared::<Flaw>,
        shared::<Audit>,
        shared::<AuditReport>,
    ];
};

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
