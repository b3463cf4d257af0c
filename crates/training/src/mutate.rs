//! Damage that teaches repair: to a program, so that it fails, and to a card's text, so that the model
//! cannot do without the test info.

use card::Card;
use grammar::{Form, Node, Passage, Role};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

const ATTEMPTS: usize = 20;

/// The way from a tree's root to a node: a field and an index at each level.
type Path = Vec<(usize, usize)>;

/// The program with one part dropped, swapped for the donor's, or joined by the donor's.
pub(crate) fn mutant(program: &Node, donor: &Node, rng: &mut Pcg32) -> Option<Node> {
    let (ours, theirs) = (effect_paths(program), effect_paths(donor));
    (0..ATTEMPTS).find_map(|_| {
        let (&(field, index), above) = ours.choose(rng)?.split_last()?;
        let mut mutant = program.clone();
        let parent = above.iter().fold(&mut mutant, |node, &(f, i)| &mut node.fields[f][i]);
        let old = &parent.fields[field][index];
        let is_optional = parent.form == Form::List
            || old.form == Form::Keyword
            || (parent.form == Form::Def && index > 0);
        let alike: Vec<&Node> = theirs
            .iter()
            .filter_map(|path| {
                let (&(their_field, their_index), above) = path.split_last()?;
                let holder = above.iter().fold(donor, |node, &(f, i)| &node.fields[f][i]);
                let new = &holder.fields[their_field][their_index];
                let is_in_place = holder.is(parent.form, &parent.word)
                    && their_field == field
                    && (is_optional || their_index == index)
                    && (new.form == Form::Keyword) == (old.form == Form::Keyword);
                (is_in_place || is_same_kind(old, new)).then_some(new)
            })
            .collect();
        let siblings = &mut parent.fields[field];
        match rng.random_range(0..5) {
            0 if is_optional => drop(siblings.remove(index)),
            1 if is_optional => siblings.insert(index + 1, (*alike.choose(rng)?).clone()),
            _ => siblings[index] = (*alike.choose(rng)?).clone(),
        }
        (mutant != *program).then_some(mutant)
    })
}

/// Whether both build the same kind of thing, such as two selectors.
fn is_same_kind(a: &Node, b: &Node) -> bool {
    let base = |node: &Node| card_api::class(&node.word).filter(|_| node.form == Form::Call)?.base;
    base(a).is_some() && base(a) == base(b)
}

/// The nodes that say what a card does: all beneath a keyword, and the statements of methods other
/// than the constructor.
fn effect_paths(program: &Node) -> Vec<Path> {
    fn visit(node: &Node, path: &mut Path, is_effect: bool, paths: &mut Vec<Path>) {
        for (field, children) in node.fields.iter().enumerate() {
            let is_body = node.form == Form::Def && field == 1 && node.word != "__init__";
            for (index, child) in children.iter().enumerate() {
                let is_boilerplate =
                    child.form == Form::Return || child.is(Form::Method, &node.word);
                let is_effect = is_effect
                    || (is_body && !is_boilerplate)
                    || (child.form == Form::Keyword && child.word != "minion_type");
                path.push((field, index));
                paths.extend(is_effect.then(|| path.clone()));
                visit(child, path, is_effect, paths);
                path.pop();
            }
        }
    }
    let mut paths = Vec::new();
    visit(program, &mut Path::new(), false, &mut paths);
    paths
}

/// The card with about this share of its words left out or made nonsense. The `names` that the
/// program copies stay.
pub(crate) fn garbled(card: &Card, names: &[&str], share: f64, rng: &mut Pcg32) -> Card {
    let names = names.join(" ").to_lowercase();
    let Passage { tokens, mut text, .. } = Passage::new(card, &[]);
    let is_left_out = rng.random_bool(0.5);
    for token in tokens.iter().rev().filter(|token| token.role == Role::Word) {
        let is_name = token.word.get(..3).is_some_and(|stem| names.contains(stem));
        if token.word.starts_with(char::is_alphabetic) && !is_name && rng.random_bool(share) {
            let length = if is_left_out { 0 } else { rng.random_range(3..8) };
            let nonsense: String = (0..length).map(|_| rng.random_range('a'..='z')).collect();
            text.replace_range(token.span.clone(), &nonsense);
        }
    }
    Card { text, ..card.clone() }
}
