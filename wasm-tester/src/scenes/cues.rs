//! What sets off each event, and what shows each keyword at work.

use card::example::Side::{self, Enemy, Friendly};
use card::example::{Piece, Sort, Stat, Zone};
use card::{Class, Keyword, Kind};
use rules::{Core, Design, Event, Term};

use super::pieces::Character::{self, Aimed, First, Hero, Last, Like, This};
use super::pieces::{Want, body, costing, having, number, plain, pooled, weapon, with_word};
use super::plan::Intent::{self, Attack, Draw, EndTurn, Hurt, Kill, Play, PlayNewest, Power};
use super::plan::Item::{self, After};

/// Ways to bring one thing about, the likeliest first.
pub type Need = Vec<Vec<Item>>;

/// The built-in Secret that an attack on its hero reveals.
const RAMPART: &str = crate::events::SECRET;

pub fn after(intents: impl IntoIterator<Item = Intent>) -> Vec<Item> {
    intents.into_iter().map(After).collect()
}

pub fn bolt(side: Side, damage: u32, at: Character) -> Intent {
    Play(side, costing(2, Sort::DamageSpell(damage)), Some(at))
}

fn mend(side: Side, at: Character) -> Intent {
    Play(side, costing(2, Sort::HealingSpell(3)), Some(at))
}

pub fn play_with(word: &str) -> Option<Intent> {
    Some(Play(Friendly, with_word(word)?, None))
}

/// What may happen once the card is played, the most usual causes of an effect first.
pub fn sequels() -> Need {
    let armed = |intent| vec![Item::Put(Friendly, Zone::Weapon, weapon()), After(intent)];
    let mut all: Need = [
        vec![Kill(This)],
        vec![Hurt(This, 1)],
        vec![EndTurn, EndTurn],
        vec![bolt(Friendly, 1, First(Enemy))],
        vec![Play(Friendly, plain(), None)],
        vec![PlayNewest],
        vec![Power(Friendly, None)],
        vec![Attack(This, First(Enemy))],
        vec![Attack(This, Hero(Enemy))],
        vec![mend(Friendly, First(Friendly))],
        vec![mend(Friendly, Hero(Friendly))],
        vec![Play(Friendly, costing(2, weapon()), None)],
        vec![Play(Friendly, costing(2, Sort::Secret), None)],
        vec![Draw(Friendly), PlayNewest],
        vec![mend(Friendly, This)],
        vec![Hurt(Hero(Friendly), 2)],
        vec![Hurt(First(Friendly), 1), Kill(First(Friendly))],
        vec![Kill(First(Enemy))],
        vec![Kill(Aimed)],
        vec![Kill(Last(Friendly))],
        vec![Attack(First(Friendly), First(Enemy)), Attack(First(Friendly), Hero(Enemy))],
        vec![Attack(First(Enemy), Hero(Friendly))],
        vec![Attack(First(Enemy), Last(Friendly))],
        vec![bolt(Enemy, 1, First(Friendly))],
        vec![Play(Enemy, costing(5, body(5, 5)), None)],
        vec![Power(Enemy, Some(Hero(Friendly)))],
        vec![bolt(Enemy, 30, Hero(Friendly))],
        vec![EndTurn, EndTurn, Attack(Last(Friendly), Last(Enemy)), Attack(This, Hero(Enemy))],
        vec![EndTurn; 6],
    ]
    .into_iter()
    .map(after)
    .collect();
    all.push(armed(Attack(Hero(Friendly), First(Enemy))));
    all.push(vec![Item::Class(Friendly, Class::Warrior), After(Power(Friendly, None))]);
    all
}

/// `bearer` is whoever has the keyword.
pub fn of_keyword(keyword: Keyword, bearer: &Character) -> Need {
    use Keyword as K;
    let own = || bearer.clone();
    let strike = |target| Attack(own(), target);
    let before = |intent: Option<Intent>| intent.into_iter().map(Item::Before).collect::<Vec<_>>();
    let pooled = |word| after(play_with(word));
    vec![match keyword {
        K::Windfury | K::MegaWindfury | K::UnlimitedAttacks => after(vec![strike(Hero(Enemy)); 2]),
        K::CantAttack | K::CantAttackHeroes => after([strike(Hero(Enemy))]),
        K::Charge | K::Rush | K::Poisonous | K::Cleave | K::Freezing | K::Forgetful => {
            after([strike(First(Enemy))])
        }
        K::Lifesteal | K::ImmuneWhileAttacking | K::DealsDoubleDamage | K::KeepsDurability => {
            after([strike(First(Enemy))])
        }
        K::IgnoresTaunt => {
            let guard = Item::Put(Enemy, Zone::Minions, having(K::Taunt, plain()));
            vec![guard, After(strike(Hero(Enemy)))]
        }
        K::DivineShield | K::Immune | K::TakesDoubleDamage | K::TakesOneDamage => {
            after([Hurt(own(), 2)])
        }
        K::Reborn => after([Kill(own())]),
        K::CantBeAttacked => after([Attack(First(Enemy), own())]),
        K::ElusiveToEnemy => after([bolt(Enemy, 1, own())]),
        K::CantBeFrozen => after(with_word("Freeze").map(|it| Play(Enemy, it, Some(own())))),
        K::CantBeSilenced => after(with_word("Silence").map(|it| Play(Enemy, it, Some(own())))),
        K::Magnetic => {
            let mech = Piece { race: Some(card::Race::Mech), ..plain() };
            let beside =
                |at| vec![Item::Put(Friendly, Zone::Minions, mech.clone()), Item::Position(at)];
            return vec![beside(3), beside(1)];
        }
        K::Tradeable => before(Some(Intent::Trade(Sort::This.into()))),
        K::Temporary => before(Some(EndTurn)),
        K::CastsWhenDrawn | K::SummonedWhenDrawn => vec![Item::InDeck],
        K::CostsArmor => vec![Item::Set(Friendly, Stat::Armor, 12)],
        K::CostsCorpses => vec![Item::Set(Friendly, Stat::Corpses, 12)],
        K::DoubleBattlecries => pooled("Battlecry"),
        K::BothChoices => pooled("ChooseOne"),
        K::DoubleDeathrattles => after(with_word("Deathrattle").map(|it| Kill(Like(Friendly, it)))),
        K::DoubleEndOfTurn => [pooled("EndOfTurn"), after([EndTurn])].concat(),
        K::DoubleHealing | K::HealingHurts => after([mend(Friendly, Hero(Friendly))]),
        K::DoubleSpells | K::CastsTwice => after([bolt(Friendly, 1, First(Enemy))]),
        K::DoublePower | K::PowerTwice | K::PowerUnlimited => after(vec![Power(Friendly, None); 2]),
        K::PowerHitsMinions => {
            vec![Item::Class(Friendly, Class::Hunter), After(Power(Friendly, Some(First(Enemy))))]
        }
        _ => return Vec::new(),
    }]
}

/// Writes the cues of one program's events.
pub struct CueWriter<'a> {
    pub design: &'a Design,
    /// What `this` means here.
    pub bearer: Character,
    /// How much damage, healing or Mana the event should be about, if that counts.
    pub amount: Option<u32>,
}

impl CueWriter<'_> {
    /// `more` are filters that its subject must also meet.
    pub fn of_event(&self, event: &Term, more: &[Term]) -> Need {
        let Some(Core::Event(what)) = event.core() else { return Vec::new() };
        let want = Want::new(event.arguments().iter().chain(more), self.design);
        let on = want.on.map(|filters| Want::new(filters, self.design));
        if what.is_a_players() {
            return self.by_player(what, &want, on.as_ref());
        }
        let cues = |(side, who): (Side, Character)| {
            let others = match &on {
                Some(on) => self.marks(on, side.other()),
                None => {
                    [First(side.other()), Hero(side.other())].map(|it| (side.other(), it)).into()
                }
            };
            let is_by = on.is_some();
            let cue = |other| self.to_character(what, (side, &who), other, is_by);
            others.into_iter().flat_map(cue).collect::<Need>()
        };
        let mut need: Need = self.marks(&want, Friendly).into_iter().flat_map(cues).collect();
        need.dedup();
        need
    }

    /// The characters that may be meant, with their sides.
    fn marks(&self, want: &Want, usual: Side) -> Vec<(Side, Character)> {
        let sides = want.side.map_or(vec![usual, usual.other()], |side| vec![side]);
        match &want.who {
            Some(This) => vec![(Friendly, self.bearer.clone())],
            Some(Hero(side)) => vec![(*side, Hero(*side))],
            Some(mark) => vec![(Friendly, mark.clone()), (Enemy, mark.clone())],
            None if want.is_hero => sides.into_iter().map(|side| (side, Hero(side))).collect(),
            None => sides.into_iter().map(|side| (side, Like(side, want.piece.clone()))).collect(),
        }
    }

    fn by_player(&self, what: Event, want: &Want, on: Option<&Want>) -> Need {
        let side = want.side.unwrap_or(Friendly);
        let is_own = want.who == Some(This);
        let piece = if is_own { Sort::This.into() } else { want.piece.clone() };
        let play = |piece, at| after([Play(side, piece, at)]);
        let pooled = |word| after(with_word(word).map(|piece| Play(side, piece, None)));
        vec![match what {
            Event::Plays | Event::Summons | Event::Equips if is_own => Vec::new(),
            Event::Plays | Event::SpendsMana => {
                let piece = Piece { cost: self.amount.or(piece.cost), ..piece };
                // A spell that does something shows more, and can be aimed.
                let spell = Piece { sort: Sort::DamageSpell(1), ..piece.clone() };
                let aims = match on {
                    Some(on) => self.marks(on, side.other()),
                    None => vec![(side.other(), First(side.other()))],
                };
                let cast = aims.into_iter().map(|(_, at)| play(spell.clone(), Some(at)));
                return match piece.sort {
                    Sort::Spell => cast.collect(),
                    _ if want.is_typed => vec![play(piece, None)],
                    _ => [play(piece, None)].into_iter().chain(cast).collect(),
                };
            }
            Event::Summons => play(piece, None),
            Event::Equips => play(Piece { sort: Sort::Weapon, ..piece }, None),
            Event::Draws | Event::GameStarts if is_own || what == Event::GameStarts => {
                vec![Item::InDeck]
            }
            Event::Draws => vec![Item::Put(side, Zone::Deck, piece), After(Draw(side))],
            Event::Discards => pooled("Discard"),
            Event::Gets | Event::Discovers => pooled("Discover"),
            Event::Shuffles => pooled("Shuffle"),
            Event::Overloads => pooled("Overload"),
            Event::Trades if is_own => after([Intent::Trade(piece)]),
            Event::Forges if is_own => after([Intent::Forge(piece)]),
            Event::Trades => after(with_word("Tradeable").map(Intent::Trade)),
            Event::Forges => after(with_word("Forge").map(Intent::Forge)),
            Event::Reveals => after([
                Play(side, Sort::Named(RAMPART.to_owned()).into(), None),
                Attack(First(side.other()), Hero(side)),
            ]),
            Event::UsesPower => after([Power(side, None)]),
            Event::UsesLocation => {
                let location = super::pieces::pooled(|card| card.card_type == Kind::Location);
                after(location.map(|it| Intent::Use(Like(Friendly, it), None)))
            }
            Event::GainsArmor => {
                let power = vec![Item::Class(side, Class::Warrior), After(Power(side, None))];
                return vec![pooled("Armor"), power];
            }
            Event::SpendsCorpses => {
                [vec![Item::Set(side, Stat::Corpses, 20)], pooled("SpendCorpses")].concat()
            }
            _ => after([EndTurn, EndTurn]),
        }]
    }

    /// `is_by` says that the event names its other party.
    fn to_character(
        &self,
        what: Event,
        (side, who): (Side, &Character),
        (other_side, other): (Side, Character),
        is_by: bool,
    ) -> Need {
        let own = || who.clone();
        let damage = self.amount.unwrap_or(1);
        let attack = |attacker: Character, target: Character| {
            let armed = match attacker {
                Hero(side) if side == Enemy || self.design.card_type != Kind::Weapon => {
                    vec![Item::Put(side, Zone::Weapon, weapon())]
                }
                _ => Vec::new(),
            };
            [armed, after([Attack(attacker, target)])].concat()
        };
        let frail = |health: u32| Like(side.other(), body(0, health.max(1)));
        let slay =
            |victim: Character| [vec![Item::Aim(victim.clone())], attack(own(), victim)].concat();
        let is_weapon = *who == This && self.design.card_type == Kind::Weapon;
        match what {
            Event::Attacks => vec![attack(own(), other)],
            Event::Attacked => vec![attack(other, own())],
            Event::Deals => vec![attack(own(), other.clone()), after([bolt(side, damage, other)])],
            Event::AttacksAndKills | Event::Kills | Event::Overkills => vec![slay(frail(1))],
            Event::KillsExactly => {
                let hits = self.design.terms().filter(|term| term.name() == "Damage");
                let hits = hits.filter_map(|hit| Some(number(hit.get("amount")?, self.design)));
                let blow = u32::try_from(self.design.attack).unwrap_or_default();
                hits.chain([blow, 2]).map(|health| slay(frail(health.min(99)))).collect()
            }
            Event::Damaged | Event::Survives | Event::WouldBeDamaged => {
                let by_foe = [attack(other, own()), after([bolt(other_side, damage, own())])];
                let plainly = (!is_by).then(|| after([Hurt(own(), damage)]));
                plainly.into_iter().chain(by_foe).collect()
            }
            Event::WouldDie => vec![after([bolt(side.other(), 30, own())])],
            Event::Dies if is_weapon => vec![after([Play(side, weapon(), None)])],
            Event::Dies => match who {
                Like(_, piece) if piece.sort == Sort::Weapon => {
                    vec![after(vec![Play(side, weapon(), None); 2])]
                }
                _ => vec![after([Kill(own())]), after([bolt(other_side, 30, own())])],
            },
            Event::Healed => {
                let spell = costing(2, Sort::HealingSpell(self.amount.unwrap_or(3)));
                let heal = Play(Friendly, spell, Some(own()));
                let whole = [Hurt(Hero(Friendly), damage), mend(Friendly, Hero(Friendly))];
                vec![after([Hurt(own(), damage), heal]), after(whole)]
            }
            Event::Overhealed => vec![after([mend(Friendly, own())])],
            Event::LosesShield => vec![after([Hurt(
                match who {
                    Like(side, piece) => Like(*side, having(Keyword::DivineShield, piece.clone())),
                    _ => own(),
                },
                1,
            )])],
            Event::IsFrozen | Event::GainsStats => {
                let word = if what == Event::IsFrozen { "Freeze" } else { "Stats" };
                let has = |card: &Design, word| card.terms().any(|term| term.name() == word);
                let spell =
                    pooled(|it| it.card_type == Kind::Spell && has(it, word) && has(it, "Chosen"));
                vec![after(spell.map(|spell| Play(Friendly, spell, Some(own()))))]
            }
            _ => vec![after(vec![EndTurn; 8])],
        }
    }
}
