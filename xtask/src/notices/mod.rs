//! The third-party notices that go with the site and with each package.

mod crates;
mod library;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::Result;

pub use self::library::{Build, Library};
use crate::editor;
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

/// `app/src/view/credits.rs` shows it.
pub const FILE: &str = "third-party-notices.txt";

/// Of a program that has no page in it.
pub fn of_program(rust: &Toolchain, build: Build) -> Result<String> {
    Ok(render(crates::linked(rust, build)?))
}

/// Of the builds together, and of the page's editor.
pub fn with_editor(workspace: &Workspace, rust: &Toolchain, builds: &[Build]) -> Result<String> {
    let mut libraries = editor::libraries(workspace)?;
    for &build in builds {
        libraries.extend(crates::linked(rust, build)?);
    }
    Ok(render(libraries))
}

/// The libraries by name, and then each text once.
fn render(mut libraries: Vec<Library>) -> String {
    libraries.sort_by(|a, b| a.name.cmp(&b.name));
    libraries.dedup_by(|a, b| a.name == b.name);
    let (mut numbers, mut texts, mut list) = (BTreeMap::new(), String::new(), String::new());
    for Library { name, licence, origin, texts: own } in &libraries {
        let mut cited = BTreeSet::new();
        for text in own {
            let next = numbers.len() + 1;
            let words: Vec<_> = text.split_whitespace().collect();
            cited.insert(*numbers.entry(words).or_insert_with(|| {
                let text = text.replace("\r\n", "\n");
                texts += &format!("\n---- Text {next} ----\n\n{}\n", text.trim_end());
                next
            }));
        }
        let cited: Vec<_> = cited.iter().map(usize::to_string).collect();
        let lines = origin.iter().fold(String::new(), |lines, line| lines + "    " + line + "\n");
        write!(list, "{name}: {licence} (text {})\n{lines}", cited.join(", ")).ok();
    }
    include_str!("template.txt")
        .replace("{version}", env!("CARGO_PKG_VERSION"))
        .replace("{licence}", include_str!("../../../LICENSE").trim_end())
        .replace("{libraries}", &list)
        .replace("{texts}", &texts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_each_library_and_each_text_once() {
        let library = |name: &str, texts: &[&str]| Library {
            name: name.to_owned(),
            licence: "Ours".to_owned(),
            origin: vec!["By A. Maker".to_owned()],
            texts: texts.iter().map(|&text| text.to_owned()).collect(),
        };
        let twice = || library("b 2.0", &["Use it\r\nwell.", "Keep it."]);
        let notices = render(vec![twice(), library("a 1.0", &["Use it well."]), twice()]);
        let list = "a 1.0: Ours (text 1)\n    By A. Maker\nb 2.0: Ours (text 1, 2)\n";
        assert!(notices.contains(list), "{notices}");
        for once in ["b 2.0", "Use it", "---- Text 2 ----\n\nKeep it.\n"] {
            assert_eq!(notices.matches(once).count(), 1, "{once}");
        }
    }
}
