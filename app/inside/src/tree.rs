//! The syntax tree as it grows. Statements hang beneath their parent, as in the code, and other
//! children branch off to its right. A new node so never moves an older one.

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use messages::inspection::{Inspection, TreeNode};

use crate::state::State;

// In the drawing's units, of which a rem has 16.
const UNITS_PER_REM: f32 = 16.0;
const LETTER: f32 = 7.3;
const PADDING: f32 = 8.0;
const HEIGHT: f32 = 21.0;
const ROW: f32 = 25.0;
const GAP: f32 = 22.0;
const INDENT: f32 = 24.0;
const MARGIN: f32 = 18.0;
const LONGEST_LABEL: usize = 32;

/// A node's box, by the middle of its left side, and the line to it from its parent.
#[derive(Clone, Default)]
struct Spot {
    label: String,
    x: f32,
    y: f32,
    width: f32,
    edge: String,
}

/// Where the next child of `parent` goes, after these nodes.
fn place(earlier: &[Spot], parent: Option<usize>, is_statement: bool, label: &str) -> Spot {
    let label = match label.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &label[..end]),
        None => label.to_owned(),
    };
    // East Asian letters take two cells.
    let cells: f32 = label.chars().map(|c| if c >= '\u{2e80}' { 2.0 } else { 1.0 }).sum();
    let width = cells * LETTER + 2.0 * PADDING;
    let Some((from, last)) = parent.and_then(|at| earlier.get(at)).zip(earlier.last()) else {
        return Spot { label, x: MARGIN, y: MARGIN + HEIGHT / 2.0, width, edge: String::new() };
    };
    let (right, next_row) = (from.x + from.width, last.y + ROW);
    let turn = |x: f32, y: f32| format!("V{}q0 6 6 6H{x}", y - 6.0);
    let (x, y, edge) = if is_statement {
        let x = from.x + INDENT;
        (x, next_row, format!("M{} {}{}", from.x + 10.0, from.y + HEIGHT / 2.0, turn(x, next_row)))
    } else if std::ptr::eq(from, last) {
        (right + GAP, from.y, format!("M{right} {}h{GAP}", from.y))
    } else {
        let x = right + GAP;
        (x, next_row, format!("M{right} {}h4q6 0 6 6{}", from.y, turn(x, next_row)))
    };
    Spot { label, x, y, width, edge }
}

pub fn panel(state: State, inspection: &Arc<Inspection>) -> AnyView {
    let Inspection { tree, steps, .. } = &**inspection;
    let mut spots: Vec<Spot> = Vec::new();
    for node in tree {
        spots.push(place(&spots, node.parent, node.statement, &node.label));
    }
    let grown = |taken: usize| tree.partition_point(|node| node.born <= taken);
    // For each step, the place that its action may fill.
    let holes = steps.iter().enumerate().map(|(taken, step)| {
        let label = format!("{}?", step.wants);
        place(
            &spots[..grown(taken)],
            Some(step.node),
            step.node == 0 || step.wants == "statement",
            &label,
        )
    });
    let holes: Vec<Spot> = holes.collect();
    let extent =
        |of: fn(&Spot) -> f32| spots.iter().chain(&holes).map(of).fold(0.0, f32::max) + MARGIN;
    let (width, height) =
        (extent(|spot| spot.x + spot.width), extent(|spot| spot.y + HEIGHT / 2.0));

    let holes = StoredValue::new(holes);
    let hole = move || holes.read_value().get(state.at.get()).cloned();
    let viewport = NodeRef::<Div>::new();
    Effect::new(move || {
        let hole = hole().or_else(|| holes.read_value().last().cloned());
        if let Some((viewport, hole)) = viewport.get().zip(hole) {
            let Some(drawing) = viewport.first_element_child() else { return };
            let scale = drawing.client_width() as f32 / width;
            let before = |at: f32, span: i32, share: f32| (at * scale - span as f32 * share).into();
            viewport.scroll_to_with_x_and_y(
                before(hole.x + hole.width, viewport.client_width(), 0.95),
                before(hole.y, viewport.client_height(), 0.8),
            );
        }
    });

    let shared = inspection.clone();
    let current = Memo::new(move |_| shared.steps.get(state.at.get()).map(|step| step.node));
    let nodes = tree.iter().zip(&spots).enumerate();
    let nodes = nodes.map(|(index, (node, spot))| {
        node_view(state, node, spot, move || current.get() == Some(index))
    });
    let shared = inspection.clone();
    let description = move || {
        let at = state.at.get();
        let open = shared.tree.iter().filter(|node| (node.born..node.closed).contains(&at));
        match open.map(|node| node.label.as_str()).collect::<Vec<_>>().join(", ") {
            path if path.is_empty() => format!("A finished tree of {} nodes", shared.tree.len()),
            path => format!("A growing tree, whose open nodes are: {path}"),
        }
    };
    view! {
        <section class="panel tree" aria-labelledby="inside-tree">
            <header>
                <h3 id="inside-tree">"The syntax tree"</h3>
                <ul class="toolbar legend">
                    <li class="open">"open"</li>
                    <li class="new">"just added"</li>
                    <li class="copy">"copied from the card"</li>
                </ul>
            </header>
            <div class="viewport" data-testid="inside-tree" tabindex="0" role="img" aria-label=description node_ref=viewport>
                <svg
                    viewBox=format!("0 0 {width} {height}")
                    style=format!("--width: {}rem", width / UNITS_PER_REM)
                >
                    {move || hole().map(|hole| view! { <g class="hole">{shapes(&hole, hole.label.clone())}</g> })}
                    {nodes.collect_view()}
                </svg>
            </div>
        </section>
    }
    .into_any()
}

fn node_view(
    state: State,
    node: &TreeNode,
    spot: &Spot,
    is_current: impl Fn() -> bool + Send + Sync + 'static,
) -> AnyView {
    let TreeNode { born, named, closed, .. } = *node;
    let label = spot.label.clone();
    let label = move || if state.at.get() < named { "…".to_owned() } else { label.clone() };
    view! {
        <g
            class="node"
            class:grown=move || { born <= state.at.get() }
            class:new=move || born != 0 && born == state.at.get()
            class:open=move || { state.at.get() < closed }
            class:current=is_current
            class:copy=node.copied.is_some()
            on:click=move |_| state.go_to(born.saturating_sub(1))
        >
            {shapes(spot, label)}
        </g>
    }
    .into_any()
}

fn shapes(spot: &Spot, label: impl IntoView + 'static) -> AnyView {
    let Spot { x, y, width, .. } = *spot;
    view! {
        <path d=spot.edge.clone() />
        <rect x=x y=y - HEIGHT / 2.0 width=width height=HEIGHT />
        <text x=x + width / 2.0 y=y>{label}</text>
    }
    .into_any()
}
