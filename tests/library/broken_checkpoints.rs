//! Checkpoints that were cut short or changed.

use crate::counter;
use n_queens::{Checkpoints, Engine, Error, ErrorKind, Shard};

fn small_file() -> String {
    let folder = tempfile::tempdir().unwrap();
    let counter = counter(6).engine(Engine::Bitmask).checkpoint(folder.path());
    std::fs::read_to_string(counter.run_shard(Shard::new(2, 3).unwrap()).unwrap().path).unwrap()
}

fn open(bytes: &[u8]) -> Result<Checkpoints, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Checkpoints::open([&file])
}

fn sealed(body: String) -> String {
    format!("{body}crc32 {:08x}\n", crc32fast::hash(body.as_bytes()))
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let file = small_file().into_bytes();
    assert!(open(&file).is_ok());
    for at in 0..file.len() {
        let error = open(&file[..at]).unwrap_err();
        assert!(error.to_string().contains("truncated"), "{at}: {error}");
        for bit in 0..8 {
            let mut altered = file.clone();
            altered[at] ^= 1 << bit;
            assert_eq!(open(&altered).unwrap_err().kind(), ErrorKind::Invalid);
        }
    }
}

#[test]
fn a_right_checksum_does_not_excuse_wrong_content() {
    let file = small_file();
    let body = &file[..file.rfind("crc32").unwrap()];
    for (right, wrong, cause) in [
        ("checkpoint 1", "checkpoint 2", "format version 2"),
        ("\"plan_version\":1", "\"plan_version\":99", "upgrade"),
        ("\"n\":6", "\"n\":33", "too large"),
        ("\"queens\":[]", "\"queens\":[\"h8\"]", "off the"),
        ("\"shard\":2", "\"shard\":0", "no shard"),
        ("\"units\":10", "\"units\":0", "parts"),
        ("\"seconds\":", "\"seconds\":-1,\"other\":", "its seconds"),
        ("\"machines\":[", "\"machines\":[7,", "damaged header"),
        (
            "\"core_seconds\":",
            "\"core_seconds\":-1,\"other\":",
            "a machine's seconds",
        ),
        ("\n4\t1\t", "\n1\t1\t", "line 4"),
        ("\n4\t1\t", "\n5\t1\t", "line 4"),
        ("\n4\t1\t", "\n4\t2\t", "line 4"),
        ("\n4\t1\t", "\n100\t1\t", "line 4"),
        (
            "\n4\t1\t",
            "\n4\t1\t9999999999999999999999999999999999",
            "line 4",
        ),
    ] {
        assert!(body.contains(right), "{right}");
        let error = open(sealed(body.replacen(right, wrong, 1)).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{wrong}: {error}");
    }
}
