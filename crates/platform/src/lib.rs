//! What the programs ask of the operating system. `cargo xtask lint` type-checks this crate for
//! macOS and Windows, which would take too long for the crates that link Burn or RustPython.

use std::io;
use std::process::Command;

/// Stands in for the standard macro, which panics if standard error is closed or full. A remark
/// that nobody can read is no reason to stop the work.
#[macro_export]
macro_rules! eprintln {
    ($($message:tt)*) => {{
        use ::std::io::Write as _;
        let _ = ::std::writeln!(::std::io::stderr(), $($message)*);
    }};
}

/// Caps this process's memory on Linux, and forbids core dumps on any Unix. macOS refuses a limit
/// on data.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn limit_this_process(memory_bytes: u64) -> io::Result<()> {
    #[cfg(unix)]
    for (resource, limit) in [
        #[cfg(target_os = "linux")]
        (rlimit::Resource::DATA, memory_bytes),
        (rlimit::Resource::CORE, 0),
    ] {
        let limit = limit.min(resource.get_hard()?);
        resource.set(limit, limit)?;
    }
    Ok(())
}

/// Keeps Windows from opening a console for a windowed program's child.
#[cfg_attr(not(windows), expect(unused_variables))]
pub fn hide_console(command: &mut Command) {
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    }
}

// Only for tests, as a builder's own RUSTFLAGS replace those of `.cargo/config.toml`.
#[cfg(all(test, target_env = "msvc", not(target_feature = "crt-static")))]
compile_error!("the programs would need the Visual C++ runtime");
