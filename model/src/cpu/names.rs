//! The parameters as a tree, under the names that [`crate::Network`]'s fields give them.

use std::collections::BTreeMap;
use std::ops::Index;

use matrix::Parameter;

use crate::Slot;

/// Weights are checked against the network when they are read, so a missing name is a bug.
#[derive(Debug, Default)]
pub(super) struct Layer {
    children: BTreeMap<String, Layer>,
    parameter: Option<Parameter>,
}

impl Layer {
    pub fn of(slots: &[Slot]) -> Self {
        let (mut root, mut start) = (Self::default(), 0);
        for slot in slots {
            let names = slot.name.split('.');
            let leaf =
                names.fold(&mut root, |layer, name| layer.children.entry(name.into()).or_default());
            let width = slot.width();
            leaf.parameter = Some(Parameter { start, height: slot.size() / width, width });
            start += slot.size();
        }
        root
    }

    pub fn parameter(&self, name: &str) -> Parameter {
        self[name].parameter.expect("this name is a parameter's")
    }

    pub fn weight(&self) -> Parameter {
        self.parameter("weight")
    }

    /// A module's blocks, in order.
    pub fn blocks(&self) -> impl Iterator<Item = &Self> {
        let blocks = self.children.get("blocks");
        (0usize..).map_while(move |index| blocks?.children.get(&index.to_string()))
    }
}

impl Index<&str> for Layer {
    type Output = Self;

    fn index(&self, name: &str) -> &Self {
        &self.children[name]
    }
}
