//! Swaps one part of a piece for another card's part of the same sort.

use grammar::{Form, Node};

use super::dice::{Dice, Pool};
use super::piece::Piece;
use super::targets::{inflect, narrowing};
use super::words::{TARGET, agree, is_tribe, phrases, says};
use crate::syntax::{argument, is_a, list, set_argument};

/// Conditions that read what is printed on a card. The first reads nothing else.
const PRINTED: [&str; 3] = ["ManaCost", "IsRarity", "IsType"];
/// These take one kind of card only.
const CHOOSY: [&str; 4] = ["Equip", "Summon", "Transform", "summon"];
const FOR_EACH: &str = " for each ";

pub(super) struct Swaps {
    /// What narrows a minion in play.
    pub modifiers: Pool<Piece>,
    /// What narrows a minion's card.
    card_modifiers: Pool<Piece>,
    /// Nouns for kinds of card, such as "spell".
    kinds: Pool<Piece>,
    conditions: Pool<Piece>,
    /// What follows "for each".
    counts: Pool<Piece>,
    /// Such as "1/1 Boar".
    tokens: Pool<Piece>,
}

/// The one item that they all are.
fn sole<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}

impl Swaps {
    pub fn learn(abilities: &[Piece], modifiers: Vec<Piece>, conditions: Vec<Piece>) -> Self {
        let printed = modifiers.iter().filter(|m| PRINTED.iter().any(|word| m.mentions(word)));
        let of_card = |modifier: &Piece| {
            // The last test of `And` is the modifier's own.
            let own = modifier
                .code
                .iter()
                .filter_map(|c| if c.word == "And" { c.field(0).last() } else { Some(c) });
            Piece::new(&modifier.text, own.cloned().collect())
        };
        let all = |find: fn(&Piece) -> Option<Piece>| {
            Pool::new(abilities.iter().filter_map(find).collect())
        };
        Self {
            card_modifiers: Pool::with_power(printed.map(of_card).collect(), 0.3),
            modifiers: Pool::new(
                modifiers.into_iter().filter(|m| !m.mentions(PRINTED[0])).collect(),
            ),
            conditions: Pool::new(conditions),
            kinds: all(kind),
            counts: all(count),
            tokens: all(token),
        }
    }

    pub fn condition(&self, dice: &mut Dice) -> Option<Piece> {
        let mut condition = dice.draw(&self.conditions)?;
        self.vary(&mut condition, dice);
        Some(condition)
    }

    pub fn vary(&self, piece: &mut Piece, dice: &mut Dice) {
        type Swap = fn(&Swaps, &mut Piece, &mut Dice) -> Option<()>;
        let swaps: [Swap; 6] = [
            Self::swap_token,
            Self::swap_count,
            Self::swap_condition,
            Self::swap_modifier,
            Self::swap_kind,
            Self::swap_sign,
        ];
        for swap in swaps {
            if dice.chance(0.5) {
                swap(self, piece, dice);
            }
        }
    }

    fn swap_token(&self, piece: &mut Piece, dice: &mut Dice) -> Option<()> {
        exchange(piece, &token(piece)?, self.tokens.pick(dice)?)
    }

    fn swap_count(&self, piece: &mut Piece, dice: &mut Dice) -> Option<()> {
        exchange(piece, &count(piece)?, &dice.draw(&self.counts)?)
    }

    fn swap_condition(&self, piece: &mut Piece, dice: &mut Dice) -> Option<()> {
        let (_, text) = piece.text.split_once(" while ")?;
        let tags = piece.nodes().filter(|node| is_a(node, "Tag"));
        let test = sole(tags.filter_map(|tag| argument(tag, "condition")))?;
        exchange(piece, &Piece::new(text, vec![test.clone()]), &dice.draw(&self.conditions)?)
    }

    fn swap_kind(&self, piece: &mut Piece, dice: &mut Dice) -> Option<()> {
        let old = kind(piece).filter(|_| !CHOOSY.iter().any(|word| piece.mentions(word)))?;
        let is_narrowed = phrases(&piece.text)
            .iter()
            .filter_map(|p| p.modifier.as_ref())
            .any(|m| m.contains(TARGET) && piece.mentions("CardQuery"));
        exchange(piece, &old, self.kinds.pick(dice).filter(|_| !is_narrowed)?)
    }

    /// "Costs (1) less" and "costs (1) more" differ in a minus sign.
    fn swap_sign(&self, piece: &mut Piece, _: &mut Dice) -> Option<()> {
        let change = sole(piece.nodes().filter(|node| node.word == "ManaChange"))?;
        let [amount] = change.field(0) else { return None };
        let (old, new, flipped) = match amount.form {
            Form::Unary => (") less", ") more", amount.child(0)?.clone()),
            _ => (") more", ") less", Node::new(Form::Unary, "-", vec![vec![amount.clone()]])),
        };
        let new = Piece::new(new, vec![Node::call("ManaChange", vec![flipped])]);
        exchange(piece, &Piece::new(old, vec![change.clone()]), &new)
    }

    /// Narrows the minions that an event, a count or a query is about in another way, or not at all.
    fn swap_modifier(&self, piece: &mut Piece, dice: &mut Dice) -> Option<()> {
        let mut found =
            phrases(&piece.text).into_iter().filter(|p| p.noun == "minion" && p.scope[0] != "this");
        let (phrase, None) = (found.next()?, found.next()) else { return None };
        let holder = sole(piece.nodes().filter_map(|node| match node.word.as_str() {
            "Count" => node.child(0).filter(|selector| selector.word == "MinionSelector"),
            "CardQuery" => argument(node, "conditions").and(Some(node)),
            word if word.starts_with("Minion") || word.starts_with("Character") => {
                Some(node).filter(|node| is_a(node, "Event"))
            }
            _ => None,
        }))?;
        let is_query = holder.word == "CardQuery";
        let is_narrowed = narrowing(holder).is_some_and(|test| test.word != "IsMinion");
        if !is_query && is_narrowed != phrase.modifier.is_some() {
            return None;
        }
        let names_tribe = |modifier: &Piece| !modifier.text.contains(TARGET);
        let mut modifier = match holder.word.as_str() {
            // Of these tests, only a tribe's rules heroes out.
            word if word.starts_with("Character") => dice.draw_if(&self.modifiers, names_tribe)?,
            _ if dice.chance(0.25) => Piece::new(TARGET, Vec::new()),
            _ => dice.draw(if is_query { &self.card_modifiers } else { &self.modifiers })?,
        };
        // A buff that depends on Attack could depend on itself.
        if piece.text.contains(" while ") && says(&modifier.text, &["attack"]) {
            return None;
        }
        let (old, mut new) = (holder.clone(), holder.clone());
        if is_query {
            let is_minion = (!names_tribe(&modifier)).then(|| Node::call("IsMinion", Vec::new()));
            modifier.code.extend(is_minion);
            set_argument(&mut new, "conditions", Some(list(modifier.code)));
        } else if is_narrowed || !modifier.code.is_empty() {
            set_argument(&mut new, "condition", modifier.code.pop());
        }
        let head = inflect(&modifier.text, phrase.noun, phrase.is_plural);
        piece
            .text
            .replace_range(phrase.span, &agree(&format!("{} {head}", phrase.scope.join(" "))));
        piece.replace(&old, &new);
        Some(())
    }
}

fn exchange(piece: &mut Piece, old: &Piece, new: &Piece) -> Option<()> {
    let at = piece.text.rfind(&old.text)?;
    let (old_code, new_code) = (old.code.first()?, new.code.first()?);
    piece.text.replace_range(at..at + old.text.len(), &new.text);
    piece.text = agree(&piece.text);
    piece.replace(old_code, new_code);
    Some(())
}

/// The noun by which a piece picks among cards, and its test: `IsSpell()` is named after "spell".
fn kind(piece: &Piece) -> Option<Piece> {
    if !piece.mentions("CardSelector") && !piece.mentions("CardQuery") {
        return None;
    }
    let test =
        sole(piece.nodes().filter(|node| node.word.starts_with("Is") && is_a(node, "Condition")))?;
    let words =
        piece.text.split([' ', ',', '.']).map(|word| word.strip_suffix('s').unwrap_or(word));
    let names_it = |word: &&str| match &test.word["Is".len()..] {
        "Type" => is_tribe(word),
        noun => noun.eq_ignore_ascii_case(word),
    };
    let [noun] = words.filter(names_it).collect::<Vec<_>>()[..] else { return None };
    Some(Piece::new(noun, vec![test.clone()]))
}

fn count(piece: &Piece) -> Option<Piece> {
    let (before, text) = piece.text.split_once(FOR_EACH)?;
    let function = sole(piece.nodes().filter(|node| is_a(node, "Function")))?;
    let is_alone = !before.contains('.') && !text.contains('.') && !says(text, &["and"]);
    is_alone.then(|| Piece::new(text, vec![function.clone()]))
}

/// A minion that the text gives stats and a name, and that the code calls by that name.
fn token(piece: &Piece) -> Option<Piece> {
    let slash =
        piece.text.find('/').filter(|_| !piece.mentions("Equip") && !piece.mentions("equip"))?;
    let start = piece.text[..slash].rfind(' ')? + 1;
    let named = slash + piece.text[slash..].find(' ')? + 1;
    let mut spelled = piece.text[named..].char_indices().filter(|(_, c)| *c != ' ');
    let letters: String = spelled.clone().map(|(_, c)| c.to_ascii_lowercase()).collect();
    let is_named = |node: &&Node| {
        node.form == Form::Call
            && letters.starts_with(&node.word.to_lowercase())
            && card_api::card_names().any(|known| known == node.word)
    };
    let call = piece.nodes().find(is_named)?;
    let (last, _) = spelled.nth(call.word.len() - 1)?;
    Some(Piece::new(piece.text.get(start..=named + last)?, vec![call.clone()]))
}
