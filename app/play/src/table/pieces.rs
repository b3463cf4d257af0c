//! Cards, minions and heroes, as they are drawn.

use arena::{Id, Piece, Seat};
use card::{Class, Fields, Keyword, Kind, Race};
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use ui::CardFace;
use ui::elements::{live, text};

use super::spot::{Controls, Light, Spot};
use super::state::Table;
use super::words::describe;

/// The keywords that have a sign under a minion. Others show in its outline, or only in its words.
const SIGNS: [(Keyword, &str); 6] = [
    (Keyword::Deathrattle, "M8 21V17C0 13 3 3 12 3S24 13 16 17V21ZM8 10L9 11M16 10L15 11"),
    (Keyword::Poisonous, "M12 3C16 9 19 12 19 15A7 6 0 0 1 5 15C5 12 8 9 12 3Z"),
    (Keyword::Lifesteal, "M12 20C-4 10 7-1 12 8C17-1 28 10 12 20Z"),
    (Keyword::Reborn, "M12 12C4 7 8 3 12 3S20 7 12 12V21M6 14H18"),
    (Keyword::Windfury, "M3 8H15A3 3 0 1 0 12 5M3 13H19A3 3 0 1 1 16 16M3 18H10"),
    (Keyword::MegaWindfury, "M3 8H15A3 3 0 1 0 12 5M3 13H19A3 3 0 1 1 16 16M3 18H10"),
];
const ABILITY: &str = "M14 2L5 14H11L10 22L19 10H13Z";

impl Table {
    /// The maker's own cards have the maker's text.
    fn fields(self, piece: &Piece) -> Fields {
        let own_cards = self.own_cards.read();
        let printed = match piece.maker.and_then(|index| own_cards.get(index)) {
            Some(own) => Fields::from(&own.card),
            None => {
                let tribes: Vec<_> = piece.tribes.iter().map(|it| it.label()).collect();
                let classes: Vec<_> = piece.classes.iter().map(|it| it.label()).collect();
                let is_all = tribes.len() == Race::ALL.len();
                Fields {
                    name: piece.name.clone(),
                    kind: piece.card_type.to_string(),
                    class: self.class_of(piece).map_or(classes.join("/"), |it| it.to_string()),
                    race: if is_all { card::EVERY_RACE.to_owned() } else { tribes.join("/") },
                    rarity: piece.rarity.map(|it| it.to_string()).unwrap_or_default(),
                    school: piece.school.map(|it| it.to_string()).unwrap_or_default(),
                    text: piece.text.clone(),
                    ..Fields::default()
                }
            }
        };
        let [cost, attack, health, armor] =
            [piece.cost, piece.attack, piece.health, piece.armor].map(|it| it.max(0).to_string());
        Fields { cost, attack, durability: health.clone(), health, armor, ..printed }
    }

    /// A hero and its power wear their player's class.
    fn class_of(self, piece: &Piece) -> Option<Class> {
        let view = self.view.get_untracked()?;
        let is_theirs = |seat: &&Seat| [seat.hero.id, seat.power.id].contains(&piece.id);
        [&view.friendly, &view.enemy].into_iter().find(is_theirs).map(|seat| seat.class)
    }

    pub fn face(self, piece: Piece) -> AnyView {
        self.changing_face(Signal::stored(Some(piece)), |fields| fields)
    }

    fn changing_face(self, piece: Signal<Option<Piece>>, trim: fn(Fields) -> Fields) -> AnyView {
        let fields = Memo::new(move |_| {
            trim(piece.read().as_ref().map(|piece| self.fields(piece)).unwrap_or_default())
        });
        let art = Memo::new(move |_| {
            let index = piece.read().as_ref()?.maker?;
            self.own_cards.read().get(index)?.art.clone()
        });
        view! { <CardFace fields art /> }.into_any()
    }
}

/// A card in the hand.
pub fn card(table: Table, controls: Controls, id: Id) -> AnyView {
    let piece = Memo::new(move |_| table.piece(id));
    let face = table.changing_face(piece.into(), |fields| fields);
    let cost = live(move || piece.read().iter().map(cost).collect::<Vec<_>>().into_any());
    button(table, controls, id, piece, "arena-card", vec![face, cost])
}

/// Anything in play. Its picture is the window of its card's face.
pub fn token(table: Table, controls: Controls, id: Id, class: &'static str) -> AnyView {
    let piece = Memo::new(move |_| table.piece(id));
    let window = |Fields { name, class, .. }| Fields { name, class, ..Fields::default() };
    let portrait = table.changing_face(piece.into(), window);
    let portrait = view! { <span class="portrait">{portrait}</span> }.into_any();
    let marks = live(move || piece.read().as_ref().map(marks).unwrap_or_default().into_any());
    button(table, controls, id, piece, class, vec![portrait, marks])
}

fn cost(piece: &Piece) -> AnyView {
    let class = match piece.cost - piece.printed[0] {
        ..0 => "gem cost better",
        0 => "gem cost",
        1.. => "gem cost worse",
    };
    text(class, piece.cost.to_string())
}

fn marks(piece: &Piece) -> Vec<AnyView> {
    let kind = piece.card_type;
    let is_better = |now, printed| kind != Kind::Hero && now > printed;
    let mut marks = vec![text("label", piece.name.clone())];
    if matches!(kind, Kind::Minion | Kind::Weapon) || kind == Kind::Hero && piece.attack > 0 {
        let class = if is_better(piece.attack, piece.printed[1]) {
            "gem attack better"
        } else {
            "gem attack"
        };
        marks.push(text(class, piece.attack.to_string()));
    }
    let health = match kind {
        Kind::Weapon | Kind::Location => Some("gem durability"),
        Kind::Minion | Kind::Hero if piece.health < piece.max_health => Some("gem health worse"),
        Kind::Minion if is_better(piece.health, piece.printed[2]) => Some("gem health better"),
        Kind::Minion | Kind::Hero => Some("gem health"),
        _ => None,
    };
    marks.extend(health.map(|class| text(class, piece.health.to_string())));
    if kind == Kind::Hero && piece.armor > 0 {
        marks.push(text("gem armor", piece.armor.to_string()));
    }
    if kind == Kind::HeroPower {
        return vec![cost(piece)];
    }
    let signs = SIGNS.iter().filter(|(keyword, _)| piece.keywords.contains(keyword));
    let signs = signs.map(|(_, outline)| *outline).chain(piece.has_ability.then_some(ABILITY));
    marks
        .push(view! { <span class="signs">{signs.map(ui::icon).collect_view()}</span> }.into_any());
    marks
}

fn button(
    table: Table,
    controls: Controls,
    id: Id,
    piece: Memo<Option<Piece>>,
    class: &'static str,
    content: Vec<AnyView>,
) -> AnyView {
    let spot = Spot::Piece(id);
    let light = Memo::new(move |_| controls.light(spot));
    let label = move || {
        let state = match light.get() {
            Some(Light::Ready) => " Can be used.",
            Some(Light::Chosen) => " Chosen.",
            Some(Light::Target) => " A target.",
            None => "",
        };
        Some(describe(piece.read().as_ref()?) + state)
    };
    // For the style sheet.
    let traits = move || {
        let piece = piece.get()?;
        let names = piece.keywords.iter().map(|keyword| keyword.name());
        let own = piece.maker.map(|_| "Own");
        Some(names.chain([piece.card_type.name()]).chain(own).collect::<Vec<_>>().join(" "))
    };
    let on_hover = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            table.inspect(id);
        }
    };
    view! {
        <button
            type="button"
            class=class
            data-spot=spot.attribute()
            data-traits=traits
            data-light=move || light.get().map(|light| format!("{light:?}").to_lowercase())
            on:click=move |_| controls.press.run(spot)
            on:focus=move |_| table.inspect(id)
            on:pointerenter=on_hover
        >
            <span class="sr-only">{label}</span>
            <span class="drawn" aria-hidden="true">{content}</span>
        </button>
    }
    .into_any()
}
