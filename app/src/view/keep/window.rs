//! A scrolling grid of equal items, of which only those in view are drawn.

use leptos::ev;
use leptos::html::{Div, Ul};
use leptos::prelude::*;

use crate::keep::shelf::Entry;

/// How far beyond each edge items are drawn, as a share of the height in view.
const MARGIN: f64 = 0.5;

/// The grid as the style sheet lays it out, and the rows to draw.
#[derive(Clone, Copy, PartialEq)]
struct VisibleRows {
    columns: usize,
    row_height: f64,
    first_row: usize,
    rows: usize,
}

impl VisibleRows {
    /// One item, to be measured.
    const FIRST: Self = Self { columns: 1, row_height: 0.0, first_row: 0, rows: 1 };

    fn measure(scroller: &web_sys::Element, grid: &web_sys::Element) -> Option<Self> {
        let item = grid.first_element_child()?.get_bounding_client_rect();
        let (frame, grid) = (scroller.get_bounding_client_rect(), grid.get_bounding_client_rect());
        let top = frame.top() - grid.top() - frame.height() * MARGIN;
        (item.height() > 0.0).then(|| Self {
            columns: ((grid.width() / item.width()).round() as usize).max(1),
            // Browsers lay out in sixty-fourths of a pixel, and measure with some noise.
            row_height: (item.height() * 64.0).round() / 64.0,
            first_row: (top / item.height()) as usize,
            rows: (frame.height() * (1.0 + 2.0 * MARGIN) / item.height()) as usize + 2,
        })
    }

    /// The same, if the list has become too short for it.
    fn within(self, items: usize) -> Self {
        let last_row = items.saturating_sub(1) / self.columns;
        Self { first_row: self.first_row.min(last_row), ..self }
    }
}

/// `head` scrolls with the items, above them.
pub fn window(
    class: &'static str,
    head: AnyView,
    items: Memo<Vec<Entry>>,
    draw: impl Fn(Entry) -> AnyView + Clone + Send + 'static,
) -> AnyView {
    let (scroller, grid) = (NodeRef::<Div>::new(), NodeRef::<Ul>::new());
    let measured = RwSignal::new(VisibleRows::FIRST);
    let count = Memo::new(move |_| items.read().len());
    let visible = Memo::new(move |_| measured.get().within(count.get()));
    let measure = move || {
        let elements =
            scroller.try_get_untracked().flatten().zip(grid.try_get_untracked().flatten());
        if let Some(visible) =
            elements.and_then(|(scroller, grid)| VisibleRows::measure(&scroller, &grid))
        {
            measured.set(visible);
        }
    };
    // Drawing more may bring a scroll bar, which changes the items' size.
    Effect::new(move || {
        count.track();
        visible.track();
        request_animation_frame(measure);
    });
    let on_resize = window_event_listener(ev::resize, move |_| measure());
    on_cleanup(move || on_resize.remove());

    let style = move || {
        let VisibleRows { columns, row_height, first_row, .. } = visible.get();
        let [above, all] = [first_row, count.get().div_ceil(columns)]
            .map(|rows| (rows as f64 * row_height) as u32);
        format!("padding-top: {above}px; min-height: {all}px")
    };
    let in_view = move || {
        let VisibleRows { columns, first_row, rows, .. } = visible.get();
        items
            .read()
            .iter()
            .skip(first_row * columns)
            .take(rows * columns)
            .cloned()
            .collect::<Vec<_>>()
    };
    view! {
        <div class="keep-scroller" data-testid="card-scroller" node_ref=scroller on:scroll=move |_| measure()>
            {head}
            <ul class=class style=style node_ref=grid>
                <For each=in_view key=|entry| entry.key.clone() children=draw />
            </ul>
        </div>
    }
    .into_any()
}
