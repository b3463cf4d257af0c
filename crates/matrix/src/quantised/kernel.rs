//! The integer product, for any instructions. It works through the weights a panel of columns at a
//! time, and keeps the sums of a few rows in registers.

/// The inputs that one turn of the loop takes.
pub(super) const CHUNK: usize = 8;
/// The most rows of a tile, as many as a search usually has.
pub(super) const TILE: usize = 5;

pub(super) type Chunk = [i16; CHUNK];

pub(super) trait Kernel: Copy {
    /// Of a panel.
    const COLUMNS: usize;
    /// How many inputs' weights lie together for each column.
    const GROUP: usize;

    /// What it adds to every input.
    fn shift(self) -> i32 {
        0
    }

    /// Fills a row of `sums` for each of a tile's rows. The chunks, which it may overwrite, are the
    /// first of each row, then the second of each, and so on.
    fn sum(self, counts: &[i8], chunks: &mut [Chunk], sums: &mut [i32], rows: usize);
}

/// Instructions that multiply a pair of inputs by a pair of weights for each of a panel's columns.
pub(super) trait Lanes: Copy {
    const COLUMNS: usize;
    type Weights: Copy;
    type Sums: Copy;

    /// Runs `work` with these instructions. Only what is inlined into it gains.
    #[inline(always)]
    fn enable(self, work: impl FnOnce()) {
        work();
    }

    fn zeros(self) -> Self::Sums;
    /// From exactly two bytes for each column.
    fn widen(self, bytes: &[i8]) -> Self::Weights;
    fn add_products(self, sums: Self::Sums, weights: Self::Weights, pair: [i16; 2]) -> Self::Sums;
    /// To exactly one number for each column.
    fn store(self, sums: Self::Sums, to: &mut [i32]);
}

impl<L: Lanes> Kernel for L {
    const COLUMNS: usize = <L as Lanes>::COLUMNS;
    const GROUP: usize = 2;

    fn sum(self, counts: &[i8], chunks: &mut [Chunk], sums: &mut [i32], rows: usize) {
        self.enable(
            #[inline(always)]
            || match rows {
                1 => sum_tile::<L, 1>(self, counts, chunks, sums),
                2 => sum_tile::<L, 2>(self, counts, chunks, sums),
                3 => sum_tile::<L, 3>(self, counts, chunks, sums),
                4 => sum_tile::<L, 4>(self, counts, chunks, sums),
                _ => sum_tile::<L, TILE>(self, counts, chunks, sums),
            },
        );
    }
}

#[inline(always)]
fn sum_tile<L: Lanes, const ROWS: usize>(
    lanes: L,
    counts: &[i8],
    chunks: &[Chunk],
    out: &mut [i32],
) {
    let (chunks, stride) = (chunks.as_chunks::<ROWS>().0, out.len() / ROWS);
    let columns = <L as Lanes>::COLUMNS;
    for (index, panel) in counts.chunks_exact(chunks.len() * CHUNK * columns).enumerate() {
        let mut sums = [lanes.zeros(); ROWS];
        for (bytes, chunk) in panel.chunks_exact(CHUNK * columns).zip(chunks) {
            for pair in 0..CHUNK / 2 {
                let weights = lanes.widen(&bytes[2 * pair * columns..][..2 * columns]);
                for (sum, inputs) in sums.iter_mut().zip(chunk) {
                    *sum = lanes.add_products(*sum, weights, inputs.as_chunks().0[pair]);
                }
            }
        }
        for (row, &sum) in sums.iter().enumerate() {
            lanes.store(sum, &mut out[row * stride + index * columns..][..columns]);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    const COLUMNS: usize = 4;
    type Weights = [i16; 8];
    type Sums = [i32; 4];

    #[inline(always)]
    fn zeros(self) -> [i32; 4] {
        [0; 4]
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8]) -> [i16; 8] {
        std::array::from_fn(|at| bytes[at].into())
    }

    #[inline(always)]
    fn add_products(self, sums: [i32; 4], weights: [i16; 8], pair: [i16; 2]) -> [i32; 4] {
        let term = |at: usize| i32::from(weights[at]) * i32::from(pair[at % 2]);
        std::array::from_fn(|column| sums[column] + (term(2 * column) + term(2 * column + 1)))
    }

    #[inline(always)]
    fn store(self, sums: [i32; 4], to: &mut [i32]) {
        to.copy_from_slice(&sums);
    }
}
