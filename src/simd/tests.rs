//! Tests of every back end that this CPU has, against plain integer arithmetic.

use super::*;
use fastrand::Rng;
use std::sync::LazyLock;

/// The edges of the range, and then bits at random.
static VALUES: LazyLock<[u32; MAX_WIDTH]> = LazyLock::new(|| {
    let edges = [0, 1, 31, 1 << 31, u32::MAX >> 1, u32::MAX];
    let mut random = Rng::with_seed(1);
    std::array::from_fn(|lane| edges.get(lane).copied().unwrap_or(random.u32(..) << lane))
});

/// Checks the operations that work on each lane by itself.
struct Arithmetic;

impl Vectorized for Arithmetic {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let others: [u32; MAX_WIDTH] = std::array::from_fn(|i| VALUES[(i * 7 + 3) % MAX_WIDTH]);
        for at in (0..MAX_WIDTH).step_by(L::WIDTH) {
            let (a, b) = (lanes.load(&VALUES[at..]), lanes.load(&others[at..]));
            let shift = b & lanes.splat(31);
            let check = |name, vector, plain: fn(u32, u32) -> u32| {
                let mut found = vec![0; L::WIDTH];
                lanes.store(&mut found, vector);
                let expected: Vec<_> = (at..at + L::WIDTH)
                    .map(|i| plain(VALUES[i], others[i]))
                    .collect();
                assert_eq!(found, expected, "{name} on {} lanes", L::WIDTH);
            };
            check("and", a & b, |a, b| a & b);
            check("or", a | b, |a, b| a | b);
            check("xor", a ^ b, |a, b| a ^ b);
            check("add", a + b, u32::wrapping_add);
            check("sub", a - b, u32::wrapping_sub);
            check("shl", a << shift, |a, b| a << (b & 31));
            check("shr", a >> shift, |a, b| a >> (b & 31));
            check("without", lanes.without(a, b), |a, b| a & !b);
            let c = a + b;
            let [even, odd] = lanes.swap_bits([a, b], 4);
            check("even fields", even, |a, b| {
                a & 0x0f0f_0f0f | b << 4 & 0xf0f0_f0f0
            });
            check("odd fields", odd, |a, b| {
                a >> 4 & 0x0f0f_0f0f | b & 0xf0f0_f0f0
            });
            let [sums, carries] = lanes.add_bits(a, b, c);
            check("sums", sums, |a, b| a ^ b ^ a.wrapping_add(b));
            check("carries", carries, |a, b| {
                a & b | (a | b) & a.wrapping_add(b)
            });
            let zeros = lanes.trailing_zeros(a | lanes.splat(1 << 31));
            check("trailing_zeros", zeros, |a, _| a.trailing_zeros().min(31));
            check("lowest_bit", lanes.lowest_bit(a), |a, _| {
                a & a.wrapping_neg()
            });
        }
    }
}

/// A vector's bytes, lowest first.
#[inline(always)]
fn bytes<L: Lanes>(lanes: L, vector: L::Vector) -> Vec<u8> {
    let mut words = vec![0; L::WIDTH];
    lanes.store(&mut words, vector);
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Checks the operations that move bytes within each 16-byte piece of a vector.
struct Shuffles;

impl Vectorized for Shuffles {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let lanes = lanes.wide();
        let mut random = Rng::with_seed(1);
        let mut rows = [lanes.splat(0); 16];
        let mut plain = Vec::new();
        for row in &mut rows {
            let line = Line(std::array::from_fn(|_| random.u32(..) & 0x7fff_7fff));
            *row = lanes.load_pieces(line.pieces().each_ref());
            let own = bytes(lanes, lanes.load(&line.0));
            assert_eq!(bytes(lanes, *row), own);
            let widened: Vec<u8> = own[..own.len() / 2]
                .iter()
                .flat_map(|&byte| [byte, 0])
                .collect();
            assert_eq!(bytes(lanes, lanes.load_bytes(&line.0)), widened);
            plain.push(own);
        }
        // This builds a vector's bytes, each from the start of its piece and its place in that piece.
        let each = |byte: &dyn Fn(usize, usize) -> u8| -> Vec<u8> {
            (0..plain[0].len())
                .map(|at| byte(at / 16 * 16, at % 16))
                .collect()
        };
        for half in 0..2 {
            let zipped = each(&|piece, at| plain[at % 2][piece + 8 * half + at / 2]);
            assert_eq!(
                bytes(lanes, lanes.zip_bytes(rows[0], rows[1])[half]),
                zipped
            );
            let zipped =
                each(&|piece, at| plain[at / 2 % 2][piece + 8 * half + at / 4 * 2 + at % 2]);
            assert_eq!(
                bytes(lanes, lanes.zip_halves(rows[0], rows[1])[half]),
                zipped
            );
        }
        for (column, vector) in lanes.transpose_bytes(rows).into_iter().enumerate() {
            assert_eq!(
                bytes(lanes, vector),
                each(&|piece, at| plain[at][piece + column])
            );
        }
        for (column, vector) in lanes
            .transpose_halves(*rows.first_chunk().unwrap())
            .into_iter()
            .enumerate()
        {
            assert_eq!(
                bytes(lanes, vector),
                each(&|piece, at| plain[at / 2][piece + 2 * column + at % 2])
            );
        }
        let half =
            |row: usize, at: usize| u32::from(plain[row][at]) + 256 * u32::from(plain[row][at + 1]);
        let products = |at: usize| half(0, at) * half(1, at) + half(0, at + 2) * half(1, at + 2);
        let expected = each(&|piece, at| products(piece + at / 4 * 4).to_le_bytes()[at % 4]);
        assert_eq!(
            bytes(lanes, lanes.multiply_halves(rows[0], rows[1])),
            expected
        );
    }
}

/// Checks packing and the operations on masks, for every choice of lanes.
struct EveryMask;

impl Vectorized for EveryMask {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let lane_bits: [u32; MAX_WIDTH] = std::array::from_fn(|lane| 1 << lane);
        let lane_bits = lanes.load(&lane_bits);
        let packed = |mask| {
            let mut to = [0; MAX_WIDTH];
            lanes.pack(&mut to, lanes.load(&*VALUES), mask);
            to[..lanes.count(mask)].to_vec()
        };
        let picked = |chosen: u32| -> Vec<u32> {
            (0..L::WIDTH)
                .filter(|lane| chosen >> lane & 1 == 1)
                .map(|lane| VALUES[lane])
                .collect()
        };
        for chosen in 0..1 << L::WIDTH {
            let mask = lanes.overlap(lanes.splat(chosen), lane_bits);
            assert_eq!(packed(mask), picked(chosen));
            assert_eq!(lanes.any(lanes.splat(chosen) & lane_bits), chosen != 0);
            assert_eq!(
                packed(lanes.disjoint(lanes.splat(chosen), lane_bits)),
                picked(!chosen)
            );
            let some = lanes.overlap(lanes.splat(0x6d6d), lane_bits);
            assert_eq!(packed(mask & some), picked(chosen & 0x6d6d));
        }
    }
}

#[test]
fn arithmetic_matches_plain_integers() {
    for backend in Backend::all() {
        backend.dispatch(Arithmetic);
        backend.dispatch(Shuffles);
    }
}

#[test]
fn every_mask_packs_its_lanes_in_order() {
    for backend in Backend::all() {
        backend.dispatch(EveryMask);
    }
}

/// Returns the name of the type that a back end runs work with.
struct NameOfLanes;

impl Vectorized for NameOfLanes {
    type Output = &'static str;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> &'static str {
        std::any::type_name::<L>()
    }
}

/// The kernels that this CPU should run, best first, by the features that [`Kernel`] documents.
fn kernels_by_cpu_features() -> Vec<Kernel> {
    let mut kernels = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        let has_avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
        let has_avx512 =
            has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
        if has_avx2 && has_avx512 {
            kernels.push(Kernel::Avx512);
        }
        if has_avx2 {
            kernels.push(Kernel::Avx2);
        }
    }
    if cfg!(target_arch = "aarch64") {
        kernels.push(Kernel::Neon);
    }
    kernels.push(Kernel::Scalar);
    kernels
}

/// The other tests run on whatever is available, so this one sees that no kernel is skipped unseen.
/// `scripts/test-kernels.sh` names the kernels of each emulated CPU, which tests the emulation too.
#[test]
fn the_expected_kernels_run() {
    let expected: Vec<Kernel> = match std::env::var("NQUEENS_EXPECTED_KERNELS") {
        Ok(names) => names.split(' ').map(|name| name.parse().unwrap()).collect(),
        Err(_) => kernels_by_cpu_features(),
    };
    assert_eq!(Kernel::available(), expected);
    assert_eq!(Backend::new(Kernel::Auto).unwrap().kernel(), expected[0]);
    for kernel in expected {
        let lanes = Backend::new(kernel).unwrap().dispatch(NameOfLanes);
        let module = match kernel {
            Kernel::Scalar => "portable".into(),
            _ => kernel.to_string(),
        };
        assert!(lanes.contains(&module), "{kernel} runs on {lanes}");
    }
}
