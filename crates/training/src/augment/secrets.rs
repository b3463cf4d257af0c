//! One secret's trigger with a spell's clause.

use grammar::{Form, Node};

use super::dice::{Dice, Pool};
use super::piece::Piece;
use super::spells::Caster;
use super::targets::{Aim, Target};
use super::triggers::lead_in;
use super::words::{TARGET, phrases, says};
use crate::lesson::Lesson;
use crate::syntax::{branch, conjunction, conjuncts, mentions, name, path, replace, walk};

const REVEAL: &str = "_reveal";

struct Trigger {
    /// Its code is the secret's methods, and `_reveal` only reveals. Its needs guard that.
    piece: Piece,
    /// The parameter that holds the living minion which the text calls "it".
    subject: Option<Node>,
}

impl AsRef<Piece> for Trigger {
    fn as_ref(&self) -> &Piece {
        &self.piece
    }
}

pub(super) struct Secrets(Pool<Trigger>);

fn trigger(lesson: &Lesson) -> Option<Trigger> {
    let (when, what) = lesson.card.text.split_once(", ")?;
    let mut piece = Piece::new(when, lesson.methods().get(1..)?.to_vec());
    let [parameters, body] = &mut piece.code.iter_mut().find(|def| def.word == REVEAL)?.fields[..]
    else {
        return None;
    };
    let parameters: Vec<Node> = parameters.iter().skip(1).map(|p| name(&p.word)).collect();
    let mut block = &body[..];
    // Of the tests on the way to `reveal`, those of the event's arguments belong to the trigger.
    while let [only] = block
        && only.form == Form::If
    {
        let reads_event = |test: &Node| test.descendants().any(|node| parameters.contains(node));
        piece.needs.extend(conjuncts(only.child(0)?).into_iter().filter(reads_event));
        block = only.field(1);
    }
    let is_alive = phrases(when).iter().any(|p| p.noun == "minion") && !says(when, &["dies"]);
    let subject = walk(block)
        .find(|node| parameters.contains(node))
        .filter(|_| is_alive && says(what, &["it"]));
    let subject = subject.cloned();
    *body = vec![block.last().filter(|call| call.is(Form::Method, "reveal"))?.clone()];
    Some(Trigger { piece, subject })
}

impl Secrets {
    pub fn learn(lessons: &[Lesson]) -> Self {
        Self(Pool::new(
            lessons.iter().filter(|l| l.base() == "SecretCard").filter_map(trigger).collect(),
        ))
    }

    pub fn draw(&self, caster: Caster, dice: &mut Dice) -> Option<Piece> {
        let has_subject = dice.chance(0.4);
        let Trigger { piece, subject } =
            self.0.find(dice, |t| !has_subject || t.subject.is_some())?;
        let mut action = match subject.as_ref().filter(|_| has_subject) {
            Some(subject) => {
                let aim = Aim {
                    players: "EnemyPlayer".into(),
                    ..Aim::of(&Node::call("MinionSelector", Vec::new()))
                };
                let target = Target { text: "it".into(), aim, is_plural: false, test: None };
                let mut action = caster.spells.actions.some(&target, dice)?;
                replace(&mut action.code, &name(TARGET), subject);
                action
            }
            None => {
                // Nobody can choose, and the targeting functions take the player whose turn it is.
                let suits = |clause: &Piece| {
                    clause.header.is_empty()
                        && !clause.mentions("targeting")
                        && !walk(&clause.code).any(|n| n.form == Form::Def)
                };
                (0..12).find_map(|_| caster.clause(dice).filter(|(clause, _)| suits(clause)))?.0
            }
        };
        let is_parameter = |node: &Node| node.form == Form::Parameter && node.word == "target";
        if piece.nodes().any(is_parameter) && mentions(&action.code, "target") && subject.is_none()
        {
            return None;
        }
        from_owners_view(&mut action.code);
        from_owners_view(&mut action.needs);
        let mut code = piece.code.clone();
        let body = code.iter_mut().find(|def| def.word == REVEAL)?.fields.get_mut(1)?;
        body.splice(..0, action.code);
        if let Some(guard) = conjunction([piece.needs.clone(), action.needs].concat()) {
            *body = vec![branch(guard, std::mem::take(body), Vec::new())];
        }
        Some(Piece::new(&(lead_in(&piece.text) + &action.text), code))
    }
}

/// A secret has no `player` and `game`, and acts on the opponent's turn.
fn from_owners_view(code: &mut [Node]) {
    replace(code, &name("player"), &path("self.player"));
    replace(code, &path("game.other_player"), &path("self.player.opponent"));
    replace(code, &name("game"), &path("self.player.game"));
}
