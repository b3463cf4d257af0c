//! The page's side of the workers: a [`repair::Generator`], a [`repair::Tester`], a [`Reader`] and
//! an [`Arena`].

mod adapters;
mod arena;
mod link;
mod model;
mod reader;
mod supervisor;
mod tester;
mod timing;

pub use adapters::adapters;
pub use arena::Arena;
pub use model::Model;
pub use reader::Reader;
pub use tester::Tester;
pub use timing::time_device;
