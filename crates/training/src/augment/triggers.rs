//! When an action happens: "Battlecry:", "Whenever a friendly Beast dies,".

use grammar::{Form, Node};

use super::dice::Pool;
use super::piece::Piece;
use super::targets::{Aim, Target};
use super::words::{agree, opening, phrases, says};
use crate::syntax::{argument, is_a, items, list, set_argument};

/// The most words that a change of player may alter.
const LONGEST_EDIT: usize = 3;

/// A trigger's code is its keyword argument without the tags: `deathrattle=Deathrattle()` or
/// `effects=Effect(event)`.
fn keyword(trigger: &Piece) -> Option<&Node> {
    trigger.header.first().or(trigger.code.first())
}

pub(super) fn event(trigger: &Piece) -> Option<&Node> {
    keyword(trigger)?.child(0)?.child(0)
}

/// Parts an ability into its trigger and its action, whose code is `ActionTag`s.
pub(super) fn split(ability: &Piece) -> Option<(Piece, Piece)> {
    let keyword = keyword(ability).filter(|_| ability.header.len() + ability.code.len() == 1)?;
    let (when, what) = opening(&ability.text)?;
    let all = items(keyword.child(0)?);
    let first = all.first()?;
    let (hollow, tags) = match first.word.as_str() {
        // An effect in the header works from the hand, where few actions make sense.
        "Effect"
            if ability.header.is_empty() && all.iter().all(|e| e.child(0) == first.child(0)) =>
        {
            let tags = all.iter().filter_map(|effect| effect.field(0).get(1)).flat_map(items);
            (Node::call("Effect", vec![first.child(0)?.clone()]), tags.collect::<Vec<_>>())
        }
        "Battlecry" | "Deathrattle" => (Node::call(&first.word, Vec::new()), all.iter().collect()),
        _ => return None,
    };
    let mut trigger = Piece::new(when, Vec::new());
    let site = if ability.header.is_empty() { &mut trigger.code } else { &mut trigger.header };
    site.push(Node::keyword(&keyword.word, hollow));
    let tags = tags.into_iter().map(|tag| Node::call("ActionTag", tag.field(0).to_vec()));
    Some((trigger, Piece::new(what, tags.collect())))
}

/// The inverse of [`split`].
pub(super) fn join(mut trigger: Piece, action: Piece) -> Option<Piece> {
    trigger.text = format!("{}{}", lead_in(&trigger.text), action.text);
    let is_header = !trigger.header.is_empty();
    let keyword = trigger.header.first_mut().or(trigger.code.first_mut())?;
    let hollow = keyword.fields.first_mut()?.first_mut()?;
    let wrap = |tag: Node| match hollow.child(0) {
        Some(event) => Node::call("Effect", vec![event.clone(), tag]),
        None => Node { word: hollow.word.clone(), ..tag },
    };
    let mut all: Vec<Node> = action.code.into_iter().map(wrap).collect();
    *hollow = match all.len() {
        1 if hollow.word != "Effect" => all.pop()?,
        _ if is_header => Node::new(Form::Tuple, "", vec![all]),
        _ => list(all),
    };
    Some(trigger)
}

/// An opening with the punctuation that parts it from what follows.
pub(super) fn lead_in(opening: &str) -> String {
    format!("{opening}{} ", if opening.ends_with(':') { "" } else { "," })
}

/// The living character that an event is about, which an action may call "it".
pub(super) fn subject(trigger: &Piece) -> Option<Target> {
    let event = event(trigger).filter(|event| event.word != "MinionDied")?;
    let phrase = phrases(&trigger.text).into_iter().next().filter(|p| p.scope[0] == "a")?;
    let selector = if phrase.noun == "minion" { "MinionSelector" } else { "CharacterSelector" };
    let mut aim = Aim::of(&Node::call(selector, Vec::new()));
    if let Some(player) = argument(event, "player") {
        aim.players.clone_from(&player.word);
    }
    Some(Target { text: "it".into(), aim, is_plural: false, test: None })
}

/// Whether an action may follow a trigger: someone is there to choose, the card is still there to
/// be acted on, and the action does not set the trigger off again.
pub(super) fn allows(trigger: &Piece, action: &Piece) -> bool {
    let echoes = |event: &Node| {
        let stems = ["Damage", "Heal", "Draw", "Armor"].into_iter();
        is_a(event, "PlayerEvent")
            && stems
                .filter(|stem| event.word.contains(stem))
                .any(|stem| says(&action.text, &[stem]) || action.mentions(stem))
    };
    let is_gone = trigger.mentions("Deathrattle") && action.mentions("SelfSelector");
    let cannot_pick = !trigger.mentions("Battlecry") && action.mentions("UserPicker");
    !(is_gone || cannot_pick || event(trigger).is_some_and(echoes))
}

/// The triggers, and what they become by the edits that turn one player's trigger into another's
/// elsewhere: "you cast" is to "your opponent casts" as the default is to `EnemyPlayer()`.
pub(super) fn pool(seen: Vec<Piece>) -> Pool<Piece> {
    let mut all = Pool::new(seen).members().to_vec();
    let mut distinct = all.clone();
    distinct.dedup_by(|a, b| a.text == b.text);
    let pairs = distinct.iter().flat_map(|a| distinct.iter().map(move |b| (a, b)));
    let edits: Vec<Edit> = pairs.filter_map(|(from, to)| Edit::between(from, to)).collect();
    for new in distinct.iter().flat_map(|t| edits.iter().filter_map(|edit| edit.apply(t))) {
        if all.iter().all(|old| old.text != new.text) {
            all.push(new);
        }
    }
    Pool::with_power(all, 0.85)
}

struct Edit<'a> {
    at: usize,
    old: (Vec<&'a str>, Option<&'a Node>),
    new: (Vec<&'a str>, Option<&'a Node>),
}

impl<'a> Edit<'a> {
    fn between(from: &'a Piece, to: &'a Piece) -> Option<Self> {
        let (ours, theirs) = (event(from)?, event(to)?);
        let players = (argument(ours, "player"), argument(theirs, "player"));
        let (mut old, mut new): (Vec<_>, Vec<_>) =
            (from.text.split(' ').collect(), to.text.split(' ').collect());
        let same = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let mut shared = 0;
        while old.len().min(new.len()) > same && old.last() == new.last() {
            (_, _) = (old.pop(), new.pop());
            shared += 1;
        }
        // An inserted word needs the word before it to hold on to.
        let at = same.checked_sub(usize::from(old.len().min(new.len()) == same))?;
        let (old, new) = (old.split_off(at), new.split_off(at));
        let is_minimal = ours.word == theirs.word
            && argument(ours, "condition") == argument(theirs, "condition")
            && players.0 != players.1
            && shared > 0
            && old.len().max(new.len()) <= LONGEST_EDIT
            && !says(&[old.join(" "), new.join(" ")].join(" "), &["minion", "player"]);
        is_minimal.then_some(Self { at, old: (old, players.0), new: (new, players.1) })
    }

    fn apply(&self, trigger: &Piece) -> Option<Piece> {
        let event = event(trigger).filter(|event| is_a(event, "PlayerEvent"))?;
        let mut words: Vec<&str> = trigger.text.split(' ').collect();
        let span = self.at..self.at + self.old.0.len();
        if words.get(span.clone())? != self.old.0
            || argument(event, "player") != self.old.1
            || says(&trigger.text, &["player"])
        {
            return None;
        }
        words.splice(span, self.new.0.iter().copied());
        let mut edited = Piece { text: agree(&words.join(" ")), ..trigger.clone() };
        edited.rewrite(&mut |node| {
            if node == event {
                set_argument(node, "player", self.new.1.cloned());
            }
        });
        Some(edited)
    }
}
