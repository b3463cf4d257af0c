//! "Choose One" cards with other cards' clauses as their options.

use grammar::Form;

use super::dice::Dice;
use super::piece::{Piece, trim};
use super::spells::Caster;
use super::words::{DASH, OR};
use crate::lesson::Lesson;
use crate::syntax::{mentions, name, path, replace, set_argument};

fn with_options(host: &str, first: &str, second: &str) -> Option<String> {
    Some(format!("{}{DASH}{first}{OR}{second}", host.split_once(DASH)?.0))
}

pub(super) fn of_minion(mut host: Piece, options: [Piece; 2]) -> Option<Piece> {
    host.text = with_options(&host.text, &options[0].text, &options[1].text)?;
    let choices = host.header.first_mut()?.fields.first_mut()?.first_mut()?.fields.first_mut()?;
    for (choice, option) in choices.iter_mut().zip(&options) {
        let [tag] = &option.code[..] else { return None };
        choice.fields.first_mut()?.splice(1.., tag.field(0).iter().cloned());
    }
    Some(host)
}

/// The shortest spell that defines its two options and gives both one target.
pub(super) fn spell_host(lessons: &[Lesson]) -> Option<Piece> {
    let host = |lesson: &Lesson| {
        let body = lesson.body("use").get(1..)?;
        let defines = body.iter().filter(|statement| statement.form == Form::Class).count() == 2;
        (defines && mentions(lesson.header(), "target_func"))
            .then(|| Piece::new(trim(&lesson.card.text), body.into()))
    };
    lessons.iter().filter_map(host).min_by_key(|host| host.nodes().count())
}

pub(super) fn of_spell(host: &Piece, caster: Caster, dice: &mut Dice) -> Option<Piece> {
    let (first, target) = caster.clause(dice)?;
    let second = match target.filter(|target| target.aim.is_chosen()) {
        Some(target) => caster
            .spells
            .reaches
            .join(&target, caster.spells.actions.one(&target, &target.text, dice)?)?,
        None => caster.clause(dice)?.0,
    };
    let is_simple = |option: &Piece| option.needs.is_empty() && option.nodes().count() < 40;
    if first.header != second.header || !is_simple(&first) || !is_simple(&second) {
        return None;
    }
    let mut spell =
        Piece::new(&with_options(&host.text, &first.text, &second.text)?, host.code.clone());
    let finder = first.header.first().and_then(|keyword| keyword.child(0));
    let classes = spell.code.iter_mut().filter(|statement| statement.form == Form::Class);
    for (class, mut body) in classes.zip([first.code, second.code]) {
        replace(&mut body, &path("self.target"), &name("target"));
        let [init, action] = &mut class.fields.get_mut(1)?[..] else { return None };
        set_argument(init.fields.get_mut(1)?.first_mut()?, "target_func", finder.cloned());
        *action.fields.get_mut(1)? = body;
    }
    spell.code.retain(|statement| finder.is_some() || statement.field(0) != [name("target")]);
    spell.header = first.header;
    Some(spell)
}
