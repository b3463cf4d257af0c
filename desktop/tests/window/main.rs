//! Drives the real window on a virtual display: keys and the mouse go in through xdotool, and what
//! it shows is read as a screen reader would read it.

#[cfg(target_os = "linux")]
mod app;
#[cfg(target_os = "linux")]
mod reader;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod visit;

#[cfg(target_os = "linux")]
fn main() {
    screen::on_a_display_of_its_own(visit::run);
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("skipped: the window is driven only on Linux");
}
