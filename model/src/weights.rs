//! The weights format: `CGTW`, a version and a header's length (little-endian `u32`s), the header as
//! JSON, the values, and a SHA-256 of all that went before.

use std::sync::Arc;

use grammar::Language;
use messages::inspection::Provenance;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use repair::Calibration;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::description::{Description, Slot, describe};
use crate::{Config, Precision, Vocabulary};

const MAGIC: &[u8; 4] = b"CGTW";
/// Version 3 added the card language and the details of test info. Each is a field of the header,
/// so one reader serves both.
const VERSION: u32 = 3;
const OLDEST_VERSION: u32 = 2;
const DIGEST_BYTES: usize = 32;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("this is not a CodeGen-Test weights file")]
    NotWeights,
    #[error(
        "the weights have format version {0}, and this release reads versions {OLDEST_VERSION} to {VERSION}"
    )]
    UnknownVersion(u32),
    #[error("the weights are truncated or corrupt: their checksum does not match")]
    Corrupt,
    #[error("the weights are invalid: {0}")]
    Invalid(String),
    #[error("the weights write Hearthbreaker's API, which has no read-back to calibrate on")]
    NoReadBack,
}

#[derive(Serialize, Deserialize)]
struct Header {
    config: Config,
    vocabulary: Vocabulary,
    precision: Precision,
    tensors: Vec<Slot>,
    provenance: Option<Provenance>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    calibration: Option<Calibration>,
}

impl Header {
    /// A file's header, and its values.
    fn read(bytes: &[u8]) -> Result<(Self, &[u8]), WeightsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?;
        let (version, rest) = read_u32(rest)?;
        if !(OLDEST_VERSION..=VERSION).contains(&version) {
            return Err(WeightsError::UnknownVersion(version));
        }
        let (rest, digest) =
            rest.split_last_chunk::<DIGEST_BYTES>().ok_or(WeightsError::Corrupt)?;
        if Sha256::digest(&bytes[..bytes.len() - DIGEST_BYTES])[..] != digest[..] {
            return Err(WeightsError::Corrupt);
        }
        let (length, rest) = read_u32(rest)?;
        let (header, data) = rest.split_at_checked(length as usize).ok_or(WeightsError::Corrupt)?;
        Ok((serde_json::from_slice(header).map_err(invalid)?, data))
    }

    /// The file that has this header and these values.
    fn write(&self, data: &[u8]) -> Result<Vec<u8>, WeightsError> {
        let header = serde_json::to_vec(self).map_err(invalid)?;
        let length = u32::try_from(header.len()).map_err(invalid)?;
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &header, data].concat();
        let digest = Sha256::digest(&bytes);
        bytes.extend(digest);
        Ok(bytes)
    }
}

/// All that defines a model, on no device in particular.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    config: Config,
    vocabulary: Vocabulary,
    slots: Vec<Slot>,
    values: Arc<Vec<f32>>,
    /// Whether the matrices are still as a file of eight bits gave them.
    is_quantised: bool,
    provenance: Option<Provenance>,
    calibration: Option<Calibration>,
}

impl Weights {
    /// Untrained weights.
    pub fn random(config: Config, vocabulary: Vocabulary, seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut values = Vec::new();
        let slots = describe(&config, &vocabulary).slots;
        for slot in &slots {
            // Uniform, with a variance of 1/width for embeddings and 1/(3 inputs) for matrices.
            let (centre, spread) = match slot.shape[..] {
                [inputs, _] if slot.is_layer() => (0.0, 1.0 / inputs as f32),
                [_, width] => (0.0, 3.0 / width as f32),
                _ => (if slot.name.ends_with("gamma") { 1.0 } else { 0.0 }, 0.0),
            };
            let draw = |_| centre + spread.sqrt() * rng.random_range(-1.0..1.0f32);
            values.extend((0..slot.size()).map(draw));
        }
        Self {
            config,
            vocabulary,
            slots,
            values: Arc::new(values),
            is_quantised: false,
            provenance: None,
            calibration: None,
        }
    }

    pub fn with_provenance(self, provenance: Provenance) -> Self {
        Self { provenance: Some(provenance), ..self }
    }

    /// The same values, which the CPU's search then multiplies in floats, however they were stored.
    pub fn in_f32(self) -> Self {
        Self { is_quantised: false, ..self }
    }

    pub(crate) fn is_quantised(&self) -> bool {
        self.is_quantised
    }

    pub fn provenance(&self) -> Option<&Provenance> {
        self.provenance.as_ref()
    }

    pub fn calibration(&self) -> Option<Calibration> {
        self.calibration
    }

    /// The parameters' names and shapes, in the order of [`Self::values`].
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub(crate) fn description(&self) -> Description {
        describe(&self.config, &self.vocabulary)
    }

    pub(crate) fn shared_values(&self) -> Arc<Vec<f32>> {
        self.values.clone()
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// Every parameter, in the order in which Burn visits a [`crate::Network`].
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        self.is_quantised = false;
        Arc::make_mut(&mut self.values).as_mut_slice()
    }

    pub fn to_bytes(&self, precision: Precision) -> Result<Vec<u8>, WeightsError> {
        let (mut data, mut rest) = (Vec::new(), &self.values[..]);
        for slot in self.slots() {
            let (values, later) = rest.split_at(slot.size());
            precision.write(slot, values, &mut data);
            rest = later;
        }
        let Self { config, vocabulary, slots: tensors, provenance, calibration, .. } = self.clone();
        Header { config, vocabulary, precision, tensors, provenance, calibration }.write(&data)
    }

    /// A weights file with another calibration, and its values bit for bit as they were.
    pub fn recalibrate(bytes: &[u8], calibration: Calibration) -> Result<Vec<u8>, WeightsError> {
        let (header, data) = Header::read(bytes)?;
        if header.vocabulary.grammar.language() != Language::Cards {
            return Err(WeightsError::NoReadBack);
        }
        Header { calibration: Some(calibration), ..header }.write(data)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let (header, mut data) = Header::read(bytes)?;
        let Header { config, vocabulary, precision, tensors, provenance, calibration } = header;
        let misfit = || invalid("their tensors do not fit the network that they describe");
        if !config.is_sound() || tensors != describe(&config, &vocabulary).slots {
            return Err(misfit());
        }
        let mut values = Vec::new();
        for slot in &tensors {
            data = precision.read(slot, data, &mut values).ok_or_else(misfit)?;
        }
        if !data.is_empty() {
            return Err(misfit());
        }
        if !values.iter().all(|value| value.is_finite()) {
            return Err(invalid("a value is not a finite number"));
        }
        Ok(Self {
            config,
            vocabulary,
            slots: tensors,
            values: Arc::new(values),
            is_quantised: precision == Precision::I8,
            provenance,
            calibration,
        })
    }
}

fn invalid(cause: impl ToString) -> WeightsError {
    WeightsError::Invalid(cause.to_string())
}

fn read_u32(bytes: &[u8]) -> Result<(u32, &[u8]), WeightsError> {
    let (head, rest) = bytes.split_first_chunk().ok_or(WeightsError::Corrupt)?;
    Ok((u32::from_le_bytes(*head), rest))
}
