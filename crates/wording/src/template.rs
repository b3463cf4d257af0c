//! English with holes, as the rows of `rules` and our own tables write it. `tables/idioms.txt`
//! explains the marks.

use rules::{Kind, Parameter};

use crate::english;

/// How a hole says its terms. Most forms suit only some terms, and so choose among wordings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// A count: "a", "2".
    A,
    /// A count: "a", "two".
    Word,
    /// Only a number.
    Number,
    /// An amount as a noun phrase, where it stands.
    Whole,
    /// "twice", "3 times".
    Times,
    /// What follows "for each", or only `ForEach` boons.
    Each,
    /// "its", "a minion's".
    Own,
    /// Only a selection of several.
    Many,
    /// A new card, in the plural.
    Plural,
    /// Filters around this noun, unless they have their own.
    Noun(Article, &'static str),
    /// Filters after "is".
    Is,
    /// Only keywords.
    Keyword,
    /// Only a filter that follows its noun.
    After,
    /// Only a selection.
    Selection,
    Or,

    Tense(Tense),
    /// A time of the past, by default "this game".
    Game,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Article {
    A,
    /// None, and the noun agrees with the count before it.
    Counted,
    Plural,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tense {
    #[default]
    Present,
    Past,
    Perfect,
    Never,
}

pub enum Piece {
    Text(&'static str),
    Verb(&'static str),
    /// A noun that agrees with the count before it.
    Noun(&'static str),
    /// "your", or "their" once another player is the subject.
    Your,
    /// The side among the arguments, as a subject.
    Who,
    Whose,
    Hole(usize, Form),
    /// Where "equal to ..." and "for each ..." go, if not at the end.
    Rest,
    Optional(Vec<Piece>),
    Choice(Vec<Vec<Piece>>),
}

#[derive(Default)]
pub struct Template {
    pub source: &'static str,
    pub pieces: Vec<Piece>,
    /// A bit for each slot that has a hole.
    pub said: u64,
    /// It starts with a verb, so that any player can be made its subject.
    pub is_order: bool,
    pub says_side: bool,
    /// It tells of the past, so its verbs are in the perfect.
    pub is_history: bool,
}

/// Words that start an action's English, and are not its verb.
const NO_VERBS: &str = "a after all an and at both each either every for if in instead it its no on \
    once only otherwise randomly that the then there they this when whenever with you your";

impl Form {
    fn read(form: &'static str) -> Option<Self> {
        Some(match form {
            "" => Self::Plain,
            "a" => Self::A,
            "word" => Self::Word,
            "n" => Self::Number,
            "whole" => Self::Whole,
            "times" => Self::Times,
            "each" => Self::Each,
            "own" => Self::Own,
            "many" => Self::Many,
            "plural" => Self::Plural,
            "is" => Self::Is,
            "keyword" => Self::Keyword,
            "selection" => Self::Selection,
            "after" => Self::After,
            "or" => Self::Or,

            "past" => Self::Tense(Tense::Past),
            "perfect" => Self::Tense(Tense::Perfect),
            "never" => Self::Tense(Tense::Never),
            "game" => Self::Game,
            _ => {
                let (article, noun) = match (form.strip_prefix("a "), form.strip_suffix('s')) {
                    (Some(noun), _) => (Article::A, noun),
                    (_, Some(noun)) => (Article::Plural, noun),
                    _ => (Article::Counted, form),
                };
                let nouns =
                    ["card", "character", "minion", "spell", "weapon", "Secret", "location"];
                return nouns.contains(&noun).then_some(Self::Noun(article, noun));
            }
        })
    }
}

struct Reader<'a> {
    rest: &'static str,
    slots: &'a [&'static Parameter],
    phrases: &'a [(&'static str, &'static str)],
    said: u64,
    says_side: bool,
}

impl Template {
    /// `phrases` are what `$name` may stand for.
    pub fn read(
        source: &'static str,
        kind: Kind,
        slots: &[&'static Parameter],
        phrases: &[(&'static str, &'static str)],
    ) -> Option<Self> {
        let mut reader = Reader { rest: source, slots, phrases, said: 0, says_side: false };
        let mut pieces = reader.pieces()?;
        let mut is_order = false;
        match (kind, &mut pieces[..]) {
            (Kind::Event, [first @ Piece::Text("you"), ..]) => *first = Piece::Who,
            (Kind::Event, [first @ Piece::Your, ..]) => *first = Piece::Whose,
            (Kind::Action, [first, ..]) => is_order = mark_verb(first, order),
            _ => {}
        }
        match &mut pieces[..] {
            [Piece::Who, Piece::Text(" "), verb, ..] if kind == Kind::Event => {
                _ = mark_verb(verb, Some)
            }
            [Piece::Hole(slot, _), Piece::Text(" "), verb, ..]
                if matches!(kind, Kind::Event | Kind::Action)
                    && matches!(slots[*slot].kind, Kind::Filter | Kind::Selection) =>
            {
                mark_verb(verb, english::base);
            }
            _ => {}
        }
        let says_side = reader.says_side || matches!(pieces[..], [Piece::Who | Piece::Whose, ..]);
        let (said, is_history) = (reader.said, source.contains(":game}"));
        reader.rest.is_empty().then_some(Self {
            source,
            pieces,
            said,
            is_order,
            says_side,
            is_history,
        })
    }
}

fn order(word: &'static str) -> Option<&'static str> {
    (word.starts_with(char::is_alphabetic) && !NO_VERBS.split(' ').any(|other| other == word))
        .then_some(word)
}

fn mark_verb(piece: &mut Piece, base: fn(&'static str) -> Option<&'static str>) -> bool {
    match piece {
        Piece::Text(word) => base(word).map(|verb| *piece = Piece::Verb(verb)).is_some(),
        Piece::Choice(choices) => {
            let firsts = choices.iter_mut().map(|choice| choice.first_mut());
            firsts.filter_map(|first| (!mark_verb(first?, base)).then_some(())).count() == 0
        }
        _ => false,
    }
}

impl Reader<'_> {
    fn eat(&mut self, mark: &str) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'static str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn pieces(&mut self) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with([']', '>', '|']) {
            pieces.push(self.piece()?);
        }
        Some(pieces)
    }

    fn choices(&mut self) -> Option<Piece> {
        let mut choices = vec![self.pieces()?];
        while self.eat("|") {
            choices.push(self.pieces()?);
        }
        Some(Piece::Choice(choices))
    }

    fn piece(&mut self) -> Option<Piece> {
        let is_letter = |c: char| c.is_alphabetic() || c == '\'' || c == '_';
        if self.eat("{") {
            let hole = self.take(|c| c != '}');
            self.eat("}").then(|| self.hole(hole))?
        } else if self.eat("[") {
            let pieces = self.pieces()?;
            self.eat("]").then_some(Piece::Optional(pieces))
        } else if self.eat("<") {
            self.choices().filter(|_| self.eat(">"))
        } else if self.eat("$") {
            let name = self.take(is_letter);
            let phrase = self.phrases.iter().find(|phrase| phrase.0 == name)?.1;
            let rest = std::mem::replace(&mut self.rest, phrase);
            let choices = self.choices().filter(|_| self.rest.is_empty());
            self.rest = rest;
            choices
        } else if self.eat("*") {
            Some(Piece::Verb(self.take(is_letter)))
        } else if self.rest.starts_with(is_letter) {
            Some(match self.take(is_letter) {
                noun if self.eat("(s)") => Piece::Noun(noun),
                "your" if !self.rest.starts_with(" opponent") => Piece::Your,
                word => Piece::Text(word),
            })
        } else {
            let text = self.take(|c| !is_letter(c) && !"{[]<>|$*".contains(c));
            Some(Piece::Text(text))
        }
    }

    fn hole(&mut self, hole: &'static str) -> Option<Piece> {
        self.says_side |= matches!(hole, "you" | "your");
        let (name, form) = match hole {
            "you" => return Some(Piece::Who),
            "your" => return Some(Piece::Whose),
            "..." => return Some(Piece::Rest),
            _ => hole.split_once(':').unwrap_or((hole, "")),
        };
        let bare = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let nth = name[bare.len()..].parse::<usize>().unwrap_or(1).checked_sub(1)?;
        let (slot, _) = self.slots.iter().enumerate().filter(|(_, p)| p.name == bare).nth(nth)?;
        self.said |= 1 << slot;
        Some(Piece::Hole(slot, Form::read(form)?))
    }
}
