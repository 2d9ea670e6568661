//! Disjoint sets of indices, by union and find.

use crate::archive::Archive;

/// Each set is named by its least index, whatever the order in which it was joined.
#[derive(Clone, Debug, Default)]
pub(super) struct Partition {
    parents: Vec<usize>,
}

impl Partition {
    /// Starts again from `count` sets of one, and joins each pair.
    pub fn rebuild(&mut self, count: usize, pairs: impl Iterator<Item = [usize; 2]>) {
        self.parents.clear();
        self.parents.extend(0..count);
        for pair in pairs {
            let [a, b] = pair.map(|index| self.climb(index));
            self.parents[a.max(b)] = a.min(b);
        }
        // A parent comes before its child, so one sweep points every index at its set's name.
        for index in 0..count {
            self.parents[index] = self.parents[self.parents[index]];
        }
    }

    pub fn pass(&mut self, archive: &mut Archive) {
        archive.indices(&mut self.parents);
    }

    /// How many indices there are.
    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// The name of the set that holds `index`.
    pub fn set_of(&self, index: usize) -> usize {
        self.parents[index]
    }

    /// Finds the root, and halves the path to it.
    fn climb(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }
}
