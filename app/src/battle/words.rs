//! An example in sentences.

use card::MAX_NAME_CHARS;
use card::example::{Board, Example, Move, Piece, Side, Sort, Stat, Zone};
use report::replay::Replay;
use ui::board::caption;
use ui::count;

use super::sketch::{self, sketch};

/// A sentence for each move, the forbidden one included. With a replay they name their targets.
pub fn moves(example: &Example, replay: Option<&Replay>, card: &str) -> Vec<String> {
    let mut unseen = sketch(&Board::default(), card, None);
    let (mut step, mut sentences) = (0, Vec::new());
    for action in example.moves.iter().chain(&example.cannot) {
        // A replay has a step more where a card had to be added to the hand.
        let before = replay.and_then(|replay| {
            step += replay.steps.get(step..)?.iter().position(|it| it.action == *action)? + 1;
            replay.state(step - 1)
        });
        sentences.push(caption(action, Some(before.unwrap_or(&unseen)), card));
        if *action == Move::EndTurn {
            unseen.turn = unseen.turn.other();
        }
    }
    sentences
}

/// The board at the start, the moves and what is expected, each with its heading.
pub fn story(
    example: &Example,
    replay: Option<&Replay>,
    card: &str,
) -> [(&'static str, String); 3] {
    let mut moves = moves(example, replay, card);
    let forbidden = example.cannot.as_ref().and_then(|_| moves.pop());
    let mut expected = board(&example.expect, &example.given, card);
    if expected.is_empty() && forbidden.is_none() {
        expected += "What it checks is as at the start.";
    }
    expected.extend(forbidden.map(|sentence| format!("This is refused: {sentence}")));
    let then = if example.random { "May give" } else { "Then" };
    let given = board(&example.given, &Board::default(), card);
    [("Given", given), ("When", moves.join(" ")), (then, expected)]
}

/// What a board states that differs from an `earlier` one.
fn board(stated: &Board, earlier: &Board, card: &str) -> String {
    let mut words = String::new();
    for &side in Side::ALL {
        let (own, old) = (stated.player(side), earlier.player(side));
        let mut facts: Vec<String> =
            own.class.iter().map(|class| format!("the {class}’s hero power")).collect();
        for (&zone, pieces) in &own.zones {
            let told = cards(zone, pieces, card);
            let was = sketch::zone(old, zone);
            // Of a deck, an example expects only how many cards it has.
            let is_as_many = zone == Zone::Deck && pieces.len() == was.len() && chosen(pieces) == 0;
            if !is_as_many && told != cards(zone, &was, card) {
                facts.push(told);
            }
        }
        for (&stat, &value) in own.stats.iter().filter(|it| *it.1 != sketch::stat(old, *it.0)) {
            facts.push(match stat {
                Stat::Health => format!("{value} Health"),
                Stat::Armor => format!("{value} Armor"),
                Stat::Mana => format!("{value} mana"),
                Stat::MaxMana => count(value as usize, "Mana Crystal"),
                Stat::Attack => format!("{value} Attack"),
                Stat::Overload => format!("{value} Overload"),
                Stat::SpellDamage => format!("{value} Spell Damage"),
                Stat::Corpses => count(value as usize, "Corpse"),
                Stat::Frozen => "a Frozen hero".to_owned(),
            });
        }
        if !facts.is_empty() {
            words += if side == Side::Friendly { "You have " } else { "The enemy has " };
            words += &facts.join("; ");
            words += ".\n";
        }
    }
    words
}

fn cards(zone: Zone, pieces: &[Piece], card: &str) -> String {
    let one = |piece: &Piece| {
        let words = Piece { max_health: None, ..piece.clone() }.to_string();
        let words = if piece.sort == Sort::This { words.replacen("this", card, 1) } else { words };
        words + if piece.max_health > piece.stats.map(|it| it.1) { " (damaged)" } else { "" }
    };
    let has_card = pieces.iter().any(|piece| piece.sort == Sort::This);
    let listed = pieces.iter().map(one).collect::<Vec<_>>().join(", ");
    match (zone, pieces.len()) {
        (Zone::Minions | Zone::Weapon, 0) => format!("no {zone}"),
        (Zone::Minions, _) => listed + " on the board",
        (Zone::Weapon, _) => format!("the weapon {listed}"),
        (Zone::Secrets, number) => count(number, "secret"),
        (Zone::Hand, 1) if has_card => format!("{card} in hand"),
        (Zone::Hand, number) if has_card => format!("{card} and {} more in hand", number - 1),
        (Zone::Hand, number) => count(number, "card") + " in hand",
        (Zone::Deck, number) => {
            let top: Vec<_> = pieces[..chosen(pieces)].iter().map(one).collect();
            let top = if top.is_empty() {
                String::new()
            } else {
                format!(", from the top {}", top.join(", "))
            };
            format!("{} in the deck{top}", count(number, "card"))
        }
    }
}

/// How many cards from a deck's top it takes to reach all that are not the default.
fn chosen(deck: &[Piece]) -> usize {
    deck.iter().rposition(|piece| *piece != Piece::default()).map_or(0, |last| last + 1)
}

/// A sentence as an example's name.
pub fn name(sentence: &str) -> String {
    let name: String = sentence.trim_end_matches('.').chars().take(MAX_NAME_CHARS).collect();
    name.trim_end().to_owned()
}
