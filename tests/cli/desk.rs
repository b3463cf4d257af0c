//! Runs the binary as a user does.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const CARD: &str = r#"{"name": "Ember Fox", "type": "Minion", "cost": 3, "attack": 2, "health": 4,
    "race": "Beast", "text": "<b>Battlecry:</b> Deal 5 damage to the enemy hero."}"#;

pub const PROGRAM: &str = r#"class EmberFox(MinionCard):
    def __init__(self):
        super().__init__("Ember Fox", 3, CHARACTER_CLASS.ALL, CARD_RARITY.COMMON, minion_type=MINION_TYPE.BEAST, battlecry=Battlecry(Damage(5), HeroSelector(EnemyPlayer())))

    def create_minion(self, player):
        return Minion(2, 4)
"#;

/// [`PROGRAM`] with each of `tests/hazards.json` in it, and the error that this ends in.
pub fn hazards() -> Vec<(String, String)> {
    let hazards: Vec<Value> = serde_json::from_str(include_str!("../hazards.json")).unwrap();
    let spoil = |hazard: &Value| {
        let code = format!("{}\nreturn", hazard["code"].as_str().unwrap());
        let program = PROGRAM.replace("return", &code.replace('\n', "\n        "));
        (program, hazard["error"].as_str().unwrap().to_owned())
    };
    hazards.iter().map(spoil).collect()
}

/// A scratch folder in which commands run.
pub struct Desk(TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("card.json", CARD).write("fox.py", PROGRAM);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_codegen-test"));
        for proxy in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"] {
            command.env_remove(proxy).env_remove(proxy.to_lowercase());
        }
        command.args(line.split(' ')).current_dir(self.0.path());
        command
    }

    /// Runs a command line, with `card.json` on its standard input.
    pub fn run(&self, line: &str) -> Run {
        let Output { status, stdout, stderr } = (self.command(line))
            .stdin(fs::File::open(self.path("card.json")).unwrap())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: status.code(), out: text(stdout), err: text(stderr) }
    }
}

impl Run {
    pub fn json(&self, status: i32) -> Value {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!((self.status, self.out.as_str()), (Some(2), ""), "{}", self.err);
        assert!(self.err.contains(cause), "{:?} lacks {cause:?}", self.err);
    }
}
