//! The exports under way. They may overlap.

#[derive(Default)]
pub struct Exporting {
    begun: usize,
    /// Each one's id, and how far it has come. To take it away is to stop it.
    pub running: Vec<(usize, String)>,
}

impl Exporting {
    pub fn begin(&mut self) -> usize {
        self.begun += 1;
        self.running.push((self.begun, "Writing the file…".to_owned()));
        self.begun
    }

    pub fn end(&mut self, id: usize) {
        self.running.retain(|(other, _)| *other != id);
    }
}
