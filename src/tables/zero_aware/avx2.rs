//! The keys of 32 placements at once, in AVX2. [`Places::keys`] is its safe twin.
//!
//! It works on **planes**: vectors that hold the cell of one tile in all 32. Comparing two tiles, or finding the bit
//! of a tile's cell, is then one instruction for all of them.

use std::arch::x86_64::*;

use super::directory::{SECOND_HALVES, SMALL};
use super::index::{HALF, MOST_TILES};
use super::probes::LANES;
use super::{Placement, Places};

/// Fills in the two parts of the keys, from a plane for each tile and one of tags.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn keys<P: Places>(
    row_words: [u16; 2],
    cells: &[__m256i; MOST_TILES],
    tags: __m256i,
    sets: &mut [u32; LANES],
    rows: &mut [u32; LANES],
) {
    let cells = &cells[..if P::IS_SMALL { MOST_TILES } else { MOST_TILES - 1 }];
    let (is_second, zero) = (_mm256_cmpgt_epi8(_mm256_setzero_si256(), tags), _mm256_setzero_si256());

    let bytes = if P::IS_SMALL {
        let [low, high] = set_bytes::<0, SMALL>(cells);
        [low, high, _mm256_and_si256(tags, _mm256_set1_epi8(7)), zero]
    } else {
        let ([first, second], [third, fourth]) = (set_bytes::<0, HALF>(cells), set_bytes::<HALF, 13>(cells));
        let section = _mm256_and_si256(is_second, _mm256_set1_epi8((SECOND_HALVES >> 8) as i8));
        [first, second, third, _mm256_or_si256(fourth, section)]
    };
    *sets = joined(paired(bytes[0], bytes[1]), paired(bytes[2], bytes[3]));

    let [first, second] = row_words.map(|words| words as i16);
    let (orders, is_second) = (orders(cells), paired(is_second, is_second));
    let (mut low, mut high) = ([zero; 2], [zero; 2]);
    for half in 0..2 {
        let words = _mm256_blendv_epi8(_mm256_set1_epi16(first), _mm256_set1_epi16(second), is_second[half]);
        (low[half], high[half]) = (_mm256_mullo_epi16(orders[half], words), _mm256_mulhi_epu16(orders[half], words));
    }
    *rows = joined(low, high);
}

/// Two vectors of bytes as the low and high halves of 16-bit numbers.
#[target_feature(enable = "avx2")]
#[inline]
fn paired(low: __m256i, high: __m256i) -> [__m256i; 2] {
    [_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)]
}

/// 16-bit numbers as the low and high halves of 32-bit ones, back in the order of the look-ups.
#[target_feature(enable = "avx2")]
#[inline]
fn joined(low: [__m256i; 2], high: [__m256i; 2]) -> [u32; LANES] {
    items_of([
        _mm256_unpacklo_epi16(low[0], high[0]),
        _mm256_unpackhi_epi16(low[0], high[0]),
        _mm256_unpacklo_epi16(low[1], high[1]),
        _mm256_unpackhi_epi16(low[1], high[1]),
    ])
}

/// The items of some vectors: first those in their low halves, and then those in their high halves.
#[target_feature(enable = "avx2")]
#[inline]
pub(crate) fn items_of<const N: usize, Items: bytemuck::Pod>(vectors: [__m256i; N]) -> Items {
    let mut joined = vectors;
    for at in 0..N / 2 {
        joined[at] = _mm256_permute2x128_si256::<0x20>(vectors[2 * at], vectors[2 * at + 1]);
        joined[N / 2 + at] = _mm256_permute2x128_si256::<0x31>(vectors[2 * at], vectors[2 * at + 1]);
    }
    bytemuck::cast(joined)
}

/// Perfect shuffles of the bytes in the low halves of some vectors, and of those in the high halves.
///
/// Each turns the bits of a byte's place left by one. So four of them turn 16 items into planes, and three turn eight
/// planes into items.
#[target_feature(enable = "avx2")]
#[inline]
pub(crate) fn shuffled<const N: usize, const TIMES: usize>(mut vectors: [__m256i; N]) -> [__m256i; N] {
    for _ in 0..TIMES {
        let old = vectors;
        for at in 0..N / 2 {
            [vectors[2 * at], vectors[2 * at + 1]] = paired(old[at], old[at + N / 2]);
        }
    }
    vectors
}

/// A plane for each tile of these placements.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn planes(placements: &[Placement; LANES]) -> [__m256i; MOST_TILES] {
    let pairs: &[[u64; 2]] = bytemuck::cast_slice(placements);
    let mut vectors = [_mm256_setzero_si256(); MOST_TILES];
    for (number, vector) in vectors.iter_mut().enumerate() {
        *vector = _mm256_set_m128i(bytemuck::cast(pairs[LANES / 4 + number]), bytemuck::cast(pairs[number]));
    }
    let mut planes = shuffled::<MOST_TILES, 4>(vectors);
    planes[MOST_TILES - 1] = _mm256_and_si256(planes[MOST_TILES - 1], _mm256_set1_epi8(31));
    planes
}

/// The two bytes of the set, among `COUNT` cells from `FIRST` on.
#[target_feature(enable = "avx2")]
#[inline]
fn set_bytes<const FIRST: usize, const COUNT: usize>(cells: &[__m256i]) -> [__m256i; 2] {
    let bits = const {
        let (mut bits, mut cell) = ([[0u8; 32]; 2], 0);
        while cell < COUNT {
            (bits[cell / 8][cell], bits[cell / 8][16 + cell]) = (1 << (cell % 8), 1 << (cell % 8));
            cell += 1;
        }
        bits
    };
    // A shuffle gives 0 for a negative byte. This makes the cells from 16 on negative, or else those before the first.
    let offset = _mm256_set1_epi8(if FIRST == 0 { 0x70 } else { -(FIRST as i8) });
    let mut bytes = [_mm256_setzero_si256(); 2];
    for &cell in cells {
        for (byte, bits) in bytes.iter_mut().zip(bits) {
            *byte = _mm256_or_si256(*byte, _mm256_shuffle_epi8(bytemuck::cast(bits), _mm256_add_epi8(cell, offset)));
        }
    }
    bytes
}

/// [`Placement::order`], in 16 bits.
#[target_feature(enable = "avx2")]
#[inline]
fn orders(cells: &[__m256i]) -> [__m256i; 2] {
    let mut digits = [_mm256_setzero_si256(); MOST_TILES];
    for tile in 1..cells.len() {
        for &lower in &cells[..tile] {
            digits[tile] = _mm256_sub_epi8(digits[tile], _mm256_cmpgt_epi8(lower, cells[tile]));
        }
    }
    // No byte overflows here, so bytes can be multiplied in pairs.
    let carry = |digit, base, higher| _mm256_add_epi8(digit, _mm256_mullo_epi16(higher, _mm256_set1_epi16(base)));
    let low = carry(digits[1], 2, carry(digits[2], 3, carry(digits[3], 4, digits[4])));
    let high = carry(digits[6], 7, digits[7]);
    let (mut orders, highs) = (paired(low, digits[5]), paired(high, _mm256_setzero_si256()));
    for (order, high) in orders.iter_mut().zip(highs) {
        let below = _mm256_maddubs_epi16(*order, _mm256_set1_epi16(120 << 8 | 1));
        *order = _mm256_add_epi16(below, _mm256_mullo_epi16(high, _mm256_set1_epi16(720)));
    }
    orders
}
