//! A package while it is being put together.

use std::env::consts::{EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::process;
use crate::workspace::Workspace;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const CLI: &str = "codegen-test";

/// Each shell, the name that it expects of a script, and where Debian keeps that.
pub const SHELLS: [(&str, &str, Option<&str>); 4] = [
    ("bash", "codegen-test", Some("bash-completion/completions")),
    ("zsh", "_codegen-test", Some("zsh/vendor-completions")),
    ("fish", "codegen-test.fish", Some("fish/vendor_completions.d")),
    ("powershell", "codegen-test.ps1", None),
];

/// A folder that is being filled, to become a package.
pub struct Stage<'a> {
    pub workspace: &'a Workspace,
    pub folder: PathBuf,
}

impl<'a> Stage<'a> {
    pub fn new(workspace: &'a Workspace, name: &str) -> Result<Self> {
        let folder = workspace.target.join("stage").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        Ok(Self { workspace, folder })
    }

    pub fn write(&self, to: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        fs::write(self.place(to)?, contents).with_context(|| format!("cannot write {to}"))
    }

    /// From the repository.
    pub fn copy(&self, from: &str, to: &str) -> Result<()> {
        let contents = fs::read(self.workspace.root.join(from));
        self.write(to, contents.with_context(|| format!("cannot read {from}"))?)
    }

    /// One of the programs as last built, without its symbols.
    pub fn program(&self, name: &str, folder: &str) -> Result<PathBuf> {
        let name = format!("{name}{EXE_SUFFIX}");
        let path = self.place(&format!("{folder}/{name}"))?;
        fs::copy(self.workspace.binary().with_file_name(&name), &path)
            .with_context(|| format!("{name} is not built"))?;
        if cfg!(unix) {
            process::run(Command::new("strip").arg(&path))?;
        }
        if cfg!(target_os = "linux") {
            let links = process::output(Command::new("readelf").arg("--dynamic").arg(&path));
            let links = links.context("readelf failed")?;
            let is_tied = links.contains("(RPATH)") || links.contains("(RUNPATH)");
            ensure!(!is_tied, "{name} looks for libraries in this machine's own folders");
        }
        Ok(path)
    }

    pub fn completions(&self, shell: &str, to: &str) -> Result<()> {
        let script =
            process::output(Command::new(self.workspace.binary()).args(["completions", shell]));
        self.write(to, script.with_context(|| format!("{CLI} wrote no script for {shell}"))? + "\n")
    }

    /// The same for every builder, whatever their umask.
    pub fn settle_permissions(&self) -> Result<()> {
        process::run(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(&self.folder))
    }

    pub fn place(&self, path: &str) -> Result<PathBuf> {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().context("it has no folder")?)?;
        Ok(path)
    }

    pub fn archive(&self, out: &Path) -> Result<PathBuf> {
        self.copy("LICENSE", "LICENSE")?;
        let name = self.folder.file_name().context("it has no name")?;
        let path = out.join(format!(
            "{}.{}",
            name.display(),
            if cfg!(windows) { "zip" } else { "tar.gz" }
        ));
        let mut tar = tar();
        if cfg!(unix) {
            self.settle_permissions()?;
            tar.args(
                ["--owner=0", "--group=0", "--numeric-owner"].iter().filter(|_| OS == "linux"),
            );
        }
        // macOS would add a hidden file beside each.
        tar.env("COPYFILE_DISABLE", "1").arg("-acf").arg(&path);
        process::run(tar.arg("-C").arg(self.folder.join("..")).arg(name))?;
        Ok(path)
    }
}

/// On Windows, the system's own: Git's may come first on `PATH`, and knows no zip.
pub fn tar() -> Command {
    match env::var_os("SystemRoot").filter(|_| cfg!(windows)) {
        Some(root) => Command::new(Path::new(&root).join(r"System32\tar.exe")),
        None => Command::new("tar"),
    }
}
