//! The learnt numbers, and the file that holds them.
//!
//! A file is `15WT`, four 16-bit numbers (the format's version, the frame's width and height, and the count of
//! hidden units), and then the fields of [`Weights`] in their order. All numbers are little-endian.

use super::kernel::{LANES, MOST_WEIGHT, UNIT_BLOCKS};
use super::offsets::Classes;
use crate::puzzle::Size;

const MAGIC: &[u8] = b"15WT";
const VERSION: i16 = 1;

/// The units of a network, each of which has a lane for the board and one for its reflection.
pub(crate) const UNITS: usize = UNIT_BLOCKS * LANES / 2;

/// The linear weights count in 256ths, and the network's output in 256ths of those.
pub(crate) const FRACTION_BITS: u32 = 8;

/// One evaluation, in whole numbers. A lower value means a more promising position.
#[derive(Debug)]
pub(crate) struct Weights {
    /// The largest board that it serves, and the only one if it has a network.
    #[cfg_attr(not(feature = "training"), allow(dead_code, reason = "only the trainer reads it back"))]
    pub frame: Size,
    pub classes: Classes,
    /// For two tiles, by the class of their offset in the goal with their offset now.
    pub pairs: Vec<i16>,
    /// For each tile and for the blank itself, by [`Classes::near_blank`].
    pub near_blank: Vec<i16>,
    pub network: Network,
}

/// One layer of rectified units, for a square board whose goal has the blank first. It has [`UNITS`] or none.
///
/// It looks at the board and at its reflection in the main diagonal, and the two outputs are added.
#[derive(Debug, Default)]
pub(crate) struct Network {
    /// One for each unit.
    pub biases: Vec<i16>,
    /// By the blank's cell, then the unit.
    pub outputs: Vec<i16>,
    /// By the tile's home, then its cell, then the unit. None is beyond [`MOST_WEIGHT`].
    pub inputs: Vec<i8>,
}

impl Weights {
    /// `None` if the bytes are of another format, too few or too many, or out of range.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut rest = bytes.strip_prefix(MAGIC)?;
        let mut take = |count: usize| -> Option<Vec<i16>> {
            Some(rest.split_off(..2 * count)?.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect())
        };
        let [VERSION, width @ 2..=16, height @ 2..=16, units @ 0..=256] = take(4)?[..] else { return None };
        let (frame, units) = (Size::new(width as usize, height as usize).ok()?, units as usize);
        let classes = Classes::new(frame);
        let (pairs, near_blank) = (take(classes.count)?, take(classes.count)?);
        let (biases, outputs) = (take(units)?, take(frame.cells() * units)?);
        let network = Network { biases, outputs, inputs: bytemuck::cast_slice(rest).to_vec() };
        let in_range = network.inputs.iter().all(|weight| (-MOST_WEIGHT..=MOST_WEIGHT).contains(weight));
        let is_whole = rest.len() == frame.cells().pow(2) * units && [0, UNITS].contains(&units);
        (in_range && is_whole).then_some(Self { frame, classes, pairs, near_blank, network })
    }

    #[cfg(feature = "training")]
    pub fn encode(&self) -> Vec<u8> {
        let Network { biases, outputs, inputs } = &self.network;
        let header = [VERSION, self.frame.width() as i16, self.frame.height() as i16, biases.len() as i16];
        let numbers = [&header[..], &self.pairs, &self.near_blank, biases, outputs].into_iter().flatten();
        let numbers: Vec<u8> = numbers.flat_map(|number| number.to_le_bytes()).collect();
        [MAGIC, &numbers, bytemuck::cast_slice(inputs)].concat()
    }
}

/// The nearest 16-bit number. `f32::round` is a slow call on processors of the baseline.
pub(crate) fn round(value: f32) -> i16 {
    (value + 0.5f32.copysign(value)) as i16
}
