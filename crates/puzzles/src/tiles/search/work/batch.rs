//! The units of work that the threads finish together.

/// Some units, all of one length: the poses of a prefix, or the codes on a cut.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    numbers: Vec<u32>,
    count: usize,
}

impl Batch {
    pub fn push(&mut self, unit: &[u32]) {
        self.numbers.extend_from_slice(unit);
        self.count += 1;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.numbers)
    }

    pub fn unit(&self, nth: usize) -> &[u32] {
        let length = self.numbers.len() / self.count;
        &self.numbers[nth * length..][..length]
    }

    /// The units at some positions.
    pub fn select(&self, positions: impl IntoIterator<Item = usize>) -> Self {
        let mut chosen = Self::default();
        positions
            .into_iter()
            .for_each(|nth| chosen.push(self.unit(nth)));
        chosen
    }

    pub fn units(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.count).map(|nth| self.unit(nth))
    }
}
