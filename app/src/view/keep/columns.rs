//! A table's columns, with what each was taken for, before it is imported.

use card::{Column, Field, Table};
use leptos::prelude::*;
use ui::elements::{element, group, plain};

use super::parts::button;
use crate::keep::importing::Preview;
use crate::keep::list::MAX_SET_NAME_CHARS;
use crate::keep::state::Keep;

pub fn question(keep: Keep) -> AnyView {
    let preview = keep.import.preview;
    let Preview { name, tables, set } = preview.get().unwrap_or_default();
    let rows = ui::count(tables.iter().map(|table| table.rows).sum(), "row");
    let about = format!("{name} has {rows}. Check what each column was taken for.");
    let tables = tables.into_iter().enumerate().map(|(index, it)| table(keep, index, it));
    let name_set = move |event| {
        if let Some(preview) = &mut *preview.write() {
            preview.set = event_target_value(&event);
        }
    };
    let effect = move || {
        let name = preview.read().as_ref()?.set.trim().to_owned();
        Some(match keep.sets().iter().any(|(known, _)| *known == name) {
            true => {
                "Cards of the same name in this set are updated, and keep their examples and \
                art. The versions that they replace go to the bin."
            }
            false if name.is_empty() => "Name a set, and you can update it from this sheet later.",
            false => "This makes a new set. Import the sheet again to update it.",
        })
    };
    let answer = move |class, id, label, is_wanted| {
        button(class, id, plain(label), Box::new(move || keep.answer_preview(is_wanted)))
    };
    view! {
        <div class="keep-stack" data-testid="import-preview">
            <p>{about}</p>
            {tables.collect_view()}
            <div class="keep-answer">
                <label for="import-set">"Into the set"</label>
                <div class="keep-line">
                    <input
                        id="import-set"
                        data-testid="import-set"
                        list="set-names"
                        autocomplete="off"
                        placeholder="None"
                        maxlength=MAX_SET_NAME_CHARS
                        aria-describedby="import-effect"
                        value=set
                        on:input=name_set
                    />
                    {answer("primary", "import-confirm", "Confirm", true)}
                    {answer("", "import-skip", "Cancel", false)}
                </div>
                <p class="hint" id="import-effect" data-testid="import-effect">{effect}</p>
            </div>
        </div>
    }
    .into_any()
}

fn table(keep: Keep, index: usize, table: Table) -> AnyView {
    let mut parts = Vec::new();
    parts.extend(table.sheet.map(|name| element("h3", "").saying(&name)));
    if !table.has_header {
        let words = "It has no header row, so its columns were guessed from what they hold.";
        parts.push(element("p", "hint").saying(words));
    }
    let columns = table.columns.into_iter().enumerate();
    let rows = columns.map(|(place, it)| column(keep, (index, place), it)).collect();
    parts.push(element("ul", "keep-columns").holding(rows));
    group("", parts)
}

fn column(keep: Keep, (table, place): (usize, usize), column: Column) -> AnyView {
    let Column { title, field, samples, has_sentences, .. } = column;
    let chosen = RwSignal::new(field);
    let choose = move |event| {
        let label = event_target_value(&event);
        chosen.set(Field::ALL.iter().copied().find(|field| field.label() == label));
        if let Some(preview) = &mut *keep.import.preview.write() {
            preview.tables[table].columns[place].field = chosen.get_untracked();
        }
    };
    let option = |choice: &Field| {
        view! { <option value=choice.label() selected={field == Some(*choice)}>{choice.label()}</option> }
    };
    let doubt = move || {
        (has_sentences && chosen.get().is_none()).then(|| {
            let words = "These sentences will not be read. If they are the card’s, choose Text.";
            element("p", "hint").tone("warn").test_id("column-doubt").saying(words)
        })
    };
    let id = format!("column-{table}-{place}");
    view! {
        <li data-testid="import-column">
            <label for=id.clone()>{title}</label>
            <span class="caption">{samples.join(" · ")}</span>
            <select id=id.clone() on:change=choose>
                <option value="" selected=field.is_none()>"Keep for export"</option>
                {Field::ALL.iter().map(option).collect_view()}
            </select>
            {doubt}
        </li>
    }
    .into_any()
}
