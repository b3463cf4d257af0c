//! The virtual display, with its keyboard and mouse.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use gtk::prelude::*;
use gtk::{gdk, glib};
use tempfile::TempDir;

/// Only so that a fault ends the test.
const PATIENCE: Duration = Duration::from_secs(60);
const READER: &str = "org.a11y.Bus.service";
const INSIDE: &str = "--inside";
const KEPT_SETTINGS: [&str; 2] = ["PATH", crate::app::INSTALLED];

/// Runs this program again with a display, a session bus and a home folder of its own, and gives
/// `test` that folder.
pub fn on_a_display_of_its_own(test: fn(&Path)) {
    if env::args().any(|argument| argument == INSIDE) {
        gtk::init().unwrap();
        return test(&env::home_dir().unwrap());
    }
    let home = TempDir::new().unwrap();
    let services = home.path().join("services");
    fs::create_dir(&services).unwrap();
    fs::copy(Path::new("/usr/share/dbus-1/services").join(READER), services.join(READER)).unwrap();
    fs::write(home.path().join("bus.conf"), include_str!("bus.conf")).unwrap();
    let status = Command::new("xvfb-run")
        .args(["--auto-servernum", "--server-args=-screen 0 1360x860x24"])
        .args(["dbus-run-session", "--config-file"])
        .arg(home.path().join("bus.conf"))
        .arg(env::current_exe().unwrap())
        .arg(INSIDE)
        .current_dir(&home)
        .env_clear()
        .envs(env::vars_os().filter(|(name, _)| KEPT_SETTINGS.iter().any(|kept| name == kept)))
        .envs([("HOME", home.path()), ("XDG_RUNTIME_DIR", home.path())])
        .envs([("LANG", "C.UTF-8"), ("GSETTINGS_BACKEND", "memory")])
        // This program's own GTK must not wait to answer the questions that it asks.
        .env("NO_AT_BRIDGE", "1")
        .status();
    assert!(status.expect("xvfb-run is installed").success());
}

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        if start.elapsed() > PATIENCE {
            photograph("failure");
            panic!("waited in vain for {what}");
        }
        pause();
    }
}

/// Lets the other programs work, and this one's window answer them.
fn pause() {
    for _ in 0..10 {
        while gtk::events_pending() {
            gtk::main_iteration();
        }
        thread::sleep(Duration::from_millis(25));
    }
}

fn xdotool(arguments: &[&str]) -> Option<String> {
    let output = Command::new("xdotool").args(arguments).output().expect("xdotool is installed");
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn press(keys: &str) {
    xdotool(&["key", keys]).unwrap();
}

/// Types over whatever the focused field holds.
pub fn type_over(text: &str) {
    press("ctrl+a");
    xdotool(&["type", text]).unwrap();
}

pub fn paste_over(text: &str) {
    gtk::Clipboard::get(&gdk::SELECTION_CLIPBOARD).set_text(text);
    pause();
    press("ctrl+a");
    press("ctrl+v");
}

pub fn find_window(title: &str) -> Option<String> {
    xdotool(&["search", "--onlyvisible", "--name", &format!("^{title}$")])
}

/// There is no window manager to do it.
pub fn focus_window(title: &str) {
    wait_for(title, || xdotool(&["windowfocus", "--sync", &find_window(title)?]));
}

/// Closes a message, which has the title of the window beneath it.
pub fn dismiss_message() {
    let titled = || xdotool(&["search", "--onlyvisible", "--name", "^CodeGen-Test$"]);
    wait_for("the message to close", || {
        let ids: Vec<u64> = titled()?.lines().map(|id| id.parse().unwrap()).collect();
        if ids.len() > 1 {
            xdotool(&["windowfocus", "--sync", &ids.iter().max()?.to_string(), "key", "Escape"]);
        }
        (ids.len() == 1).then_some(())
    });
    focus_window("CodeGen-Test");
}

/// Drags a file from a corner to the middle of the screen, as from a file manager.
pub fn drag_in(file: &Path, is_accepted: impl Fn() -> bool) {
    let source = gtk::Window::new(gtk::WindowType::Popup);
    let uri = glib::filename_to_uri(file, None).unwrap();
    source.add_events(gdk::EventMask::BUTTON_PRESS_MASK | gdk::EventMask::BUTTON_MOTION_MASK);
    source.drag_source_set(gdk::ModifierType::BUTTON1_MASK, &[], gdk::DragAction::COPY);
    source.drag_source_add_uri_targets();
    source.connect_drag_data_get(move |_, _, data, _, _| assert!(data.set_uris(&[&uri])));
    source.show();
    let act = |arguments: &[&str]| {
        pause();
        xdotool(arguments).unwrap();
    };
    act(&["mousemove", "20", "20", "mousedown", "1"]);
    let mut places = ["680", "690"].into_iter().cycle();
    let mut wiggle = || act(&["mousemove", places.next().unwrap(), "430"]);
    // It may drop only once the window has said that it accepts.
    wait_for("the window to accept the drag", || {
        wiggle();
        is_accepted().then_some(())
    });
    act(&["mouseup", "1"]);
    source.hide();
}

/// Leaves `NAME.png` in cargo's folder for tests.
pub fn photograph(name: &str) {
    pause();
    let root = gdk::Screen::default().and_then(|screen| screen.root_window()).unwrap();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("desktop-{name}.png"));
    root.pixbuf(0, 0, root.width(), root.height()).unwrap().savev(&path, "png", &[]).unwrap();
    println!("screenshot: {}", path.display());
}
