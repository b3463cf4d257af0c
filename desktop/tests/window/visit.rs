//! One visit, from a typed card to a restart. Each step begins where the last one ended.

use std::fs;
use std::net::UdpSocket;
use std::path::Path;

use crate::app::{self, App, Process, wait_for_the_end_of};
use crate::reader::Node;
use crate::screen::{self, focus_window, photograph, press, type_over, wait_for};

const PASSES: &str = "the checks, behaviour unconfirmed";

pub fn run(home: &Path) {
    let page = Node::screen();
    let step = |name: &str| println!("test {name}");

    step("a typed card is written on the software Vulkan adapter, and passes");
    let app = App::start(&app::program());
    page.read("the only graphics adapter is a software one");
    choose_the_adapter(&page, &app);
    type_a_card(&page);
    photograph("verdict");

    step("no process has a network socket");
    has_no_sockets(&app);
    app.quit();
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
    page.read("class WindowWisp(MinionCard)");
    page.read("Damage(7)");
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
