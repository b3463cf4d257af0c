//! Rewrites a program into one spelling of its behaviour. The benchmark writes the same thing in
//! several ways, and a small model should spend neither capacity nor beams on the choice.

mod numbers;
mod statements;
mod tags;

use grammar::{Form, Node, Passage, Role};

use crate::syntax::walk;

/// Arguments that no description shows.
const UNSEEN: [&str; 2] = ["collectible", "ref_name"];

pub(crate) fn tidy(mut program: Node, passage: &Passage) -> Node {
    name_class(&mut program, passage);
    order_arguments(&mut program);
    program.rewrite(&mut |node| {
        tags::tidy(node);
        statements::tidy(node);
    });
    program.rewrite(&mut |node| numbers::follow_text(node, passage));
    order_arguments(&mut program);
    program
}

/// Gives the card's own class the name that the model can copy.
fn name_class(program: &mut Node, passage: &Passage) -> Option<()> {
    let title = passage.tokens.iter().find(|token| token.role == Role::Name)?.value.as_ref()?;
    let classes = program.field(0).iter().filter(|node| node.form == Form::Class);
    let class = classes.max_by_key(|class| walk(class.field(1)).any(|node| node == title))?;
    let old = class.word.clone();
    let is_shadow = card_api::class(&old).is_some();
    program.rewrite(&mut |node| {
        if node.is(Form::Class, &old) || (node.is(Form::Call, &old) && !is_shadow) {
            node.word.clone_from(&passage.class_name);
        }
    });
    Some(())
}

/// Passes amounts and required arguments by position and the others by keyword, in the signature's order.
pub(crate) fn order_arguments(program: &mut Node) {
    program.rewrite(&mut |node| match node.form {
        Form::Call => {
            bind(&mut node.fields, &node.word);
        }
        Form::Class => {
            let base = node.child(0).map(|base| base.word.clone()).unwrap_or_default();
            let methods = node.fields.iter_mut().flatten();
            let init = methods.filter(|method| method.is(Form::Def, "__init__"));
            let statements = init.flat_map(|method| method.fields.iter_mut().flatten());
            for call in statements.filter(|statement| statement.is(Form::Method, "__init__")) {
                bind(&mut call.fields, &base);
            }
        }
        _ => {}
    });
}

fn bind(fields: &mut [Vec<Node>], callee: &str) -> Option<()> {
    let arguments = fields.last_mut().filter(|arguments| !arguments.is_empty())?;
    let parameters = card_api::parameters(callee)?;
    let place = |(position, argument): (usize, &Node)| match argument.form {
        Form::Keyword => parameters.iter().position(|p| p.name == argument.word),
        Form::Starred => None,
        _ => (position < parameters.len()).then_some(position),
    };
    let places: Vec<usize> = arguments.iter().enumerate().map(place).collect::<Option<_>>()?;
    let mut values: Vec<Option<Node>> = vec![None; parameters.len()];
    for (index, mut argument) in places.into_iter().zip(arguments.drain(..)) {
        values[index] = match argument.form {
            Form::Keyword => argument.fields.pop().and_then(|mut value| value.pop()),
            _ => Some(argument),
        };
    }
    for (index, (parameter, value)) in parameters.iter().zip(values).enumerate() {
        let is_no_tribe = |value: &Node| value.is(Form::Attribute, "NONE") && !parameter.required;
        let Some(value) = value.filter(|v| !is_no_tribe(v) && !UNSEEN.contains(&parameter.name))
        else {
            continue;
        };
        let in_place = index == arguments.iter().take_while(|a| a.form != Form::Keyword).count();
        let by_position = in_place && (parameter.required || parameter.name == "amount");
        arguments.push(if by_position { value } else { Node::keyword(parameter.name, value) });
    }
    Some(())
}
