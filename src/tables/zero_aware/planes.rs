//! The keys of a vector's worth of placements at once. [`Places::keys`] is its portable twin.
//!
//! It works on **planes**: vectors that hold the cell of one tile in all the placements. Comparing two tiles, or
//! finding the bit of a tile's cell, is then one instruction for all of them.

use super::directory::{SECOND_HALVES, SMALL};
use super::index::{HALF, MOST_TILES};
use super::probes::LANES;
use super::{Placement, Places};
use crate::platform::simd::{Avx2, Simd};

/// The two parts of the keys, 32 bits for each lane, from a plane for each tile and one of tags.
#[inline(always)]
pub(super) fn keys<S: Simd, P: Places>(
    simd: S,
    row_words: [u16; 2],
    cells: &[S::Vector; MOST_TILES],
    tags: S::Vector,
) -> [[S::Vector; 4]; 2] {
    let cells = &cells[..if P::IS_SMALL { MOST_TILES } else { MOST_TILES - 1 }];
    let (tags, zero) = (simd.deal(tags), simd.splat(0));
    let is_second = simd.greater(zero, tags);

    let bytes = if P::IS_SMALL {
        let [low, high] = set_bytes::<S, 0, SMALL>(simd, cells);
        [low, high, simd.and(tags, simd.splat(7)), zero]
    } else {
        let [first, second] = set_bytes::<S, 0, HALF>(simd, cells);
        let [third, fourth] = set_bytes::<S, HALF, 13>(simd, cells);
        [first, second, third, simd.select(is_second, simd.or(fourth, simd.splat((SECOND_HALVES >> 8) as u8)), fourth)]
    };
    let sets = joined(simd, simd.zip_8(bytes[0], bytes[1]), simd.zip_8(bytes[2], bytes[3]));

    let (first, second) = (row_words[0].to_le_bytes(), row_words[1].to_le_bytes());
    let words = simd.zip_8(
        simd.select(is_second, simd.splat(second[0]), simd.splat(first[0])),
        simd.select(is_second, simd.splat(second[1]), simd.splat(first[1])),
    );
    let orders = orders(simd, cells);
    let low = [simd.product_low(orders[0], words[0]), simd.product_low(orders[1], words[1])];
    let high = [simd.product_high(orders[0], words[0]), simd.product_high(orders[1], words[1])];
    [sets, joined(simd, low, high)]
}

/// 16-bit numbers as the low and high halves of 32-bit ones.
#[inline(always)]
fn joined<S: Simd>(simd: S, low: [S::Vector; 2], high: [S::Vector; 2]) -> [S::Vector; 4] {
    let ([first, second], [third, fourth]) = (simd.zip_16(low[0], high[0]), simd.zip_16(low[1], high[1]));
    [first, second, third, fourth]
}

/// A plane for each tile of these placements.
#[inline(always)]
pub(super) fn of_placements(simd: Avx2, placements: &[Placement; LANES]) -> [<Avx2 as Simd>::Vector; MOST_TILES] {
    let (pairs, mut vectors) = (placements.as_chunks::<2>().0, [simd.splat(0); MOST_TILES]);
    for (number, vector) in vectors.iter_mut().enumerate() {
        *vector = bytemuck::cast([pairs[number], pairs[LANES / 4 + number]]);
    }
    simd.transpose(&mut vectors);
    vectors[MOST_TILES - 1] = simd.and(vectors[MOST_TILES - 1], simd.splat(31));
    vectors
}

/// The two bytes of the set among `COUNT` cells from `FIRST` on, dealt.
#[inline(always)]
fn set_bytes<S: Simd, const FIRST: usize, const COUNT: usize>(simd: S, cells: &[S::Vector]) -> [S::Vector; 2] {
    let bits = const {
        let (mut bits, mut cell) = ([[0u8; 16]; 2], 0);
        while cell < COUNT {
            bits[cell / 8][cell] = 1 << (cell % 8);
            cell += 1;
        }
        bits
    };
    // This makes the cells from 16 on negative, or else those before the first.
    let offset = simd.splat(if FIRST == 0 { 0x70 } else { (FIRST as u8).wrapping_neg() });
    let (mut low, mut high) = (simd.splat(0), simd.splat(0));
    for &cell in cells {
        low = simd.or(low, simd.look_up_16(&bits[0], simd.add(cell, offset)));
        high = simd.or(high, simd.look_up_16(&bits[1], simd.add(cell, offset)));
    }
    [simd.deal(low), simd.deal(high)]
}

/// [`Placement::order`] in 16 bits, dealt and zipped.
#[inline(always)]
fn orders<S: Simd>(simd: S, cells: &[S::Vector]) -> [S::Vector; 2] {
    let mut digits = [simd.splat(0); MOST_TILES];
    for tile in 1..cells.len() {
        for &lower in &cells[..tile] {
            digits[tile] = simd.count(simd.greater(lower, cells[tile]), digits[tile]);
        }
    }
    let low = carry(simd, digits[1], 2, carry(simd, digits[2], 3, carry(simd, digits[3], 4, digits[4])));
    let high = carry(simd, digits[6], 7, digits[7]);
    let mut orders = simd.zip_8(simd.deal(low), simd.deal(digits[5]));
    for (order, high) in orders.iter_mut().zip(simd.zip_8(simd.deal(high), simd.splat(0))) {
        let below = simd.weighed(*order, simd.splat_16(120 << 8 | 1));
        *order = simd.add_16(below, simd.product_low(high, simd.splat_16(720)));
    }
    orders
}

/// `digit + base * higher`. No byte overflows here, so bytes can be multiplied in pairs.
#[inline(always)]
fn carry<S: Simd>(simd: S, digit: S::Vector, base: u16, higher: S::Vector) -> S::Vector {
    simd.add(digit, simd.product_low(higher, simd.splat_16(base)))
}
