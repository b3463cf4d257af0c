//! The fields for a plain card's class, school and tribes.

use std::sync::Arc;

use card::example::Piece;
use card::{Class, EVERY_RACE, Race, School};
use leptos::prelude::*;

use super::controls::{Setter, choice};

/// Changes a card to have the label at this index, or none.
type Change = fn(&mut Piece, Option<usize>);

pub fn class(piece: &Piece, edit: &Setter<Piece>) -> AnyView {
    // Neutral comes first, and is what a card has unless it is given another.
    let labels = Class::ALL.iter().map(|class| class.label()).collect();
    let change: Change = |piece, at| piece.class = at.map(|at| Class::ALL[at + 1]);
    field("Class", labels, piece.class.map(Class::label), piece, change, edit)
}

pub fn school(piece: &Piece, edit: &Setter<Piece>) -> AnyView {
    let labels = ["None"].into_iter().chain(School::ALL.iter().map(|it| it.label())).collect();
    let change: Change = |piece, at| piece.school = at.map(|at| School::ALL[at]);
    field("School", labels, piece.school.map(School::label), piece, change, edit)
}

/// `none` is what stating no tribe means here.
pub fn tribes(piece: &Piece, none: &'static str, edit: &Setter<Piece>) -> Vec<AnyView> {
    let labels = || [none].into_iter().chain(Race::ALL.iter().map(|race| race.label()));
    let is_all = piece.races().count() == Race::ALL.len();
    let first: Change = |piece, at| {
        let races = at.map_or(&[][..], |at| Race::ALL.get(at..=at).unwrap_or(Race::ALL));
        piece.set_races(races.iter().copied());
    };
    let chosen = if is_all { Some(EVERY_RACE) } else { piece.race.map(Race::label) };
    let with_all = labels().chain([EVERY_RACE]).collect();
    let mut fields = vec![field("Tribe", with_all, chosen, piece, first, edit)];
    if piece.race.is_some() && !is_all {
        let second: Change = |piece, at| {
            let race = at.map(|at| Race::ALL[at]).filter(|&race| Some(race) != piece.race);
            piece.other_races = race.into_iter().collect();
        };
        let chosen = piece.other_races.first().map(|race| race.label());
        fields.push(field("Second tribe", labels().collect(), chosen, piece, second, edit));
    }
    fields
}

/// The first of the `labels` stands for none.
fn field(
    name: &'static str,
    labels: Vec<&str>,
    chosen: Option<&str>,
    piece: &Piece,
    change: Change,
    edit: &Setter<Piece>,
) -> AnyView {
    let chosen = labels.iter().position(|&label| Some(label) == chosen).unwrap_or(0);
    let (piece, edit) = (piece.clone(), edit.clone());
    let set = Arc::new(move |at: usize| {
        let mut piece = piece.clone();
        change(&mut piece, at.checked_sub(1));
        edit(piece);
    });
    choice(name, labels.into_iter().map(str::to_owned).collect(), chosen, set)
}
