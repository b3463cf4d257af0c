//! The checkpoint format: `CGTC`, a little-endian `u32` version, then five sections, each after its
//! length as a `u64`: the run's record as JSON, the parameters and the optimiser's two moments as `f32`
//! weights files, and the record's SHA-256.

use std::io::Write;
use std::path::Path;

use model::{Precision, Weights};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::harvest::Repair;
use crate::optimiser::Moments;
use crate::{Plan, TrainError};

const MAGIC: &[u8; 4] = b"CGTC";
const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub plan: Plan,
    /// Steps taken.
    pub step: usize,
    pub harvests: usize,
    pub repairs: Vec<Repair>,
    /// A digest of what it learns from.
    pub data: Option<Vec<u8>>,
    pub curve: Vec<Point>,
}

impl Record {
    pub fn new(plan: Plan) -> Self {
        let (repairs, data, curve) = Default::default();
        Self { plan, step: 0, harvests: 0, repairs, data, curve }
    }
}

/// All that a run needs in order to go on as if it had never stopped.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub record: Record,
    pub weights: Weights,
    pub moments: Moments,
}

impl State {
    pub fn save(&self, path: &Path) -> Result<(), TrainError> {
        let failed = |cause| TrainError::File { path: path.to_owned(), cause };
        let mut sections = vec![serde_json::to_vec(&self.record).map_err(|e| failed(e.into()))?];
        let mut carrier = self.weights.clone();
        for values in [self.weights.values(), &self.moments.mean, &self.moments.square] {
            carrier.values_mut().copy_from_slice(values);
            sections.push(carrier.to_bytes(Precision::F32)?);
        }
        sections.push(Sha256::digest(&sections[0]).to_vec());
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        for section in sections {
            bytes.extend((section.len() as u64).to_le_bytes());
            bytes.extend(section);
        }
        write_whole(path, &bytes)
    }

    pub fn load(path: &Path) -> Result<Self, TrainError> {
        let bytes = std::fs::read(path)
            .map_err(|cause| TrainError::File { path: path.to_owned(), cause })?;
        Self::from_bytes(&bytes).map_err(|cause| TrainError::Checkpoint {
            path: path.to_owned(),
            cause: cause.to_string(),
        })
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let rest = bytes.strip_prefix(MAGIC).ok_or("it is not a checkpoint")?;
        let (version, mut rest) = rest.split_first_chunk().ok_or("it is truncated")?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(format!("it has format version {version}, not {VERSION}").into());
        }
        let mut section = || {
            let (length, tail) = rest.split_first_chunk()?;
            let length = usize::try_from(u64::from_le_bytes(*length)).ok()?;
            let (section, tail) = tail.split_at_checked(length)?;
            rest = tail;
            Some(section)
        };
        let [record, values, mean, square, digest] =
            [(); 5].map(|()| section().ok_or("it is truncated"));
        if Sha256::digest(record?)[..] != *digest? {
            return Err("it is corrupt: its checksum does not match".into());
        }
        let weights = Weights::from_bytes(values?)?;
        let mean = Weights::from_bytes(mean?)?.values().to_vec();
        let square = Weights::from_bytes(square?)?.values().to_vec();
        if mean.len() != weights.values().len() || square.len() != mean.len() {
            return Err("its sections differ in size".into());
        }
        Ok(Self {
            record: serde_json::from_slice(record?)?,
            weights,
            moments: Moments { mean, square },
        })
    }
}

/// Writes beside `path` and renames, so that being killed never leaves half a file.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    let partial = path.with_added_extension("partial");
    let write = || {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = std::fs::File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        std::fs::rename(&partial, path)
    };
    write().map_err(|cause| TrainError::File { path: path.to_owned(), cause })
}

/// A point of the training curve, and a line of the log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub version: u32,
    pub step: usize,
    pub loss: f32,
    /// How many dev programs the model gives a probability above one half. On unseen cards this says
    /// more than the loss, which a few names that must be spelled out dominate.
    pub dev_likely: usize,
    /// For how many the model's best program is the reference. Only in the card language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dev_exact: Option<usize>,
    pub dev_cards: usize,
    pub failures: usize,
    pub seconds: u64,
}
