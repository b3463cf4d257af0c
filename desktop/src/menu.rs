//! The menu bar of macOS, without which a web view there has no keys for copying and pasting.

use muda::{Menu, PredefinedMenuItem as Item, Submenu};

/// The menu lasts as long as the result.
pub fn install() -> muda::Result<Menu> {
    let app = Submenu::with_items(crate::TITLE, true, &[&Item::hide(None), &Item::quit(None)])?;
    let edit = Submenu::new("Edit", true);
    for item in [Item::undo, Item::redo, Item::cut, Item::copy, Item::paste, Item::select_all] {
        edit.append(&item(None))?;
    }
    let window = Submenu::new("Window", true);
    for item in [Item::minimize, Item::fullscreen, Item::close_window] {
        window.append(&item(None))?;
    }
    let menu = Menu::with_items(&[&app, &edit, &window])?;
    menu.init_for_nsapp();
    Ok(menu)
}
