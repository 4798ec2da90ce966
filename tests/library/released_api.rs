//! A program that uses the whole API of release 0.1, and compiles against that release too. It must
//! keep working as it is: add to it for later releases, but change nothing.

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
