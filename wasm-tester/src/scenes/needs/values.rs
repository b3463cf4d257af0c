//! What makes an amount count, a condition hold, and a selection find something.

use card::example::Side::{self, Enemy, Friendly};
use card::example::{Piece, Sort, Stat, Zone};
use card::{Race, School};
use rules::{Amount, Condition, Core, Filter, Selection, Term};

use super::{Context, Reader, aimed_at, everywhere};
use crate::scenes::cues::{Need, after, bolt};
use crate::scenes::pieces::{Character, Want, body, costing, home, number, plain, weapon};
use crate::scenes::plan::Intent::{self, EndTurn, Play, PlayNewest, Power};
use crate::scenes::plan::Item::{self, After, Before, Put, Set};

impl Reader<'_> {
    pub(super) fn amount(&mut self, amount: Amount, term: &Term, context: Context) {
        let count = context.count;
        let cost = number(&self.design.cost.into(), self.design);
        // A bound is met by one of these and missed by another.
        let near = match context.is_compared {
            true => vec![count, count + 1, count.saturating_sub(1)],
            false => vec![count],
        };
        let each = |items: &dyn Fn(u32) -> Vec<Item>| near.iter().map(|&it| items(it)).collect();
        let set = |side, stat| each(&move |number| vec![Set(side, stat, number)]);
        let whose = term.get("of").and_then(|of| Want::new([of], self.design).who);
        let need: Need = match (amount, whose) {
            (Amount::Count, _) => return self.supply(term.arguments(), count),
            (Amount::Tally | Amount::Total, _) => return self.history(term, &[], count),
            (Amount::overloaded, _) => return self.overload(),
            (Amount::Kinds, _) => {
                let tribes = Race::ALL.iter().map(|&it| Piece { race: Some(it), ..plain() });
                let spell = |&it| Piece { school: Some(it), ..Sort::Spell.into() };
                let pairs = tribes.zip(School::ALL.iter().map(spell)).take(count.min(4) as usize);
                let both = |(minion, spell)| {
                    [everywhere(&minion), vec![Before(Play(Friendly, spell, None))]].concat()
                };
                vec![pairs.flat_map(both).collect()]
            }
            (Amount::crystals, _) => set(Friendly, Stat::MaxMana),
            (Amount::enemy_crystals, _) => set(Enemy, Stat::MaxMana),
            (Amount::corpses, _) => set(Friendly, Stat::Corpses),
            (Amount::mana_left, _) => each(&|left| vec![Set(Friendly, Stat::Mana, cost + left)]),
            (Amount::spell_damage, _) => {
                let scribe = Piece { spell_damage: Some(count.max(1)), ..plain() };
                vec![vec![Put(Friendly, Zone::Minions, scribe)]]
            }
            (Amount::turns_held, _) if count == 0 => vec![vec![Item::InDeck]],
            (Amount::turns_held, _) => vec![vec![Before(EndTurn); 2 * count.min(5) as usize]],
            (Amount::excess, _) => aimed_at(&body(1, 1), &[Enemy]),
            (Amount::ArmorOf, Some(Character::Hero(side))) => set(side, Stat::Armor),
            (Amount::HealthOf, Some(Character::Hero(side))) if context.is_compared => {
                set(side, Stat::Health)
            }
            (Amount::AttackOf, Some(Character::Hero(side))) => {
                let blade = Piece { stats: Some((count.max(1), 2)), ..weapon() };
                vec![vec![Put(side, Zone::Weapon, blade)]]
            }
            (
                Amount::AttackOf | Amount::HealthOf | Amount::CostOf,
                Some(Character::Aimed) | None,
            ) => {
                let sized = |size: u32| costing(size, body(size, size.max(1)));
                let aim = |size| Item::Aim(Character::Like(Enemy, sized(size)));
                each(&|size| [everywhere(&sized(size)), vec![aim(size)]].concat())
            }
            _ => return,
        };
        self.need(need);
    }

    pub(super) fn condition(&mut self, condition: Condition, term: &Term) {
        match condition {
            Condition::Is => {
                let want = Want::new(term.all("filters"), self.design);
                let says = |name| term.all("filters").iter().any(|filter| filter.name() == name);
                if term.get("of").is_some_and(|of| of.name() == "this") {
                    let hurt = after([Intent::Hurt(Character::This, 1)]);
                    return self.need(says("damaged").then_some(hurt).into_iter().collect());
                }
                let mut need = aimed_at(&want.piece, &[Enemy, Friendly]);
                need.iter_mut().for_each(|items| items.extend(everywhere(&want.piece)));
                let plays = [Friendly, Enemy].map(|side| Play(side, want.piece.clone(), None));
                need.push(after(plays));
                need.push(vec![Item::ShortDeck, Put(Friendly, Zone::Deck, want.piece.clone())]);
                self.need(need);
            }
            Condition::no_duplicates => {
                self.one([Item::ShortDeck, Put(Friendly, Zone::Deck, plain())]);
            }
            Condition::Joust => {
                let champion = costing(9, Want::new(term.arguments(), self.design).piece);
                let rival = Put(Enemy, Zone::Deck, costing(1, champion.clone()));
                self.one([Item::ShortDeck, Put(Friendly, Zone::Deck, champion), rival]);
            }
            Condition::at_hand_edge => self.need(vec![Vec::new(), vec![Item::Amid]]),
            Condition::my_turn => self.need(vec![Vec::new(), after([EndTurn])]),
            _ => {}
        }
    }

    pub(super) fn selection(&mut self, selection: Selection, term: &Term) {
        match selection {
            Selection::Chosen => {
                let want = Want::new(term.arguments(), self.design);
                let sides = want.side.map_or(vec![Enemy, Friendly], |side| vec![side]);
                let first = |&side: &Side| vec![Item::Aim(Character::First(side))];
                self.need(match want.is_plain() {
                    true => sides.iter().map(first).collect(),
                    false => aimed_at(&want.piece, &sides),
                });
            }
            Selection::Neighbors | Selection::WithNeighbors => self.one([Item::Position(2)]),
            Selection::New => {}
            _ if term.all("filters").is_empty() => {}
            _ => self.supply(term.all("filters"), 1),
        }
    }

    /// So many cards that meet the filters, wherever those look.
    pub(super) fn supply(&mut self, filters: &[Term], count: u32) {
        let want = Want::new(filters, self.design);
        if let Some(past) = want.past {
            let is_other = |filter: &&Term| filter.core() != Some(Core::Filter(Filter::Recalled));
            let others: Vec<Term> = filters.iter().filter(is_other).cloned().collect();
            return self.history(past, &others, count);
        }
        let (piece, side) = (&want.piece, want.side.unwrap_or(Friendly));
        if filters.iter().any(|filter| filter.name() == "hero_power") {
            return self.one(after([Power(side, None)]));
        }
        let play = match piece.sort {
            Sort::Spell if *piece == (Piece { sort: Sort::Spell, ..plain() }) => {
                bolt(side, 1, Character::First(side.other()))
            }
            _ => Play(side, piece.clone(), None),
        };
        if want.is_yet_to_play {
            return self.one([After(play)]);
        }
        let zones = if want.zones.is_empty() { vec![home(piece)] } else { want.zones.clone() };
        let mut places = Vec::new();
        for &zone in &zones {
            let is_open = want.side.is_none() && !matches!(zone, Zone::Hand | Zone::Deck);
            places.push((side, zone));
            places.extend(is_open.then_some((Enemy, zone)));
        }
        let puts = |count: u32| {
            let copies =
                |&(side, zone)| vec![Put(side, zone, piece.clone()); count.min(30) as usize];
            places.iter().flat_map(copies).collect::<Vec<_>>()
        };
        let mut need = vec![puts(count), puts(count + 1)];
        if zones.contains(&Zone::Deck) {
            need.push([vec![Item::ShortDeck], puts(count)].concat());
        }
        // "Only odd-Cost cards" counts those that are not.
        for negated in filters.iter().filter(|filter| filter.name() == "Non") {
            let opposite = Want::new(negated.arguments(), self.design).piece;
            need.push([vec![Item::ShortDeck], everywhere(&opposite)].concat());
        }
        self.need(need);
        // A change to a card shows once it is drawn and played.
        if zones.contains(&Zone::Hand) {
            self.one(after([Play(side, piece.clone(), None)]));
        } else if zones.contains(&Zone::Deck) {
            self.one(after([Intent::Draw(side), PlayNewest]));
        }
    }
}
