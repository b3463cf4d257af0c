//! A program that runs on the processor time that others leave, and shows its output at its end.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Background {
    child: Child,
    log: PathBuf,
}

impl Background {
    pub fn start(program: &Path, arguments: &[&str], log: PathBuf) -> Result<Self> {
        let file = File::create(&log).with_context(|| format!("cannot write {}", log.display()))?;
        let mut command = Command::new(if cfg!(unix) { Path::new("nice") } else { program });
        if cfg!(unix) {
            command.args(["-n", "19"]).arg(program);
        }
        command.args(arguments).stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
        let child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        Ok(Self { child, log })
    }

    /// Waits for it, and fails if it did.
    pub fn finish(mut self) -> Result<()> {
        let status = self.child.wait()?;
        eprint!("{}", String::from_utf8_lossy(&fs::read(&self.log)?));
        ensure!(status.success(), "it failed ({status})");
        Ok(())
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    #[test]
    fn keeps_both_streams_and_the_status() {
        let folder = Scratch::new("background").unwrap();
        let log = folder.0.join("log");
        let run = |line| Background::start(Path::new("sh"), &["-c", line], log.clone())?.finish();
        assert!(run("exit 3").is_err());
        run("echo one; echo two >&2; echo three").unwrap();
        assert_eq!(fs::read_to_string(&log).unwrap(), "one\ntwo\nthree\n");
    }
}
