//! How a weights file stores its values.

use half::f16;
use serde::{Deserialize, Serialize};

use crate::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// Each row of a matrix is an `f32` step, then a signed byte for each value: so many steps.
    /// Vectors are small and sensitive, and stay `f32`.
    I8,
    F16,
    F32,
}

impl Precision {
    fn of(self, slot: &Slot) -> Self {
        if self == Self::I8 && slot.shape.len() < 2 { Self::F32 } else { self }
    }

    pub(crate) fn write(self, slot: &Slot, values: &[f32], bytes: &mut Vec<u8>) {
        match self.of(slot) {
            Self::I8 => {
                for row in values.chunks(slot.width()) {
                    let step =
                        row.iter().fold(f32::MIN_POSITIVE, |top, v| top.max(v.abs())) / 127.0;
                    bytes.extend(step.to_le_bytes());
                    bytes.extend(row.iter().map(|value| (value / step).round() as i8 as u8));
                }
            }
            Self::F16 => bytes.extend(values.iter().flat_map(|&v| f16::from_f32(v).to_le_bytes())),
            Self::F32 => bytes.extend(values.iter().flat_map(|value| value.to_le_bytes())),
        }
    }

    /// Appends the slot's values, and returns the bytes after them; `None` if there are too few.
    pub(crate) fn read<'a>(
        self,
        slot: &Slot,
        bytes: &'a [u8],
        values: &mut Vec<f32>,
    ) -> Option<&'a [u8]> {
        let (precision, width) = (self.of(slot), slot.width());
        let row_bytes = match precision {
            Self::I8 => 4 + width,
            Self::F16 => 2 * width,
            Self::F32 => 4 * width,
        };
        let (ours, rest) = bytes.split_at_checked(row_bytes.checked_mul(slot.size() / width)?)?;
        match precision {
            Self::I8 => {
                for (step, row) in ours.chunks(row_bytes).filter_map(<[u8]>::split_first_chunk) {
                    let step = f32::from_le_bytes(*step);
                    values.extend(row.iter().map(|&steps| f32::from(steps as i8) * step));
                }
            }
            Self::F16 => {
                values.extend(ours.as_chunks().0.iter().map(|&v| f16::from_le_bytes(v).to_f32()));
            }
            Self::F32 => values.extend(ours.as_chunks().0.iter().copied().map(f32::from_le_bytes)),
        }
        Some(rest)
    }
}
