//! Matrices, and borrowed blocks of them.

use std::ops::Range;

/// Rows of equal width, one after another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    pub(crate) width: usize,
    pub(crate) values: Vec<f32>,
}

impl Matrix {
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.values.len().checked_div(self.width).unwrap_or(0)
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[index * self.width..][..self.width]
    }

    /// Becomes zeros of this shape, in the memory that it has.
    pub(crate) fn reset(&mut self, height: usize, width: usize) {
        self.width = width;
        self.values.clear();
        self.values.resize(height * width, 0.0);
    }

    pub(crate) fn view(&self) -> View<'_> {
        View::new(&self.values, self.height(), self.width)
    }

    pub(crate) fn block(&self, rows: &Range<usize>, columns: &Range<usize>) -> View<'_> {
        let values = &self.values[rows.start * self.width + columns.start..];
        View { stride: self.width, ..View::new(values, rows.len(), columns.len()) }
    }

    /// The block that starts at this cell, to be added to.
    pub(crate) fn target(&mut self, row: usize, column: usize) -> Target<'_> {
        Target { values: &mut self.values[row * self.width + column..], stride: self.width }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub values: &'a [f32],
    pub height: usize,
    pub width: usize,
    /// From one row to the next, or from one column to the next if transposed.
    pub stride: usize,
    pub is_transposed: bool,
}

impl<'a> View<'a> {
    pub fn new(values: &'a [f32], height: usize, width: usize) -> Self {
        Self { values, height, width, stride: width, is_transposed: false }
    }

    pub fn transposed(self) -> Self {
        Self { height: self.width, width: self.height, is_transposed: !self.is_transposed, ..self }
    }
}

pub(crate) struct Target<'a> {
    pub values: &'a mut [f32],
    pub stride: usize,
}
