//! Random numbers that cost nothing to seed, as every move has its own. They are SplitMix64's.

#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    /// Each list of keys has its own stream.
    pub fn new(keys: &[u64]) -> Self {
        keys.iter().fold(Self(0), |mut dice, key| Self(dice.next() ^ key))
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.within(count as u64) as usize
    }

    pub fn within(&mut self, count: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(count)) >> 64) as u64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
