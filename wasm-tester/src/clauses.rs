//! Which of a declared card's abilities is likeliest to be at fault.

use report::Span;
use rules::{Kind, Term};

/// Words of a message, and the words of the language that bring such a thing about.
const SYMPTOMS: [(&str, &str); 12] = [
    ("target", "Chosen"),
    ("option", "ChooseOne"),
    ("minion count", "Summon Destroy Return TakeControl Damage"),
    ("max health", "Give Aura Has Swap Transform"),
    ("health", "Damage Split DamageFrom Heal SplitHeal FullHeal Fight"),
    ("armor", "Armor LoseArmor"),
    ("weapon", "Equip weapon"),
    ("attack", "Give Aura Has Swap"),
    ("frozen", "Freeze"),
    ("size", "Draw DrawUntil Get Discard Discover Shuffle Return"),
    ("cost", "Cheaper Dearer SetCost"),
    ("mana", "GainMana GainCrystals EmptyCrystals LoseCrystals RefreshMana Overload"),
];

/// An entry of a program's `abilities`.
pub struct Clause {
    pub span: Span,
    /// Its parts, by the names that [`super::reference::suspects`] has for them.
    roles: Vec<&'static str>,
    words: Vec<&'static str>,
}

impl Clause {
    pub fn new(term: &Term, span: Span) -> Self {
        let words = words(term);
        let has = |word| words.contains(&word);
        let mut roles = match term.name() {
            "Battlecry" => vec!["battlecry"],
            "Deathrattle" => vec!["deathrattle"],
            "BattlecryAndDeathrattle" => vec!["battlecry", "deathrattle"],
            "Secret" => vec!["_reveal"],
            "Overload" => vec!["overload"],
            _ if term.fits(Kind::Action) => vec!["use"],
            _ if has("Whenever") || has("After") || has("Quest") => vec!["effects"],
            _ if has("Aura") => vec!["auras"],
            _ if has("Has") => vec!["buffs"],
            _ => vec!["Minion()"],
        };
        roles.extend(has("Chosen").then_some("filter_func"));
        Self { span, roles, words }
    }
}

/// The words of a term, as written and as defined.
pub fn words(term: &Term) -> Vec<&'static str> {
    let lowered = term.lowered().ok();
    let terms = [term].into_iter().chain(&lowered).flat_map(Term::descendants);
    terms.filter_map(|term| Some(term.word()?.name)).collect()
}

/// Of the clauses that have a suspected role, the first that could cause the `symptom`.
pub fn likeliest(clauses: &[Clause], suspects: &[&str], symptom: &str) -> Option<Span> {
    let causes = SYMPTOMS.iter().find(|(sign, _)| symptom.contains(sign));
    let causes = causes.map_or("", |(_, causes)| causes);
    let in_role = |&role| clauses.iter().filter(move |clause| clause.roles.contains(&role));
    let suspected = || suspects.iter().flat_map(in_role);
    let fits = |clause: &&Clause| causes.split(' ').any(|word| clause.words.contains(&word));
    suspected().find(fits).or_else(|| suspected().next()).map(|clause| clause.span)
}
