//! Rows of unequal length as padded tensors.

use burn::tensor::{Device, Int, Tensor, TensorData};

use crate::engine::MASKED;
use crate::features::sinusoids;

/// Non-empty rows. A short row is padded with its own last item, so every index stays valid.
pub(crate) struct Rows<'a, T> {
    rows: Vec<&'a [T]>,
    pub length: usize,
    pub device: &'a Device,
}

impl<'a, T> Rows<'a, T> {
    pub fn new(rows: impl IntoIterator<Item = &'a [T]>, device: &'a Device) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let length = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        Self { rows, length, device }
    }

    /// `[batch, length * N]`, from each item, its row and its position.
    pub fn ids_at<const N: usize>(
        &self,
        ids: impl Fn(&T, usize, usize) -> [u32; N],
    ) -> Tensor<2, Int> {
        let mut values = Vec::with_capacity(self.rows.len() * self.length * N);
        for (row, items) in self.rows.iter().enumerate() {
            for position in (0..self.length).map(|position| position.min(items.len() - 1)) {
                values.extend(ids(&items[position], row, position).map(|id| id as i32));
            }
        }
        Tensor::from_data(TensorData::new(values, [self.rows.len(), self.length * N]), self.device)
    }

    pub fn ids<const N: usize>(&self, ids: impl Fn(&T) -> [u32; N]) -> Tensor<2, Int> {
        self.ids_at(|item, _, _| ids(item))
    }

    /// Each item's window of three, as indices into the flattened batch.
    pub fn windows(&self) -> Tensor<2, Int> {
        self.ids_at(|_, row, at| {
            let after = (at + 1).min(self.rows[row].len() - 1);
            [at.saturating_sub(1), at, after].map(|index| (row * self.length + index) as u32)
        })
    }

    /// `[batch, 1, length]`: one value for the items, and another for the padding.
    pub fn marks(&self, item: f32, padding: f32) -> Tensor<3> {
        let cells = self.rows.iter().flat_map(|row| (0..self.length).map(|at| at < row.len()));
        let values: Vec<f32> = cells.map(|is_item| if is_item { item } else { padding }).collect();
        Tensor::from_data(TensorData::new(values, [self.rows.len(), 1, self.length]), self.device)
    }

    /// Scores to add that rule out padding.
    pub fn mask(&self) -> Tensor<3> {
        self.marks(0.0, MASKED)
    }

    /// The attention mask, `[batch, 1, 1, length]`, if any row is padded.
    pub fn padding(&self) -> Option<Tensor<4>> {
        let padded = self.rows.iter().any(|row| row.len() < self.length);
        padded.then(|| self.mask().unsqueeze_dim(1))
    }

    /// The attention mask that hides the future from these items, which follow `past` others.
    pub fn causal(&self, past: usize) -> Option<Tensor<4>> {
        let keys = past + self.length;
        let cell = |index| if index % keys > past + index / keys { MASKED } else { 0.0 };
        (self.length > 1).then(|| {
            let values: Vec<f32> = (0..self.length * keys).map(cell).collect();
            Tensor::from_data(TensorData::new(values, [1, 1, self.length, keys]), self.device)
        })
    }

    /// The embedding of position plus block, `[1, length, width]`.
    pub fn positions(&self, shift: usize, width: usize) -> Tensor<3> {
        let values = sinusoids(shift..shift + self.length, width);
        Tensor::from_data(TensorData::new(values, [1, self.length, width]), self.device)
    }
}
