//! A network's parameters as one flat vector, in the order in which its fields are declared.

use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::tensor::{Device, Tensor, TensorData};

use crate::{Network, Slot, Weights};

impl Weights {
    pub fn network(&self, device: &Device) -> Network {
        let network = Network::new(self.config(), self.vocabulary(), device);
        assert_eq!(
            network.layout(),
            self.slots(),
            "the description and the reference must have the same parameters"
        );
        network.filled(self.values(), device)
    }
}

impl Network {
    fn layout(&self) -> Vec<Slot> {
        let mut layout = Layout::default();
        self.visit(&mut layout);
        layout.slots
    }

    /// Replaces every parameter. `values` must be as long as the layout says.
    fn filled(self, values: &[f32], device: &Device) -> Self {
        self.map(&mut Fill { values, device })
    }
}

#[derive(Default)]
struct Layout {
    path: Vec<String>,
    slots: Vec<Slot>,
}

impl ModuleVisitor for Layout {
    fn enter_module(&mut self, name: &str, _container: &str) {
        self.path.push(name.to_owned());
    }

    fn exit_module(&mut self, _name: &str, _container: &str) {
        self.path.pop();
    }

    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        let shape = param.lazy_shape().dims::<D>().to_vec();
        self.slots.push(Slot { name: self.path.join("."), shape });
    }
}

struct Fill<'a> {
    values: &'a [f32],
    device: &'a Device,
}

impl ModuleMapper for Fill<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let shape = param.lazy_shape();
        let (head, rest) = self.values.split_at(shape.num_elements());
        self.values = rest;
        Param::from_tensor(Tensor::from_data(TensorData::new(head.to_vec(), shape), self.device))
    }
}
