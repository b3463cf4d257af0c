//! A board to edit, and the fields of the part of it that is picked.

use std::sync::Arc;

use card::example::{self, Board, Piece, Place, Player, Side, Sort, Stat, Zone};
use card::{Class, Keyword, Kind, MAX_NUMBER};
use leptos::prelude::*;
use report::replay::State;
use ui::board::{Picker, Spot, Table, character, whose};
use ui::capitalised;
use ui::elements::{Button, group, text};

use super::controls::{Setter, choice, number};
use super::{deck, labels};
use crate::battle::session::{FOCUS, Session};
use crate::battle::sketch;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The board at the start, whose cards are made as described.
    Start,
    /// The board after the moves, of which only what players can see is said.
    Outcome,
}

pub struct Editor<'a> {
    pub session: Session,
    pub purpose: Purpose,
    pub board: &'a Board,
    /// The board as it is drawn.
    pub state: &'a State,
    pub card: &'a str,
    pub edit: Setter<Board>,
}

/// Changes a copy of a player's half of the board.
type Change<T> = Box<dyn Fn(&mut Player, T) + Send + Sync>;

impl Editor<'_> {
    pub fn draw(&self, marked: Vec<Spot>) -> AnyView {
        let (session, board, edit) = (self.session, self.board.clone(), self.edit.clone());
        let purpose = self.purpose;
        let pick = Arc::new(move |spot| {
            if let Spot::Card(side, zone, index) = spot
                && index == sketch::zone(board.player(side), zone).len()
            {
                let mut board = board.clone();
                board.player_mut(side).zones.entry(zone).or_default().push(fresh(zone, purpose));
                edit(board);
            }
            session.picked.set(Some(spot));
        });
        let picked = session.picked.get();
        let picker = Some(Picker { picked, pick });
        let table = Table { state: self.state, card: self.card, before: None, marked, picker };
        let fields = match picked {
            Some(Spot::Hero(side)) => Some(self.hero(side)),
            Some(Spot::Card(side, zone, index)) => self.piece(side, zone, index),
            None => None,
        };
        let hint = match purpose {
            Purpose::Start => {
                "Pick a minion or a card to change it, or + to add one. Pick a hero for their \
                 Health, mana and deck."
            }
            Purpose::Outcome => "Pick a minion, a hero or a card to change it, or + to add one.",
        };
        let fields = group("fields", fields.unwrap_or_else(|| vec![text("hint", hint)]));
        let deck = match (picked, purpose) {
            (Some(Spot::Hero(side) | Spot::Card(side, Zone::Deck, _)), Purpose::Start) => {
                let set: Change<Vec<Piece>> =
                    Box::new(|own, deck| _ = own.zones.insert(Zone::Deck, deck));
                let own = self.board.player(side);
                Some(deck::view(session, side, own, self.card, self.setter(side, set)))
            }
            _ => None,
        };
        let fields = [fields].into_iter().chain(deck).collect();
        group("board-editor", vec![table.draw(), group("inspector", fields)])
    }

    fn setter<T: 'static>(&self, side: Side, change: Change<T>) -> Setter<T> {
        let (board, edit, note) = (self.board.clone(), self.edit.clone(), self.session.note);
        Arc::new(move |value| {
            let mut board = board.clone();
            change(board.player_mut(side), value);
            note.set(None);
            edit(board);
        })
    }

    fn hero(&self, side: Side) -> Vec<AnyView> {
        let (own, is_start) = (self.board.player(side), self.purpose == Purpose::Start);
        let stats = [
            ("Health", Stat::Health, if is_start { 1..=30 } else { 0..=MAX_NUMBER }),
            ("Armor", Stat::Armor, 0..=MAX_NUMBER),
            ("Mana", Stat::Mana, 0..=MAX_NUMBER),
            ("Crystals", Stat::MaxMana, 0..=10),
            ("Corpses", Stat::Corpses, 0..=MAX_NUMBER),
            ("Attack", Stat::Attack, 0..=MAX_NUMBER),
            ("Overload", Stat::Overload, 0..=MAX_NUMBER),
        ];
        let mut fields = vec![text("title", capitalised(&format!("{} hero", whose(side))))];
        for (label, stat, range) in stats.into_iter().take(if is_start { 5 } else { 7 }) {
            let set =
                self.setter(side, Box::new(move |own, value| _ = own.stats.insert(stat, value)));
            fields.push(number(self.session, label, sketch::stat(own, stat), range, set));
        }
        let deck = sketch::zone(own, Zone::Deck);
        let size = deck.len() as u32;
        let resize: Change<u32> = Box::new(move |own, size| {
            let mut deck = deck.clone();
            deck.resize(size as usize, Piece::default());
            own.zones.insert(Zone::Deck, deck);
        });
        let most = Zone::Deck.capacity() as u32;
        fields.push(number(self.session, "Deck", size, 0..=most, self.setter(side, resize)));
        if is_start {
            let has_hero = |class: &Class| *class != Class::Neutral;
            let classes: Vec<Class> = Class::ALL.iter().copied().filter(has_hero).collect();
            let chosen = classes.iter().position(|&it| it == own.class.unwrap_or(Class::Mage));
            let labels = classes.iter().map(|class| class.label().to_owned()).collect();
            let set: Change<usize> = Box::new(move |own, at| own.class = classes.get(at).copied());
            fields.push(choice("Hero power", labels, chosen.unwrap_or(0), self.setter(side, set)));
        } else {
            let is_frozen = sketch::stat(own, Stat::Frozen);
            let set = self.setter(side, Box::new(|own, is| _ = own.stats.insert(Stat::Frozen, is)));
            let button = Button::new("small").pressed(is_frozen > 0);
            fields.push(group(
                "toolbar wide",
                vec![button.saying("Frozen", move || set(1 - is_frozen))],
            ));
        }
        fields
    }

    fn piece(&self, side: Side, zone: Zone, index: usize) -> Option<Vec<AnyView>> {
        let pieces = sketch::zone(self.board.player(side), zone);
        let piece = pieces.get(index)?;
        let is_start = self.purpose == Purpose::Start;
        let put: Setter<Option<Piece>> = self.setter(
            side,
            Box::new(move |own, piece| {
                let mut pieces = sketch::zone(own, zone);
                match piece {
                    Some(piece) => pieces[index] = piece,
                    None => _ = pieces.remove(index),
                }
                own.zones.insert(zone, pieces);
            }),
        );
        type Change = Box<dyn Fn(&mut Piece, u32) + Send + Sync>;
        let changer = |change: Change| -> Setter<u32> {
            let (piece, put) = (piece.clone(), put.clone());
            Arc::new(move |value| {
                let mut piece = piece.clone();
                change(&mut piece, value);
                put(Some(piece));
            })
        };
        let field = |label, value, least, change: fn(&mut Piece, u32)| {
            number(self.session, label, value, least..=MAX_NUMBER, changer(Box::new(change)))
        };

        let title = match zone {
            Zone::Minions => character(Place::Minion(side, index + 1), Some(self.state), self.card),
            Zone::Weapon => format!("{} weapon", whose(side)),
            Zone::Secrets => format!("{} secret", whose(side)),
            Zone::Hand | Zone::Deck => format!("card {} in {} {zone}", index + 1, whose(side)),
        };
        let (picked, discard) = (self.session.picked, put.clone());
        let remove = Button::new("small").saying("Remove", move || {
            discard(None);
            picked.set((zone == Zone::Deck).then_some(Spot::Hero(side)));
            ui::focus(FOCUS);
        });
        let mut fields =
            vec![group("wide heading", vec![text("title", capitalised(&title)), remove])];
        fields.extend(self.sorts(piece, zone, put.clone()));

        // At the start, the tested card and those with names are as they are printed.
        if is_start && matches!(piece.sort, Sort::This | Sort::Named(_)) {
            return Some(fields);
        }
        let is_held = matches!(zone, Zone::Hand | Zone::Deck);
        let is_weapon = zone == Zone::Weapon || piece.sort == Sort::Weapon;
        let is_minion = zone == Zone::Minions || (is_start && is_held && piece.sort == Sort::Any);
        if is_held {
            fields.push(field("Cost", piece.cost.unwrap_or(0), 0, |it, cost| it.cost = Some(cost)));
        }
        if let Sort::DamageSpell(amount) | Sort::HealingSpell(amount) = piece.sort {
            fields.push(field("Amount", amount, 0, |it, value| {
                if let Sort::DamageSpell(amount) | Sort::HealingSpell(amount) = &mut it.sort {
                    *amount = value;
                }
            }));
        }
        let (attack, health) = piece.stats.unwrap_or((1, 1));
        if is_minion || is_weapon {
            fields.push(field("Attack", attack, 0, |it, to| it.stats.get_or_insert((1, 1)).0 = to));
            fields.push(field(
                if is_weapon { "Durability" } else { "Health" },
                health,
                1,
                |it, to| {
                    it.stats.get_or_insert((1, 1)).1 = to;
                    it.max_health = None;
                },
            ));
        }
        if is_start && zone == Zone::Minions {
            let full = piece.max_health.unwrap_or(health);
            fields.push(field("Full Health", full, health, |it, full| {
                it.max_health = Some(full).filter(|&full| full > it.stats.get_or_insert((1, 1)).1);
            }));
            fields.push(field("Spell Damage", piece.spell_damage.unwrap_or(0), 0, |it, amount| {
                it.spell_damage = Some(amount).filter(|&amount| amount > 0);
            }));
        }
        let edit: Setter<Piece> = {
            let put = put.clone();
            Arc::new(move |piece| put(Some(piece)))
        };
        if is_start {
            fields.push(labels::class(piece, &edit));
            fields.extend((!is_minion && !is_weapon).then(|| labels::school(piece, &edit)));
        }
        if is_minion {
            fields.extend(labels::tribes(piece, if is_start { "None" } else { "Any" }, &edit));
            let toggle = |keyword: Keyword| {
                let has = piece.traits.get(&keyword) == Some(&true);
                let set = changer(Box::new(move |it, _| {
                    it.traits.insert(keyword, !has);
                    // A card at the start simply lacks what it is not given.
                    for (keyword, has) in std::mem::take(&mut it.traits) {
                        if has || !is_start {
                            it.traits.insert(keyword, has);
                        }
                    }
                }));
                Button::new("small").pressed(has).saying(keyword.label(), move || set(0))
            };
            fields.push(group("toolbar wide", example::traits().map(toggle).collect()));
        }
        Some(fields)
    }

    /// What kind of card it is, where there is a choice.
    fn sorts(&self, piece: &Piece, zone: Zone, put: Setter<Option<Piece>>) -> Option<AnyView> {
        let kind = self.session.round.read().as_ref()?.card.kind;
        let is_start = self.purpose == Purpose::Start;
        let mut sorts = vec![("A plain one", fresh(zone, self.purpose))];
        if is_start && matches!(zone, Zone::Hand | Zone::Deck) {
            sorts[0].0 = "A minion";
            sorts.extend([
                ("A spell that deals damage", Sort::DamageSpell(2).into()),
                ("A spell that heals", Sort::HealingSpell(2).into()),
                ("A spell that does nothing", Sort::Spell.into()),
                ("A weapon", Piece { stats: Some((2, 2)), ..Sort::Weapon.into() }),
                ("A secret", Sort::Secret.into()),
            ]);
        }
        let fits = matches!(
            (zone, kind),
            (Zone::Hand | Zone::Deck, _)
                | (Zone::Minions, Kind::Minion | Kind::Location)
                | (Zone::Weapon, Kind::Weapon)
        );
        if fits || (zone, kind) == (Zone::Secrets, Kind::Spell) {
            let stats = piece.stats.filter(|_| !is_start);
            sorts.push((self.card, Piece { stats, ..Sort::This.into() }));
        }
        if let Sort::Named(name) = &piece.sort {
            is_start.then_some(())?;
            sorts.push((name, piece.clone()));
        }
        let same = |other: &Piece| {
            std::mem::discriminant(&other.sort) == std::mem::discriminant(&piece.sort)
        };
        let chosen = sorts.iter().position(|(_, other)| same(other)).unwrap_or(0);
        let labels: Vec<String> = sorts.iter().map(|(label, _)| (*label).to_owned()).collect();
        let pieces: Vec<Piece> = sorts.into_iter().map(|(_, piece)| piece).collect();
        let set = Arc::new(move |at: usize| put(pieces.get(at).cloned()));
        (labels.len() > 1).then(|| choice("Card", labels, chosen, set))
    }
}

/// A card that has just been added.
fn fresh(zone: Zone, purpose: Purpose) -> Piece {
    let has_stats = match zone {
        Zone::Minions | Zone::Weapon => true,
        Zone::Hand => purpose == Purpose::Start,
        Zone::Secrets | Zone::Deck => false,
    };
    Piece { stats: has_stats.then_some((2, 2)), ..Piece::default() }
}
