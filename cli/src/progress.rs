//! The bar that counts cards. It is drawn only if standard error is a terminal.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// With no total, it is a spinner and a count. It is erased when dropped.
pub fn card_bar(total: Option<usize>) -> Result<ProgressBar> {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total as u64), "{wide_bar} {pos}/{len} cards, {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {pos} cards in {elapsed}"),
    };
    Ok(bar
        .with_style(ProgressStyle::with_template(template)?)
        .with_finish(ProgressFinish::AndClear))
}
