use arena::{
    Action, Asked, Choice, Decision, Ending, Error, Legal, Match, Phase, Record, Setup, View, What,
};
use card::example::{Example, Side};
use rules::{Class, Head};
use serde_json::json;

use crate::design;

/// The player goes first, as a Warrior, and holds these cards.
fn begun(cards: &[&str]) -> Match {
    let cards = cards.iter().map(|card| design(card)).collect();
    let setup =
        Setup { goes_first: Some(true), class: Some(Class::Warrior), ..Setup::new(cards, 7) };
    let mut game = Match::new(setup).unwrap();
    game.decide(Decision::Mulligan(Vec::new())).unwrap();
    game
}

fn playing(game: &Match, maker: usize) -> Legal {
    let view = game.view().unwrap();
    let held = view.friendly.hand.iter().find(|it| it.card.as_ref().unwrap().maker == Some(maker));
    view.moves.into_iter().find(|it| it.action == Action::Play(held.unwrap().id)).unwrap()
}

fn play(game: &mut Match, maker: usize) -> Vec<arena::Happened> {
    game.decide(Decision::Move(playing(game, maker).action.into())).unwrap()
}

fn reloaded(game: &Match) -> Match {
    let record: Record = serde_json::from_value(json!(game.record())).unwrap();
    Match::resume(&record).unwrap()
}

/// Some legal decision, by a number.
fn any_decision(view: &View, number: usize) -> Decision {
    if let Phase::Question(asked) = &view.phase {
        return Decision::Answer(number % asked.count());
    }
    let legal = &view.moves[number % (view.moves.len() - 1).max(1)];
    let offer = legal.options.last();
    let target = offer.map_or(&legal.targets, |it| &it.targets).last().copied();
    let position = (legal.positions > 0).then(|| number % legal.positions);
    Decision::Move(Choice {
        action: legal.action,
        option: offer.map(|it| it.option),
        target,
        position,
    })
}

#[test]
fn whole_games_end_hide_the_bots_cards_and_replay() {
    for seed in 0..4 {
        let mut game =
            Match::new(Setup::new(vec![design("2 2/2: Battlecry(Discover(spell))")], seed))
                .unwrap();
        let hand = game.view().unwrap().friendly.hand;
        assert_eq!(hand[0].card.as_ref().unwrap().maker, Some(0));
        game.decide(Decision::Mulligan(vec![hand[1].id])).unwrap();
        assert!(
            game.view().unwrap().friendly.hand[..hand.len()].iter().all(|it| it.id != hand[1].id)
        );
        for number in 0.. {
            let view = game.view().unwrap();
            assert!(view.enemy.hand.iter().chain(&view.enemy.secrets).all(|it| it.card.is_none()));
            match view.phase {
                Phase::Over(_) => break,
                Phase::BotMove => drop(game.bot_move().unwrap().unwrap()),
                _ => drop(game.decide(any_decision(&view, number)).unwrap()),
            }
        }
        assert!(matches!(game.phase(), Phase::Over(Ending::Lost | Ending::Won)));
        let draws = game.log().iter().filter(|it| (it.what, it.side) == (What::Drew, Side::Enemy));
        assert!(draws.map(|it| &it.text).all(|text| text == "The bot draws a card."));
        let again = reloaded(&game);
        assert_eq!((again.view(), again.log()), (game.view(), game.log()));
        for step in (0..game.record().decisions.len()).step_by(9) {
            if let Some(example) = game.example(0, Some(step)).unwrap() {
                serde_json::from_value::<Example>(json!(example)).unwrap();
            }
        }
    }
}

#[test]
fn the_second_player_has_the_coin() {
    let game = begun(&[]);
    let view = game.view().unwrap();
    assert_eq!((view.friendly.hand.len(), view.enemy.hand.len(), view.friendly.mana), (4, 5, 1));
    let mut game =
        Match::new(Setup { goes_first: Some(false), ..Setup::new(Vec::new(), 1) }).unwrap();
    game.decide(Decision::Mulligan(Vec::new())).unwrap();
    let view = game.view().unwrap();
    assert_eq!(
        (view.phase, &*view.friendly.hand[4].card.as_ref().unwrap().name),
        (Phase::BotMove, "The Coin")
    );
    assert_eq!(game.decide(Decision::Move(Action::End.into())), Err(Error::Illegal));
}

#[test]
fn a_choose_one_has_targets_for_each_option() {
    let mut game = begun(&["0 1/1: ChooseOne(Option(Armor(2)), Option(Damage(3, Chosen())))"]);
    let (legal, view) = (playing(&game, 0), game.view().unwrap());
    let offers: Vec<_> = legal.options.iter().map(|it| (&*it.text, it.targets.len())).collect();
    assert_eq!((offers, legal.positions), (vec![("Gain 2 Armor.", 0), ("Deal 3 damage.", 2)], 1));
    let unaimed = Choice { option: Some(1), ..legal.action.into() };
    for wrong in
        [legal.action.into(), unaimed, Choice { target: Some(view.enemy.hand[0].id), ..unaimed }]
    {
        assert_eq!(game.decide(Decision::Move(wrong)), Err(Error::Illegal));
    }
    assert_eq!(game.view().unwrap(), view);
    let happened =
        game.decide(Decision::Move(Choice { target: Some(view.enemy.hero.id), ..unaimed }));
    let texts: Vec<String> = happened.unwrap().into_iter().map(|it| it.text).collect();
    assert_eq!(texts, ["You play Ember Fox.", "The enemy hero takes 3 damage."]);

    let example = json!(game.example(0, None).unwrap().unwrap());
    assert_eq!(example["moves"], json!(["play card 1 at enemy hero option 2"]));
    assert_eq!(
        (&example["given"]["enemy"]["health"], &example["expect"]["enemy"]["health"]),
        (&json!(30), &json!(27))
    );
    assert_eq!(example["expect"]["friendly"]["minions"], json!(["this 1/1"]));

    game.undo().unwrap();
    assert_eq!(game.view().unwrap(), view);
}

#[test]
fn a_discover_is_a_question_that_survives_a_reload() {
    let mut game = begun(&["spell 0: Discover(Beast)"]);
    assert_eq!(play(&mut game, 0), []);
    let mut game = reloaded(&game);
    let Phase::Question(Asked::Cards(offered)) = game.phase() else { panic!("no question") };
    assert_eq!(game.decide(Decision::Answer(3)), Err(Error::Illegal));
    game.decide(Decision::Answer(2)).unwrap();
    let hand = game.view().unwrap().friendly.hand;
    assert_eq!(hand.last().unwrap().card.as_ref().unwrap().name, offered[2].name);
}

#[test]
fn locations_trading_and_forging_are_moves() {
    let mut game = begun(&[
        "location 0 0/2: Damage(1, Chosen())",
        "9 1/1: Tradeable",
        "9 1/1: Forge(Draw(1))",
    ]);
    play(&mut game, 0);
    let moves = game.view().unwrap().moves;
    assert!(moves.iter().any(|it| matches!(it.action, Action::Use(_)) && it.targets.len() == 2));
    assert!(moves.iter().any(|it| matches!(it.action, Action::Trade(_))));
    game.decide(Decision::Move(Action::End.into())).unwrap();
    while game.bot_move().unwrap().is_some() {}
    assert!(game.view().unwrap().moves.iter().any(|it| matches!(it.action, Action::Forge(_))));
}

#[test]
fn an_endless_move_ends_the_game_and_can_be_undone() {
    let mut game = begun(&["spell 0: Repeat(999999999, Armor(1))"]);
    play(&mut game, 0);
    assert!(matches!(game.view().unwrap().phase, Phase::Over(Ending::Broken(_))));
    game.undo().unwrap();
    assert_eq!(game.phase(), Phase::YourMove);
}

#[test]
fn a_function_and_a_record_that_does_not_fit_are_refused() {
    let mut card = design("spell 0");
    card.abilities.push(Head::Function(0).into());
    assert!(matches!(Match::new(Setup::new(vec![card], 0)), Err(Error::Function(_))));
    let mut record = begun(&[]).record().clone();
    record
        .decisions
        .push(serde_json::from_value(json!({"move": {"action": {"attack": 99999}}})).unwrap());
    assert!(matches!(Match::resume(&record), Err(Error::Stale(2))));
}
