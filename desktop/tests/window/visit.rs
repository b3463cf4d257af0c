//! One visit, from a typed card to a restart. Each step begins where the last one ended.

use std::fs;
use std::net::UdpSocket;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::app::{self, App, Process, wait_for_the_end_of};
use crate::reader::Node;
use crate::screen::{self, focus_window, photograph, press, type_over, wait_for};

const CRASHED: &str = "its worker crashed";
const PASSES: &str = "the checks, behaviour unconfirmed";

pub fn run(home: &Path) {
    let page = Node::screen();
    let step = |name: &str| println!("test {name}");

    step("a typed card is written on the software Vulkan adapter, and passes");
    let app = App::start(&app::program());
    page.read("CPU");
    let is_ready = || !app.models().is_empty() && page.find("loading the model").is_none();
    wait_for("the model", || is_ready().then_some(()));
    assert!(page.find("software one").is_none(), "to have no GPU needs no excuse");
    choose_the_adapter(&page, &app);
    type_a_card(&page);
    photograph("verdict");

    step("no process has a network socket");
    has_no_sockets(&app);

    step("a save goes through the dialog, and a failed one is reported");
    saves(&page, home);

    step("a file comes in through the dialog, and another by a drop");
    opens(&page, home);

    step("the model's process is replaced after a crash");
    let crashed = app.models();
    crashed.iter().for_each(Process::crash);
    wait_for_the_end_of(&crashed);
    page.activate("Generate");
    // The page may not have heard of the crash in time.
    let written = || page.find("class DroppedDrake(MinionType)");
    if wait_for("an answer", || written().or_else(|| page.find(CRASHED))).contains(CRASHED) {
        page.activate("Try again");
    }
    wait_for("the program", written);
    page.read(PASSES);

    step("the page comes back after a crash of its own");
    let processes = app.processes();
    let web_view = processes.iter().find(|it| it.read("cmdline").contains("WebKitWebProcess"));
    web_view.unwrap().crash();
    page.read("The page has crashed");
    screen::dismiss_message();
    page.read("the saved program, tested again");

    step("a view has a native model of its own");
    page.activate("Inside the model");
    wait_for("a second model", || (app.models().len() == 2).then_some(()));
    page.read("DroppedDrake");
    photograph("inside");

    step("cards and the adapter outlast a restart, and no process outlasts the window");
    app.quit();
    let app = App::start(&app::program());
    is_on_vulkan(&page, &app);
    page.read("class DroppedDrake(MinionType)");
    page.read(PASSES);
    page.activate("My cards");
    page.focus("Duplicate Window Wisp");
    app.kill();

    step("without its engine, it says so");
    let alone = home.join("codegen-test-desktop");
    fs::copy(app::program(), &alone).unwrap();
    let _app = App::start(&alone);
    page.read("codegen-test cannot be run");
}

fn saves(page: &Node, home: &Path) {
    let save_as = |path: &Path| {
        page.activate("Export");
        page.activate("Its program");
        answer_dialog(page, "Save", path);
    };
    let locked = home.join("locked.py");
    fs::write(&locked, "old").unwrap();
    fs::set_permissions(&locked, fs::Permissions::from_mode(0o444)).unwrap();
    save_as(&locked);
    page.read("locked.py: the file is read-only");
    assert_eq!(fs::read_to_string(&locked).unwrap(), "old");

    let path = home.join("wisp.py");
    save_as(&path);
    let saved = wait_for("the file", || fs::read_to_string(&path).ok());
    assert!(saved.starts_with("class WindowWisp") && saved.ends_with("]\n"), "{saved}");
}

fn opens(page: &Node, home: &Path) {
    let sheet = |name: &str| {
        let path = home.join(format!("{name}.csv"));
        let rows = format!("Name,Type,Cost,Attack,Health,Text\n{name},Minion,4,3,5,Taunt\n");
        fs::write(&path, rows).unwrap();
        path
    };
    let shows = |name: &str| wait_for(name, || page.focus("Name").text().filter(|n| n == name));
    page.activate("Import");
    page.activate("Choose files");
    answer_dialog(page, "Select Files?", &sheet("Picked Pike"));
    page.activate("Confirm");
    shows("Picked Pike");
    screen::drag_in(&sheet("Dropped Drake"), || page.find("Drop to import").is_some());
    page.activate("Confirm");
    shows("Dropped Drake");
}

fn answer_dialog(page: &Node, title: &str, path: &Path) {
    focus_window(title);
    let path = path.to_str().unwrap();
    // Typing would race with the dialog's completions.
    press("ctrl+l");
    screen::paste_over(path);
    page.read(path);
    // The dialog ignores the key while it reads the folder, and may ask before it replaces a file.
    wait_for("the dialog to close", || {
        screen::find_window(title).map(|_| press("Return")).is_none().then_some(())
    });
    focus_window("CodeGen-Test");
}

fn choose_the_adapter(page: &Node, app: &App) {
    let on_the_cpu = app.models();
    page.focus("Where the model runs");
    // The list of adapters may still be on its way.
    wait_for("the model to move", || {
        press("v");
        (app.models() != on_the_cpu).then_some(())
    });
    wait_for_the_end_of(&on_the_cpu);
    is_on_vulkan(page, app);
}

fn is_on_vulkan(page: &Node, app: &App) {
    let status = page.read("(software, so slow), as asked");
    assert!(status.starts_with("llvmpipe"), "{status}");
    assert_eq!(page.read("Vulkan"), "Vulkan");
    assert!(app.models().iter().all(|model| model.read("maps").contains("libvulkan_lvp")));
}

fn type_a_card(page: &Node) {
    let text = "Battlecry: Deal 7 damage to the enemy hero.";
    for (label, value) in [("Name", "Window Wisp"), ("Cost", "6"), ("Text", text)] {
        let field = page.focus(label);
        type_over(value);
        wait_for(value, || field.text().filter(|typed| typed == value));
    }
    page.activate("Generate");
    page.read(PASSES);
    page.read("class WindowWisp(MinionType)");
    page.read("Damage(7, enemy_hero)");
}

fn has_no_sockets(app: &App) {
    let control = UdpSocket::bind("127.0.0.1:0").unwrap();
    assert_eq!(Process::this().network_sockets().len(), 1, "{control:?} goes unseen");
    let processes = app.processes();
    assert!(processes.iter().any(|process| process.read("cmdline").contains("tester-process")));
    for process in processes {
        assert_eq!(process.network_sockets(), [""; 0], "{}", process.read("cmdline"));
    }
}
