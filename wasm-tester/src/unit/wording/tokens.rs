//! Whether the minions and weapons that a program makes are those that the text describes.

use super::super::Subject;
use super::super::difference::{flag, keyword_name};
use super::super::failure::Mismatch;
use super::Fault;
use super::reading::Reading;
use crate::host::{Host, Keyword};

/// Each keyword as a text, a minion's argument and a status name it.
const KEYWORDS: [(Keyword, &str, &str, &str); 5] = [
    (Keyword::Taunt, "taunt", "taunt=True", "Taunt"),
    (Keyword::Charge, "charge", "charge=True", "Charge"),
    (Keyword::DivineShield, "divine", "divine_shield=True", "DivineShield"),
    (Keyword::Stealth, "stealth", "stealth=True", "Stealth"),
    (Keyword::Windfury, "windfury", "windfury=True", "Windfury"),
];

struct Token {
    stats: (i64, i64),
    keywords: Vec<Keyword>,
    /// The name of one that the program borrows.
    borrowed: Option<String>,
    has_tribe: bool,
}

/// `made` names the cards that came into play without being dealt out.
pub fn check(text: &Reading, host: &Host, tested: &Subject, made: &[&str]) -> Result<(), Fault> {
    let outline = &tested.outline;
    let own = tested.facts.attack.zip(tested.facts.health.or(tested.facts.durability));
    let is_made = |&at: &usize| {
        let is_named = text.fits(at - 1, "a|an|#") && text.in_name.get(at + 3) == Some(&true);
        text.follows(at, 4, "summon|summons|spawn|spawns|equip|equips|into")
            || (is_named && text.number(at).zip(text.number(at + 2)) != own)
    };
    let described: Vec<usize> = text.stats().filter(is_made).collect();
    if described.is_empty() || outline.mentions("cardquery duplicate setattack set_attack_to") {
        return Ok(());
    }
    let tokens = tokens(host, tested, made);
    let Some(first) = tokens.first().filter(|_| tokens.len() >= described.len()) else {
        return Ok(());
    };
    for at in described {
        let Some(stats) = text.number(at).zip(text.number(at + 2)) else { continue };
        let alike = tokens.iter().filter(|token| token.stats == stats);
        let outcomes: Vec<_> = alike.map(|token| token.check(text, at + 3, tested)).collect();
        let shown = |(attack, health)| format!("{attack}/{health}");
        let none = || Err(Mismatch::new("token is", shown(first.stats), shown(stats)));
        outcomes.into_iter().reduce(Result::or).unwrap_or_else(none)?;
    }
    Ok(())
}

fn tokens(host: &Host, tested: &Subject, made: &[&str]) -> Vec<Token> {
    let outline = &tested.outline;
    let defined = outline.calls_of("Minion Weapon").filter_map(|call| {
        let &[Some(attack), Some(health), ..] = call.numbers.as_slice() else { return None };
        let own = KEYWORDS.iter().filter(|(_, _, argument, _)| call.source.contains(argument));
        let keywords = own.map(|(keyword, ..)| *keyword).collect();
        Some(Token { stats: (attack, health), keywords, borrowed: None, has_tribe: false })
    });
    // Hero powers make cards too.
    let is_called = |name: &str| {
        let name = name.replace([' ', '\''], "");
        outline.calls.iter().any(|call| call.name.contains(&name))
    };
    let others = made.iter().filter(|&&name| !outline.tokens.contains(name));
    let borrowed = others.filter_map(|name| {
        let facts = host.card(name).ok().filter(|facts| is_called(&facts.name))?;
        let stats = facts.attack.zip(facts.health.or(facts.durability))?;
        let (borrowed, has_tribe) = (Some(facts.name), facts.tribe != "NONE");
        Some(Token { stats, keywords: facts.keywords, borrowed, has_tribe })
    });
    defined.chain(borrowed).collect()
}

impl Token {
    /// Its description goes on at `start`, after its stats.
    fn check(&self, text: &Reading, start: usize, tested: &Subject) -> Result<(), Mismatch> {
        let end = (start..).find(|&at| text.in_name.get(at) != Some(&true)).unwrap_or(start);
        let name = &text.words[start..end];
        // A card that the text calls by its name may have more than the text repeats.
        let is_named = self.borrowed.as_ref().is_some_and(|borrowed| {
            let borrowed = borrowed.to_lowercase();
            let has = |word: &String| borrowed.contains(word.get(..3).unwrap_or(word));
            name.iter().any(has)
        });
        if let Some(borrowed) = &self.borrowed
            && self.has_tribe
            && !is_named
            && name.len() > 1
        {
            return Err(Mismatch::new("token is", borrowed, "a new one"));
        }
        let list = text.read(end, "minion|minions? with");
        let listed = list.into_iter().flat_map(|first| {
            (first..).take_while(|&at| text.fits(at, "KEYWORD|shield|and")).map(|at| text.word(at))
        });
        let listed: Vec<&str> = listed.collect();
        for (keyword, word, _, status) in KEYWORDS {
            let has = self.keywords.contains(&keyword);
            let is_given_later = tested.outline.calls_of(status).next().is_some();
            // The card's own keyword is mentioned once on its own account.
            let mentions = text.words.iter().filter(|said| *said == word).count();
            let is_unsaid = mentions <= usize::from(tested.facts.keywords.contains(&keyword));
            let expected = match listed.contains(&word) {
                true => has || !is_given_later,
                false => has && !(text.is_plain && is_unsaid && !is_named),
            };
            flag(format_args!("token {}", keyword_name(keyword)), has, expected)?;
        }
        Ok(())
    }
}
