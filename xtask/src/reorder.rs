//! Sorts a wasm module's functions by name, and drops the names. wasm-bindgen leaves them sorted
//! by size, which parts the copies of a generic function and makes the code gzip up to a seventh larger.

use std::collections::HashMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Each function's new index, by its old one. Imports come first, and stay as they are.
struct Order {
    indices: Vec<u32>,
}

impl Order {
    fn of(wasm: &[u8]) -> Result<Self> {
        let (mut imported, mut defined, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => defined = section.count(),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut sorted: Vec<_> = (imported..imported + defined).collect();
        sorted.sort_by_key(|index| names.get(index));
        let mut indices: Vec<_> = (0..imported + defined).collect();
        for (new, old) in (imported..).zip(sorted) {
            indices[old as usize] = new;
        }
        Ok(Self { indices })
    }

    /// The entries of a section that has one for each defined function, in their new order.
    fn arrange<T>(&self, entries: Vec<T>) -> impl Iterator<Item = T> + use<T> {
        let defined = &self.indices[self.indices.len() - entries.len()..];
        let mut placed: Vec<_> = defined.iter().copied().zip(entries).collect();
        placed.sort_by_key(|(index, _)| *index);
        placed.into_iter().map(|(_, entry)| entry)
    }
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(u32, &'a str)>> {
    if let KnownCustom::Name(parts) = section.as_known() {
        for part in parts {
            if let Name::Function(names) = part? {
                return names.map(|name| Ok(name.map(|name| (name.index, name.name))?)).collect();
            }
        }
    }
    Ok(Vec::new())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        for signature in self.arrange(section.into_iter().collect()) {
            functions.function(signature?);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let mut bodies = self.arrange(section.into_iter().collect());
        bodies.try_for_each(|body| self.parse_function_body(code, body?))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        EntityType, ExportKind, ExportSection, Function, ImportSection, NameMap, NameSection,
        TypeSection, ValType,
    };

    use super::*;

    /// After one import, `b` calls `a`, which calls the import and has a parameter. `b` is exported.
    fn module(a: u32, b: u32) -> Module {
        let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
        types.ty().function([], []);
        types.ty().function([ValType::I32], []);
        imports.import("host", "z", EntityType::Function(0));
        let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
        for index in [1, 2] {
            let mut body = Function::new([]);
            if index == a {
                body.instructions().call(0).end();
            } else {
                body.instructions().i32_const(7).call(a).end();
            }
            functions.function(u32::from(index == a));
            code.function(&body);
        }
        let (mut exports, mut module) = (ExportSection::new(), Module::new());
        exports.export("b", ExportKind::Func, b);
        module.section(&types).section(&imports).section(&functions);
        module.section(&exports).section(&code);
        module
    }

    #[test]
    fn calls_exports_and_signatures_follow_their_functions() {
        let (mut named, mut names, mut map) = (module(2, 1), NameSection::new(), NameMap::new());
        (0..).zip(["z", "b", "a"]).for_each(|(index, name)| map.append(index, name));
        names.functions(&map);
        named.section(&names);
        let sorted = by_name(&named.finish()).unwrap();
        wasmparser::validate(&sorted).unwrap();
        assert_eq!(sorted, module(1, 2).finish());
    }
}
