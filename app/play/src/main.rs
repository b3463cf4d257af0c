//! The view of a whole game against the bot.

mod aim;
mod asks;
mod drag;
mod game;
mod lobby;
mod screen;
mod session;
mod story;
mod workbench;

fn main() {
    console_error_panic_hook::set_once();
    ui::views::serve(screen::page);
}
