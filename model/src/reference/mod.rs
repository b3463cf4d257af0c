//! The search's steps through Burn, operation by operation, on any device. It is the slowest engine,
//! and the one that the others are checked against.
//! It is native only: in the browser, Burn would be most of the download.

mod batch;
mod dropout;
mod layers;
mod network;
mod parameters;

use burn::tensor::{Device, Tensor, TensorData};

use self::batch::Rows;
pub use self::dropout::Dropout;
pub use self::network::Network;
use self::network::{Cache, Context};
use crate::engine::{Beam, Choice, Decoding, SearchError};
use crate::features::Prompt;
use crate::{Example, Weights};

#[derive(Clone, Debug)]
pub(crate) struct Reference {
    network: Network,
    device: Device,
}

pub(crate) struct ReferenceDecoding<'a> {
    reference: &'a Reference,
    context: Context,
    cache: Cache,
}

impl Reference {
    pub fn new(weights: &Weights, device: &Device) -> Self {
        Self { network: weights.network(device), device: device.clone() }
    }

    pub fn start(&self, prompt: &Prompt) -> ReferenceDecoding<'_> {
        let context = self.network.encode(&[prompt], &Dropout::off(), &self.device);
        ReferenceDecoding { reference: self, context, cache: Cache::default() }
    }

    pub async fn loss(&self, examples: &[Example]) -> Result<f32, SearchError> {
        Ok(read(self.network.loss(examples, &Dropout::off(), &self.device)).await?.iter().sum())
    }
}

impl Decoding for ReferenceDecoding<'_> {
    async fn step(&mut self, beams: &[Beam], most: usize) -> Result<Vec<Vec<Choice>>, SearchError> {
        let Reference { network, device } = self.reference;
        let parents: Vec<i32> = beams.iter().map(|beam| beam.parent as i32).collect();
        self.cache.select(&Tensor::from_data(TensorData::new(parents, [beams.len()]), device));
        let steps = Rows::new(beams.iter().map(|beam| std::slice::from_ref(&beam.step)), device);
        let scores = network.decode(&steps, &self.context, &mut self.cache, &Dropout::off());
        let scores = read(scores).await?;
        let rows = scores.chunks(scores.len() / beams.len());
        Ok(beams.iter().zip(rows).map(|(beam, row)| beam.best(row, most)).collect())
    }
}

/// Reads without blocking, which WebGPU cannot do.
async fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, SearchError> {
    let data = tensor.into_data_async().await.map_err(|error| SearchError(error.to_string()))?;
    Ok(data.iter::<f32>().collect())
}
