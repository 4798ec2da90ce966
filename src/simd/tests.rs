//! Every back end against plain integer arithmetic.

use super::*;

const VALUES: [u32; MAX_WIDTH] = [
    0,
    1,
    u32::MAX,
    0x8000_0000,
    0xdead_beef,
    6,
    0x00ff_ff00,
    0x7fff_ffff,
    12,
    0x1234_5678,
    2,
    31,
    0xf000_000f,
    1 << 16,
    0x5555_5555,
    0xaaaa_aaaa,
];

fn bytewise(a: u32, b: u32, operation: fn(u8, u8) -> u8) -> u32 {
    let [a, b] = [a, b].map(u32::to_le_bytes);
    u32::from_le_bytes(std::array::from_fn(|byte| operation(a[byte], b[byte])))
}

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
                let expected: Vec<_> =
                    (at..at + L::WIDTH).map(|i| plain(VALUES[i], others[i])).collect();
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
            let [low, high] = lanes.ones_per_nibble(a);
            check("low nibbles", low, |a, _| bytewise(a, a, |a, _| (a & 15).count_ones() as u8));
            check("high nibbles", high, |a, _| bytewise(a, a, |a, _| (a >> 4).count_ones() as u8));
            let sums = lanes.add_bytes_saturating(a, b);
            check("add_bytes_saturating", sums, |a, b| bytewise(a, b, u8::saturating_add));
            let zeros = lanes.trailing_zeros(a | lanes.splat(1 << 31));
            check("trailing_zeros", zeros, |a, _| a.trailing_zeros().min(31));
            check("lowest_bit", lanes.lowest_bit(a), |a, _| a & a.wrapping_neg());
        }
        let mut rows = [[0; 64]; 16];
        fastrand::Rng::with_seed(1).fill(rows.as_flattened_mut());
        let mut columns = [[0; 16]; 64];
        lanes.transpose(&rows, &mut columns);
        assert_eq!(columns, std::array::from_fn(|column| rows.map(|row| row[column])));
    }
}

struct EveryMask;

impl Vectorized for EveryMask {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let lane_bits: [u32; MAX_WIDTH] = std::array::from_fn(|lane| 1 << lane);
        let lane_bits = lanes.load(&lane_bits);
        let packed = |mask| {
            let mut to = [0; MAX_WIDTH];
            lanes.pack(&mut to, lanes.load(&VALUES), mask);
            to[..lanes.count(mask)].to_vec()
        };
        let picked = |chosen: u32| -> Vec<u32> {
            (0..L::WIDTH).filter(|lane| chosen >> lane & 1 == 1).map(|lane| VALUES[lane]).collect()
        };
        for chosen in 0..1 << L::WIDTH {
            let mask = lanes.overlap(lanes.splat(chosen), lane_bits);
            assert_eq!(packed(mask), picked(chosen));
            assert_eq!(lanes.any(lanes.splat(chosen) & lane_bits), chosen != 0);
            assert_eq!(packed(lanes.disjoint(lanes.splat(chosen), lane_bits)), picked(!chosen));
            let some = lanes.overlap(lanes.splat(0x6d6d), lane_bits);
            assert_eq!(packed(mask & some), picked(chosen & 0x6d6d));
        }
    }
}

#[test]
fn arithmetic_matches_plain_integers() {
    for backend in Backend::all() {
        backend.dispatch(Arithmetic);
    }
}

#[test]
fn every_mask_packs_its_lanes_in_order() {
    for backend in Backend::all() {
        backend.dispatch(EveryMask);
    }
}

/// `scripts/test-kernels.sh` names the kernels of each emulated CPU, so none is skipped unseen.
#[test]
fn the_expected_kernels_run() {
    let names: Vec<String> = Kernel::available().iter().map(Kernel::to_string).collect();
    assert_eq!(names.last().unwrap(), "scalar");
    if let Ok(expected) = std::env::var("NQUEENS_EXPECTED_KERNELS") {
        assert_eq!(names.join(" "), expected);
    }
}
