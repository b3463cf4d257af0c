//! What the page and the window say to each other, as JSON. `bridge.js` is the page's end.

use serde::{Deserialize, Serialize};

use crate::engine::Part;

pub const SCRIPT: &str = include_str!("bridge.js");

/// The page's name for a process or a save.
pub type Id = u64;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Command {
    /// A new page, which has no use for the last one's processes.
    Loaded,
    Quit,
    Spawn {
        id: Id,
        part: Part,
        adapter: Option<String>,
    },
    Send {
        id: Id,
        line: String,
    },
    Kill {
        id: Id,
    },
    Save {
        id: Id,
        name: String,
        base64: String,
    },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    Line {
        id: Id,
        line: String,
    },
    Ended {
        id: Id,
        cause: String,
    },
    /// Or cancelled.
    Saved {
        id: Id,
        error: Option<String>,
    },
    #[cfg(target_os = "linux")]
    Dragging {
        files: bool,
    },
    #[cfg(target_os = "linux")]
    Dropped {
        x: i32,
        y: i32,
        files: Vec<DroppedFile>,
    },
}

#[cfg(target_os = "linux")]
#[derive(Serialize)]
pub struct DroppedFile {
    pub name: String,
    pub base64: String,
}

impl Notice {
    /// The script that hands it to the page.
    pub fn script(&self) -> String {
        let json = serde_json::to_string(self).expect("notices are plain data");
        format!("window.desktop.receive({json})")
    }
}
