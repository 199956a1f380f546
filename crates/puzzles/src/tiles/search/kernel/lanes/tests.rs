//! Each row operation of each kind of processor. The portable ones are held to their definitions,
//! word by word, and so are all the others.

use rand::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::Lanes;
use super::portable::Portable;
use crate::random::{Random, seeded};

/// Words whose halves are often zero, full, or a single bit.
fn words<L: Lanes>(random: &mut Random) -> Vec<u64> {
    let mut half = || match random.random_range(0..5u8) {
        0 => 0,
        1 => u32::MAX,
        2 => 1 << random.random_range(0..32u32),
        _ => random.random(),
    };
    (0..L::WORDS)
        .map(|_| u64::from(half()) | u64::from(half()) << 32)
        .collect()
}

fn stored<L: Lanes>(lanes: L, row: L::Row) -> Vec<u64> {
    let mut words = vec![0; L::WORDS];
    lanes.store(row, &mut words);
    words
}

fn halves<L: Lanes>(lanes: L, row: L::Row) -> Vec<u32> {
    let mut halves = vec![0; L::HALVES];
    lanes.store_halves(row, &mut halves);
    halves
}

fn check_words<L: Lanes>(lanes: L, random: &mut Random) {
    let (a, b, bits) = (
        words::<L>(random),
        words::<L>(random),
        random.random_range(0..64),
    );
    let (x, y) = (lanes.load(&a), lanes.row(|word| b[word]));
    let expect = |row, each: &dyn Fn(u64, u64) -> u64| {
        assert!(
            stored(lanes, row)
                .into_iter()
                .eq(a.iter().zip(&b).map(|(&a, &b)| each(a, b)))
        );
    };
    expect(lanes.and(x, y), &|a, b| a & b);
    expect(lanes.or(x, y), &|a, b| a | b);
    expect(lanes.xor(x, y), &|a, b| a ^ b);
    expect(lanes.add(x, y), &u64::wrapping_add);
    expect(lanes.shift_left(x, bits), &|a, _| a << bits);
    expect(lanes.shift_right(x, bits), &|a, _| a >> bits);
    expect(lanes.splat(b[0]), &|_, _| b[0]);
    let (small, factor) = (0xff_0000_00ff, random.random_range(0..128));
    let scaled = lanes.scale(lanes.and(x, lanes.splat(small)), factor);
    expect(scaled, &|a, _| (a & small) * u64::from(factor));
}

fn check_halves<L: Lanes>(lanes: L, random: &mut Random) {
    let (source, tags) = (words::<L>(random), lanes.load(&words::<L>(random)));
    let (row, given) = (lanes.load(&source), halves(lanes, lanes.load(&source)));
    let joined = given
        .chunks(2)
        .map(|pair| u64::from(pair[0]) | u64::from(pair[1]) << 32);
    assert!(joined.eq(source.iter().copied()));
    assert_eq!(stored(lanes, lanes.load_halves(&given)), source);

    let (rest, lowest) = lanes.split_lowest(row);
    for ((&half, rest), lowest) in given
        .iter()
        .zip(halves(lanes, rest))
        .zip(halves(lanes, lowest))
    {
        assert_eq!(rest, half & half.wrapping_sub(1));
        assert!(lowest < 32 && (half == 0 || lowest == half.trailing_zeros()));
    }

    let (mut kept, mut kept_tags) = (vec![0; L::HALVES], vec![0; L::HALVES]);
    let count = lanes.keep(row, tags, &mut kept, &mut kept_tags);
    let wanted = given
        .into_iter()
        .zip(halves(lanes, tags))
        .filter(|&(half, _)| half != 0);
    assert!(kept.into_iter().zip(kept_tags).take(count).eq(wanted));
}

fn check_transposes<L: Lanes>(lanes: L, random: &mut Random) {
    let source = [(); 8].map(|()| words::<L>(random));
    let rows = source.each_ref().map(|words| lanes.load(words));
    let bytes = lanes.transpose_bytes(rows).map(|row| stored(lanes, row));
    let bits = lanes.transpose_bits(rows).map(|row| stored(lanes, row));
    for word in 0..L::WORDS {
        for (row, column) in (0..64).map(|both| (both / 8, both % 8)) {
            let byte = |word: u64, nth: usize| word.to_le_bytes()[nth];
            assert_eq!(
                byte(bytes[row][word], column),
                byte(source[column][word], row)
            );
            let of_each_byte = |word: u64, bit: usize| word >> bit & 0x0101_0101_0101_0101;
            assert_eq!(
                of_each_byte(bits[row][word], column),
                of_each_byte(source[column][word], row)
            );
        }
    }
}

fn check<L: Lanes>(lanes: L) {
    let random = &mut seeded(1);
    for _ in 0..500 {
        check_words(lanes, random);
        check_halves(lanes, random);
        check_transposes(lanes, random);
    }
}

#[test]
fn portable_rows_keep_their_definitions() {
    check(Portable);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_rows_do_as_the_portable_ones_where_the_processor_has_them() {
    super::Avx2::detect().into_iter().for_each(check);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx512_rows_do_as_the_portable_ones_where_the_processor_has_them() {
    super::Avx512::detect().into_iter().for_each(check);
}

#[test]
#[cfg(target_feature = "simd128")]
fn simd128_rows_do_as_the_portable_ones() {
    check(super::simd128::Simd128);
}
