//! For wasm, compiles `relaxed/module.rs` into a module of its own. A browser without relaxed SIMD
//! refuses any module that has one such instruction, so they cannot be in the main one.

use std::env;
use std::process::Command;

const SOURCE: &str = "relaxed/module.rs";

fn main() {
    println!("cargo::rerun-if-changed={SOURCE}");
    let setting = |name| env::var(name).expect("cargo sets this");
    if setting("CARGO_CFG_TARGET_ARCH") != "wasm32" {
        return;
    }
    let status = Command::new(setting("RUSTC"))
        .args([SOURCE, "--edition=2024", "--crate-type=cdylib", "-Dwarnings"])
        .args(["--target", &setting("TARGET"), "--out-dir", &setting("OUT_DIR")])
        .args(["-Copt-level=3", "-Cstrip=symbols", "-Ctarget-feature=+simd128,+relaxed-simd"])
        // It works in the main module's memory, where it has no room for a stack.
        .args(["-Clink-arg=--import-memory", "-Clink-arg=-zstack-size=0"])
        .status();
    assert!(status.is_ok_and(|status| status.success()), "cannot compile {SOURCE}");
}
