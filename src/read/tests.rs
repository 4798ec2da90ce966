use super::{Reader, text::WORK};

#[test]
fn work_grows_no_faster_than_the_file() {
    let known = [
        "+---+---+---+---+\n",
        "( //(",
        "a=( //",
        "//a=(\n",
        "[1,\n",
        "\t\n",
        "9 0 0\n",
    ];
    let pieces: Vec<char> = "\n\n\n  ..Q0129,;\t|-+#/=:[[]]()\"an".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mixed = |_| {
        (0..random.usize(1..12))
            .map(|_| *random.choice(&pieces).unwrap())
            .collect()
    };
    for scrap in known
        .map(String::from)
        .into_iter()
        .chain((0..300).map(mixed))
    {
        let [short, long] = [200, 800].map(|copies| {
            WORK.set(0);
            let _ = Reader::new().check(scrap.repeat(copies).as_bytes());
            WORK.get()
        });
        assert!(long <= 5 * short, "{scrap:?}: {short}, then {long}");
    }
}
