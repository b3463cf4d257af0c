//! Fills in `index.html`: the manifest of the site's files, the loader that holds each file to it, and
//! the content security policy.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::gzip;
use crate::workspace::Workspace;

const MANIFEST_FORMAT: u32 = 1;
/// How long downloads may all stand still before the page gives up on them.
const STALL_SECONDS: u32 = 30;
/// What the browser fetches for itself, or the page has inside it.
const NOT_LOADED: [&str; 6] =
    ["index.html", "service-worker.js", "app.webmanifest", "icons", "icon.svg", "examples.json"];
const INSTALL_LINKS: &str = r#"<link rel="apple-touch-icon" href="icons/maskable-512.png" />"#;

/// Each file that the page may load, by its URL relative to the page.
pub type Files = BTreeMap<String, File>;

pub struct File {
    pub content: Vec<u8>,
    pub gzipped: Vec<u8>,
}

/// Where the page finds its files.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Host,
    /// In this HTML, at the end of the page itself.
    Embedded(&'a str),
}

#[derive(Serialize)]
struct Manifest<'a> {
    format: u32,
    /// Changes with any byte of the site.
    version: String,
    /// Whether to keep a copy in the browser, and watch for updates.
    offline: bool,
    stall_seconds: u32,
    files: BTreeMap<&'a str, Entry>,
}

#[derive(Serialize)]
struct Entry {
    size: usize,
    sha256: String,
    gzip_size: usize,
}

/// Reads them, and renews their gzipped copies.
pub fn files(dist: &Path) -> Result<Files> {
    let mut contents = Contents::new();
    collect(dist, "", &mut contents).with_context(|| format!("cannot read {}", dist.display()))?;
    let pack = |name: String, content: Vec<u8>| {
        let gzipped = gzip::renew(dist, &name, &content)?;
        Ok((name, File { content, gzipped }))
    };
    std::thread::scope(|scope| {
        let start = |(name, content)| scope.spawn(move || pack(name, content));
        let packers: Vec<_> = contents.into_iter().map(start).collect();
        packers.into_iter().map(|packer| packer.join().expect("packing does not panic")).collect()
    })
}

type Contents = BTreeMap<String, Vec<u8>>;

fn collect(folder: &Path, prefix: &str, files: &mut Contents) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let url = format!("{prefix}{name}");
        // Many hosts do not serve hidden files.
        if name.starts_with('.')
            || name.ends_with(gzip::EXTENSION)
            || NOT_LOADED.contains(&url.as_str())
        {
            continue;
        }
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{url}/"), files)?;
        } else {
            files.insert(url, fs::read(entry.path())?);
        }
    }
    Ok(())
}

pub fn render(workspace: &Workspace, files: &Files, source: Source) -> Result<String> {
    let read = |path: &str| {
        let text = fs::read_to_string(workspace.root.join(path));
        // A browser hashes a script after it has mended the line ends.
        text.map(|text| text.replace("\r\n", "\n")).with_context(|| format!("cannot read {path}"))
    };
    let (scripts, links, embedded): (&[_], _, _) = match source {
        Source::Host => (&["assets", "download", "hosted", "start"], INSTALL_LINKS, ""),
        Source::Embedded(html) => (&["assets", "embedded", "start"], "", html),
    };
    let scripts = scripts.iter().map(|name| read(&format!("app/boot/loader/{name}.js")));
    let loader = scripts.collect::<Result<Vec<_>>>()?.join("\n");
    let icon = BASE64_STANDARD.encode(read("public/icon.svg")?);
    let page = read("index.html")?
        .replace("{{policy}}", &policy(&loader, source))
        .replace("{{icon}}", &format!("data:image/svg+xml;base64,{icon}"))
        .replace("{{links}}", links)
        .replace("{{loader}}", &loader);
    let manifest = serde_json::to_string(&manifest(&page, files, source))?;
    Ok(page.replace("{{manifest}}", &manifest).replace("{{files}}", embedded))
}

fn manifest<'a>(page: &str, files: &'a Files, source: Source) -> Manifest<'a> {
    let entry = |File { content, gzipped }: &File| Entry {
        size: content.len(),
        sha256: sha256(content),
        gzip_size: gzipped.len(),
    };
    let files: BTreeMap<_, _> =
        files.iter().map(|(name, file)| (name.as_str(), entry(file))).collect();
    let everything =
        files.iter().fold(page.to_owned(), |text, (name, entry)| text + name + &entry.sha256);
    Manifest {
        format: MANIFEST_FORMAT,
        version: sha256(everything.as_bytes()),
        offline: matches!(source, Source::Host),
        stall_seconds: STALL_SECONDS,
        files,
    }
}

/// Scripts and workers run from `blob:` URLs, which the loader makes of the bytes that it has checked.
/// Styles must be inline: the editor writes its own, and a static host can give it no nonce.
fn policy(loader: &str, source: Source) -> String {
    let (host, fetches) = match source {
        Source::Host => ("'self' ", "connect-src 'self' blob:; manifest-src 'self'; "),
        Source::Embedded(_) => ("", ""),
    };
    format!(
        "default-src 'none'; script-src {host}blob: 'wasm-unsafe-eval' 'sha256-{}'; \
         worker-src {host}blob:; img-src {host}blob: data:; style-src 'unsafe-inline'; {fetches}\
         base-uri 'none'; form-action 'none'",
        sha256(loader.as_bytes())
    )
}

/// In base64, as browsers write it.
fn sha256(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(Sha256::digest(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    fn version(page: &str, name: &str, content: &str) -> String {
        let file = File { content: content.into(), gzipped: Vec::new() };
        manifest(page, &Files::from([(name.to_owned(), file)]), Source::Host).version
    }

    #[test]
    fn the_version_follows_the_page_and_every_file() {
        let first = version("<html>", "app.js", "one");
        assert_eq!(first, version("<html>", "app.js", "one"));
        assert_ne!(first, version("<html lang>", "app.js", "one"));
        assert_ne!(first, version("<html>", "view.js", "one"));
        assert_ne!(first, version("<html>", "app.js", "two"));
    }

    #[test]
    fn lists_sub_folders_but_not_what_the_browser_fetches_itself() {
        let dist = Scratch::new("files").unwrap();
        for name in ["app.js", "art/fox.png", "icons/icon.png", "index.html", ".hidden"] {
            let path = dist.0.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, name).unwrap();
        }
        // The second time, the gzipped copies are there too.
        for _ in 0..2 {
            assert_eq!(
                Vec::from_iter(files(&dist.0).unwrap().into_keys()),
                ["app.js", "art/fox.png"]
            );
            assert!(dist.0.join("art/fox.png.gz").is_file());
        }
    }

    #[test]
    fn leaves_no_part_unfilled_and_allows_a_single_file_no_host() {
        let workspace = Workspace::locate().unwrap();
        for (source, has_host) in [(Source::Host, true), (Source::Embedded(""), false)] {
            let page = render(&workspace, &Files::new(), source).unwrap();
            assert!(!page.contains("{{"));
            assert_eq!(page.matches("</script>").count(), 2);
            assert_eq!(page.contains("'self'"), has_host);
        }
    }
}
