//! A text need not say a thing twice: "draw a Naga and a spell", "deal 5 instead", "do it again".
//! So a read-back may repeat itself, in a phrase that the text asks for in short.

use super::align::Alignment;
use super::senses::{Item, Sense};

pub fn excuse(alignment: &mut Alignment) {
    let mut used = Vec::new();
    for place in 0..alignment.done.len() {
        if !alignment.is_asked[place]
            && !alignment.done[place].is_optional
            && let Some(pointers) = standing_for(alignment, place)
        {
            alignment.is_asked[place] = true;
            used.extend(pointers);
        }
    }
    used.into_iter().for_each(|place| alignment.is_read[place] = true);
}

/// If the text leaves this sense of the read-back understood, the words that stand for it, if any.
fn standing_for(alignment: &Alignment, place: usize) -> Option<Vec<usize>> {
    let Alignment { said, done, pairs, is_read, .. } = alignment;
    let item = &done[place];
    let is_sure = |&&(i, j): &&(usize, usize)| !said[i].is_optional && !done[j].is_optional;
    let repeats = |&&(_, j): &&(usize, usize)| {
        done[j].phrase != item.phrase && !done[j].is_optional && done[j].sense.agrees(item.sense)
    };
    let &(first, _) = pairs.iter().find(repeats)?;
    // The text's phrases that this one has something of its own from.
    let is_own = |&&(i, j): &&(usize, usize)| {
        done[j].phrase == item.phrase && pairs.iter().find(|pair| pair.0 == i) == Some(&(i, j))
    };
    let anchors: Vec<_> =
        pairs.iter().filter(is_sure).filter(is_own).map(|&(i, _)| said[i].phrase).collect();
    let is_anchored = !anchors.is_empty() && !is_double(done, item.phrase);
    let is_pointer = |&index: &usize| {
        let word = &said[index];
        let is_pronoun = word.is("it") && !is_read[index] && index > first && is_anchored;
        let is_short = word.is_in("@short") && word.sentence >= said[first].sentence;
        is_pronoun || (is_short && (!is_read[index] || is_anchored))
    };
    let pointers: Vec<_> = (0..said.len()).filter(is_pointer).collect();
    let has = |list| {
        said.iter()
            .any(|word| anchors.contains(&word.phrase) && !word.is_optional && word.is_in(list))
    };
    let is_number = |word: &Item| matches!(word.sense, Sense::Number(_));
    let has_own_number = is_number(item)
        && said.iter().any(|word| anchors.contains(&word.phrase) && is_number(word))
        && has("@verbs");
    let is_clipped = is_anchored
        && !has_own_number
        && (!has("@verbs") || !has("@nouns") || item.is_in("@verbs"));
    (is_clipped || !pointers.is_empty()).then_some(pointers)
}

/// Whether another phrase has all that this one says, in the same order.
fn is_double(items: &[Item], phrase: usize) -> bool {
    let is_plain = |item: &&Item| !item.is_optional || matches!(item.sense, Sense::Number(_));
    let own = || items.iter().filter(|item| item.phrase == phrase).filter(is_plain);
    items.chunk_by(|a, b| a.phrase == b.phrase).any(|other| {
        let mut rest = other.iter();
        other[0].phrase != phrase && own().all(|item| rest.any(|other| other.sense == item.sense))
    })
}
