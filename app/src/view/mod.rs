//! The page's parts. Their look is in `app/style`.

mod adapter;
mod backend;
mod battle;
mod credits;
mod editor;
mod fair;
mod form;
mod gallery;
mod keep;
mod later;
mod method;
mod page;
mod program;
mod reading;
mod remarks;
mod rounds;
mod tabs;
mod theme;
mod timing;
mod verdict;

pub use self::page::Page;
