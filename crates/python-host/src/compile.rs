//! Source to bytecode. On the way, loops and calls are made to count their steps, and whatever
//! could reach beyond one battle is refused or guarded.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use ruff_python_ast::relocate::relocate_expr;
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::{self as ast, Expr, ExprContext, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rules::Design;
use rustpython_vm::builtins::{PyCode, PyTypeRef};
use rustpython_vm::compiler::core::SourceFileBuilder;
use rustpython_vm::compiler::{self, CompileError, CompileOpts};
use rustpython_vm::{PyRef, VirtualMachine};
use simulator::CardSpec;

use crate::Raised;

/// Builtins that only instrumented code can name, as these are not identifiers.
pub const STEP: &str = "<step>";
pub const OPERATE: &str = "<operate>";
pub const OPERAND: &str = "<operand>";
pub const WRITABLE: &str = "<writable>";

const MAX_SOURCE_BYTES: usize = 20_000;
const MAX_NESTING: usize = 60;
const HARMLESS_DUNDERS: [&str; 4] = ["__init__", "__name__", "__str__", "__repr__"];
/// They lead from a generator or a traceback to the interpreter's own state.
const FRAME_ATTRIBUTES: [&str; 3] = ["gi_frame", "gi_code", "tb_frame"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Tested,
    Library,
}

impl Role {
    /// The program's `__name__`, and the file name of its frames.
    pub fn module(self) -> &'static str {
        match self {
            Self::Tested => "program",
            Self::Library => "library",
        }
    }
}

pub struct Compiled {
    pub source: String,
    pub role: Role,
    pub code: PyRef<PyCode>,
    /// Its top-level classes, each with the other names that it mentions.
    pub classes: Vec<(String, BTreeSet<String>)>,
    /// Every name that it mentions.
    pub names: BTreeSet<String>,
    /// Whether all that it keeps between calls is the attributes of its classes.
    pub is_stateless: bool,
    /// A stateless program's card class, which serves each battle until one assigns to a class.
    pub reusable: RefCell<Option<PyTypeRef>>,
    /// Whether it is in the card language.
    pub is_declaration: bool,
    /// What such a program declares, if that holds no function and so serves every battle.
    pub declared: OnceCell<Rc<Declaration>>,
}

pub fn compile(source: &str, role: Role, vm: &VirtualMachine) -> Result<Compiled, Raised> {
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!("the program is longer than {MAX_SOURCE_BYTES} bytes");
        return Err(Raised::nowhere("SyntaxError", message));
    }
    let file = SourceFileBuilder::new(role.module(), source).finish();
    let rejected = |error: CompileError| {
        let (line, _) = error.python_location();
        Raised::on_line("SyntaxError", error.to_string(), source, line)
    };
    compiler::pre_parse_source_error(&file).map_err(rejected)?;
    let parsed = ruff_python_parser::parse_module(source).map_err(|error| {
        // What is left open is noticed only after the last line.
        let at = error.location.start().to_usize().min(source.trim_end().len());
        let line = source.get(..at).unwrap_or(source);
        let kind = crate::raised::syntax_kind(&error.error);
        Raised::on_line(kind, error.error.to_string(), source, line.split('\n').count())
    })?;
    let mut tree = ast::Mod::Module(parsed.into_syntax());
    compiler::too_deeply_nested_error(&tree, &file, MAX_NESTING).map_err(rejected)?;

    let (mut classes, mut names) = (Vec::new(), BTreeSet::new());
    let mut is_stateless = true;
    if let ast::Mod::Module(module) = &mut tree {
        for statement in &mut module.body {
            let pass = Instrument::default();
            is_stateless &= only_defines(statement);
            pass.visit_stmt(statement);
            is_stateless &= !pass.assigns_globals.get();
            if let Some((what, range)) = pass.refused.take() {
                let message = format!("card programs cannot use {what}");
                return Err(Raised::within("SyntaxError", message, source, range.into()));
            }
            let mut mentioned = pass.names.take();
            names.extend(mentioned.iter().cloned());
            if let Stmt::ClassDef(class) = statement {
                mentioned.remove(class.name.as_str());
                classes.push((class.name.to_string(), mentioned));
            }
        }
    }
    let mode = compiler::Mode::Exec;
    let code = compiler::codegen::compile::compile_top(tree, file, mode, CompileOpts::default())
        .map_err(|error| rejected(error.into()))?;
    let code = PyCode::new_ref_from_bytecode(vm, code);
    let (is_declaration, declared) = (rules::is_declaration(source), OnceCell::new());
    let (source, reusable) = (source.to_owned(), RefCell::default());
    Ok(Compiled {
        source,
        role,
        code,
        classes,
        names,
        is_stateless,
        reusable,
        is_declaration,
        declared,
    })
}

/// Whether running a statement of a module or a class makes nothing but classes and functions.
fn only_defines(statement: &Stmt) -> bool {
    match statement {
        Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::Pass(_) => true,
        Stmt::Expr(node) => node.value.is_literal_expr(),
        Stmt::ClassDef(node) => {
            node.decorator_list.is_empty()
                && node.keywords().is_empty()
                && node.bases().iter().all(Expr::is_name_expr)
                && node.body.iter().all(only_defines)
        }
        Stmt::FunctionDef(node) => {
            let is_plain = |parameter: ast::AnyParameterRef| {
                parameter.annotation().is_none()
                    && parameter.default().is_none_or(Expr::is_literal_expr)
            };
            node.decorator_list.is_empty()
                && node.returns.is_none()
                && node.parameters.iter().all(is_plain)
        }
        _ => false,
    }
}

#[derive(Default)]
struct Instrument {
    assigns_globals: Cell<bool>,
    names: RefCell<BTreeSet<String>>,
    refused: RefCell<Option<(String, TextRange)>>,
}

impl Instrument {
    fn refuse(&self, what: &str, range: TextRange) {
        self.refused.borrow_mut().get_or_insert_with(|| (what.to_owned(), range));
    }

    fn check_name(&self, name: &str, range: TextRange) {
        let special = name.starts_with("__") && name.ends_with("__");
        if special && !HARMLESS_DUNDERS.contains(&name) || FRAME_ATTRIBUTES.contains(&name) {
            self.refuse(name, range);
        }
    }
}

/// A call of one of our builtins, from a template such as `f(True)`, placed at `range`.
fn call(builtin: &str, template: &str, range: TextRange) -> ast::ExprCall {
    let parsed = ruff_python_parser::parse_expression(template).expect("a template is a call");
    let mut expression = parsed.into_expr();
    relocate_expr(&mut expression, range);
    let mut call = expression.expect_call_expr();
    call.arguments.range = range;
    if let Expr::Name(name) = &mut *call.func {
        name.id = builtin.into();
    }
    call
}

/// Makes `expression` the first argument of a builtin that returns it.
fn wrap(expression: &mut Expr, builtin: &str, template: &str) {
    let mut call = call(builtin, template, expression.range());
    std::mem::swap(&mut call.arguments.args[0], expression);
    *expression = call.into();
}

/// A call of a guard on two operands, if the operator is one that can make something huge.
fn guard(builtin: &str, operator: Operator, operands: [&Expr; 2], at: TextRange) -> Option<Expr> {
    matches!(operator, Operator::Mult | Operator::Pow | Operator::LShift).then(|| {
        let mut call = call(builtin, &format!("f(0, 0, '{}')", operator.as_str()), at);
        call.arguments.args[0] = operands[0].clone();
        call.arguments.args[1] = operands[1].clone();
        call.into()
    })
}

fn step(range: TextRange) -> Expr {
    call(STEP, "f(True)", range).into()
}

fn step_statement(range: TextRange) -> Stmt {
    Stmt::Expr(ast::StmtExpr { node_index: Default::default(), range, value: step(range).into() })
}

impl Transformer for Instrument {
    fn visit_stmt(&self, statement: &mut Stmt) {
        transformer::walk_stmt(self, statement);
        match statement {
            Stmt::While(node) => node.body.insert(0, step_statement(node.test.range())),
            Stmt::For(node) => node.body.insert(0, step_statement(node.iter.range())),
            Stmt::FunctionDef(node) if node.is_async => self.refuse("async", node.name.range),
            Stmt::FunctionDef(node) => {
                self.check_name(&node.name, node.name.range);
                node.body.insert(0, step_statement(node.name.range));
            }
            Stmt::ClassDef(node) => self.check_name(&node.name, node.name.range),
            // Only a name can be read twice without effect. Other targets are left to the backstop.
            Stmt::AugAssign(node) => {
                if let Expr::Name(name) = &*node.target {
                    let old = ast::ExprName { ctx: ExprContext::Load, ..name.clone() }.into();
                    if let Some(value) = guard(OPERAND, node.op, [&node.value, &old], node.range) {
                        *node.value = value;
                    }
                }
            }
            Stmt::Global(_) => self.assigns_globals.set(true),
            // Its patterns read attributes without naming them after a dot.
            Stmt::Match(node) => self.refuse("match", node.subject.range()),
            _ => {}
        }
    }

    fn visit_expr(&self, expression: &mut Expr) {
        transformer::walk_expr(self, expression);
        match expression {
            Expr::Name(node) => {
                self.check_name(&node.id, node.range);
                self.names.borrow_mut().insert(node.id.to_string());
            }
            Expr::Attribute(node) => {
                self.check_name(&node.attr, node.range);
                if !node.ctx.is_load() {
                    wrap(&mut node.value, WRITABLE, &format!("f(0, '{}')", node.attr));
                }
            }
            Expr::BinOp(node) => {
                if let Some(call) = guard(OPERATE, node.op, [&node.left, &node.right], node.range) {
                    *expression = call;
                }
            }
            Expr::Lambda(node) => wrap(&mut node.body, STEP, "f(0)"),
            // A suspended generator's `finally` could run during another program's battle.
            Expr::Yield(_) | Expr::YieldFrom(_) => self.refuse("yield", expression.range()),
            _ => {}
        }
    }

    fn visit_comprehension(&self, comprehension: &mut ast::Comprehension) {
        transformer::walk_comprehension(self, comprehension);
        comprehension.ifs.insert(0, step(comprehension.iter.range()));
    }

    fn visit_alias(&self, alias: &mut ast::Alias) {
        for name in [&alias.name].into_iter().chain(&alias.asname) {
            self.check_name(name, alias.range);
        }
        if alias.name.as_str() == "*" {
            self.refuse("import *", alias.range);
        }
    }
}

/// A program of the language, once it has run.
pub struct Declaration {
    pub class_name: String,
    pub spec: CardSpec,
    pub design: Rc<Design>,
}
