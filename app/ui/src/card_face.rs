//! The card, drawn from the form as it stands, valid or not.

use card::{Fields, Kind, plain_text};
use leptos::prelude::*;

use crate::emblem::Emblem;

const KEYWORDS: [&str; 16] = [
    "Battlecry",
    "Charge",
    "Choose One",
    "Combo",
    "Deathrattle",
    "Divine Shield",
    "Enrage",
    "Freeze",
    "Inspire",
    "Overload",
    "Secret",
    "Silence",
    "Spell Damage",
    "Stealth",
    "Taunt",
    "Windfury",
];

#[component]
pub fn CardFace(#[prop(into)] fields: Signal<Fields>) -> impl IntoView {
    let part = move |read: fn(&Fields) -> &String| Memo::new(move |_| read(&fields.read()).clone());
    let name = part(|f| &f.name);
    let kind = Memo::new(move |_| Kind::from_label(&fields.read().kind));
    let text = Memo::new(move |_| plain_text(&fields.read().text));
    let stat = move |class: &'static str, value: Memo<String>| {
        let shown =
            move || value.read().trim().parse::<u16>().map_or("?".into(), |n| n.to_string());
        view! { <span class=format!("stat {class}")>{shown}</span> }
    };
    let (attack, health) = (part(|f| &f.attack), part(|f| &f.health));
    let durability = part(|f| &f.durability);
    let corners = move || match kind.get() {
        Some(Kind::Minion) => Some((stat("attack", attack), stat("health", health))),
        Some(Kind::Weapon) => Some((stat("attack", attack), stat("durability", durability))),
        _ => None,
    };
    let caption = move || {
        let fields = fields.read();
        let has_tribe = kind.get() == Some(Kind::Minion) && !fields.race.is_empty();
        format!("{} {}", fields.class, if has_tribe { &fields.race } else { &fields.kind })
    };
    // It only repeats the form, so screen readers skip it.
    view! {
        <div
            class="face"
            aria-hidden="true"
            data-testid="card-face"
            data-class=part(|f| &f.class)
            data-rarity=part(|f| &f.rarity)
        >
            <div class="face-frame">
                <Emblem name />
                <p class="face-name" class:long=move || 20 < name.read().chars().count()>{name}</p>
                <span class="face-rarity"></span>
                <div class="face-text" class:long=move || 90 < text.read().chars().count()>
                    <p>{move || with_bold_keywords(&text.read())}</p>
                </div>
                <p class="face-caption">{caption}</p>
            </div>
            {stat("cost", part(|f| &f.cost))}
            {corners}
        </div>
    }
}

fn with_bold_keywords(text: &str) -> Vec<AnyView> {
    let first_keyword =
        |text: &str| KEYWORDS.into_iter().filter_map(|word| Some((text.find(word)?, word))).min();
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some((start, word)) = first_keyword(rest) {
        pieces.push(rest[..start].to_owned().into_any());
        pieces.push(view! { <b>{word}</b> }.into_any());
        rest = &rest[start + word.len()..];
    }
    pieces.push(rest.to_owned().into_any());
    pieces
}
