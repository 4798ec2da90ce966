//! A program that uses the whole API of releases 0.1 and 0.2, and compiles against 0.2 too. It must
//! keep working as it is: add to it at each release, but change nothing.

use n_queens::{
    Board, Checkpoints, Count, Counter, Engine, Error, ErrorKind, Estimate, Kernel, MAX_SIZE,
    MAX_THREADS, Progress, Shard, ShardReport, Solution, Solutions, Square,
};
use std::cell::Cell;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

trait Plain: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Plain for T {}

const _: fn() = || {
    fn data<T: Plain + Clone>() {}
    fn copied<T: Plain + Copy>() {}
    fn compared<T: Plain + Copy + Eq>() {}
    fn key<T: Plain + Clone + Eq + Hash>() {}
    fn ordered<T: Plain + Copy + Ord + Hash + Display>() {}
    fn named<T: Plain + Copy + Eq + Hash + Display + FromStr<Err = Error>>() {}
    fn error<T: Plain + std::error::Error>() {}
    fn iterator<T: Plain + Clone + FusedIterator<Item = Solution>>() {}
    let _ = [data::<Count>, data::<ShardReport>, data::<Estimate>, copied::<Progress>];
    let _ = [compared::<ErrorKind>, key::<Board>, ordered::<Solution>, ordered::<Shard>];
    let _ = [named::<Square>, named::<Engine>, named::<Kernel>];
    let _ = [error::<Error>, iterator::<Solutions>];
};

/// A counter that lives long can stand in for one that borrows for less.
fn shortened<'short>(counter: Counter<'static>) -> Counter<'short> {
    counter
}

#[test]
fn boards_and_their_solutions() -> Result<(), Error> {
    let (size, threads): (usize, usize) = (MAX_SIZE, MAX_THREADS);
    assert!(size >= 32 && (1..=threads).contains(&n_queens::default_threads()?));
    let mut board = Board::new(4)?;
    assert!(board.is_empty() && board.size() == 4);
    board.place("b4".parse()?)?;
    board.block("a1".parse()?)?;
    assert_eq!(Board::read(&b".Q..\n....\n....\n*..."[..])?, vec![board.clone()]);
    assert_eq!(board.attacking_pair(), None::<[Square; 2]>);
    let solution = board.solutions().next().unwrap();
    assert_eq!((solution.columns(), solution.is_canonical()), (&[1_u8, 3, 0, 2][..], true));
    assert_eq!(n_queens::count(8)?, 92_u128);
    assert_eq!(n_queens::check(8, 93).map_err(|error| error.kind()), Err(ErrorKind::Mismatch));
    let kinds = [ErrorKind::Invalid, ErrorKind::Io, ErrorKind::Mismatch, ErrorKind::Incomplete];
    assert_eq!((kinds.map(|kind| kind as u8), ErrorKind::Cancelled as u8), ([0, 1, 2, 3], 4));
    Ok(())
}

#[test]
fn counts_and_their_settings() -> Result<(), Error> {
    let engines = [Engine::Auto, Engine::Bitmask, Engine::ColorSplit, Engine::Array, Engine::Sets];
    let kernels = [Kernel::Auto, Kernel::Scalar, Kernel::Avx2, Kernel::Avx512, Kernel::Neon];
    assert_eq!(engines.map(Engine::is_tuned), [true, true, true, false, false]);
    assert_eq!((Engine::default(), Kernel::default()), (engines[0], kernels[0]));
    assert!(Kernel::available().iter().all(|kernel| kernels.contains(kernel)));

    // An `Rc` is not `Send`.
    let (flag, last) = (AtomicBool::new(false), Rc::new(Cell::new(None)));
    let counter = shortened(Counter::new(Board::new(8)?))
        .engine(Engine::Bitmask)
        .kernel(Kernel::Scalar)
        .threads(1)
        .split_rows(2)
        .cancel_on(&flag)
        .on_progress(|progress: Progress| Rc::clone(&last).set(Some(progress)));
    let Count { size, solutions, steps, engine, kernel, threads, elapsed, .. } = counter.run()?;
    let _: (u128, Duration) = (steps, elapsed);
    assert_eq!((size, solutions, threads), (8_usize, 92_u128, 1_usize));
    assert_eq!((engine, kernel, counter.unique(solutions)?), (engines[1], kernels[1], 12_u128));

    let Progress { fraction, elapsed, remaining, units_left, threads, short_of_memory, .. } =
        last.get().unwrap();
    let _: (Duration, Option<Duration>) = (elapsed, remaining);
    assert_eq!((fraction, units_left, threads, short_of_memory), (1_f64, 0_u64, 1_usize, false));

    let Estimate { seconds, range, engine, kernel, threads, .. } = counter.estimate()?;
    let _: (f64, RangeInclusive<f64>) = (seconds, range);
    assert_eq!((engine, kernel, threads), (engines[1], kernels[1], 1_usize));
    Ok(())
}

#[test]
fn shards_and_their_checkpoints() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let counter = Counter::new(Board::new(8)?)
        .checkpoint(folder.path())
        .checkpoint_every(Duration::from_secs(1));
    let shard = Shard::new(1, 1)?;
    assert_eq!((shard.number(), shard.count()), (1_usize, 1_usize));
    let ShardReport { path, steps, engine, kernel, threads, elapsed, .. } =
        counter.run_shard(shard)?;
    let _: (&PathBuf, u128, Engine, Kernel, usize, Duration) =
        (&path, steps, engine, kernel, threads, elapsed);
    let saved = Checkpoints::open([path])?;
    assert_eq!((saved.board().size(), saved.total()?.solutions), (8, 92));
    assert_eq!(counter.audit(&saved, 3_usize, 1_u64)?, 3_usize);
    Ok(())
}

mod added_in_0_2 {
    use super::*;
    use n_queens::{Flaw, MAX_SOLVE_SIZE, Note, Reader, Reading};

    const _: fn() = || {
        fn shown<T: Debug>() {}
        fn shared<T: Debug + Send + Sync + Unpin>() {}
        fn data<T: Plain + Clone>() {}
        fn settings<T: Plain + Copy + Default>() {}
        fn text<T: Plain + Clone + Eq + Display>() {}
        fn error<T: Plain + Copy + Eq + std::error::Error>() {}
        let _ = [shown::<Counter>, shared::<Checkpoints>, data::<Reading<Board>>];
        let _ = [settings::<Reader>, text::<Note>, text::<Board>, error::<Flaw>];
    };

    #[test]
    fn squares_by_number() -> Result<(), Error> {
        let mut board = Board::new(4)?;
        let (queen, hole): (Square, Square) = (board.square(0, 1)?, board.square(3, 0)?);
        assert_eq!((queen, board.row_and_column(hole)?), ("b4".parse()?, (3_usize, 0_usize)));
        board.place(queen)?;
        board.block(hole)?;
        assert!(board.queens().eq([queen]) && board.blocked().eq([hole]));
        assert_eq!(Board::read(board.to_string().as_bytes())?, [board.clone()]);
        let solution: Option<Solution> = board.solve();
        assert_eq!(solution.unwrap().columns(), [1, 3, 0, 2]);
        Ok(())
    }

    #[test]
    fn solutions_of_any_size_and_their_flaws() -> Result<(), Error> {
        assert_eq!(n_queens::solve(MAX_SOLVE_SIZE.min(3))?, None::<Vec<u32>>);
        assert_eq!(n_queens::check_columns(&n_queens::solve(100)?.unwrap()), Ok(()));
        let Err(Flaw::Clash { size, queens, .. }) = n_queens::check_columns(&[0, 0]) else {
            panic!("two queens share a column");
        };
        assert_eq!((size, queens), (2_u32, [(0_u32, 0_u32), (1, 0)]));
        let Err(Flaw::EmptyRow { size, row, .. }) = Board::new(4)?.check() else {
            panic!("the board has no queen");
        };
        assert_eq!((size, row), (4_u32, 0_u32));
        let off_board = n_queens::check_columns(&[7]);
        assert!(matches!(off_board, Err(Flaw::OffBoard { row: 0_u32, .. })));
        Ok(())
    }

    #[test]
    fn readers_and_their_notes() -> Result<(), Error> {
        let text = "o @ o o\no o o @\n@ o o o\no o @ o\n".as_bytes();
        let reader: Reader = Reader::new().queen_symbol('@')?;
        let Reading::<Board> { boards, notes, .. } = reader.read(text)?;
        assert_eq!((boards[0].queens().count(), notes), (4, Vec::<Note>::new()));
        let checked: Reading<Result<(), Flaw>> = reader.check(text)?;
        assert_eq!(checked.boards, vec![Ok(())]);
        let without_queens = reader.read(&b"....\n....\n....\n....\n"[..])?;
        assert_eq!(without_queens.notes, [Note::NoQueen('@')]);
        let _ = [Note::Skipped(String::new()), Note::MarksLikeQueens(1_usize)];
        let _ = Note::OtherLabels(1_usize);
        Ok(())
    }

    #[test]
    fn shards_that_are_still_to_run() -> Result<(), Error> {
        let folder = tempfile::tempdir().unwrap();
        let counter = Counter::new(Board::new(8)?).checkpoint(folder.path());
        let (first, second) = (Shard::new(1, 2)?, Shard::new(2, 2)?);
        let estimate: Estimate = counter.estimate_shard(first)?;
        assert!(estimate.range.contains(&estimate.seconds));
        counter.run_shard(first)?;
        let missing: Vec<Shard> = Checkpoints::open([folder.path()])?.missing_shards();
        assert_eq!(missing, [second]);
        Ok(())
    }
}
