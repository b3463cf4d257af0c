//! No command panics when what it writes has nowhere to go.

use std::io;
use std::process::Stdio;

use crate::desk::Desk;

/// Each writes to standard output, and the first to standard error too.
const COMMANDS: [&str; 3] =
    ["generate card.json --backend cpu", "test card.json --program fox.py", "completions bash"];

/// As when `head` has seen enough.
fn closed() -> Stdio {
    io::pipe().unwrap().1.into()
}

#[cfg(target_os = "linux")]
fn full() -> Stdio {
    std::fs::File::options().write(true).open("/dev/full").unwrap().into()
}

fn status(line: &str, out: Stdio, err: Stdio) -> Option<i32> {
    let desk = Desk::new();
    desk.command(line).stdin(Stdio::null()).stdout(out).stderr(err).status().unwrap().code()
}

#[test]
fn closed_streams_end_a_command_as_a_broken_pipe() {
    for line in COMMANDS {
        assert_eq!(status(line, closed(), closed()), Some(141), "{line}");
    }
    for line in ["generate missing.json", "no-such-command"] {
        assert_eq!(status(line, closed(), closed()), Some(2), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_output_is_an_error_and_a_full_standard_error_loses_no_work() {
    for line in COMMANDS {
        assert_eq!(status(line, full(), full()), Some(2), "{line}");
    }
    let desk = Desk::new();
    let output = desk.command(COMMANDS[0]).stderr(full()).output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert!(String::from_utf8(output.stdout).unwrap().contains("class EmberFox"));
}
