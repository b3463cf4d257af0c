//! Manual pages, made of what the programs' own `--help` says.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::stage::VERSION;
use crate::process;

/// In roff, with a section for each of the program's commands.
pub fn page(program: &Path, summary: &str) -> Result<String> {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let help = |command: Option<&str>| {
        process::text(Command::new(program).args(command).arg("--help").env("NO_COLOR", "1"))
    };
    let overview = help(None)?;
    let mut page = format!(
        ".TH {} 1 \"\" \"CodeGen-Test {VERSION}\"\n.SH NAME\n{name} \\- {summary}\n{}",
        name.to_uppercase(),
        section("DESCRIPTION", &overview)
    );
    for command in commands(&overview) {
        page += &section(&command.to_uppercase(), &help(Some(command))?);
    }
    Ok(page)
}

fn commands(help: &str) -> impl Iterator<Item = &str> {
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help")
}

/// Each line keeps its indent, and is wrapped beneath it.
fn section(title: &str, help: &str) -> String {
    let line = |line: &str| {
        let text = line.trim().replace('\\', "\\e").replace('-', "\\-");
        let indent = line.len() - line.trim_start().len();
        // `\&` keeps a dot at the start of a line from being a request.
        if text.is_empty() {
            ".sp\n".to_owned()
        } else {
            format!(".in {}n\n\\&{text}\n", indent + 7)
        }
    };
    format!(".SH {title}\n.nh\n.ad l\n{}", help.lines().map(line).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_commands_and_keeps_help_as_text() {
        let help =
            "Does.\n\nCommands:\n  one  First\n  two  Second\n  help  This\n\nOptions:\n  -h";
        assert_eq!(commands(help).collect::<Vec<_>>(), ["one", "two"]);
        assert_eq!(commands("Usage: it\n\nOptions:\n  -h").count(), 0);
        assert!(section("ONE", r"  .py a\b --x").ends_with(".in 9n\n\\&.py a\\eb \\-\\-x\n"));
    }
}
