//! Python source to tree.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use crate::tree::{Form, Node};

/// The deepest nesting accepted. Every walk of a tree recurses, so this bounds the stack.
pub const MAX_DEPTH: usize = 64;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("line {line}: the grammar has no rule for {what}")]
    Unsupported { line: usize, what: &'static str },
    #[error("line {line}: nested more than {MAX_DEPTH} levels deep")]
    TooDeep { line: usize },
    #[error("the program is empty")]
    Empty,
}

type Parsed<T> = Result<T, ParseError>;

pub fn parse(source: &str) -> Parsed<Node> {
    let reader = Reader { source, depth: 0 };
    let module = ruff_python_parser::parse_module(source).map_err(|error| ParseError::Syntax {
        line: reader.line(&error.location),
        message: error.error.to_string(),
    })?;
    match reader.block(&module.syntax().body)? {
        body if body.is_empty() => Err(ParseError::Empty),
        body => Ok(Node::new(Form::Module, "", vec![body])),
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    source: &'a str,
    depth: usize,
}

impl Reader<'_> {
    fn line(self, at: &impl Ranged) -> usize {
        1 + self.source.bytes().take(at.start().to_usize()).filter(|&byte| byte == b'\n').count()
    }

    fn unsupported<T>(self, at: &impl Ranged, what: &'static str) -> Parsed<T> {
        Err(ParseError::Unsupported { line: self.line(at), what })
    }

    fn deeper(self, at: &impl Ranged) -> Parsed<Self> {
        if self.depth == MAX_DEPTH {
            return Err(ParseError::TooDeep { line: self.line(at) });
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn block(self, statements: &[Stmt]) -> Parsed<Vec<Node>> {
        let mut nodes = Vec::new();
        for statement in statements {
            match statement {
                Stmt::Import(import) => {
                    for alias in &import.names {
                        nodes.push(self.alias(Form::Import, alias)?);
                    }
                }
                Stmt::Nonlocal(nonlocal) => nodes.extend(
                    nonlocal.names.iter().map(|name| Node::leaf(Form::Nonlocal, name.as_str())),
                ),
                other => nodes.push(self.deeper(other)?.statement(other)?),
            }
        }
        Ok(nodes)
    }

    fn statement(self, statement: &Stmt) -> Parsed<Node> {
        let (form, word, fields) = match statement {
            Stmt::Expr(s) => return self.expression(&s.value),
            Stmt::If(s) => return self.branch(&s.test, &s.body, &s.elif_else_clauses),
            Stmt::ClassDef(s) if s.decorator_list.is_empty() && s.type_params.is_none() => {
                let bases = s.arguments.as_ref().map(|a| self.arguments(a)).transpose()?;
                (
                    Form::Class,
                    s.name.as_str(),
                    vec![bases.unwrap_or_default(), self.block(&s.body)?],
                )
            }
            Stmt::FunctionDef(s) if s.decorator_list.is_empty() && !s.is_async => {
                let fields = vec![self.parameters(&s.parameters)?, self.block(&s.body)?];
                (Form::Def, s.name.as_str(), fields)
            }
            Stmt::Return(s) => (Form::Return, "", vec![self.all(s.value.as_deref())?]),
            Stmt::Assign(s) => (Form::Assign, "", vec![self.all(&s.targets)?, self.one(&s.value)?]),
            Stmt::AugAssign(s) => {
                (Form::AugAssign, s.op.as_str(), vec![self.one(&s.target)?, self.one(&s.value)?])
            }
            Stmt::For(s) if s.orelse.is_empty() && !s.is_async => (
                Form::For,
                "",
                vec![self.one(&s.target)?, self.one(&s.iter)?, self.block(&s.body)?],
            ),
            Stmt::While(s) if s.orelse.is_empty() => {
                (Form::While, "", vec![self.one(&s.test)?, self.block(&s.body)?])
            }
            Stmt::Pass(_) => (Form::Jump, "pass", vec![]),
            Stmt::Break(_) => (Form::Jump, "break", vec![]),
            Stmt::Continue(_) => (Form::Jump, "continue", vec![]),
            Stmt::ImportFrom(ast::StmtImportFrom {
                module: Some(module), names, level: 0, ..
            }) => {
                let names = names.iter().map(|alias| self.alias(Form::Parameter, alias));
                (Form::ImportFrom, module.as_str(), vec![names.collect::<Parsed<_>>()?])
            }
            Stmt::Delete(s) => (Form::Delete, "", vec![self.all(&s.targets)?]),
            Stmt::Raise(s) if s.cause.is_none() => {
                (Form::Raise, "", vec![self.all(s.exc.as_deref())?])
            }
            Stmt::Assert(s) => {
                (Form::Assert, "", vec![self.one(&s.test)?, self.all(s.msg.as_deref())?])
            }
            other => return self.unsupported(other, "this statement"),
        };
        Ok(Node::new(form, word, fields))
    }

    /// `elif` becomes an `if` inside the `else`.
    fn branch(self, test: &Expr, body: &[Stmt], rest: &[ast::ElifElseClause]) -> Parsed<Node> {
        let otherwise = match rest {
            [] => Vec::new(),
            [clause, rest @ ..] => match &clause.test {
                Some(test) => vec![self.deeper(test)?.branch(test, &clause.body, rest)?],
                None => self.block(&clause.body)?,
            },
        };
        Ok(Node::new(Form::If, "", vec![self.one(test)?, self.block(body)?, otherwise]))
    }

    fn alias(self, form: Form, alias: &ast::Alias) -> Parsed<Node> {
        if alias.asname.is_some() || alias.name.as_str() == "*" {
            return self.unsupported(alias, "`as` or `*` in an import");
        }
        Ok(Node::leaf(form, alias.name.as_str()))
    }

    fn parameters(self, parameters: &ast::Parameters) -> Parsed<Vec<Node>> {
        if parameters.len() != parameters.args.len() {
            return self.unsupported(parameters, "`*` or `/` among parameters");
        }
        let read = |parameter: &ast::ParameterWithDefault| {
            let name = parameter.parameter.name.as_str();
            Ok(match &parameter.default {
                Some(value) => Node::new(Form::DefaultParameter, name, vec![self.one(value)?]),
                None => Node::leaf(Form::Parameter, name),
            })
        };
        parameters.args.iter().map(read).collect()
    }

    fn arguments(self, arguments: &ast::Arguments) -> Parsed<Vec<Node>> {
        let mut nodes = self.all(&arguments.args)?;
        for keyword in &arguments.keywords {
            let Some(name) = &keyword.arg else {
                return self.unsupported(keyword, "`**` in a call");
            };
            nodes.push(Node::keyword(name.as_str(), self.expression(&keyword.value)?));
        }
        Ok(nodes)
    }

    fn one(self, expression: &Expr) -> Parsed<Vec<Node>> {
        self.all([expression])
    }

    fn all<'e>(self, expressions: impl IntoIterator<Item = &'e Expr>) -> Parsed<Vec<Node>> {
        expressions.into_iter().map(|expression| self.expression(expression)).collect()
    }

    fn comprehension(self, item: &Expr, clauses: &[ast::Comprehension]) -> Parsed<Vec<Vec<Node>>> {
        let clause = |c: &ast::Comprehension| {
            let fields = vec![self.one(&c.target)?, self.one(&c.iter)?, self.all(&c.ifs)?];
            Ok(Node::new(Form::ForClause, "", fields))
        };
        Ok(vec![self.one(item)?, clauses.iter().map(clause).collect::<Parsed<_>>()?])
    }

    fn expression(self, expression: &Expr) -> Parsed<Node> {
        let this = self.deeper(expression)?;
        let written = &self.source[expression.range()];
        let (form, word, fields) = match expression {
            Expr::Name(e) => (Form::Name, e.id.as_str(), vec![]),
            Expr::BooleanLiteral(_) | Expr::NoneLiteral(_) => (Form::Name, written, vec![]),
            Expr::NumberLiteral(_) => (Form::Number, written, vec![]),
            Expr::StringLiteral(e) => (Form::Str, e.value.to_str(), vec![]),
            Expr::BytesLiteral(_) | Expr::FString(_) | Expr::EllipsisLiteral(_) => {
                (Form::Verbatim, written, vec![])
            }
            Expr::Attribute(e) => (Form::Attribute, e.attr.as_str(), vec![this.one(&e.value)?]),
            Expr::Call(call) => {
                let arguments = this.arguments(&call.arguments)?;
                match &*call.func {
                    Expr::Name(e) => (Form::Call, e.id.as_str(), vec![arguments]),
                    Expr::Attribute(e) => {
                        (Form::Method, e.attr.as_str(), vec![this.one(&e.value)?, arguments])
                    }
                    other => (Form::Apply, "", vec![this.one(other)?, arguments]),
                }
            }
            Expr::BinOp(e) => {
                (Form::Binary, e.op.as_str(), vec![this.one(&e.left)?, this.one(&e.right)?])
            }
            Expr::BoolOp(e) => {
                let fields = vec![this.all(e.values.first())?, this.all(e.values.iter().skip(1))?];
                (Form::Boolean, e.op.as_str(), fields)
            }
            Expr::UnaryOp(e) => (Form::Unary, e.op.as_str(), vec![this.one(&e.operand)?]),
            Expr::Compare(e) => {
                let comparisons = e.ops.iter().zip(&e.comparators).map(|(op, right)| {
                    Ok(Node::new(Form::Comparison, op.as_str(), vec![this.one(right)?]))
                });
                (Form::Compare, "", vec![this.one(&e.left)?, comparisons.collect::<Parsed<_>>()?])
            }
            Expr::If(e) => {
                let fields = vec![this.one(&e.body)?, this.one(&e.test)?, this.one(&e.orelse)?];
                (Form::Conditional, "", fields)
            }
            Expr::Lambda(e) => {
                let parameters = e.parameters.as_ref().map(|p| this.parameters(p)).transpose()?;
                (Form::Lambda, "", vec![parameters.unwrap_or_default(), this.one(&e.body)?])
            }
            Expr::Subscript(e) => {
                (Form::Subscript, "", vec![this.one(&e.value)?, this.one(&e.slice)?])
            }
            Expr::Slice(e) => {
                let parts = [&e.lower, &e.upper, &e.step].map(|part| this.all(part.as_deref()));
                (Form::Slice, "", parts.into_iter().collect::<Parsed<_>>()?)
            }
            Expr::List(e) => (Form::List, "", vec![this.all(&e.elts)?]),
            Expr::Tuple(e) => (Form::Tuple, "", vec![this.all(&e.elts)?]),
            Expr::Set(e) => (Form::Set, "", vec![this.all(&e.elts)?]),
            Expr::Dict(e) if e.items.iter().all(|item| item.key.is_some()) => {
                let pairs = e.items.iter().map(|item| {
                    Ok(Node::new(
                        Form::Pair,
                        "",
                        vec![this.all(&item.key)?, this.one(&item.value)?],
                    ))
                });
                (Form::Dict, "", vec![pairs.collect::<Parsed<_>>()?])
            }
            Expr::ListComp(e) => {
                (Form::ListComprehension, "", this.comprehension(&e.elt, &e.generators)?)
            }
            Expr::Generator(e) => (Form::Generator, "", this.comprehension(&e.elt, &e.generators)?),
            Expr::Starred(e) => (Form::Starred, "", vec![this.one(&e.value)?]),
            other => return self.unsupported(other, "this expression"),
        };
        Ok(Node::new(form, word, fields))
    }
}
