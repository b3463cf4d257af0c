//! The app's processes, as the system sees them.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, fs};

use crate::screen::{focus_window, press, wait_for};

/// The folder of the two programs, if not cargo's.
pub const INSTALLED: &str = "CODEGEN_TEST_INSTALLED";

pub fn program() -> PathBuf {
    let built = Path::new(env!("CARGO_BIN_EXE_codegen-test-desktop"));
    match env::var_os(INSTALLED) {
        Some(folder) => Path::new(&folder).join(built.file_name().unwrap()),
        None => built.to_owned(),
    }
}

pub struct App(Child);

impl App {
    /// With Mesa's software adapter as the only one.
    pub fn start(program: &Path) -> Self {
        let drivers = fs::read_dir("/usr/share/vulkan/icd.d").unwrap().map(|d| d.unwrap().path());
        let software = drivers.filter(|driver| driver.to_string_lossy().contains("lvp_icd"));
        let mut command = Command::new(program);
        command.env("VK_ICD_FILENAMES", env::join_paths(software).unwrap());
        let app = Self(command.env_remove("NO_AT_BRIDGE").spawn().unwrap());
        focus_window("CodeGen-Test");
        app
    }

    /// The window's process and all that descend from it.
    pub fn processes(&self) -> Vec<Process> {
        let ids = fs::read_dir("/proc").unwrap().flatten();
        let all: Vec<_> =
            ids.filter_map(|id| id.file_name().to_str()?.parse().ok()).map(Process).collect();
        let mut family = vec![Process(self.0.id())];
        let mut next = 0;
        while let Some(&Process(parent)) = family.get(next) {
            family.extend(all.iter().filter(|process| process.parent() == Some(parent)));
            next += 1;
        }
        family
    }

    pub fn models(&self) -> Vec<Process> {
        let is_model = |process: &Process| process.read("cmdline").contains("\0engine\0model");
        self.processes().into_iter().filter(is_model).collect()
    }

    pub fn quit(mut self) {
        let family = self.processes();
        press("ctrl+q");
        assert!(wait_for("the window to close", || self.0.try_wait().unwrap()).success());
        wait_for_the_end_of(&family);
    }

    /// Gives it no chance to tidy up.
    pub fn kill(mut self) {
        let family = self.processes();
        self.0.kill().unwrap();
        wait_for_the_end_of(&family);
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn wait_for_the_end_of(processes: &[Process]) {
    wait_for("processes to end", || processes.iter().all(Process::has_ended).then_some(()));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Process(u32);

impl Process {
    /// One of its files in /proc, which is empty once it has gone.
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.0)).unwrap_or_default()
    }

    pub fn crash(&self) {
        let kill = format!("kill -KILL {}", self.0);
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Its TCP and UDP sockets, listening or not.
    pub fn network_sockets(&self) -> Vec<String> {
        let files = fs::read_dir(format!("/proc/{}/fd", self.0)).into_iter().flatten().flatten();
        let open: Vec<_> = files.filter_map(|file| fs::read_link(file.path()).ok()).collect();
        let tables = ["tcp", "tcp6", "udp", "udp6"].map(|table| self.read(&format!("net/{table}")));
        let is_open = |row: &&str| {
            let inode = row.split_whitespace().nth(9).unwrap();
            open.contains(&format!("socket:[{inode}]").into())
        };
        tables.iter().flat_map(|table| table.lines()).filter(is_open).map(String::from).collect()
    }

    pub fn this() -> Self {
        Self(std::process::id())
    }

    fn status(&self, key: &str) -> Option<String> {
        Some(self.read("status").lines().find_map(|line| line.strip_prefix(key))?.trim().to_owned())
    }

    fn parent(&self) -> Option<u32> {
        self.status("PPid:")?.parse().ok()
    }

    fn has_ended(&self) -> bool {
        self.status("State:").is_none_or(|state| state.starts_with('Z'))
    }
}
