//! A name of the language, gathered from the tables.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::words::{self, Core, Meaning, Row};
use crate::{Action, Class, Keyword, Kind, Parameter, Race, Rarity, School};

#[derive(Debug)]
pub struct Word {
    pub name: &'static str,
    pub kind: Kind,
    /// A word with none is written bare, and any other is called.
    pub parameters: Vec<Parameter>,
    /// How a card says it. The `wording` crate fills in the holes.
    pub english: &'static str,
    /// What the English leaves unsaid.
    pub note: String,
    pub meaning: Meaning,
    /// Its place in [`Word::all`].
    pub index: usize,
}

static WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| {
    let label = |name, kind, english, core| Row {
        name,
        kind,
        parameters: "",
        english,
        note: &[],
        meaning: Meaning::Core(core),
    };
    let keywords = Keyword::ALL.iter().filter(|keyword| keyword.is_written());
    let labels = (keywords.map(|&k| label(k.name(), Kind::Keyword, k.label(), Core::Keyword(k))))
        .chain(
            Rarity::ALL.iter().map(|&r| label(r.name(), Kind::Filter, r.label(), Core::Rarity(r))),
        )
        .chain(Class::ALL.iter().map(|&c| label(c.name(), Kind::Filter, c.label(), Core::Class(c))))
        .chain(
            School::ALL.iter().map(|&s| label(s.name(), Kind::School, s.label(), Core::School(s))),
        )
        .chain(Race::ALL.iter().map(|&r| label(r.name(), Kind::Tribe, r.label(), Core::Tribe(r))));
    let word = |(index, row): (usize, Row)| Word {
        name: row.name,
        kind: row.kind,
        parameters: (row.parameters.split_whitespace())
            .map(|text| Parameter::read(text).expect("a table's parameter is `name:Kind`"))
            .collect(),
        english: row.english,
        note: row.note.concat().trim().to_owned(),
        meaning: row.meaning,
        index,
    };
    words::rows().chain(labels).enumerate().map(word).collect()
});

static BY_NAME: LazyLock<HashMap<&str, &Word>> =
    LazyLock::new(|| WORDS.iter().map(|word| (word.name, word)).collect());

impl Word {
    pub fn all() -> &'static [Self] {
        &WORDS
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        BY_NAME.get(name).copied()
    }

    pub fn is_called(&self) -> bool {
        !self.parameters.is_empty()
    }

    /// Whether it may stand where `wanted` is. Words that nobody can read may be given, too.
    pub fn fits(&self, wanted: Kind) -> bool {
        wanted.takes(self.kind)
            || (wanted == Kind::Boon
                && self.meaning == Meaning::Core(Core::Action(Action::Unknown)))
    }

    /// The parameter that takes the next argument, after one that went to parameter `last`.
    pub fn next_parameter(
        &self,
        last: Option<usize>,
        fits: impl Fn(Kind) -> bool,
    ) -> Option<usize> {
        let again = last.filter(|&last| self.parameters[last].repeats());
        if again.is_some_and(|last| fits(self.parameters[last].kind)) {
            return again;
        }
        for (index, parameter) in self.parameters.iter().enumerate().skip(after(last)) {
            if fits(parameter.kind) {
                return Some(index);
            }
            if parameter.is_required() {
                break;
            }
        }
        None
    }

    /// The first parameter that still needs an argument, after one that went to parameter `last`.
    pub fn missing(&self, last: Option<usize>) -> Option<&Parameter> {
        self.parameters.iter().skip(after(last)).find(|parameter| parameter.is_required())
    }

    /// As the manual and the editor show it: `Draw(count, *filters, player?)`.
    pub fn signature(&self) -> String {
        let shown = |parameter: &Parameter| match (parameter.repeats(), parameter.is_required()) {
            (true, _) => format!("*{}", parameter.name),
            (false, true) => parameter.name.to_owned(),
            (false, false) => format!("{}?", parameter.name),
        };
        match self.parameters.iter().map(shown).collect::<Vec<_>>() {
            parameters if parameters.is_empty() => self.name.to_owned(),
            parameters => format!("{}({})", self.name, parameters.join(", ")),
        }
    }
}

fn after(last: Option<usize>) -> usize {
    last.map_or(0, |last| last + 1)
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Word {}
