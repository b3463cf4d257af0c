//! What needs no window.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use desktop::files::replace;
use desktop::site::{self, Destination};
use tempfile::TempDir;

fn save(path: &Path, text: &str) -> io::Result<()> {
    replace(path, |file| file.write_all(text.as_bytes()))
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_save_shows_only_once_it_is_whole() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("cards.json");
    save(&path, "the old, longer contents").unwrap();
    replace(&path, |file| {
        file.write_all(b"new")?;
        assert_eq!(fs::read_to_string(&path)?, "the old, longer contents");
        Ok(())
    })
    .unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(names(&folder), ["cards.json"]);
}

#[test]
fn a_save_that_fails_half_way_changes_nothing() {
    let folder = TempDir::new().unwrap();
    save(&folder.path().join("old.json"), "old").unwrap();
    for name in ["old.json", "new.json"] {
        let saved = replace(&folder.path().join(name), |file| {
            file.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(saved.unwrap_err().kind(), io::ErrorKind::StorageFull);
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.json")).unwrap(), "old");
    assert_eq!(names(&folder), ["old.json"]);
}

#[test]
fn a_save_refuses_a_folder_a_missing_folder_and_a_read_only_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("locked.py");
    save(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for refused in [&path, folder.path(), &folder.path().join("no/such.py")] {
        assert!(save(refused, "new").is_err(), "{refused:?}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(names(&folder), ["locked.py"]);
}

#[test]
fn serves_the_page_without_what_runs_natively() {
    let home = site::respond("/");
    assert_eq!(home.headers()["content-type"], "text/html");
    assert!(home.body().starts_with(b"<!doctype html>"));
    assert!(site::respond("/app.wasm.gz").body().starts_with(b"\0asm"));
    for path in ["/model-worker.wasm", "/tester-worker.js", "/default.weights", "/../Cargo.toml"] {
        assert_eq!(site::respond(path).status(), 404, "{path}");
    }
}

#[test]
fn only_the_page_opens_in_the_window() {
    if !cfg!(windows) {
        assert_eq!(Destination::of(&format!("{}?view=inside", site::HOME)), Destination::Window);
    }
    assert_eq!(Destination::of("https://cards.example/"), Destination::Browser);
    assert_eq!(Destination::of("http://codegen-test.localhost.example/"), Destination::Browser);
    for url in ["file:///home/cards.json", "data:text/html,hello", "codegen-test://other/"] {
        assert_eq!(Destination::of(url), Destination::Nowhere, "{url}");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use desktop::engine::Engine;

    use super::*;

    #[test]
    fn a_save_keeps_a_link_and_its_target_s_permissions() {
        let folder = TempDir::new().unwrap();
        let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
        save(&target, "old").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&target, &link).unwrap();
        save(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "new");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn names_an_engine_that_is_missing_or_of_another_version() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("codegen-test");
        let complaint = || Engine::find(folder.path()).unwrap_err().to_string();
        assert!(complaint().starts_with(&format!("{} cannot be run", path.display())));

        fs::write(&path, "#!/bin/sh\necho codegen-test 0.0.1\n").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        assert!(complaint().contains(r#"it is "codegen-test 0.0.1", but"#), "{}", complaint());
    }
}
