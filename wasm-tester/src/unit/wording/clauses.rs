//! The clauses that say plainly what is done to whom, such as "deal 2 damage to a random enemy".

use card::Kind;

use super::notions::is_known;
use super::reading::Reading;
use crate::host::Act;

/// A set of the kinds of character below, as the card's owner sees them.
pub type Reach = u8;
pub const OWN_HERO: Reach = 1;
pub const OWN_MINION: Reach = 2;
pub const FOE_HERO: Reach = 4;
pub const FOE_MINION: Reach = 8;
/// The minion that has the effect.
pub const ITSELF: Reach = 16;
pub const OWN: Reach = OWN_HERO | OWN_MINION | ITSELF;
pub const FOES: Reach = FOE_HERO | FOE_MINION;
pub const HEROES: Reach = OWN_HERO | FOE_HERO;
pub const MINIONS: Reach = OWN_MINION | FOE_MINION | ITSELF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// All that fit, be it one hero.
    All,
    Chosen,
    Random,
}

#[derive(Clone, Copy, Debug)]
pub struct Whom {
    pub reach: Reach,
    pub pick: Pick,
    /// Only some of them may be meant, as in "a minion with 3 or less Attack" or "a Beast".
    pub is_narrowed: bool,
}

#[derive(Default)]
pub struct Clauses {
    pub all: Vec<(Act, Whom)>,
    /// Whether each word belongs to a clause that was understood to its end.
    pub is_understood: Vec<bool>,
}

/// What stands before the target.
const VERBS: [(Act, &str); 8] = [
    (Act::Damage, "deal|deals # damage? to ; # damage to"),
    (Act::Heal, "restore|restores|heal|heals # health? to ; heal|heals|restore|restores"),
    (Act::Kill, "destroy|destroys|kill|kills"),
    (Act::Silence, "silence|silences"),
    (Act::Bounce, "return|returns|bounce|bounces"),
    (Act::Steal, "take|gain control of ; steal|steals"),
    (Act::Transform, "transform|transforms"),
    (Act::Freeze, "freeze|freezes"),
];
/// What is done to a player, who is named before it if at all.
const PLAYER_VERBS: [(Act, &str); 3] = [
    (Act::Draw, "draw|draws a|# card|cards ; draw|draws # STOP"),
    (Act::Armor, "gain|gains # armor"),
    (Act::Summon, "summon|summons a|an|#"),
];
const GIFTS: [(Act, &str); 2] =
    [(Act::Boost, "+|- _ / +|- _ ; +|- # attack|health"), (Act::Grant, "KEYWORD shield?")];
/// What may follow a target without changing who it is.
const ENDS: &str = "STOP|and|then|for|instead|if|when|whenever|at|into|to|+|-|KEYWORD|with|back";
/// After a target, these add others to it or take some away.
const SEQUELS: &str = ",? and|or|but|except|only|not|plus a|an|all|the|your|its|each|every|both|#|to|only|not|enemy|friendly|adjacent|this|itself|you|minions|hero|face|their|yours|one|another ; \
    , but|except|only|not|friendly|enemy|yours|either|including|chosen|picked";
const OTHER_PLAYERS: &str =
    "FOE|player|players|they|their|them|everyone|owner|owners|controller|both|each|side|its";

impl Clauses {
    pub fn new(text: &Reading, kind: Kind) -> Self {
        let mut clauses = Self { all: Vec::new(), is_understood: vec![false; text.words.len()] };
        let mut start = 0;
        while start < text.words.len() {
            let found =
                read(text, start, kind == Kind::Minion).or_else(|| aimed(text, start, kind));
            let end = found.as_ref().map_or(start + 1, |(_, end)| *end);
            if let Some((found, _)) = found {
                clauses.all.extend(found);
                clauses.is_understood[start..end].fill(true);
            }
            start = end;
        }
        clauses
    }
}

/// The clause that starts here, and where it ends.
fn read(text: &Reading, start: usize, is_minion: bool) -> Option<(Vec<(Act, Whom)>, usize)> {
    let is_occasion = text.follows(start, 3, "WHEN|if|cant|not|never")
        && !text.follows(start, 2, "dies|played|attacks|breaks");
    if is_occasion {
        return None;
    }
    let after_verb = |&(act, verb): &(Act, &str)| {
        let (whom, end) = whom(text, text.read(start, verb)?)?;
        // In "destroy any minion it hits" and "restore a minion to life" more follows.
        let goes_on = text.read(end, SEQUELS).is_some()
            || (text.fits(end, "and") && !is_known(text.word(end + 1)));
        (text.fits(end, ENDS) && !goes_on).then_some((vec![(act, whom)], end))
    };
    let to_player = |&(act, verb): &(Act, &str)| {
        let end = text.read(start, verb)?;
        Some((
            vec![(act, all(player(text, start, end, act)?))],
            end - usize::from(text.fits(end - 1, "STOP")),
        ))
    };
    let given = || {
        let (whom, end) = match text.read(start, "give|gives") {
            Some(end) => whom(text, end).filter(|(whom, _)| !whom.is_narrowed)?,
            None if is_minion && text.fits(start, "gain") && text.fits(start - 1, ",|:") => {
                (all(ITSELF), start + 1)
            }
            None => return None,
        };
        gifts(text, end, whom)
    };
    VERBS
        .iter()
        .find_map(after_verb)
        .or_else(|| PLAYER_VERBS.iter().find_map(to_player))
        .or_else(given)
}

/// A bare "Deal 3 damage." that opens a spell or a battlecry is aimed, but does not say at whom.
fn aimed(text: &Reading, start: usize, kind: Kind) -> Option<(Vec<(Act, Whom)>, usize)> {
    let opens = match kind {
        Kind::Spell => (0..start).all(|at| text.fits(at, ".")),
        _ => text.read(start.checked_sub(2)?, "battlecry :").is_some(),
    };
    let end = text.read(start, "deal # damage .").filter(|_| opens && text.is_plain)?;
    let whom = Whom { reach: OWN | FOES, pick: Pick::Chosen, is_narrowed: true };
    Some((vec![(Act::Damage, whom)], end - 1))
}

fn all(reach: Reach) -> Whom {
    Whom { reach, pick: Pick::All, is_narrowed: false }
}

fn gifts(text: &Reading, mut end: usize, whom: Whom) -> Option<(Vec<(Act, Whom)>, usize)> {
    let mut found = Vec::new();
    loop {
        let start = end + usize::from(!found.is_empty() && text.fits(end, "and"));
        let gift = GIFTS.iter().find_map(|&(act, gift)| Some((act, text.read(start, gift)?)));
        let Some((act, after)) = gift else { break };
        found.push((act, whom));
        end = after;
    }
    (!found.is_empty() && !text.fits(end, "to|on")).then_some((found, end))
}

/// Who draws, gains or summons in the words from `start` to `end`.
fn player(text: &Reading, start: usize, end: usize, act: Act) -> Option<Reach> {
    let before = |pattern| text.read(start.saturating_sub(2), pattern) == Some(start);
    let is_alone = !text.follows(start.saturating_sub(2), 2, "and");
    if text.precedes(end, OTHER_PLAYERS) {
        let rest = (end..).take_while(|&at| !text.fits(at, "STOP|and") && at < text.words.len());
        let for_foe = rest.filter_map(|at| text.read(at, "for your opponent STOP")).count() == 1;
        (for_foe && act == Act::Summon && text.fits(start - 1, "STOP")).then_some(FOE_HERO)
    } else if before("your|the opponent") {
        is_alone.then_some(FOE_HERO)
    } else if before("each|both player|players") {
        Some(HEROES)
    } else {
        let is_order =
            !text.word(start).ends_with('s') && text.fits(start - 1, "STOP|and|then|you");
        // An unknown word may be one more name for the opponent.
        let is_clear = text.is_plain
            || (text.fits(start - 1, "STOP")
                && text.fits(end - 1, "STOP|card|cards|armor")
                && text.fits(end, "STOP|and"));
        (is_order && is_clear && !text.follows(start, 12, OTHER_PLAYERS) && !text.has("\""))
            .then_some(OWN_HERO)
    }
}

/// The characters that are named from here on, and where their name ends.
fn whom(text: &Reading, start: usize) -> Option<(Whom, usize)> {
    for (patterns, reach) in [
        ("your own? hero", OWN_HERO),
        ("the|your FOE hero ; your opponent", FOE_HERO),
        ("both|each|all hero|heroes", HEROES),
        ("this minion", ITSELF),
    ] {
        if let Some(end) = text.read(start, patterns) {
            return Some((all(reach), end));
        }
    }
    let mut end =
        text.read(start, "all of? your? ; each|every|your|a|an|another|target|# ; one of your")?;
    let is_one = text.fits(start, "a|an|another|target|#|one");
    let mut whom = all(if text.fits(end - 1, "your") { OWN } else { OWN | FOES });
    whom.pick = if is_one { Pick::Chosen } else { Pick::All };
    loop {
        match text.word(end) {
            "random" if is_one => whom.pick = Pick::Random,
            "other" => {}
            "friendly" => whom.reach = OWN,
            "enemy" | "opponents" => whom.reach = FOES,
            "damaged" | "undamaged" | "frozen" | "legendary" => whom.is_narrowed = true,
            _ => break,
        }
        end += 1;
    }
    let is_plural = text.fits(start, "all|your|#|one");
    let nouns =
        if is_plural { ["minions|TRIBES", "characters"] } else { ["minion|TRIBE", "character"] };
    if text.fits(end, nouns[0]) {
        whom.reach &= MINIONS;
    } else if is_plural && text.fits(end, "enemies") {
        whom.reach = FOES;
    } else if !text.fits(end, nouns[1]) {
        let is_enemy = !is_plural && text.fits(end - 1, "enemy");
        return is_enemy.then_some((whom, end));
    }
    whom.is_narrowed |= text.fits(end + 1, "with") || text.read(start, "a TRIBE").is_some();
    Some((whom, end + 1))
}
