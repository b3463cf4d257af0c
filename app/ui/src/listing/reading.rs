//! A card's text beside its program's read-back, with what only one of them says marked.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use report::{Report, Span};

use crate::elements::{group, text};

/// Which clause of a read-back has the user's attention, as an index into its reading's clauses.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
    /// Under the mouse, or with the focus.
    hovered: RwSignal<Option<usize>>,
    /// Pressed. It stays so until it is pressed again.
    pub picked: RwSignal<Option<usize>>,
}

impl Pointer {
    /// Where that clause is in the program.
    pub fn code(self, report: &Report) -> Option<Span> {
        let index = self.hovered.get().or(self.picked.get())?;
        Some(report.reading.as_ref()?.clauses.get(index)?.code)
    }

    pub fn clear(self) {
        self.hovered.set(None);
        self.picked.set(None);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// The program marks it `Unknown`, and so does not do it.
    Unknown,
    Unread,
    Unasked,
}

/// Where marks overlap, the earlier one shows.
type Marks = Vec<(Span, Mark)>;

/// What the text says and what the program does, to stand above its listing. `None` for a program
/// that is not in the card language.
pub fn read_back(report: &Report, pointer: Pointer) -> Option<AnyView> {
    let said = report.read_back.as_deref()?;
    let reading = report.reading.clone().unwrap_or_default();
    let marked = |spans: &[Span], mark| spans.iter().map(|&span| (span, mark)).collect::<Marks>();
    let unread = marked(&reading.unread, Mark::Unread);
    let mut marks = marked(&unknown(said, &report.unknown), Mark::Unknown);
    marks.extend(marked(&reading.unasked, Mark::Unasked));

    let (mut does, mut done) = (Vec::new(), 0);
    for (index, found) in reading.clauses.iter().enumerate() {
        let Span { start, end } = found.said;
        if start >= done && said.get(start..end).is_some_and(|words| !words.is_empty()) {
            does.extend(pieces(said, done, start, &marks));
            does.push(clause(index, pieces(said, start, end, &marks), pointer));
            done = end;
        }
    }
    does.extend(pieces(said, done, said.len(), &marks));
    does.extend(said.is_empty().then(|| text("", "nothing beyond its stats.")));

    let mut parts = Vec::new();
    if !reading.text.is_empty() {
        let says = pieces(&reading.text, 0, reading.text.len(), &unread);
        parts.push(statement("maker-text", "The card says: ", says));
    }
    parts.push(statement("read-back", "This program does: ", does));
    let keys = [
        key("unread", "not in the program", &reading.text, &reading.unread),
        key("unasked", "not in the card’s text", said, &reading.unasked),
    ];
    parts.push(group("legend", keys.into_iter().flatten().collect()));
    Some(group("reading", parts))
}

fn statement(id: &'static str, label: &'static str, words: Vec<AnyView>) -> AnyView {
    view! { <p class=id data-testid=id><strong>{label}</strong>{words}</p> }.into_any()
}

/// A `button` could not wrap with the sentence that it is part of.
fn clause(index: usize, words: Vec<AnyView>, pointer: Pointer) -> AnyView {
    let Pointer { hovered, picked } = pointer;
    let toggle = move || picked.update(|it| *it = Some(index).filter(|_| *it != Some(index)));
    let on_key = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            toggle();
        }
    };
    // An element that is removed with the focus loses it after its signals have gone.
    let hover = move |clause| _ = hovered.try_set(clause);
    view! {
        <span
            class="clause"
            role="button"
            tabindex="0"
            data-testid="clause"
            aria-pressed=move || if picked.get() == Some(index) { "true" } else { "false" }
            on:pointerenter=move |_| hover(Some(index))
            on:pointerleave=move |_| hover(None)
            on:focus=move |_| hover(Some(index))
            on:blur=move |_| hover(None)
            on:click=move |_| toggle()
            on:keydown=on_key
        >
            {words}
        </span>
    }
    .into_any()
}

/// A part of `whole`, cut wherever its mark changes.
fn pieces(whole: &str, start: usize, end: usize, marks: &Marks) -> Vec<AnyView> {
    let mut runs: Vec<(Option<Mark>, String)> = Vec::new();
    for (offset, letter) in whole.get(start..end).unwrap_or_default().char_indices() {
        let covers = |(span, _): &&(Span, Mark)| (span.start..span.end).contains(&(start + offset));
        let mark = marks.iter().find(covers).map(|&(_, mark)| mark);
        match runs.last_mut() {
            Some((last, words)) if *last == mark => words.push(letter),
            _ => runs.push((mark, letter.into())),
        }
    }
    let draw = |(mark, words): (Option<Mark>, String)| {
        let class = match mark {
            None => return words.into_any(),
            Some(Mark::Unknown) => return view! { <s>{words}</s> }.into_any(),
            Some(Mark::Unread) => "unread",
            Some(Mark::Unasked) => "unasked",
        };
        view! { <mark class=class data-testid=class>{words}</mark> }.into_any()
    };
    runs.into_iter().map(draw).collect()
}

/// Explains a mark if it is in use, and names the marked words for those who do not see it.
fn key(class: &'static str, meaning: &str, whole: &str, spans: &[Span]) -> Option<AnyView> {
    let words: Vec<_> = spans.iter().filter_map(|span| whole.get(span.start..span.end)).collect();
    let named = text("sr-only", format!(": “{}”.", words.join("”, “")));
    (!words.is_empty()).then(|| group("", vec![text(class, meaning), named]))
}

/// Where the read-back has the words that its program marks `Unknown`.
fn unknown(said: &str, all: &[String]) -> Vec<Span> {
    // The read-back may have given them a capital, or another final mark.
    let (said, mut done) = (said.to_ascii_lowercase(), 0);
    let find = |words: &String| {
        let words = words.trim_end_matches(['.', ' ']).to_ascii_lowercase();
        let start = done + said[done..].find(&words)?;
        done = start + words.len();
        Some(Span { start, end: done })
    };
    all.iter().filter_map(find).collect()
}
