//! What heads the listed cards: their set's name, their verdicts and their mana curve.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use report::Verdict;
use ui::elements::element;

use super::parts::action;
use crate::keep::events::focus_soon;
use crate::keep::list::MAX_SET_NAME_CHARS;
use crate::keep::programs::Standing;
use crate::keep::scope::Scope;
use crate::keep::shelf::Entry;
use crate::keep::state::Keep;
use crate::play::play_set;

/// The curve's last bar holds this cost and all above it.
const TOP_COST: usize = 7;

pub fn view(keep: Keep, listed: Memo<Vec<Entry>>) -> AnyView {
    view! {
        <div class="keep-overview">
            <div>
                {naming(keep)}
                <p class="keep-tally" data-testid="set-verdicts">{move || verdicts(&listed.read())}</p>
                <div class="toolbar">
                    {action(keep, "play-set", "Play", |keep| play_set(keep, keep.list_title(), keep.listed_for_games()))}
                    {action(keep, "price-set", "Fair costs", Keep::price_listed)}
                </div>
            </div>
            {move || curve(&listed.read())}
        </div>
    }
    .into_any()
}

/// Names the listed cards, which renames a set if they are all of it.
fn naming(keep: Keep) -> AnyView {
    let own = Memo::new(move |_| {
        let list = keep.list.read();
        match &list.scope {
            Scope::Set(name) if list.search.trim().is_empty() => Some(name.clone()),
            _ => None,
        }
    });
    let name = RwSignal::new(String::new());
    Effect::new(move || name.set(own.get().unwrap_or_default()));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        match name.get_untracked().trim() {
            "" => ui::focus("set-name"),
            name => {
                keep.move_listed(name);
                focus_soon("set-name");
            }
        }
    };
    view! {
        <form class="keep-line" on:submit=submit>
            <input
                id="set-name"
                data-testid="set-name"
                aria-label="The set’s name"
                list="set-names"
                autocomplete="off"
                placeholder="A set for these cards"
                maxlength=MAX_SET_NAME_CHARS
                prop:value=name
                on:input=move |event| name.set(event_target_value(&event))
            />
            <button type="submit" class="small" data-testid="name-set">
                {move || if own.read().is_some() { "Rename" } else { "Move them" }}
            </button>
        </form>
    }
    .into_any()
}

fn verdicts(cards: &[Entry]) -> Vec<AnyView> {
    let mut kinds = [
        ("pass", "passed", 0),
        ("warn", "unsure", 0),
        ("warn", "unsupported", 0),
        ("fail", "failed", 0),
        ("halted", "to run", 0),
        ("halted", "unfinished", 0),
    ];
    for entry in cards {
        let kind = match entry.record.standing() {
            Standing::Judged(Verdict::Unsure) => 1,
            Standing::Judged(Verdict::Unsupported) => 2,
            Standing::Judged(Verdict::Fails) => 3,
            Standing::Judged(_) => 0,
            Standing::NotRun | Standing::Outdated | Standing::Untested => 4,
            Standing::Unfinished => 5,
        };
        kinds[kind].2 += 1;
    }
    let badge = |(tone, words, count)| {
        element("span", "badge").tone(tone).saying(format!("{count} {words}"))
    };
    kinds.into_iter().filter(|kind| kind.2 > 0).map(badge).collect()
}

fn curve(cards: &[Entry]) -> AnyView {
    let mut counts = [0; TOP_COST + 1];
    for cost in cards.iter().filter_map(|entry| entry.record.card.cost.trim().parse::<usize>().ok())
    {
        counts[cost.min(TOP_COST)] += 1;
    }
    let most = counts.into_iter().fold(1, usize::max);
    let label = |cost| format!("{cost}{}", if cost == TOP_COST { "+" } else { "" });
    let bars = counts.into_iter().enumerate();
    let said: Vec<_> =
        bars.clone().map(|(cost, count)| format!("{count} at {}", label(cost))).collect();
    let bar = |(cost, count): (usize, usize)| {
        view! {
            <div>
                <span>{(count > 0).then_some(count)}</span>
                <i style=format!("--percent: {}", count * 100 / most)></i>
                <b>{label(cost)}</b>
            </div>
        }
    };
    view! {
        <div class="keep-curve" role="img" aria-label=format!("Mana curve: {}", said.join(", ")) data-testid="mana-curve">
            {bars.map(bar).collect_view()}
        </div>
    }
    .into_any()
}
