//! Controls that need more than a style: a dialog, a menu, icons, and the focus.

use leptos::ev::{FocusEvent, KeyboardEvent, MouseEvent};
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};

/// Moves the focus to the element with this id, if there is one.
pub fn focus(id: &str) {
    focus_on(document().get_element_by_id(id));
}

pub fn focus_on(element: Option<Element>) {
    if let Some(element) = element {
        element.unchecked_into::<HtmlElement>().focus().ok();
    }
}

/// A line drawing on a 24 by 24 grid, as large as the text around it.
pub fn icon(outline: &'static str) -> AnyView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=outline /></svg> }
        .into_any()
}

/// A modal dialog. The browser keeps the focus in it, closes it on Escape, and gives the focus back.
#[component]
pub fn Dialog(
    open: RwSignal<bool>,
    title: &'static str,
    #[prop(optional)] class: &'static str,
    /// Built each time that it opens.
    children: ChildrenFn,
) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    let is_open = Memo::new(move |_| open.get());
    // It follows `open` and not the memo: Escape closes the dialog a while before `open` hears.
    Effect::new(move || match (element.get(), open.get()) {
        (Some(dialog), true) if !dialog.open() => drop(dialog.show_modal()),
        (Some(dialog), false) => dialog.close(),
        _ => {}
    });
    // Its parts cover it, so only a press on the backdrop has the dialog itself as its target.
    let on_press = move |event: MouseEvent| {
        let is_on_scroll_bar = element.get_untracked().is_some_and(|dialog| {
            (0..dialog.offset_width()).contains(&event.offset_x())
                && (0..dialog.offset_height()).contains(&event.offset_y())
        });
        if event.target() == event.current_target() && !is_on_scroll_bar {
            open.set(false);
        }
    };
    // The event comes late, perhaps when the dialog is open again.
    let on_close = move |_| open.set(element.get_untracked().is_some_and(|dialog| dialog.open()));
    view! {
        <dialog
            class=class
            aria-label=title
            node_ref=element
            on:close=on_close
            on:mousedown=on_press
        >
            <header>
                <h2>{title}</h2>
                <button
                    type="button"
                    class="small quiet"
                    aria-label="Close"
                    on:click=move |_| open.set(false)
                >
                    {icon("M5 5L19 19M19 5L5 19")}
                </button>
            </header>
            <div class="panel-body">{move || is_open.get().then(|| children())}</div>
        </dialog>
    }
    .into_any()
}

/// A button that discloses further buttons.
#[component]
pub fn Menu(
    label: &'static str,
    #[prop(optional)] testid: Option<&'static str>,
    children: Children,
) -> impl IntoView {
    let open = RwSignal::new(false);
    let (whole, button) = (NodeRef::<html::Div>::new(), NodeRef::<html::Button>::new());
    let close = move || {
        open.set(false);
        focus_on(button.get_untracked().map(Into::into));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && open.get_untracked() {
            // Or a dialog around it would close too.
            event.prevent_default();
            close();
        }
    };
    let on_leave = move |event: FocusEvent| {
        let next = event.related_target().map(JsCast::unchecked_into::<Node>);
        // It also loses the focus when it is taken off the page.
        if !whole.try_get_untracked().flatten().is_some_and(|whole| whole.contains(next.as_ref())) {
            open.try_set(false);
        }
    };
    // Safari gives a pressed button no focus, so the menu itself can take it.
    view! {
        <div class="menu" tabindex="-1" node_ref=whole on:keydown=on_key on:focusout=on_leave>
            <button
                type="button"
                class="small"
                data-testid=testid
                aria-expanded=move || open.get().to_string()
                node_ref=button
                on:click=move |_| open.update(|open| *open = !*open)
            >
                {label}
            </button>
            <div class="menu-items" hidden=move || !open.get() on:click=move |_| close()>
                {children()}
            </div>
        </div>
    }
    .into_any()
}

/// Whether the user has asked their system for less motion.
pub fn prefers_stillness() -> bool {
    let query = window().match_media("(prefers-reduced-motion: reduce)");
    query.ok().flatten().is_some_and(|query| query.matches())
}

/// The window's height, in CSS pixels.
pub fn screen_height() -> f64 {
    window().inner_height().ok().and_then(|it| it.as_f64()).unwrap_or_default()
}

/// Whether it is the second of a double click. The first may have changed what is under the pointer.
pub fn is_second_click(event: &MouseEvent) -> bool {
    event.detail() > 1
}
