//! No group of files in a crate may import each other.
//!
//! A file depends on the file that defines what it names, through any re-exports. So declaring or
//! re-exporting a child is not a dependency on it, but calling it is.

mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use source::Source;

/// A crate's files by the paths of their modules, such as `crate::read::json`.
struct Crate(BTreeMap<String, Source>);

impl Crate {
    fn read(folder: &Path) -> Self {
        let module = |file: PathBuf| {
            let path = file.strip_prefix(folder).unwrap().with_extension("");
            let names = path.iter().filter_map(|name| name.to_str());
            let names = names.filter(|name| !["lib", "main", "mod"].contains(name));
            let module = names.fold("crate".to_owned(), |module, name| format!("{module}::{name}"));
            (module, Source::new(&fs::read_to_string(file).unwrap()))
        };
        let is_rust = |file: &PathBuf| file.extension().is_some_and(|end| end == "rs");
        let mut files = walk(folder);
        // Beside a library, this is another crate.
        files.retain(|file| *file != folder.join("main.rs") || !folder.join("lib.rs").exists());
        Self(files.into_iter().filter(is_rust).map(module).collect())
    }

    /// The module that a path in `module` leads to, and whether it leads on to an item in it.
    fn resolve(&self, module: &str, path: &[String]) -> Option<(String, bool)> {
        let mut at = module.to_owned();
        for (index, name) in path.iter().enumerate() {
            let child = format!("{at}::{name}");
            // A function may have the name of the module that it is imported from.
            let is_last = index + 1 == path.len();
            let import =
                self.0[&at].import(name).filter(|_| is_last || !self.0.contains_key(&child));
            at = match (name.as_str(), import) {
                ("crate", _) => name.clone(),
                ("self", _) => at,
                ("super", _) => at.rsplit_once("::")?.0.to_owned(),
                (_, Some(import)) => match self.resolve(&at, import)? {
                    (module, false) => module,
                    item => return Some(item),
                },
                _ if self.0.contains_key(&child) => child,
                _ => return (index > 0).then_some((at, true)),
            };
        }
        Some((at, false))
    }

    /// The modules that one depends on, each with the names that it takes from there.
    fn needs(&self, module: &str) -> BTreeMap<String, BTreeSet<&str>> {
        let mut needs = BTreeMap::<_, BTreeSet<_>>::new();
        for path in &self.0[module].paths {
            if let Some((owner, true)) = self.resolve(module, path) {
                needs.entry(owner).or_default().extend(path.last().map(String::as_str));
            }
        }
        needs.remove(module);
        needs
    }

    /// Each group of files that import each other, as a line for each import.
    fn circles(&self) -> BTreeSet<Vec<String>> {
        let needs: BTreeMap<_, _> = self.0.keys().map(|name| (name, self.needs(name))).collect();
        let reach = |start| {
            let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
            while let Some(module) = next.pop() {
                next.extend(needs[module].keys().filter(|other| seen.insert(*other)));
            }
            (start, seen)
        };
        let reach: BTreeMap<_, _> = self.0.keys().map(reach).collect();
        let circle = |start| {
            let is_inside =
                |module: &String| reach[start].contains(module) && reach[module].contains(start);
            let mut lines = Vec::new();
            for (from, needs) in needs.iter().filter(|(from, _)| is_inside(from)) {
                let inner = needs.iter().filter(|(to, _)| is_inside(to));
                lines.extend(inner.map(|(to, names)| format!("{from} -> {to} {names:?}")));
            }
            lines
        };
        self.0.keys().map(circle).filter(|lines| !lines.is_empty()).collect()
    }
}

/// Everything beneath a folder.
fn walk(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|entry| [walk(&entry), vec![entry]].concat()).collect()
}

#[test]
fn no_files_import_each_other() {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("..");
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let members = manifest.split_once("members = [").unwrap().1.split_once(']').unwrap().0;
    let mut found = String::new();
    for member in members.split('"').skip(1).step_by(2) {
        for circle in Crate::read(&root.join(member).join("src")).circles() {
            found += &format!("\nin {member}:\n  {}", circle.join("\n  "));
        }
    }
    assert!(found.is_empty(), "these files import each other:{found}");
}

#[test]
fn a_circle_is_found_through_re_exports_but_not_made_of_them() {
    let circles = |root: &str, deck: &str| {
        let hand = "use super::{Deck, Rules}; // crate::deck::Top\n pub struct Hand;";
        let files = [("crate", root), ("crate::deck", deck), ("crate::hand", hand)];
        Crate(files.map(|(name, text)| (name.to_owned(), Source::new(text))).into()).circles().len()
    };
    let root = "mod deck; mod hand; pub use self::{deck::Deck, hand::Hand}; struct Rules;";
    assert_eq!(circles(root, r#"const NOTE: (char, &str) = ('"', "crate::Hand");"#), 0);
    assert_eq!(circles(root, "fn draw() -> crate::Hand {}"), 1);
    assert_eq!(circles(root, "use crate::hand::{self as held}; fn draw() { held::add() }"), 1);
    assert_eq!(circles(&format!("{root} fn deal(_: Hand) {{}}"), ""), 1);
}
